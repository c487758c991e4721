"""The words of a rule file that no file of the cookbook shows in full."""

import pytest

from tests.support.frames import clock, rest, sheet
from tests.support.game import Game
from vttbridge.rules.odds.chances import odds_by_drop, odds_of


def everyone(*reactions):
    listed = ", ".join(f"{{ {reaction} }}" for reaction in reactions)
    return f'[features.grit]\nname = "Grit"\nheld_by = "everyone"\nreactions = [{listed}]'


@pytest.mark.parametrize(
    ("until", "lasts"), [("up", 1), ("turn", 2), ("short_rest", 3), ("long_rest", 4)]
)
def test_a_condition_lasts_until_its_end_and_comes_back_with_an_undo(until, lasts):
    gives = f'then = {{ conditions = ["poisoned", "blinded"], until = "{until}" }}'
    game = Game.with_aria_down(everyone(f'on = "dropped", {gives}'), {"immune": ["blinded"]})
    assert "Aria is poisoned until" in game.said()
    ends = (
        lambda: game.edit(hp=5),
        game.turn,
        lambda: game.send(rest(sheet(5), "short")),
        lambda: game.send(rest(sheet(5), "long")),
    )
    for end in ends[:lasts]:
        assert "poisoned" in game.state().conditions
        end()
    game.shows(conditions=())
    game.do("undo")
    assert "poisoned" in game.state().conditions
    game.shows(hp=5 if lasts > 1 else 0)


def test_a_hit_that_only_gives_a_condition_can_be_undone():
    game = Game.with_aria(everyone('on = "hit", then = { conditions = ["frightened"] }'))
    game.hit(1)
    game.shows(conditions=("frightened",))
    game.do("undo")
    game.shows(conditions=(), hp=5)


def test_a_hidden_check_looks_the_same_whatever_it_finds():
    def told(*dice):
        game = Game.with_aria_down(death_saves="when_checked", hidden_saves=True)
        game.turn()
        game.turn()
        game.dice = list(dice)
        game.do("check Aria")
        return game.said(), game.state().shown

    assert told(1, 1) == told(15, 15)
    assert "Only the GM knows the result" in told(1, 1)[0]


@pytest.mark.parametrize("verb", ["mend", "spare"])
def test_the_gm_can_end_a_condition(verb):
    gives = 'on = "dropped", then = { conditions = ["deafened"], until = "long_rest" }'
    game = Game.with_aria_down(everyone(gives))
    game.do(f"{verb} Aria")
    assert "deafened" not in game.state().conditions


def test_a_condition_from_a_hidden_save_is_hidden():
    gives = 'on = "save", when = { roll = ["natural_1"] }, then = { conditions = ["blinded"] }'
    game = Game.with_aria_down(everyone(gives), hidden_saves=True)
    game.save(1)
    assert "blinded" in game.state().conditions
    assert "blinded" not in game.state().shown.conditions + tuple(game.said().split())


def test_the_hit_that_drops_is_told_from_a_hit_at_zero():
    game = Game.with_aria_down(
        everyone(
            'on = "hit", when = { at_zero = true }, then = { exhaustion = 1 }',
            'on = "dropped", then = { status = "awake" }',
            'on = "down", when = { status = ["awake"] }, then = { status = "awake" }',
        )
    )
    game.shows(exhaustion=0, conditions=())
    game.hit(1)
    game.shows(exhaustion=1, conditions=(), failures=0)


@pytest.mark.parametrize(
    ("way_up", "level"),
    [
        (lambda game: game.edit(hp=3), 1),
        (lambda game: game.save(20), 1),
        (lambda game: (game.do("tend Aria"), game.send(clock(0)), game.send(clock(10**6))), 1),
        (lambda game: (game.edit(hp=3), game.send(game.button("mistake"))), 0),
        (lambda game: game.do("spare Aria"), 0),
        (lambda game: game.do("undo"), 0),
    ],
)
def test_getting_up_can_have_a_price_unless_the_drop_is_taken_back(way_up, level):
    game = Game.with_aria_down(everyone('on = "up", then = { exhaustion = 1 }'))
    way_up(game)
    game.shows(status="up", exhaustion=level)


def test_the_odds_of_a_days_drops_count_the_price_of_getting_up():
    game = Game(everyone('on = "up", then = { exhaustion = 1 }'), fatal_exhaustion=3)
    first, second, third = odds_by_drop(game.table.header.rules).values()
    assert first.death == second.death < third.death
    assert third.up == 0


def test_a_card_words_only_the_reaction_that_applies():
    game = Game.with_aria_down(
        everyone(
            'on = "dropped", then = { failures = 1 }',
            'on = "hit", then = { exhaustion = { base = 1, per = "failures" } }',
        )
    )
    assert game.said().count("When you drop and start dying: 1 failure.") == 1
    assert game.said().count("When you take damage") == 1
    game.shows(failures=1, exhaustion=2)


def test_a_death_can_be_cheated_and_the_odds_know():
    fate = 'on = "death", ask = "player", spends = true, then = { status = "stable" }'
    game = Game.with_aria_down(everyone(fate))
    assert odds_of(game.creature(), game.table.header.rules).death == 0
    game.save(1, 1)
    game.do("confirm Aria")
    game.shows(status="stable", failures=0)
    game.hit(20)
    game.shows(status="dead", awaiting=None)


def test_a_revival_can_have_a_price_and_an_offer_to_the_dead_ends_with_it():
    price = 'on = "raise", then = { exhaustion = 2, conditions = ["stunned"] }'
    game = Game.with_aria(everyone(price, 'on = "death", ask = "player", marks = true'))
    game.do("kill Aria")
    game.do("heal Aria 1 resurrection")
    game.shows(status="up", exhaustion=2, conditions=("stunned",), awaiting=None)


def test_saves_that_are_owed_follow_a_change_of_when_they_are_rolled():
    game = Game.with_aria_down(death_saves="when_checked")
    game.turn()
    game.do("rules death_saves=turn")
    game.shows(awaiting=("death", 10))
    game.do("rules death_saves=never")
    game.shows(owed=0)


def test_with_no_death_saves_failures_are_told_only_once_a_hit_has_cost_one():
    game = Game.with_aria_down(death_saves="never")
    assert "Failures" not in game.said()
    game.hit(1)
    assert "Failures 1 of 3" in game.said()
