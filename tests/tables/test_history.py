"""What the sidecar says that each moment was."""

from random import Random

import pytest

from tests.support.frames import hp, roll, sheet, sync
from tests.support.game import Game, at_once
from tests.support.tabletop import Tabletop, any_rules
from vttbridge.tables import queries
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import GetHistory


def story(game, access="gm", **query):
    """Oldest first."""
    asked = GetHistory(id="q", **query)
    return at_once(queries.history(game.table, game.journal, asked, access)).moments[::-1]


def marks(game, access="gm"):
    episodes = (each for moment in story(game, access, creature="aria") for each in moment.episodes)
    return [(mark.kind, mark.die) for episode in episodes for mark in episode.marks]


@pytest.mark.parametrize(
    ("edit", "text"),
    [
        ({"hp": 4}, "Aria goes from 9 to 4 HP."),
        ({"initiative": 12.5}, "Aria's initiative is 12.5."),
        ({"temp_hp": 2}, "Aria's temporary HP go from 5 to 2."),
        ({"temp_hp": 0, "hp": 8}, "Aria's temporary HP go from 5 to 0. Aria goes from 9 to 8 HP."),
        ({"max_hp": 25}, "Aria's maximum is now 25 HP."),
        ({"name": "Zara"}, "Aria is now called Zara."),
        ({"hidden": True}, "Aria is now hidden from players."),
    ],
)
def test_a_change_with_no_card_says_what_changed(edit, text):
    game = Game.with_aria(at=9, aria={"temp_hp": 5})
    game.send(sync(sheet(9) | edit))
    assert [moment.text for moment in story(game)] == ["Aria is at 9 HP.", text]


def test_a_hit_has_its_amount_with_no_earlier_line_on_the_page():
    game = Game.with_aria(at=20)
    game.hit(12)
    [moment] = story(game, limit=1)
    assert moment.episodes[0].gain == -12


@pytest.mark.parametrize(
    ("features", "die", "kind"),
    [
        ([], 3, "save_failed"),
        ([], 1, "save_failed"),
        ([], 20, "save_made"),
        (["survivor"], 18, "save_made"),
        (["periapt_2024"], 3, "save_made"),
    ],
)
def test_a_save_is_marked_as_it_counted(features, die, kind):
    game = Game.with_aria_down(aria={"features": features})
    game.save(die)
    assert marks(game) == [("drop", None), (kind, die)]


def test_a_files_own_save_is_marked():
    game = Game.with_aria_down("""
        preset = "standard"
        [features.grit]
        name = "Grit"
        held_by = "everyone"
        reactions = [{ on = "dropped", save = 12, ability = "wis", otherwise = { exhaustion = 1 } }]
    """)
    game.send(roll(5, "constitution"))
    assert marks(game) == [("drop", None), ("save_failed", 5)]


def test_a_viewer_gets_no_hidden_die_or_death_and_no_npcs_numbers():
    game = Game.with_aria_down(hidden_saves=True)
    game.save(1, 2)
    assert marks(game)[1:] == [("save_failed", 1), ("save_failed", 2), ("death", None)]
    assert marks(game, "viewer")[1:] == [("save_hidden", None)] * 2

    game.send(sync(sheet(17, "ogre", kind="npc")))
    game.hit(3, "ogre")
    game.send(hp(sheet(9, "ogre", kind="npc", temp_hp=4, initiative=7), 14, damage=5))
    told = [(moment.text, moment.episodes) for moment in story(game, "viewer", creature="ogre")]
    assert told == [("Ogre is up.", ())]


def test_a_viewers_story_has_no_line_for_what_only_the_gm_sees_change():
    game = Game.with_aria(at=9)
    game.send(sync(sheet(9, initiative=12)))
    game.send(sync(sheet(9, temp_hp=3)))
    lines = ["Aria is at 9 HP.", "Aria's temporary HP go from 0 to 3."]
    assert [moment.text for moment in story(game, "viewer")] == lines


@pytest.mark.parametrize("seed", range(30))
def test_a_cards_buttons_work_until_its_creature_changes(seed):
    """The console offers them for that long."""
    random = Random(seed)
    game = Game(**any_rules(random))
    tabletop, offered = Tabletop(game, random), []
    tabletop.unheard.append(game.send(tabletop.sync()))
    for _ in range(25):
        tabletop.hear()
        key = tabletop.someone()
        try:
            update = game.send(tabletop.answer(key) or tabletop.anything(key))
        except Refusal:
            continue
        tabletop.unheard.append(update)
        changed = {state["id"] for state in update["creatures"]}
        offered = [each for each in offered if changed.isdisjoint(each["selected"])]
        offered += [b for c in update["cards"] for b in c.get("buttons", ()) if "selected" in b]
        for button in offered:
            game.fork().do(button["command"], selected=button["selected"], prompt=button["prompt"])
