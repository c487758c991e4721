from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest

from tests.support.game import Game
from vttbridge.rules.dice import seeded_dice
from vttbridge.rules.odds.chances import Odds, odds_after_drop, odds_by_drop, odds_by_start, odds_of
from vttbridge.rules.rulesets.options import with_options
from vttbridge.rules.rulesets.presets import PRESETS

STANDARD, DEADLIER, SRD_2024 = (PRESETS[name] for name in ("standard", "deadlier", "srd-2024"))


def odds_in(game):
    return odds_of(game.creature(), game.table.header.rules, in_combat=game.table.in_combat)


@pytest.mark.parametrize(
    ("rules", "deaths"),
    [(STANDARD, ["0.404875", "0.5825", "0.7875"]), (DEADLIER, ["0.3645", "0.556875", "0.7875"])],
)
def test_the_known_chances_of_death(rules, deaths):
    assert [odds.death for odds in odds_by_start(rules).values()] == list(map(Fraction, deaths))


def test_the_known_ways_to_live():
    odds = odds_after_drop(STANDARD)
    assert (odds.stable, odds.up) == (Fraction("0.41375"), Fraction("0.181375"))


def test_one_save_decides_when_one_of_either_is_enough():
    rules = with_options(STANDARD, {"successes": 1, "failures": 1})
    assert odds_after_drop(rules) == Odds(Fraction(9, 20), Fraction(1, 2), Fraction(1, 20), 1)


def test_the_largest_settings_add_up_exactly():
    odds = odds_after_drop(with_options(STANDARD, {"successes": 10, "failures": 10}))
    assert odds.death + odds.stable + odds.up == 1


def test_an_owed_constitution_save_counts_with_its_bonus():
    game = Game.with_aria_down("deadlier", {"con_save": 1}, massive_damage_save=True)
    game.hit(12)
    assert odds_in(game).death == Fraction(1, 2) + Fraction("0.556875") / 2


def test_options_about_who_rolls_and_who_knows_change_nothing():
    game = Game.with_aria_down(confirm_death=True, hidden_saves=True)
    game.turn()
    assert odds_in(game) == odds_after_drop(STANDARD)


@pytest.mark.parametrize(
    ("rules", "aria", "death"),
    [
        ("srd-2024", {"exhaustion": 3}, 0.79),
        ("srd-2014", {"death_save": {"bonus": 4}}, 0.15),
        ("standard", {"death_save": {"bonus": 4}}, 0.40),
        ("standard", {"features": ["periapt_2024"]}, 0),
        ("standard", {"features": ["relentless_rage"], "con_save": 4}, 0.10),
    ],
)
def test_the_sheet_counts(rules, aria, death):
    assert round(float(odds_in(Game.with_aria_down(rules, aria)).death), 2) == death


def test_a_state_that_recurs_is_solved_exactly():
    game = Game.with_aria_down(aria={"features": ["suffocating"]}, failures=1)
    assert odds_in(game) == Odds(death=1, rounds=Fraction(20, 9))


def test_a_rising_dc_shows_from_the_second_drop():
    day = odds_by_drop(with_options(STANDARD, {"rising_dc": 2}))
    flat = [odds_after_drop(with_options(STANDARD, {"save_dc": dc})) for dc in (10, 12, 14, 16)]
    assert list(day.values()) == flat


def test_a_level_that_waits_for_the_fights_end_spares_this_drops_saves_and_can_still_kill():
    options = {"exhaustion_on_drop": True, "exhaustion_timing": "after_combat"}
    day = list(odds_by_drop(with_options(SRD_2024, options | {"fatal_exhaustion": 3})).values())
    assert day[:2] == [odds_after_drop(SRD_2024, exhaustion=level) for level in (0, 1)]
    assert [odds.death for odds in day[2:]] == [1]


PLAYED = 400


@pytest.mark.parametrize(
    ("rules", "aria"),
    [
        ({"rules": "standard"}, {}),
        ({"rules": "standard", "save_dc": 14, "failures": 4, "natural_1_failures": 3}, {}),
        ({"rules": "deadlier"}, {"exhaustion": 1}),
        ({"rules": "standard"}, {"features": ["undead_fortitude"], "con_save": 2}),
        ({"rules": "srd-2024"}, {"exhaustion": 2, "death_save": {"bonus": 1, "dice": [4, -4]}}),
        ({"rules": "srd-2014"}, {"exhaustion": 3, "features": ["lucky", "relentless_rage"]}),
        ({"rules": "standard", "save_dc": 16}, {"features": ["survivor", "no_healing"]}),
        ({"rules": "deadlier", "exhaustion_save_dc": 12}, {"exhaustion": 2}),
    ],
    ids=str,
)
def test_the_odds_agree_with_games_that_are_played(rules, aria):
    start = Game.with_aria_down(aria=aria, **rules)
    exact, endings = odds_in(start), Counter()
    start.roll_die = seeded_dice(1)
    for _ in range(PLAYED):
        game = start.fork()
        while (state := game.state()).status == "dying" or state.awaiting:
            if state.awaiting:
                game.do("roll Aria" if state.awaiting.dc else "confirm Aria")
            else:
                game.turn()
        endings[state.status] += 1
    for status, chance in (("dead", exact.death), ("stable", exact.stable), ("up", exact.up)):
        spread = sqrt(PLAYED * chance * (1 - chance))
        assert abs(endings[status] - PLAYED * chance) <= 3.5 * spread
