import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.frames import clock, command, hp, rest, roll, sheet, sync
from tests.support.game import SAM, Game
from vttbridge.wire.errors import Refusal


@pytest.fixture
def game():
    return Game.with_aria_down(hidden_saves=True)


def test_a_players_die_is_refused_and_the_gms_counts(game):
    assert "use the roll command" in game.refusal(roll(15, user=SAM))
    game.send(roll(3))
    assert (game.state().failures, game.state().shown.failures) == (1, 0)
    assert game.written == {}
    assert game.said() == "Aria makes a death save. Only the GM knows the result."


@pytest.mark.parametrize(("dice", "status"), [((1, 1), "dead"), ((10, 10, 10), "stable")])
def test_it_seems_to_go_on_rolling_until_the_gm_reveals(game, dice, status):
    game.save(*dice)
    game.turn()
    assert game.state().shown.awaiting.check == "death"
    game.dice = [20]
    game.do("roll Aria", user=SAM)
    assert (game.state().status, game.state().shown.status) == (status, "dying")
    game.do("reveal Aria")
    assert game.said() == f"Aria is {status}."
    assert game.state().shown.status == status


def test_a_reveal_shows_the_count_so_far_and_hides_the_next_roll(game):
    game.save(3)
    game.do("reveal Aria")
    assert game.written == {"failures": 1}
    game.save(3)
    assert game.state().shown.failures == 1


def test_getting_up_brings_the_hidden_levels_to_the_sheet():
    game = Game.with_aria_down("deadlier", hidden_saves=True)
    game.save(3)
    assert game.state().shown.max_hp == 20
    game.edit(hp=15)
    assert game.written == {"hp": 10, "exhaustion": 2}


def test_an_undo_back_behind_the_veil_tells_only_the_gm(game):
    game.save(1)
    game.edit(hp=4)
    game.do("undo")
    assert game.said() == ""
    assert game.state().shown.failures == 0


@pytest.mark.parametrize("late", [False, True])
def test_a_hand_edit_of_exhaustion_replaces_the_hidden_level(late):
    game = Game.with_aria_down("deadlier", hidden_saves=True)
    game.save(3, 3)
    game.send(hp(sheet(0, exhaustion=2), 0, previous_exhaustion=1, late=late))
    assert (game.state().exhaustion, game.state().shown.exhaustion) == (2, 2)


def test_a_decoys_old_prompt_rolls_the_save_that_is_really_owed(game):
    game.send(roll(15, "medicine"))
    game.turn()
    game.hit(1)
    game.turn()
    game.do("roll Aria", user=SAM)
    game.shows(failures=2, awaiting=None)


def test_turning_hidden_saves_off_tells_the_table_how_it_went(game):
    game.save(1, 1)
    game.do("rules hidden_saves=false")
    assert game.said().endswith("Aria is dead.")


MOVES = [
    *[lambda game: game.turn()] * 4,
    *[lambda game: game.do("roll Aria", user=SAM)] * 4,
    lambda game: game.turn(late=True),
    lambda game: game.do("roll Aria"),
    lambda game: game.do("status Aria", user=SAM),
    lambda game: game.do("status", user=SAM),
    lambda game: game.do("deny Aria", user=SAM),
    lambda game: game.do("undo"),
    lambda game: game.do("rules save_dc=12"),
    lambda game: game.hit(3, attack="melee"),
    lambda game: game.hit(12),
    lambda game: game.hit(12, late=True),
    lambda game: game.edit(temp_hp=3),
    lambda game: game.edit(failures=1),
    lambda game: game.edit(exhaustion=2),
    lambda game: game.send(roll(15, "medicine", user=SAM)),
    lambda game: game.send(sync(sheet(0, seen=2))),
    lambda game: game.send(rest(sheet(0))),
    lambda game: game.send(clock(60)),
    lambda game: game.send({"type": "combat_end"}),
    lambda game: game.send(command("roll Aria", user=SAM, prompt="death-3")),
]
OPTIONS = [
    {"rules": "standard"},
    {"rules": "standard", "rolls": "sidecar", "confirm_death": True},
    {"rules": "deadlier", "successes": 10},
    {"rules": "deadlier", "successes": 10, "massive_damage_save": True, "rolls": "sidecar"},
]


def all_that_players_get(options, moves, dice):
    game = Game.with_aria_down(hidden_saves=True, **options)
    game.dice, received = list(dice), []
    for move in moves:
        try:
            update = MOVES[move](game)
        except Refusal as refusal:
            received.append(str(refusal))
            continue
        received += [card for card in update["cards"] if card["audience"] == "all"]
        received += [s["shown"] for s in update["creatures"] if not s.get("secret")]
        if game.state().hp:
            break
    return received, game.as_viewer()


@settings(max_examples=250)
@given(
    st.sampled_from(OPTIONS),
    st.lists(st.integers(0, len(MOVES) - 1), min_size=10, max_size=25),
    st.lists(st.integers(1, 19), max_size=9),
    st.lists(st.integers(1, 19), max_size=9),
)
def test_two_games_that_differ_only_in_hidden_dice_look_the_same(options, moves, dice, other_dice):
    assert all_that_players_get(options, moves, dice) == all_that_players_get(
        options, moves, other_dice
    )
