import pytest

from tests.support.frames import hp, sheet, sync
from tests.support.game import Game


def goblin(number, at, **fields):
    return sheet(at, f"g{number}", **{"name": "Goblin", "kind": "npc", **fields})


def test_a_fireball_reported_hit_by_hit_is_one_group():
    game = Game()
    cards = [game.send(hp(goblin(n, 0), 7, damage=9))["cards"][0] for n in range(30)]
    assert {card["group"]["id"] for card in cards} == {cards[0]["id"]}
    assert cards[-1]["group"]["text"] == "Dead: Goblin (30)."


def test_one_who_is_up_again_leaves_the_group():
    game = Game()
    game.send(hp(goblin(1, 0, name="Scout"), 7, damage=7))
    game.send(hp(goblin(1, 3, name="Scout"), 0))
    for number in (2, 3):
        (card,) = game.send(hp(goblin(number, 0), 7, damage=7))["cards"]
    assert card["group"]["text"] == "Dead: Goblin (2)."


def test_a_later_fall_starts_a_new_group():
    game = Game()
    game.send(hp(goblin(1, 0), 7))
    game.wall_clock += 60
    (card,) = game.send(hp(goblin(2, 0), 7))["cards"]
    assert card["group"] == {"id": card["id"], "text": card["text"]}


def test_a_crowd_in_one_update_is_one_card_with_one_undo():
    game = Game()
    game.send(sync(*(goblin(n, 7, name=f"Goblin {n}") for n in range(50))))
    (card,) = game.send(sync(*(goblin(n, 0, name=f"Goblin {n}") for n in range(50))))["cards"]
    assert card["text"].endswith("Goblin 7 and 42 more.")
    assert len(game.send(game.button("undo"))["creatures"]) == 50
    assert [card["audience"] for card in game.update["cards"]] == ["gm"]


def test_a_hidden_creature_is_the_gms_secret_even_in_a_crowd():
    game = Game()
    game.send(hp(goblin(1, 0, name="Assassin", hidden=True), 7))
    assert "Assassin dies" in game.said("gm")
    game.send(hp(goblin(2, 0), 7))
    game.send({"type": "remove", "creature": "g1"})
    assert "Assassin" not in str(game.as_viewer())
    assert "g1" not in str(game.as_viewer())


def test_a_viewer_forgets_a_creature_that_hides():
    game = Game.with_aria()
    game.edit(hidden=True)
    assert game.as_viewer()[-1]["removed"] == ["aria"]


@pytest.mark.parametrize("name", ["{name} {0} %s", "<b>Aria</b>"])
def test_a_name_is_never_a_template(name):
    game = Game()
    game.send(hp(sheet(0, name=name), 5))
    assert game.said().startswith(f"{name} takes 5")


def test_the_gm_is_told_the_timer_of_a_knocked_out_npc():
    game = Game("deadlier", npc_at_zero="knocked_out")
    game.send(hp(goblin(1, 0), 7, damage=7))
    assert game.said("gm") == "Goblin will wake in 4 min of game time."


def test_a_state_says_which_commands_apply_to_it():
    game = Game.with_aria()
    game.shows(buttons=(), verbs=("ignore", "kill"))
    game.hit(5)
    game.turn()
    answer, override = game.state().buttons
    assert (answer.command, answer.prompt, override.command) == ("roll", "death-3", "stabilise")
    for verb in game.state().verbs:
        assert game.fork().do(verb, selected=["aria"])["creatures"]
    assert not {"buttons", "verbs"} & set(game.as_viewer()[-1]["creatures"][0])


def test_a_hidden_creatures_card_says_each_thing_once():
    game = Game.with_aria_down(aria={"kind": "npc", "hidden": True})
    game.do("undo")
    assert game.said("gm").count("GM takes back the hit on Aria.") == 1


def test_a_save_that_the_sidecar_rolls_names_its_feature():
    game = Game.with_aria_down(aria={"features": ["undead_fortitude"]}, rolls="sidecar")
    assert "Undead Fortitude: Aria fails a Constitution save, with 2 against DC 10." in game.said()


def test_the_last_failure_says_why_it_kills():
    game = Game.with_aria_down()
    game.save(1, 5)
    assert game.said().endswith("That is one failure. Failure number 3 is fatal. Aria dies.")
