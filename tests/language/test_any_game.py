"""No English is left in anything that a table is told."""

import re
from random import Random

import msgpack
import pytest

from tests.language.pseudo import COMMAND_WORDS, PSEUDO, english_in, garbled, pseudo_language
from tests.support.frames import command, sheet, sync
from tests.support.game import SAM, Game
from tests.support.tabletop import Tabletop, any_rules
from vttbridge.language import render
from vttbridge.rules.rulesets.presets import PRESETS
from vttbridge.tables import rulebook
from vttbridge.tables.commands.verbs import VERBS
from vttbridge.wire.codec import to_msgpack
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import GetRules

GAMES, EVENTS = 25, 80
SHOWN = {"text", "label", "labels", "injuries", "handout", "help", "unused", "group", "summary"}
NAMES = "Aria aria Orc orc Zombie Sam GM Strange Fang Lucky Charm Undying xyzzy"
TYPED = ("", "xyzzy", "aria", "aria xyzzy", "aria 99999999999", "aria 3", "aria, orc 3", "orc 0")


@pytest.fixture(autouse=True)
def _pseudo():
    with pseudo_language():
        yield


def shown_in(value, is_shown=False):
    if isinstance(value, dict):
        for name, item in value.items():
            yield from shown_in(item, name in SHOWN or (name == "name" and "held_by" in value))
    elif isinstance(value, list):
        for item in value:
            yield from shown_in(item, is_shown)
    elif is_shown and isinstance(value, str):
        yield value


def answer_to(game, frame):
    try:
        return list(shown_in(game.send(frame)))
    except Refusal as refusal:
        return [render(refusal.message, PSEUDO)]


def assert_translated(texts, game):
    allowed = f"{NAMES} {COMMAND_WORDS} {' '.join(re.findall(r'features.(.*)]', game.file))}"
    assert english_in("\n".join(texts), allowed) == ""


def new_game(rules="standard", **options):
    """A rule file's own words are the GM's, who writes them in the table's language."""
    rules = re.sub(r'"[A-Z].*?"', lambda words: garbled(words[0]), rules)
    game = Game(rules, **options | {"language": PSEUDO})
    game.file = rules
    return game


def test_a_generated_game():
    for seed in range(GAMES):
        random = Random(seed)
        game = new_game(**any_rules(random))
        tabletop, told = Tabletop(game, random), []
        tabletop.unheard.append(game.send(tabletop.sync()))
        for _ in range(EVENTS):
            tabletop.hear()
            key, seq = tabletop.someone(), game.table.seq
            frame = (random.random() < 0.6 and tabletop.answer(key)) or tabletop.anything(key)
            if "language=" not in frame.get("text", ""):
                game.dice = [random.randint(1, 20) for _ in range(6)]
                told += answer_to(game, frame)
                tabletop.unheard += [game.update] * (game.table.seq - seq)
        assert_translated(told, game)


@pytest.mark.parametrize("tracker", ["on", "off"])
def test_every_command_however_it_is_mistyped(tracker):
    game = new_game()
    game.send(sync(sheet(5, owners=["sam"]), sheet(5, "orc", kind="npc")))
    game.do(f"tracker {tracker}")
    game.do("hit aria 5")
    told = [
        text
        for verb in (*VERBS, "xyzzy")
        for words in TYPED
        for sender in ({}, {"user": SAM})
        for text in answer_to(game.fork(), command(f"{verb} {words}", **sender))
    ]
    assert_translated(told, game)


def test_a_change_of_language_is_announced_in_it_and_outlasts_a_preset():
    game = Game.with_aria()
    game.do("rules language=DE")
    assert game.said() == "Die Sprache des Tisches ist jetzt Deutsch."
    game.do("rules deadlier")
    game.do("kill Aria")
    assert game.said() == "SL greift ein. Aria stirbt."
    game.do("odds Aria")
    assert "100,0\N{NO-BREAK SPACE}%" in game.said("gm")


@pytest.mark.parametrize("preset", PRESETS)
def test_the_handout_the_options_and_what_a_change_would_do(preset):
    game = new_game()
    game.send(sync(sheet(0)))
    report = rulebook.report(game.table, GetRules(id="q", change=f"{preset} save_dc=12"), "gm")
    frame = msgpack.unpackb(to_msgpack(report))
    frame["options"] = [each for each in frame["options"] if each["name"] != "language"]
    assert_translated([*shown_in(frame), *frame["odds"], *frame["day"]], game)
