import pytest

from tests.support.frames import roll, turn
from tests.support.game import SAM, Game

DEATH_SAVE = ("death", 10)


@pytest.mark.parametrize(
    ("options", "die", "total", "counters"),
    [
        ({}, 1, 15, (0, 2)),
        ({}, 10, 4, (1, 0)),
        ({"save_modifiers": True}, 8, 10, (1, 0)),
        ({"save_modifiers": True}, 12, 9, (0, 1)),
        ({"save_modifiers": True}, 1, 12, (0, 2)),
        ({"save_modifiers": True}, 17, 20, (1, 0)),
        ({"save_dc": 15}, 14, 14, (0, 1)),
        ({"natural_1_failures": 1}, 1, 1, (0, 1)),
    ],
)
def test_what_a_die_means(options, die, total, counters):
    game = Game.with_aria_down(**options)
    game.send(roll(die, total=total))
    assert (game.state().successes, game.state().failures) == counters


def test_a_natural_20_wakes_whatever_the_total():
    game = Game.with_aria_down("srd-2024")
    game.send(roll(20, total=8))
    assert game.written == {"hp": 1}


def test_the_counts_are_options():
    game = Game.with_aria_down(successes=1, failures=5)
    game.save(2, 2, 2, 2)
    game.shows(status="dying", failures=4)
    game.save(10)
    game.shows(status="stable")


def test_dropping_in_its_own_turn_brings_no_save_even_if_the_turn_is_replayed():
    game = Game.with_aria()
    game.send(turn(1))
    game.hit(5)
    game.send(turn(1))
    game.shows(awaiting=None)


def test_rewinding_several_rounds_brings_no_second_save():
    game = Game.with_aria_down()
    game.save(10, 4, 10)
    for number in (1, 2, 3):
        game.send(turn(number))
    game.shows(awaiting=None)


def test_unanswered_saves_queue_and_the_gm_is_warned_at_the_second():
    game = Game.with_aria_down()
    game.turn()
    assert game.said("gm") == ""
    game.turn()
    assert game.said("gm") == "Aria owes 2 death saves."
    game.send(game.button("roll"))
    game.shows(failures=1, owed=1)


def test_the_queue_stops_growing_when_no_further_save_could_matter():
    game = Game.with_aria_down(successes=10, failures=10)
    for _ in range(30):
        game.turn()
    game.shows(owed=20)
    for die in [2, 10] * 9 + [10]:
        game.send(roll(die))
    game.shows(status="stable")


@pytest.mark.parametrize(
    ("rules", "edit"),
    [
        ("standard", {"failures": 1}),
        ("standard", {"successes": 2}),
        ("deadlier", {"exhaustion": 2}),
    ],
)
def test_a_hand_edit_of_the_count_settles_what_is_owed(rules, edit):
    game = Game.with_aria_down(rules)
    game.turn()
    game.turn()
    game.edit(**edit)
    game.shows(awaiting=None, **edit)


def test_an_unasked_save_counts_only_outside_combat():
    game = Game.with_aria_down()
    game.save(4)
    assert "owes no death save" in game.refusal(roll(15))
    game.send({"type": "combat_end"})
    assert "still dying" in game.said("gm")
    game.send(roll(15))
    game.shows(successes=1, failures=1)


def test_the_end_of_combat_forgives_no_save():
    game = Game.with_aria_down()
    game.turn()
    game.send({"type": "combat_end"})
    game.shows(awaiting=DEATH_SAVE)


def test_the_sidecar_rolls_this_turns_save_and_leaves_the_backlogs():
    game = Game.with_aria_down(rolls="sidecar")
    game.turn(late=True)
    game.dice = [13]
    game.turn()
    game.shows(successes=1, failures=0, owed=1)
    assert "rolls 13" in game.said()


@pytest.mark.parametrize("check", ["death", "constitution"])
def test_a_creature_that_is_up_makes_no_save(check):
    assert Game.with_aria().refusal(roll(2, check)).startswith("against_rules")


def test_a_prompt_is_answered_once():
    game = Game.with_aria_down()
    prompt = game.turn()["creatures"][0]["awaiting"]["prompt"]
    game.turn()
    game.send(roll(4, prompt=prompt))
    assert game.refusal(roll(4, prompt=prompt)).startswith("prompt_closed")


def test_a_player_rolls_saves_for_their_own_and_medicine_for_anyone():
    game = Game.with_aria_down()
    kim = {"id": "kim", "name": "Kim", "gm": False}
    assert game.refusal(roll(4, user=kim)).startswith("forbidden")
    game.send(roll(4, user=SAM))
    game.send(roll(10, "medicine", user=kim))
    assert game.said() == "Kim tends to Aria: Medicine 10 against DC 10. Aria is stable."


def test_a_natural_20_from_the_sidecar_cancels_the_backlog_and_its_warning():
    game = Game.with_aria_down(rolls="sidecar")
    game.turn(late=True)
    game.dice = [20]
    game.turn()
    game.shows(status="up", awaiting=None)
    assert game.said("gm") == ""


def test_no_roll_counts_on_an_unfinished_sheet():
    game = Game.with_aria_down()
    game.edit(max_hp=None)
    assert "leave Aria alone" in game.refusal(roll(1))
