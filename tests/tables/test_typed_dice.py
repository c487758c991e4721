"""Dice that are typed, and the commands that stand in for what a tabletop lacks."""

import pytest

from tests.support.frames import clock, command, sheet, sync
from tests.support.game import SAM, Game

LACKS = {"lacks": ["dice", "criticals", "rests", "clock"]}
KIM = {"id": "kim", "name": "Kim", "gm": False}


def goblins_down(*names):
    game = Game()
    game.send(sync(*(sheet(5, f"id{n}", name=name) for n, name in enumerate(names))))
    game.do("hit 5", selected=[*game.table.records])
    return game


def bare_table(**options):
    game = Game(**options)
    game.send(sync(sheet(5, owners=["sam"]), sheet(5, "borin", owners=["kim"])) | LACKS)
    game.send(clock(0))
    return game


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("save Goblin 1 12", (1, 0)),
        ("save 1 Goblin 1", (0, 2)),
        ("save Goblin 1", (0, 1)),  # The sidecar rolls, and its die shows 2.
        ("save goblin 1, Goblin 10 12", (1, 0)),
    ],
)
def test_a_whole_name_wins_over_a_die(text, counts):
    game = goblins_down("Goblin 1", "Goblin 10", "Goblin")
    game.do(text)
    game.shows("id0", successes=counts[0], failures=counts[1])
    game.shows("id2", successes=0, failures=0)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("medicine 15 Goblin 1", "Did you mean Goblin 10"),
        ("medicine Goblin 10", "Type medicine NAME D20"),
        ("medicine Goblin 10 21", "from 1 to 20"),
        ("save 12 Orc 3", "two ways"),
    ],
)
def test_a_doubtful_die_is_refused(text, answer):
    assert answer in goblins_down("Goblin 10", "12 Orc", "Orc 3").refusal(command(text))


@pytest.mark.parametrize(
    ("words", "status"), [("Aria 8 + 2", "stable"), ("Aria 10 -1", "dying"), ("23 Aria", "stable")]
)
def test_medicine_goes_by_its_total(words, status):
    game = Game.with_aria_down()
    game.do(f"medicine {words}")
    game.shows(status=status)


@pytest.mark.parametrize(("words", "successes"), [("8", 1), ("8 +1", 0)])
def test_a_save_takes_the_sheets_bonus_unless_it_is_given_one(words, successes):
    game = Game.with_aria_down(aria={"death_save": {"bonus": 2}}, save_modifiers=True)
    game.do(f"save Aria {words}")
    game.shows(successes=successes)


def test_a_save_answers_whichever_is_owed():
    game = Game.with_aria_down(aria={"features": ["undead_fortitude"], "con_save": 3})
    game.do("save Aria 7")
    game.shows(status="up", hp=1)


def test_in_combat_a_save_that_is_not_owed_takes_the_gms_extra():
    game = bare_table()
    game.hit(5)
    game.save(12)
    assert "owes no death save" in game.refusal(command("save Aria 12"))
    assert game.refusal(command("save Aria 12 extra", user=SAM)).startswith("forbidden")
    game.do("save Aria 12 extra")
    game.shows(successes=2)


def test_a_player_may_type_a_die_only_while_the_tabletop_has_none():
    game = bare_table()
    game.hit(5)
    game.do("save 12", user=SAM)
    assert game.refusal(command("save 12 Aria", user=KIM)).startswith("forbidden")
    game.send(sync())
    assert "Only the GM may type a die" in game.refusal(command("save 20", user=SAM))
    game.shows(successes=1)


def test_a_called_critical_holds_for_one_hit_in_that_turn():
    game = bare_table(failures=5)
    game.hit(5)
    assert game.refusal(command("crit Aria", user=KIM)).startswith("forbidden")
    game.do("crit", user=SAM)
    game.hit(1)
    game.hit(1)
    game.do("crit Aria")
    game.turn("borin")
    game.hit(1)
    game.shows(failures=4)


def test_rests_that_players_type_apart_take_their_hours_once():
    game = bare_table()
    for user in (SAM, KIM):
        game.do("rest long", user=user)
    assert [game.state(key).hp for key in ("aria", "borin")] == [20, 20]
    assert game.table.header.clock == 8 * 3600


def test_a_wait_outlasts_the_tabletops_clock_and_can_be_undone():
    game = bare_table()
    game.do("wait 2 hours")
    game.send(clock(0))
    assert game.table.header.clock == 7200
    assert game.do("undo")["clock"] == 0
