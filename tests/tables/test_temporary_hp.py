"""Temporary HP, which a typed hit takes and an undo gives back."""

import pytest

from tests.support.frames import hp, sync
from tests.support.game import Game


def warded():
    """At 0 HP, with a failure and 10 temporary HP."""
    game = Game.with_aria_down()
    game.hit(1)
    game.edit(temp_hp=10)
    return game


@pytest.mark.parametrize(
    ("damage", "written", "status"),
    [(3, {"temp_hp": 7}, "dying"), (11, {"temp_hp": 0, "failures": 3}, "dead")],
)
def test_a_typed_hit_takes_them_first_and_undo_gives_them_back(damage, written, status):
    game = warded()
    game.do(f"hit Aria {damage} melee")
    assert game.written == written
    game.shows(status=status)
    game.do("undo")
    assert game.written["temp_hp"] == 10
    game.shows(status="dying", failures=1)


def test_undo_gives_back_those_that_a_reported_hit_took():
    game = Game.with_aria(aria={"temp_hp": 4})
    game.send(hp(game.sheet(3, temp_hp=0), 5, damage=2))
    game.do("undo")
    assert game.written == {"hp": 5, "temp_hp": 4}


@pytest.mark.parametrize(
    ("on_sheet", "damage", "temp_hp", "at"),
    [(10, None, 7, 5), (8, None, 5, 5), (1, None, 0, 5), (12, None, 12, 5), (0, 1, 0, 1)],
)
def test_a_report_that_crosses_our_write(on_sheet, damage, temp_hp, at):
    game = Game.with_aria(aria={"temp_hp": 10})
    seen = game.table.seq
    game.do("hit Aria 3")
    details = {"damage": damage} if damage else {}
    game.send(hp(game.sheet(5 - (damage or 0), temp_hp=on_sheet), 5, seen=seen, **details))
    assert (game.written["temp_hp"], game.state().hp) == (temp_hp, at)


def test_a_hit_that_crosses_an_undo_is_absorbed_by_what_that_gave_back():
    game = warded()
    game.edit(temp_hp=0)
    seen = game.table.seq
    game.do("undo")
    game.send(hp(game.sheet(0, temp_hp=0), 0, damage=3, attack="melee", seen=seen))
    game.shows(failures=1, temp_hp=7)


def test_a_write_that_was_lost_is_made_again():
    game = warded()
    seen = game.table.seq
    game.do("hit Aria 3")
    game.send(sync(game.sheet(0, temp_hp=10, seen=seen)))
    assert game.written == {"temp_hp": 7}
