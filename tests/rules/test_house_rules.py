import pytest

from tests.support.frames import command, hp, rest, roll, sheet
from tests.support.game import Game
from vttbridge.rules.features.catalogue import TABLES

COMBAT_END = {"type": "combat_end"}


def drop_again(game):
    game.edit(hp=5)
    game.hit(5)


def test_the_dc_rises_with_each_drop_until_a_long_rest():
    game, dcs = Game.with_aria_down(rising_dc=3), []
    for kind in ("short", "short", "long", "short"):
        game.turn()
        dcs.append(game.state().awaiting.dc)
        game.edit(hp=5)
        game.send(rest(sheet(5), kind))
        game.hit(5)
    assert dcs == [10, 13, 16, 10]


@pytest.mark.parametrize(("die", "level"), [(14, 1), (15, 0)])
def test_a_save_avoids_the_level_and_not_the_fall(die, level):
    game = Game.with_aria_down(exhaustion_on_drop=True, exhaustion_save_dc=15)
    game.shows(conditions=("unconscious", "prone", "dying"), awaiting=("constitution", 15))
    game.edit(hp=3)
    game.send(roll(die, "constitution"))
    game.shows(exhaustion=level)


class TestExhaustionAfterCombat:
    @pytest.fixture
    def game(self):
        return Game.with_aria(exhaustion_on_drop=True, exhaustion_timing="after_combat")

    def test_levels_add_up_and_arrive_once(self, game):
        game.turn()
        game.hit(5)
        drop_again(game)
        game.shows(exhaustion=0)
        game.send(COMBAT_END)
        game.send(COMBAT_END)
        game.shows(exhaustion=2)

    def test_a_combat_that_ends_in_a_pause_is_paid_for_on_resume(self, game):
        game.turn()
        game.hit(5)
        game.do("pause")
        game.send(COMBAT_END)
        game.do("resume")
        game.shows(exhaustion=1)

    def test_a_drop_outside_combat_costs_at_once(self, game):
        game.hit(5)
        game.shows(exhaustion=1)

    def test_a_level_that_will_kill_is_announced_beforehand(self, game):
        game.edit(exhaustion=5)
        game.turn()
        game.hit(5)
        assert "That would be fatal." in game.said()


@pytest.mark.parametrize(
    ("kind", "at", "damage", "is_asked"),
    [("pc", 20, 10, True), ("pc", 20, 9, False), ("pc", 10, 10, False), ("npc", 20, 10, False)],
)
def test_who_must_save_against_shock(kind, at, damage, is_asked):
    game = Game.with_aria(at=at, aria={"kind": kind}, system_shock=True)
    game.hit(damage)
    game.shows(awaiting=("constitution", 15) if is_asked else None)


def test_shock_is_drawn_and_does_not_last():
    game = Game.with_aria(at=20, system_shock=True)
    game.hit(12)
    game.dice = [4]
    game.send(roll(14, "constitution"))
    assert TABLES.shock[3] in game.said()
    game.shows(injuries=(), awaiting=None)


class TestInjuries:
    @pytest.mark.parametrize(
        ("option", "counts"),
        [("off", [0, 0, 0]), ("drop", [0, 1, 1]), ("critical", [1, 0, 1]), ("both", [1, 1, 1])],
    )
    def test_what_leaves_one(self, option, counts):
        found = []
        for damage, critical in ((1, True), (5, False), (5, True)):
            game = Game.with_aria(injuries=option)
            game.hit(damage, critical=critical)
            found.append(len(game.state().injuries))
        assert found == counts

    def test_they_last_until_they_are_mended(self):
        game = Game.with_aria(injuries="drop")
        game.dice = [3, 8]
        game.hit(5)
        drop_again(game)
        game.send(rest(sheet(20)))
        game.do("status")
        assert f"Injury 2. {TABLES.injuries[7]}" in game.said("gm")
        assert "Choose from 1 to 2" in game.refusal(command("mend Aria 3"))
        game.do("mend Aria 1")
        game.shows(injuries=(TABLES.injuries[7],))
        game.do("mend Aria")
        game.shows(injuries=())

    def test_spare_refunds_its_own_injury_after_an_older_one_is_mended(self):
        game = Game.with_aria_down(injuries="drop")
        drop_again(game)
        game.do("mend Aria 1")
        game.do("spare Aria")
        game.shows(injuries=())

    def test_spare_refunds_all_that_the_drop_cost(self):
        game = Game.with_aria_down(injuries="drop", rising_dc=5, exhaustion_on_drop=True)
        game.do("spare Aria")
        game.shows(injuries=(), exhaustion=0, features=())


def test_npcs_saves_can_be_rolled_at_once_while_players_keep_their_dice():
    game = Game.with_aria_down(npc_rolls="sidecar", npc_at_zero="makes_saves")
    game.send(hp(sheet(0, "orc", kind="npc"), 9))
    game.turn("orc")
    game.turn()
    game.shows("orc", failures=1, awaiting=None)
    game.shows(failures=0, awaiting=("death", 10))


@pytest.mark.parametrize(
    ("rules", "options", "damage", "dice", "status"),
    [
        ("standard", {"overflow_kills": False}, 99, (), "dying"),
        ("deadlier", {"overflow_kills": True}, 25, (), "dead"),
        ("standard", {"last_success": "up"}, 5, (10, 10, 10), "up"),
        ("deadlier", {"last_success": "stable"}, 5, (10, 10, 10), "stable"),
        ("deadlier", {"fatal_exhaustion": 2}, 5, (9,), "dead"),
    ],
)
def test_what_a_preset_holds_is_open_to_a_table(rules, options, damage, dice, status):
    game = Game.with_aria(rules, **options)
    game.hit(damage)
    game.save(*dice)
    game.shows(status=status)


def test_immunity_to_exhaustion_gains_no_level():
    game = Game.with_aria_down(aria={"immune": ["exhaustion"]}, exhaustion_on_drop=True)
    game.shows(exhaustion=0)
