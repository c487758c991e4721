"""A rest takes its hours, once, whatever the world's clock does."""

import pytest

from tests.support.frames import clock, hp, rest, sheet, sync
from tests.support.game import Game

HOUR, START = 3600, 1000


def party(at=START, rules="standard"):
    game = Game(rules)
    game.send(sync(sheet(5), sheet(5, "borin"), sheet(5, "cleric"), sheet(5, "orc", kind="npc")))
    if at is not None:
        game.send(clock(at))
    return game


def rests(game, creature, kind="short", **fields):
    at = 20 if kind == "long" else game.state(creature).hp
    return game.send(rest(game.sheet(at, creature), kind, **fields))


def stable_for_four_hours(game):
    game.hit(5)
    game.dice = [4]
    game.do("stabilise Aria")
    return game


@pytest.mark.parametrize(
    ("story", "hours"),
    [
        ("borin", 1),
        ("borin cleric aria", 1),
        ("borin cleric borin cleric", 2),
        ("borin cleric:long aria:long", 8),
        ("borin +1 cleric", 1),
        ("+1 borin cleric", 1),
        ("+8 borin:long cleric:long +8 cleric:long borin:long", 16),
        ("borin cleric +1 borin cleric +1", 2),
        ("borin +1 borin", 2),
        ("borin:long +10", 10),
        ("+3 borin", 4),
        ("+1 +0.01 borin +0.01 cleric", 1.02),
        ("borin +0.25 cleric", 1.25),
        ("borin turn cleric", 2),
        ("borin turn +1", 2),
        ("borin death cleric", 2),
        ("+1 death borin", 2),
        ("orc:long", 0),
    ],
)
def test_how_much_time_passes(story, hours):
    game, world = party(), START
    for word in story.split():
        if word.startswith("+"):
            game.send(clock(world := world + float(word) * HOUR))
        elif word == "turn":
            game.turn()
        elif word == "death":
            game.do("kill Aria")
        else:
            rests(game, *word.split(":"))
    assert game.table.header.clock == pytest.approx(START + hours * HOUR)


@pytest.mark.parametrize("at", [START, None])
def test_the_stable_wake_after_enough_short_rests(at):
    game = stable_for_four_hours(party(at))
    for _ in range(4):
        game.shows(status="stable")
        for creature in ("aria", "borin"):
            rests(game, creature)
    game.shows(status="up", hp=1)


def test_a_wait_counts_on_a_table_that_has_never_heard_the_time():
    game = stable_for_four_hours(party(None))
    game.send(sync(lacks=["clock"]))
    game.do("wait 4 h")
    game.shows(status="up")


def test_a_clock_that_is_first_heard_after_a_rest_wakes_nobody():
    game = stable_for_four_hours(party(None))
    rests(game, "borin")
    game.send(clock(1_000_000))
    game.shows(status="stable")
    game.send(clock(1_000_000 + 3 * HOUR))
    game.shows(status="up")


def test_revivify_is_too_late_after_a_rest_unless_that_is_undone():
    game = party()
    game.do("kill Aria")
    rests(game, "cleric", "long")
    late = game.fork()
    late.send(hp(late.sheet(1), 0, effects=["revivify"]))
    late.shows(status="dead")
    game.send(clock(START + 30))
    assert game.do("undo")["clock"] == START + 30
    game.send(hp(game.sheet(1), 0, effects=["revivify"]))
    game.shows(status="up")


def test_a_rest_may_give_its_length():
    assert rests(party(), "borin", seconds=60)["clock"] == START + 60


@pytest.mark.parametrize("order", [("aria", "borin"), ("borin", "aria")])
def test_a_long_rest_needs_1_hp_at_its_start(order):
    game = stable_for_four_hours(party())
    game.do("set Aria exhaustion 2")
    for creature in order:
        game.send(rest(game.sheet(20, creature, exhaustion=int(creature == "aria"))))
        if creature == "aria":
            assert game.written == {"hp": 1, "exhaustion": 2}
            assert "needs 1 HP" in game.said()
    rests(game, "aria", "long")
    game.shows(hp=20)


def test_a_long_rest_saves_nobody_from_dying_or_from_a_waiting_death():
    game = party()
    game.hit(5)
    rests(game, "aria", "long")
    assert game.written == {"hp": 0}
    game.send(game.button("settle"))
    game.shows(status="dead")
    game.hit(60, "borin", late=True)
    rests(game, "borin", "long", late=True)
    game.shows("borin", hp=0, awaiting=("confirm", None))
