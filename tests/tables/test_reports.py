"""Sheets as they really arrive: unknown, negative, crossed with our writes, or long after."""

import pytest

from tests.support.frames import hp, rest, roll, sheet, sync, turn
from tests.support.game import Game

WAITS = ("confirm", None)


class TestFirstSight:
    def test_a_pc_at_zero_is_dying_at_no_cost(self):
        game = Game("deadlier")
        game.send(hp(sheet(0), damage=30))
        game.shows(status="dying", exhaustion=0)

    def test_an_npc_at_zero_is_dead_with_no_card(self):
        game = Game(npc_at_zero="knocked_out")
        assert game.send(sync(sheet(0, kind="npc")))["cards"] == []
        game.shows(status="dead")

    def test_with_an_earlier_hp_it_takes_the_change_and_that_can_be_undone(self):
        game = Game("deadlier")
        game.send(hp(sheet(0, exhaustion=1), 7, damage=9))
        game.shows(status="dying", exhaustion=2)
        game.do("undo")
        assert game.written == {"hp": 7, "exhaustion": 1}

    def test_a_fatal_count_waits_for_the_gm(self):
        game = Game()
        game.send(hp(sheet(0, failures=3)))
        game.shows(status="dying", awaiting=WAITS)

    def test_old_pips_on_a_creature_that_was_up_do_not_count(self):
        game = Game()
        game.send(hp(sheet(0, failures=3), 5, damage=5))
        game.shows(status="dying", awaiting=None)
        assert game.written == {"failures": 0}

    @pytest.mark.parametrize("frame", [turn(1), roll(5)])
    def test_a_turn_or_a_roll_introduces_nobody(self, frame):
        assert Game().refusal(frame).startswith("unknown_creature: creature 'aria'")

    def test_a_full_table_refuses_newcomers(self, monkeypatch):
        monkeypatch.setattr("vttbridge.tables.events.reports.MAX_CREATURES", 10)
        game = Game()
        game.send(sync(*(sheet(5, f"c{n}") for n in range(10))))
        for frame in (hp(sheet(5)), sync(sheet(5)), rest(sheet(5))):
            assert game.refusal(frame).startswith("too_many_creatures")
        game.hit(5, "c7")
        game.shows("c7", status="dying")


class TestNegativeHp:
    def test_it_shows_the_overflow(self):
        game = Game.with_aria()
        game.send(hp(sheet(-20), 5))
        game.shows(status="dead", hp=0)

    @pytest.mark.parametrize(
        ("now", "at", "failures"), [(-3, 0, 0), (-5, 0, 1), (-1, 2, 0), (4, 7, 0)]
    )
    def test_a_fall_is_damage_and_a_rise_is_healing_from_zero(self, now, at, failures):
        game = Game.with_aria()
        game.send(hp(sheet(-3), 5))
        game.send(hp(sheet(now), -3))
        game.shows(hp=at, failures=failures)

    def test_a_sync_that_finds_the_overflow_tidied_away_heals_nobody(self):
        game = Game.with_aria()
        game.send(hp(sheet(-8), 5))
        game.send(sync(sheet(0, seen=1)))
        game.shows(status="dying", failures=0)

    def test_the_same_overflow_reported_again_is_no_hit(self):
        game = Game.with_aria()
        game.send(hp(sheet(-3), 5))
        game.send(sync(sheet(-3)))
        game.send(hp(sheet(-3)))
        game.shows(failures=0)


class TestWrites:
    def test_the_sheets_own_change_is_not_written_back(self):
        game = Game.with_aria(at=20)
        game.hit(3)
        assert game.written == {}

    def test_a_sheet_that_says_nothing_new_gets_no_state(self):
        assert Game.with_aria().send(sync(sheet(5)))["creatures"] == []

    def test_a_sync_with_its_own_seen_gets_the_state_whatever_it_says(self):
        game = Game.with_aria_down()
        (state,) = game.send(sync(sheet(0, seen=2)))["creatures"]
        assert "unconscious" in state["conditions"]

    def test_healing_that_was_never_reported_still_happened(self):
        game = Game.with_aria_down()
        game.save(1)
        game.send(hp(sheet(0), 6, damage=6))
        game.shows(status="dying", failures=0)


class TestCrossedMessages:
    @pytest.fixture
    def game(self):
        """We have written 1 HP at seq 3, and the sheet still shows 0."""
        game = Game.with_aria_down()
        game.send(roll(20))
        return game

    def test_damage_goes_on_top(self, game):
        game.send(hp(sheet(0), 0, damage=4, attack="melee", seen=2))
        game.shows(status="dying", failures=0)
        assert game.written == {"hp": 0}

    def test_healing_goes_on_top(self, game):
        game.send(hp(sheet(6), 0, seen=2))
        assert game.written == {"hp": 7}

    def test_healing_on_top_stops_at_the_maximum(self, game):
        game.send(hp(sheet(20), 0, seen=2))
        game.shows(hp=20)

    @pytest.mark.parametrize(
        "frame", [hp(sheet(0)), hp(sheet(0), 0), sync(sheet(0)), rest(sheet(0), "short")]
    )
    def test_a_sheet_that_has_not_moved_changes_nothing(self, game, frame):
        game.send({**frame, "seen": 2})
        game.shows(status="up")
        assert game.written == {"hp": 1}

    def test_a_sync_that_has_moved_is_the_sheets(self, game):
        game.send(sync(sheet(9, seen=2)))
        game.shows(hp=9)

    def test_a_sheet_that_took_only_our_first_write_has_not_moved(self, game):
        game.do("kill Aria")
        game.do("undo")
        game.do("undo")
        game.send(sync(sheet(1, seen=3)))
        game.shows(status="dying", hp=0)

    @pytest.mark.parametrize(("late", "level"), [(False, 2), (True, 1)])
    def test_an_edit_of_exhaustion_is_added_unless_it_is_late(self, late, level):
        game = Game.with_aria_down("deadlier")
        game.send(hp(sheet(0, exhaustion=1), 0, previous_exhaustion=0, seen=1, late=late))
        game.shows(exhaustion=level)

    def test_two_hits_taken_from_the_same_hp_cost_what_two_slow_ones_do(self):
        game = Game.with_aria_down()
        game.send(hp(sheet(0), 5, damage=7, seen=1))
        assert game.said().startswith("Aria takes 7 at 0 HP. That is one failure.")

    def test_pips_that_lag_are_no_edit(self):
        game = Game.with_aria_down()
        game.hit(1)
        game.send(hp(sheet(0, failures=0), 0, damage=1, seen=2))
        game.shows(failures=2)

    def test_a_long_rest_takes_a_level_off_ours(self):
        game = Game.with_aria_down("deadlier", {"exhaustion": 1})
        game.send(hp(sheet(3), 0, seen=1))
        game.send(rest(sheet(20, exhaustion=0), seen=1))
        game.shows(exhaustion=1, hp=20)


class TestBacklog:
    def test_a_late_undo_or_redo_must_name_its_step(self):
        game = Game.with_aria_down()
        for text, verb, status in (("undo Aria", "undo", "up"), ("redo", "redo", "dying")):
            prompt = game.update[verb]["prompt"]
            refusal = game.refusal({"type": "command", "text": text, "late": True})
            assert refusal.startswith("prompt_closed")
            game.do(verb, late=True, prompt=prompt)
            game.shows(status=status)

    def test_a_late_death_waits(self):
        game = Game.with_aria()
        game.hit(40, late=True)
        game.shows(status="dying", awaiting=WAITS)

    @pytest.mark.parametrize(
        "found", [sheet(-40), sheet(5, exhaustion=6), sheet(0, max_hp=0), sheet(0, failures=3)]
    )
    def test_a_death_in_a_sync_waits(self, found):
        game = Game.with_aria()
        game.send(sync(found))
        game.shows(awaiting=WAITS)
        game.do("confirm Aria")
        game.shows(status="dead")

    def test_an_npcs_late_death_does_not(self):
        game = Game.with_aria(aria={"kind": "npc"})
        game.hit(5, late=True)
        game.shows(status="dead")

    def test_a_level_that_the_gm_added_for_the_drop_is_not_added_again(self):
        game = Game.with_aria("deadlier")
        game.send(sync(sheet(0, exhaustion=1)))
        game.shows(status="dying", exhaustion=1)

    def test_pips_cleared_by_hand_stay_cleared(self):
        game = Game.with_aria_down()
        game.hit(1)
        game.hit(1, late=True, seen=3)
        game.send(hp(sheet(0, failures=0), 0, late=True, seen=3))
        game.shows(failures=0)

    def test_a_write_that_was_missed_is_made_again(self):
        game = Game.with_aria("deadlier")
        game.hit(5, late=True, seen=1)
        game.send(sync(sheet(0, exhaustion=0, seen=1)))
        assert game.written == {"exhaustion": 1}

    def test_a_rest_that_was_missed_heals_past_the_old_limit(self):
        game = Game.with_aria("deadlier", aria={"exhaustion": 2})
        game.send(sync(sheet(20, exhaustion=1)))
        game.shows(hp=20)
