"""Players learn only what they have met."""

import json
from random import Random

import msgpack
import pytest

from tests.support.frames import command, hp, roll, sheet, sync, turn
from tests.support.game import SAM, Game, as_viewer, at_once
from vttbridge.tables.views.episodes import latest_moments
from vttbridge.tables.views.features import public_features
from vttbridge.wire.codec import to_msgpack
from vttbridge.wire.errors import Refusal

BLADE = """preset = "standard"
[features.curse]
name = "Barrow Curse"
passive = { no_stable = true }
"""


def npc(at, key="boss", **fields):
    return sheet(at, key, **{"kind": "npc", "max_hp": 144, **fields})


def story(game):
    moments = at_once(latest_moments(game.table, game.journal, "viewer", None, len(game.rows)))
    return msgpack.unpackb(to_msgpack(moments[::-1]))


def all_that_players_have(game):
    return json.dumps([game.as_viewer(), story(game), game.said()])


@pytest.fixture
def game():
    game = Game.with_aria()
    game.send(sync(npc(144)))
    return game


def test_scenery_dies_unseen(game):
    game.send(hp(npc(0), 144))
    assert "Boss dies." in game.said("gm")
    assert game.state("boss").unmet
    assert "Boss" not in all_that_players_have(game)


MEETINGS = {
    "its turn": [turn(1, "boss")],
    "a hit": [hp(npc(140), 144, damage=4)],
    "a typed hit": [command("hit Boss 4")],
    "a fall in combat": [turn(1, creatures=["aria", "boss"]), hp(npc(140), 144)],
    "a fall in a combat of unknown members": [turn(1), hp(npc(140), 144)],
    "reveal": [command("reveal Boss")],
}


@pytest.mark.parametrize("frames", MEETINGS.values(), ids=MEETINGS)
def test_players_meet_it_but_never_while_it_is_hidden(game, frames):
    unseen = game.fork()
    unseen.send(sync(npc(144, hidden=True)))
    for frame in frames:
        game.send(frame)
        unseen.send(frame)
    unseen.send(sync(npc(unseen.state("boss").hp, hidden=False)))
    (state,) = game.as_viewer()[-1]["creatures"]
    assert (state["name"], state["hp"], state["max_hp"]) == ("Boss", 1, None)
    assert "Boss" not in all_that_players_have(unseen)


def test_a_forgotten_combat_elsewhere_introduces_nobody(game):
    game.send(turn(1, creatures=["aria"]))
    game.send(hp(npc(0), 144))
    assert "Boss" not in all_that_players_have(game)


def test_a_players_own_npc_is_known_with_its_numbers(game):
    game.send(sync(npc(13, "wolf", owners=["sam"])))
    assert game.as_viewer()[-1]["creatures"][0]["hp"] == 13


def test_a_hit_on_the_wrong_token_is_forgotten_with_its_undo(game):
    game.hit(4, "boss")
    game.do("undo")
    assert game.as_viewer()[-1]["removed"] == ["boss"]
    assert "Boss" not in all_that_players_have(game)
    game.do("redo")
    assert not game.state("boss").unmet


def test_hiding_reaches_the_history(game):
    game.hit(144, "boss")
    assert "Boss dies." in json.dumps(story(game))
    game.send(sync(npc(0, hidden=True)))
    assert "Boss" not in json.dumps(story(game))


def test_reveal_says_how_an_npc_stands_without_its_numbers(game):
    game.send(hp(npc(0), 144))
    game.do("reveal Boss")
    assert game.said() == "Boss is dead."


@pytest.mark.parametrize("hidden", [True, False])
def test_a_removed_creatures_story_keeps_its_audience(game, hidden):
    game.hit(144, "boss")
    game.send(sync(npc(0, hidden=hidden)))
    game.send({"type": "remove", "creature": "boss"})
    assert ("Boss" not in json.dumps(story(game))) == hidden


def test_a_number_in_a_name_stays_and_a_tag_goes(game):
    game.send(sync(*(npc(5, key, name="Prisoner #7") for key in "ab")))
    game.do("hit 5", selected=["b"])
    assert game.state("b").label == "Prisoner #7 #2"
    assert game.said() == "Prisoner #7 drops to 0 HP. Prisoner #7 dies."


def test_a_files_feature_is_public_once_someone_known_has_it():
    game = Game.with_aria(BLADE)
    game.send(sync(npc(144, features=["curse"])))
    assert "curse" not in [each.id for each in public_features(game.table)]
    game.turn("boss")
    assert "curse" in [each.id for each in public_features(game.table)]


def test_a_private_save_starts_a_secret_that_lasts_until_it_is_revealed():
    game = Game.with_aria_down()
    game.save(12)
    game.turn()
    game.send(roll(3, private=True, user=SAM))
    assert game.said() == "Aria makes a death save. Only the GM knows the result."
    shown = game.state().shown
    assert (game.written, shown.successes, shown.failures, shown.pips_hidden) == ({}, 1, 0, True)
    game.turn()
    assert game.state().shown.awaiting.hidden
    game.do("reveal Aria")
    assert (game.written, game.state().shown) == ({"failures": 1}, None)


@pytest.mark.parametrize(
    ("check", "die", "said"),
    [
        ("death", 20, "Aria is up with 1 HP."),
        ("medicine", 17, "Aria is stable."),
        ("medicine", 3, ""),
    ],
)
def test_players_hear_what_comes_of_a_private_roll_and_never_its_die(check, die, said):
    game = Game.with_aria_down()
    game.send(roll(die, check, private=True))
    assert game.said() == said
    assert str(die) in game.said("gm")


class World:
    """Aria and an orc that she fights, and whatever else `secret` makes up."""

    def __init__(self, secret):
        self.secret = secret
        self.game = Game(BLADE, npc_at_zero="makes_saves")
        self.size = secret.randint(20, 200)
        names = secret.choices(["Orc", "Aria", "Lich", "Zzz"], k=secret.randint(1, 4))
        self.others = [
            npc(9, f"other{n}", name=name, hidden=secret.random() < 0.5, features=["curse"])
            for n, name in enumerate(names)
        ]
        orc = npc(self.size, "orc", max_hp=self.size)
        self.game.send(sync(*self.others, sheet(5, owners=["sam"]), orc))

    def frame(self, public):
        game, secret = self.game, self.secret
        other, orc = secret.choice(self.others), game.state("orc")
        aria_is_up = game.creature().as_shown().status == "up"
        return public.choice(
            [
                hp(other | {"hp": secret.randint(0, 9)}),
                command(secret.choice(["slay", "revive", "ignore"]), selected=[other["id"]]),
                turn(game.table.seq, public.choice(["aria", "orc"]), creatures=["aria", "orc"]),
                hp(game.sheet(0), game.state().hp, damage=5) if aria_is_up else None,
                hp(game.sheet(0, "orc"), orc.hp, damage=orc.hp + secret.randint(0, 9))
                if orc.hp
                else None,
                command(f"heal {secret.randint(1, 9)}", selected=["orc"]),
                roll(secret.randint(1, 19), private=True),
                *(
                    command(text, user=SAM)
                    for text in (
                        "status zzz",
                        "status",
                        "tend Orc",
                        "tend Lich",
                        "status Aria",
                        "rules",
                    )
                ),
                command("tend", selected=["other3"], user=SAM),
            ]
        )

    def players_get(self, frame):
        try:
            update = self.game.send(frame)
        except Refusal as refusal:
            self.game.do("status")  # So that both worlds count their entries alike.
            return (
                str(refusal)
                if "user" in frame
                else ([], as_viewer(self.game.rows[-1], self.game.table))
            )
        cards = [card for card in update["cards"] if card["audience"] == "all"]
        return cards, as_viewer(self.game.rows[-1], self.game.table)


@pytest.mark.parametrize("seed", range(40))
def test_two_worlds_that_differ_only_in_secrets_look_the_same(seed):
    worlds = [World(Random(f"{seed} {side}")) for side in "ab"]
    for step in range(40):
        frames = [world.frame(Random(f"{seed} {step}")) for world in worlds]
        if all(frames):
            first, second = map(World.players_get, worlds, frames)
            assert first == second, frames
    first, second = ((story(each.game), public_features(each.game.table)) for each in worlds)
    assert first == second
    assert first[0]
