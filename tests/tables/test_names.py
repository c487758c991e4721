import pytest

from tests.support.frames import command, sheet, sync
from tests.support.game import SAM, Game


def table_of(*names, hidden=()):
    game = Game()
    sheets = (
        sheet(7, f"id{n}", name=name, kind="npc", hidden=n in hidden)
        for n, name in enumerate(names)
    )
    game.send(sync(*sheets))
    return game


def killed_by(game, name):
    return [state["id"] for state in game.do(f"kill {name}")["creatures"]]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("O'Brien", "O\u2019Brien"),
        ("O\u2019Brien", "o'brien"),
        ("Zo\u00eb", "Zoe"),
        ("Zo\u00eb", "Zoe\u0308"),
        ("Old  Tom", '"old tom"'),
    ],
)
def test_a_name_is_found_as_people_type_it(name, typed):
    assert killed_by(table_of("Orc", name), typed) == ["id1"]


@pytest.mark.parametrize(
    ("typed", "other"),
    [("Goblin 1", "Goblin 10"), ("Guard I", "Guard II"), ("Wolf A", "Wolf Alpha")],
)
def test_a_number_is_never_the_start_of_another(typed, other):
    assert f"Did you mean {other}?" in table_of(other).refusal(command(f"kill {typed}"))


def test_commas_list_names_unless_they_are_part_of_one():
    game = table_of("Bob", "Bob, the Bold", "Ann", "Cy")
    assert killed_by(game, "cy,bob, the bold , Ann, cy,") == ["id3", "id1", "id2"]


def test_the_name_of_one_just_removed_finds_nobody():
    game = table_of("Wolf", "Wolfgang")
    game.send({"type": "remove", "creature": "id0"})
    assert game.refusal(command("kill Wolf")).startswith("unknown_creature")


@pytest.mark.parametrize(("is_hidden", "code"), [(False, "unknown_creature"), (True, "forbidden")])
def test_a_player_is_stopped_only_by_the_name_of_one_they_knew(is_hidden, code):
    game = Game()
    game.send(sync(sheet(7, "wolf", hidden=is_hidden), sheet(7, "wolfgang")))
    game.send({"type": "remove", "creature": "wolf"})
    assert game.refusal(command("status Wolf", user=SAM)).startswith(code)


def test_namesakes_get_labels_that_show_on_cards_and_work_in_commands():
    game = table_of("Goblin", "Goblin", "Goblin")
    assert "Goblin #1, Goblin #2, Goblin #3" in game.refusal(command("kill goblin"))
    assert killed_by(game, "gob#2") == ["id1"]
    assert "Goblin #2 dies." in game.said("gm")


def test_the_first_gets_its_label_when_a_second_comes():
    game = table_of("Goblin")
    update = game.send(sync(sheet(7, "new", name="Goblin")))
    assert {s["id"]: s["label"] for s in update["creatures"]} == {
        "id0": "Goblin #1",
        "new": "Goblin #2",
    }
    together = table_of("Orc", "Orc").update["creatures"]
    assert [state["label"] for state in together] == ["Orc #1", "Orc #2"]


@pytest.mark.parametrize("others", [["Goblin Boss"], ["Goblin Boss", "Goblin Boss"]])
def test_the_label_of_one_just_removed_finds_nobody(others):
    game = table_of("Goblin", "Goblin", *others)
    for key in ("id0", "id1"):
        game.send({"type": "remove", "creature": key})
    assert game.refusal(command("kill Goblin #1")).startswith("unknown_creature")


def test_a_label_never_moves_to_another_creature():
    game = table_of("Goblin", "Goblin", "Goblin")
    game.send({"type": "remove", "creature": "id1"})
    game.send(sync(sheet(7, "new", name="Goblin")))
    assert killed_by(game, "Goblin #3") == ["id2"]
    assert game.refusal(command("kill Goblin #2")).startswith("unknown_creature")


def test_no_label_counts_the_hidden():
    game = table_of("Goblin", "Goblin", "Goblin", hidden=[1])
    assert [game.state(f"id{n}").label for n in range(3)] == [
        "Goblin #1",
        "Goblin #h1",
        "Goblin #2",
    ]
    assert table_of("Goblin", "Goblin", hidden=[1]).state("id0").label is None


def test_one_of_a_kind_needs_no_label_when_it_hides():
    game = table_of("Troll")
    game.edit("id0", name="Troll", hidden=True)
    game.shows("id0", label=None)
