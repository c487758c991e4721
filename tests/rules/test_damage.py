import pytest

from tests.support.frames import command, hp, roll, sheet, sync
from tests.support.game import Game

NPC = {"kind": "npc"}


def test_the_hit_that_drops_is_not_also_a_hit_at_zero():
    game = Game.with_aria()
    game.hit(9, critical=True, attack="melee")
    game.shows(status="dying", failures=0, conditions=("unconscious", "prone", "dying"))
    assert "drop what they hold" in game.said()


def test_a_card_says_what_happened_why_and_what_is_at_stake():
    game = Game.with_aria_down()
    game.hit(7, attack="melee")
    assert game.said() == (
        "Aria takes 7 at 0 HP. A melee hit is critical: two failures. "
        "One more failure and they die."
    )


@pytest.mark.parametrize(
    ("auto_crit", "hit", "failures"),
    [
        ("melee", {}, 1),
        ("melee", {"critical": True}, 2),
        ("melee", {"attack": "melee", "distance": 10}, 2),
        ("melee", {"attack": "ranged", "distance": 5}, 1),
        ("within_5ft", {"attack": "ranged", "distance": 5}, 2),
        ("within_5ft", {"attack": "melee", "distance": 5.5}, 1),
        ("within_5ft", {"attack": "melee"}, 2),
        ("within_5ft", {"attack": "ranged"}, 1),
        ("within_5ft", {"distance": 5}, 1),
        ("off", {"attack": "melee", "distance": 5}, 1),
        ("off", {"critical": True}, 2),
    ],
)
def test_criticals_at_zero(auto_crit, hit, failures):
    game = Game.with_aria_down(auto_crit=auto_crit)
    game.hit(1, **hit)
    game.shows(failures=failures)


def test_each_hit_at_zero_is_judged_alone_against_the_maximum():
    game = Game.with_aria_down()
    game.hit(19)
    game.hit(19)
    game.shows(status="dying", failures=2)
    game = Game.with_aria_down()
    game.hit(20)
    game.shows(status="dead", failures=0)


def test_no_damage_costs_nothing_even_when_temporary_hp_changes():
    game = Game.with_aria_down()
    game.edit(temp_hp=8)
    game.send(hp(sheet(0, temp_hp=2), 0, damage=0, attack="melee"))
    game.shows(status="dying", failures=0)


def test_damage_while_stable_restarts_dying_and_cancels_the_timer():
    game = Game.with_aria_down()
    game.save(10, 10, 10)
    game.hit(1, attack="melee")
    game.shows(status="dying", failures=2, wakes_in=None)


def test_immunity_skips_the_condition_and_not_the_counting():
    game = Game.with_aria_down(aria={"immune": ["unconscious", "poisoned"]})
    game.hit(1)
    game.shows(conditions=("prone", "dying"), failures=1)


@pytest.mark.parametrize(
    ("rules", "npc_at_zero", "status", "at", "exhaustion"),
    [
        ("standard", "dies", "dead", 0, 0),
        ("standard", "knocked_out", "stable", 0, 0),
        ("standard", "makes_saves", "dying", 0, 0),
        ("srd-2024", "knocked_out", "knocked_out", 1, 0),
        ("deadlier", "dies", "dead", 0, 0),
        ("deadlier", "knocked_out", "knocked_out", 1, 0),
        ("deadlier", "makes_saves", "dying", 0, 1),
    ],
)
def test_an_npc_at_zero(rules, npc_at_zero, status, at, exhaustion):
    game = Game.with_aria_down(rules, NPC, npc_at_zero=npc_at_zero)
    game.shows(status=status, hp=at, exhaustion=exhaustion)


@pytest.mark.parametrize("rules", ["standard", "srd-2024", "deadlier"])
def test_a_knocked_out_npc_dies_of_the_next_hit(rules):
    game = Game.with_aria_down(rules, NPC, npc_at_zero="knocked_out")
    game.hit(1)
    game.shows(status="dead")


def test_an_important_npc_makes_saves_and_stays_dead():
    game = Game.with_aria_down(aria={"kind": "npc", "makes_saves": True})
    game.save(1, 2)
    game.edit(hp=4)
    game.shows(status="dead", hp=0)


def test_a_maximum_that_was_never_above_zero_is_an_unfinished_sheet():
    game = Game()
    game.send(sync(sheet(0, max_hp=0)))
    game.send(hp(sheet(0, max_hp=0, exhaustion=6), 5, damage=30))
    game.shows(status="up", conditions=())
    assert game.update["cards"] == []


def test_a_fourth_drop_kills_under_deadlier():
    game = Game.with_aria("deadlier")
    for level in (1, 2, 3):
        game.hit(30)
        game.shows(status="dying", exhaustion=level)
        game.edit(hp=3)
    assert "The next drop, hit at 0 HP or failed save kills." in game.said()
    game.hit(3)
    game.shows(status="dead", exhaustion=4)


class TestMassiveDamage:
    @pytest.fixture
    def game(self):
        return Game.with_aria_down("deadlier", massive_damage_save=True)

    def test_nine_damage_asks_for_no_save(self, game):
        game.hit(9)
        game.shows(exhaustion=2, awaiting=None)

    def test_saves_come_in_order_and_outlast_healing(self, game):
        game.hit(12)
        game.hit(25)
        game.edit(hp=4)
        game.shows(status="up", awaiting=("constitution", 12))
        game.send(roll(12, "constitution"))
        game.shows(exhaustion=2, awaiting=("constitution", 25))
        game.send(roll(20, "constitution", total=24))
        game.shows(status="dead")

    def test_the_roll_is_skipped_at_level_three(self, game):
        game.edit(exhaustion=3)
        game.hit(10)
        game.shows(status="dead", awaiting=None)

    def test_a_queued_roll_is_skipped_once_a_pass_reaches_level_three(self, game):
        game.hit(1)
        game.hit(10)
        game.hit(10)
        game.send(roll(15, "constitution"))
        game.shows(status="dead")

    def test_the_sidecar_adds_the_bonus(self):
        game = Game.with_aria_down(
            "deadlier", {"con_save": 4}, massive_damage_save=True, rolls="sidecar"
        )
        game.dice = [8]
        game.hit(12)
        game.shows(status="dying", exhaustion=2, awaiting=None)


class TestFeatures:
    def test_death_ward_holds_once_overflow_or_not(self):
        game = Game.with_aria("deadlier", aria={"features": ["death_ward"]})
        game.hit(99)
        game.shows(status="up", hp=1, exhaustion=0, spent_features=("death_ward",))
        assert game.written == {"hp": 1}
        game.edit(features=["death_ward"])
        game.hit(1)
        game.shows(status="dying")

    def test_death_ward_cast_again_holds_again(self):
        game = Game.with_aria_down(aria={"features": ["death_ward"]})
        game.edit(features=[])
        game.edit(features=["death_ward"])
        game.hit(1)
        game.shows(status="up", hp=1)

    @pytest.mark.parametrize("hit", [{"critical": True}, {"damage_types": ["fire", "radiant"]}])
    def test_fortitude_is_no_help_against(self, hit):
        game = Game.with_aria(aria={"kind": "npc", "features": ["undead_fortitude"]})
        game.hit(5, **hit)
        game.shows(status="dead")

    def test_a_hit_during_the_fortitude_save_lands_after_it(self):
        game = Game.with_aria_down(aria={"kind": "npc", "features": ["undead_fortitude"]})
        game.hit(3)
        game.shows(status="dying", conditions=(), failures=0, awaiting=("constitution", 10))
        game.send(roll(10, "constitution"))
        game.shows(awaiting=("constitution", 8))
        game.send(roll(7, "constitution"))
        game.shows(status="dead")

    def test_relentless_endurance_is_a_choice_once_per_long_rest(self):
        game = Game.with_aria_down("deadlier", {"features": ["relentless_endurance"]})
        game.shows(conditions=(), exhaustion=0, awaiting=("confirm", None))
        game.do("confirm Aria")
        game.shows(status="up", hp=1, exhaustion=0, spent_features=("relentless_endurance",))
        game.send({"type": "rest", "kind": "short", "creature": sheet(1)})
        game.shows(spent_features=("relentless_endurance",))
        game.send({"type": "rest", "kind": "long", "creature": sheet(20)})
        game.hit(20)
        game.do("deny Aria")
        game.shows(status="dying", exhaustion=1, spent_features=(), conditions=("dying",))

    def test_relentless_endurance_does_not_stop_an_outright_kill(self):
        game = Game.with_aria(aria={"features": ["relentless_endurance"]})
        game.hit(25)
        game.shows(status="dead")

    def test_no_death_save_is_rolled_while_a_feature_waits(self):
        game = Game.with_aria_down(aria={"features": ["relentless_endurance"]})
        game.turn()
        assert "until the feature is settled" in game.refusal(command("roll Aria"))

    def test_healing_lets_no_waiting_hit_off(self):
        game = Game.with_aria_down(aria={"features": ["relentless_endurance"]})
        game.hit(60)
        game.edit(hp=1)
        game.do("confirm Aria")
        game.shows(status="dead")
