"""Items that a tabletop cannot be sure of, and the drops that are played again."""

import pytest

from tests.support.frames import roll, sheet, sync
from tests.support.game import Game

UNDYING = {"k1": "Undying"}
FANG = {"k2": "Strange Fang"}
WAITS = ("confirm", None)


def with_npc(**fields):
    game = Game()
    game.send(sync(sheet(5, "orc", kind="npc", **fields)))
    return game


def test_a_doubt_on_a_sheet_holds_its_death_on_a_card_for_the_gm_alone():
    game = with_npc(doubts=UNDYING)
    game.hit(5, "orc")
    game.shows("orc", status="dying", awaiting=WAITS, doubts=UNDYING)
    [card] = [card for card in game.update["cards"] if "Undying" in card["text"]]
    assert {"confirm", "deny"} <= {button["kind"] for button in card["buttons"]}
    assert "Undying" not in str(game.as_viewer())

    denied = game.fork()
    denied.do("deny orc")
    denied.turn("orc")
    denied.shows("orc", status="knocked_out", hp=0, awaiting=None)
    game.do("confirm orc")
    game.shows("orc", status="dead", doubts=None)


@pytest.mark.parametrize(
    ("features", "status", "hp"),
    [([], "dead", 0), (["lucky"], "dead", 0), (["relentless"], "up", 1)],
)
def test_the_answer_decides_the_drop_that_waited(features, status, hp):
    game = with_npc(doubts=UNDYING)
    game.hit(6, "orc")
    game.edit("orc", doubts={}, features=features)
    game.shows("orc", awaiting=WAITS)
    game.do(" ".join(["reconsider orc", *features]))
    game.shows("orc", status=status, hp=hp, falls=int(not hp))
    game.do("undo")
    game.shows("orc", status="dying", awaiting=WAITS)


def test_a_doubtful_hit_holds_even_a_death_by_failures():
    game = Game.with_aria()
    game.hit(5, doubts=FANG)
    assert "Strange Fang" in game.said("gm")
    game.save(2, 2, 2)
    game.shows(status="dying", failures=3, awaiting=WAITS)
    harmless = game.fork()
    harmless.do("reconsider Aria")
    harmless.shows(status="dead")
    game.do("reconsider Aria subdue")
    game.shows(status="stable", failures=0, awaiting=None)


def test_an_answer_never_loses_a_later_hit_or_save():
    game = Game.with_aria()
    game.hit(5, doubts=FANG)
    game.save(2)
    saved = game.fork()
    saved.do("reconsider Aria lucky")
    saved.shows(status="dying", failures=1, doubts=None)
    game.hit(1)
    game.do("reconsider Aria subdue")
    game.shows(status="dying", failures=2)


def test_a_hits_doubt_ends_with_the_dying_that_it_began():
    game = Game.with_aria()
    game.hit(1, doubts=FANG)
    game.hit(4, doubts=FANG)
    game.do("heal Aria 1")
    game.hit(30)
    game.shows(status="dead")


def test_a_death_that_would_have_waited_anyway_still_does():
    game = Game.with_aria(confirm_death=True)
    game.hit(30, doubts=FANG)
    game.do("reconsider Aria")
    game.shows(status="dying", awaiting=WAITS)


def test_a_players_mount_may_be_let_make_saves():
    game = with_npc(owners=["sam"])
    crushed = game.fork()
    game.hit(6, "orc")
    game.shows("orc", status="dead")
    game.send(game.button("track"))
    game.turn("orc")
    game.send(roll(12, creature="orc"))
    game.shows("orc", status="dying", successes=1)

    for other, damage in ((crushed, 50), (with_npc(), 6)):
        other.hit(damage, "orc")
        assert "Let it make" not in str(other.update)


def test_adamantine_makes_a_critical_one_failure():
    game = Game.with_aria_down(aria={"features": ["adamantine"]})
    game.hit(1, attack="melee", critical=True)
    game.shows(failures=1)
    assert "Adamantine Armor makes it an ordinary hit." in game.said()


def test_falls_are_counted_so_that_a_tabletop_knows_when_one_is_taken_back():
    game = Game.with_aria_down()
    for command, falls in (("heal Aria 1", 1), ("undo", 1), ("spare Aria", 0), ("kill Aria", 1)):
        game.do(command)
        game.shows(falls=falls)
    game.do("undo")
    game.shows(falls=0)
