"""Typed hits and healing, and the option that hides an NPC's HP."""

import json

import pytest

from tests.support.frames import command, roll, sheet, sync
from tests.support.game import Game
from vttbridge.tables.journal.stored import moment_in
from vttbridge.tables.views.public import public_moment


@pytest.mark.parametrize(
    ("words", "reported"),
    [
        ("3", {}),
        ("3 CRIT", {"critical": True}),
        ("3, melee, fire", {"attack": "melee", "damage_types": ["fire"]}),
        ("3 force disintegrate", {"effects": ["disintegrate"]}),
    ],
)
def test_a_typed_hit_is_as_a_reported_one(words, reported):
    typed, heard = Game.with_aria_down(), Game.with_aria_down()
    typed.do(f"hit Aria {words}")
    heard.hit(3, **reported)
    assert (typed.creature(), typed.said()) == (heard.creature(), heard.said())


def test_the_sheet_is_written_and_never_above_its_maximum():
    game = Game.with_aria()
    game.do("hit Aria 2")
    assert game.written == {"hp": 3}
    game.do("heal Aria 99")
    assert game.written == {"hp": 20}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("hit Goblin 2", "Type hit NAME N"),
        ("hit Goblin 2 0", "from 1 to"),
        ("hit Goblin 2 5 frie", "Did you mean fire?"),
        ("hit Goblin 2 5 melee ranged", "not both"),
        ("heal Goblin 2 5 fire", "There is no effect 'fire'"),
    ],
)
def test_a_doubtful_hit_is_refused(text, reason):
    game = Game()
    game.send(sync(sheet(7, "g", name="Goblin 2")))
    assert reason in game.refusal(command(text))


def fight(max_hp, damage, **options):
    game = Game(**options)
    game.send(sync(sheet(max_hp, "orc", kind="npc", max_hp=max_hp, features=["undead_fortitude"])))
    game.hit(damage, "orc")
    game.hit(max_hp, "orc")
    game.send(roll(20, "constitution", "orc", total=max_hp + 9))
    game.do("heal Orc 9")
    game.do("undo")
    game.hit(damage, "orc", critical=True)
    game.do(f"revive Orc hp={damage}")
    return game


def test_hidden_hp_looks_the_same_to_viewers_whatever_the_numbers():
    small, large = (fight(*numbers, npc_hp="hidden") for numbers in ((22, 6), (140, 31)))
    assert small.as_viewer() == large.as_viewer()
    assert "Orc returns to life." in json.dumps(small.as_viewer())
    assert "31 HP" in large.said("gm")


def test_hiding_hp_hides_it_in_history_too():
    def story(game):
        game.do("rules npc_hp=hidden")
        return [public_moment(moment_in(row), game.table) for row in game.rows]

    small, large = (story(fight(*numbers, npc_hp="shown")) for numbers in ((22, 6), (140, 31)))
    assert small == large
    assert any(moment.cards for moment in small)
