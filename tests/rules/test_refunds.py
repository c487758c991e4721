"""What the GM can give back: a drop, and saves that have outlived their fight."""

import pytest

from tests.support.frames import command, rest, roll, sync
from tests.support.game import Game

COMBAT_END = {"type": "combat_end"}


@pytest.mark.parametrize("verb", ["spare", "knockout"])
@pytest.mark.parametrize(("rules", "level"), [("standard", 2), ("deadlier", 1)])
def test_a_level_set_by_hand_is_no_cost_of_the_drop(verb, rules, level):
    game = Game.with_aria_down(rules)
    game.do("set Aria exhaustion 2")
    game.save(5)
    game.do(f"{verb} Aria")
    game.shows(exhaustion=level, failures=0)


def test_nor_is_one_set_in_a_pause():
    game = Game.with_aria_down()
    game.do("pause")
    game.edit(exhaustion=2)
    game.do("spare Aria")
    game.shows(exhaustion=2)


def test_a_level_that_stands_for_an_owed_save_is():
    game = Game.with_aria_down("deadlier")
    game.turn()
    game.edit(exhaustion=2)
    game.do("spare Aria")
    game.shows(exhaustion=0)


def test_a_level_taken_off_by_hand_does_not_come_back():
    game = Game.with_aria_down("deadlier", aria={"exhaustion": 1})
    game.edit(exhaustion=0)
    game.save(5)
    game.do("spare Aria")
    game.shows(exhaustion=0)


def test_an_earlier_drop_keeps_its_level_though_that_arrives_later():
    game = Game.with_aria(exhaustion_on_drop=True, exhaustion_timing="after_combat")
    for _ in range(2):
        game.edit(hp=5)
        game.turn()
        game.hit(5)
    game.send(COMBAT_END)
    game.shows(exhaustion=2)
    game.do("spare Aria")
    game.shows(exhaustion=1)


def test_a_save_from_before_the_drop_is_still_owed():
    game = Game.with_aria(at=15, system_shock=True)
    game.hit(10)
    game.hit(5)
    game.do("spare Aria")
    game.shows(hp=1, awaiting=("constitution", 15))


@pytest.mark.parametrize("by_sheet", [False, True])
def test_a_summoned_creature_that_is_tracked_makes_saves(by_sheet):
    game = Game.with_aria(aria={"kind": "npc", "features": ["summoned"]})
    game.send(sync(game.sheet(5, makes_saves=True)) if by_sheet else command("track Aria"))
    game.hit(5)
    game.shows(status="dying")


def test_any_other_summoned_creature_is_gone_even_where_npcs_make_saves():
    summoned = {"kind": "npc", "features": ["summoned"]}
    Game.with_aria_down(aria=summoned, npc_at_zero="makes_saves").shows(status="dead")


def in_debt():
    game = Game.with_aria_down("deadlier")
    game.turn()
    game.edit(hp=5)
    return game


class TestDebts:
    @pytest.mark.parametrize("ending", [COMBAT_END, rest({}, "short")])
    def test_one_that_outlives_its_fight_goes_to_the_gm(self, ending):
        game = in_debt()
        game.send(ending | {"creature": game.sheet(5)})
        assert "still owes" in game.said("gm")
        forgiving = game.fork()
        forgiving.do("forgive Aria")
        forgiving.shows(awaiting=None, exhaustion=1)
        game.do("roll Aria")
        game.shows(awaiting=None, exhaustion=2)

    def test_so_does_one_that_healing_leaves_after_the_fight(self):
        game = Game.with_aria_down("deadlier")
        game.turn()
        game.send(COMBAT_END)
        game.edit(hp=5)
        assert "still owes" in game.said("gm")

    def test_one_that_the_gm_leaves_costs_nothing_at_the_next_drop(self):
        game = in_debt()
        game.send(COMBAT_END)
        game.hit(5)
        game.shows(exhaustion=2, awaiting=None)
        assert "forgiven" in game.said("gm")

    def test_within_its_fight_it_stands(self):
        game = in_debt()
        game.hit(5)
        game.send(roll(5))
        game.shows(exhaustion=3)


def test_a_fight_that_ends_on_a_question_advises_its_answer():
    game = Game.with_aria_down(aria={"features": ["relentless_endurance"]})
    game.send(COMBAT_END)
    assert "settle" not in game.said("gm")
    game.send(game.button("use_feature"))
    game.shows(hp=1)
