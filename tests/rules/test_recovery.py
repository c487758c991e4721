import pytest

from tests.support.frames import clock, command, rest, roll, sheet
from tests.support.game import Game

HOUR = 3600


def stable_for_three_hours(game):
    game.dice = [3]
    game.send(roll(10, "medicine"))


def test_the_timer_is_told_to_the_gm_only():
    game = Game.with_aria_down()
    stable_for_three_hours(game)
    assert game.said("gm") == "Aria will wake in 3 h of game time."
    assert "wake" not in str(game.as_viewer())


def test_a_timer_started_before_any_time_is_known_counts_from_the_first():
    game = Game.with_aria_down()
    stable_for_three_hours(game)
    game.send(clock(1_000_000))
    game.send(clock(1_000_000 + 3 * HOUR - 0.5))
    game.shows(status="stable")
    game.send(clock(1_000_000 + 3 * HOUR))
    game.shows(status="up", hp=1, conditions=())
    assert "remove" not in game.update["creatures"][0]


def test_a_clock_that_runs_back_wakes_nobody_and_undoes_nothing():
    game = Game.with_aria_down()
    game.send(clock(10 * HOUR))
    stable_for_three_hours(game)
    game.send(clock(0))
    game.send(clock(12 * HOUR))
    game.shows(status="stable")
    game.send(clock(13 * HOUR))
    game.send(clock(0))
    game.shows(status="up")


@pytest.mark.parametrize("waking", [clock(HOUR), roll(10, "medicine"), rest(sheet(2), "short")])
def test_a_2024_knock_out_ends_after_an_hour_or_medicine_or_healing(waking):
    game = Game.with_aria_down("srd-2024")
    game.send(clock(0))
    game.do("knockout Aria")
    game.send(clock(HOUR - 1))
    game.shows(status="knocked_out", hp=1, conditions=("unconscious", "prone"))
    game.send(waking)
    game.shows(status="up", conditions=())


@pytest.mark.parametrize("frame", [roll(15, "medicine"), command("stabilise Aria")])
def test_deadlier_says_that_it_has_no_medicine_and_no_stable(frame):
    assert "deadlier" in Game.with_aria_down("deadlier").refusal(frame)


def test_a_dead_pc_given_hp_stays_dead_and_the_gm_is_offered_a_way_back():
    game = Game.with_aria()
    game.hit(40)
    game.edit(hp=9)
    game.shows(status="dead", hp=0)
    assert game.written == {"hp": 0}
    assert game.button("revive")
    game.send(game.button("undo"))
    game.shows(status="up", hp=5)


def test_revival_takes_off_the_level_that_would_kill_again():
    game = Game.with_aria("deadlier", at=20)
    game.edit(exhaustion=4)
    game.shows(status="dead", hp=0)
    game.do("revive Aria")
    game.shows(status="up", hp=1, exhaustion=3)


def test_an_npc_dead_of_exhaustion_is_not_raised_by_the_hp_on_that_same_sheet():
    game = Game.with_aria(aria={"kind": "npc"})
    game.edit(hp=4, exhaustion=6)
    game.shows(status="dead", hp=0)


@pytest.mark.parametrize(("max_hp", "limit"), [(31, 15), (1, 1)])
def test_the_limit_cuts_hp_without_damage_and_lifting_it_heals_nothing(max_hp, limit):
    game = Game.with_aria("deadlier", at=max_hp, aria={"max_hp": max_hp})
    game.edit(exhaustion=2)
    game.shows(status="up", hp=limit, max_hp=limit, true_max_hp=max_hp)
    game.edit(exhaustion=1)
    game.shows(hp=limit, max_hp=max_hp)


@pytest.mark.parametrize(
    ("rules", "kind", "carried", "level"),
    [
        ("deadlier", "long", {}, 1),
        ("deadlier", "long", {"exhaustion": 1}, 1),
        ("deadlier", "long", {"exhaustion": 2}, 2),
        ("deadlier", "short", {}, 2),
        ("standard", "long", {}, 2),
        ("standard", "long", {"exhaustion": 1}, 1),
    ],
)
def test_a_rest_takes_a_level_off_once(rules, kind, carried, level):
    game = Game.with_aria(rules, aria={"exhaustion": 2})
    game.send(rest(sheet(5, **carried), kind))
    game.shows(exhaustion=level)


def test_a_long_rest_heals_past_the_limit_that_it_lifts():
    game = Game.with_aria("deadlier", aria={"exhaustion": 2})
    game.send(rest(sheet(20)))
    game.shows(hp=20, exhaustion=1)


@pytest.mark.parametrize(
    ("keep", "kind", "left"),
    [("short_rest", "short", 0), ("short_rest", "long", 0), ("long_rest", "short", 2)],
)
def test_kept_failures_outlast_a_tabletop_that_clears_its_pips(keep, kind, left):
    game = Game.with_aria_down(keep_failures=keep)
    game.save(1)
    game.edit(hp=4, failures=0)
    assert game.written == {"failures": 2}
    game.send(rest(sheet(4), kind))
    game.shows(failures=left)


class TestAWaitingDeath:
    @pytest.fixture
    def game(self):
        game = Game.with_aria_down(confirm_death=True)
        game.save(1, 2)
        game.shows(status="dying", failures=3, awaiting=("confirm", None))
        return game

    def test_confirm_kills(self, game):
        game.send(game.button("confirm"))
        game.shows(status="dead", awaiting=None)

    def test_deny_leaves_it_one_short(self, game):
        game.do("deny Aria")
        game.shows(status="dying", failures=2, awaiting=None)

    def test_healing_cancels_it(self, game):
        game.edit(hp=3)
        game.shows(status="up", failures=0, awaiting=None)

    def test_taking_a_pip_off_cancels_it(self, game):
        game.edit(failures=1)
        game.shows(status="dying", failures=1, awaiting=None)

    def test_nothing_else_settles_it(self, game):
        game.hit(50)
        game.turn()
        assert "GM's decision" in game.refusal(roll(20))
        assert "decision" in game.refusal(roll(20, "medicine"))
        game.shows(status="dying", awaiting=("confirm", None))

    def test_above_zero_it_stays_up(self):
        game = Game.with_aria("deadlier", confirm_death=True)
        game.edit(exhaustion=4)
        game.shows(status="up", hp=5, awaiting=("confirm", None))
        game.do("deny Aria")
        assert game.written == {"exhaustion": 3}

    def test_npcs_and_the_gms_own_kill_do_not_wait(self):
        Game.with_aria_down(aria={"kind": "npc"}, confirm_death=True).shows(status="dead")
        game = Game.with_aria(confirm_death=True)
        game.do("kill Aria")
        game.shows(status="dead")


def test_the_limit_follows_a_falling_maximum():
    game = Game.with_aria("deadlier", at=10, aria={"exhaustion": 2})
    game.edit(max_hp=12)
    assert game.written == {"hp": 6}
