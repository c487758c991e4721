"""Where the store has the only sheet, whatever the GM does is undone whole."""

import pytest

from tests.support.frames import clock, hp, rest, sheet, sync, turn
from tests.support.game import Game

OGRE = sheet(59, "ogre", kind="npc", max_hp=59)


def everything(game):
    header = game.table.header
    records = {key: (each.creature, each.turns) for key, each in game.table.records.items()}
    return records, header.clock, header.turn


@pytest.mark.parametrize(
    ("frames", "words"),
    [
        ([sync(OGRE)], "adding Ogre"),
        ([hp(OGRE)], "adding Ogre"),
        ([sync(OGRE), hp(OGRE | {"initiative": 9}, 59)], "the change to Ogre"),
        ([hp(sheet(9, "borin", temp_hp=8), 9)], "the change to Borin"),
        (
            [sync(sheet(9, "borin", name="Bo", initiative=17, features=["lucky"]))],
            "the change to Borin",
        ),
        ([hp(sheet(6, "borin", max_hp=6), 9)], "the hit on Borin"),
        ([hp(sheet(7, "borin", temp_hp=0), 9, damage=2)], "the hit on Borin"),
        ([clock(60)], "the passing of time"),
        ([clock(5 * 3600)], "the passing of time"),
        ([rest(sheet(20, "borin")), clock(60)], "the rest for Borin and Aria"),
        ([clock(12), turn(2, "borin")], "the start of a turn"),
        ([{"type": "combat_end"}], "the end of combat"),
        ([{"type": "remove", "creature": "borin"}], "the removal of Borin"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_goes_back_and_forth_whole(frames, words):
    game = Game.with_aria_down()
    game.do("tracker on")
    for frame in (sync(sheet(9, "borin", temp_hp=3)), clock(6), turn(1)):
        game.send(frame)
    game.do("stabilise Aria")
    before = everything(game)
    for frame in frames:
        game.send(frame | {"batch": "one"})
    after = everything(game)
    assert (game.update["undo"]["text"], after != before) == (words, True)
    for _ in range(2):
        assert game.do("undo")["undo"]["text"] == "\u201cstabilise\u201d for Aria"
        assert (everything(game), "Not restored: temp" in game.said()) == (before, False)
        game.do("redo")
        assert everything(game) == after


def test_a_tabletops_own_clock_and_turns_are_no_steps():
    game = Game.with_aria_down()
    for frame in (sync(OGRE), clock(60), turn(1, "ogre")):
        assert game.send(frame)["undo"]["text"] == "the hit on Aria"
    game.do("undo")
    assert (game.table.header.clock, game.table.header.turn.creature) == (60, "ogre")
