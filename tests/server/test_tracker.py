"""The tracker, from several connections and across releases."""

import json
import shutil

import pytest

from tests.store.released import FIXTURES
from tests.support.frames import command, sheet, sync
from tests.support.server import running


async def test_a_laptop_and_a_phone_both_run_the_fight(server):
    keys = await server.create_table()
    laptop = await server.join(keys, role="console")
    assert (await laptop.ask(sync(sheet(9))))["code"] == "forbidden"
    for frame in (command("tracker on"), sync(sheet(9)), command("add Orc 5 npc"), command("next")):
        await laptop.ask(frame)
    phone, viewer = await server.join(keys, role="console"), await server.join(keys, "viewer")
    tracker = phone.welcome["tracker"]
    assert (tracker["round"], tracker["current"], "tracker" in viewer.welcome) == (1, "aria", False)
    update = await phone.ask(command("next"))
    assert update["tracker"] == tracker | {"current": tracker["order"][1]}
    assert await laptop.next_of("update") == update


async def test_pairing_a_game_turns_it_off_for_good(server):
    keys = await server.create_table()
    console = await server.join(keys, role="console")
    await console.ask(command("tracker on"))
    game = await server.join(keys, world="crag")
    assert "tracker" not in game.welcome
    update = await game.ask(sync(sheet(9)))
    assert (update["tracker"]["on"], "undo" in update) == (False, False)
    assert "paired with a game" in (await game.ask(command("tracker on")))["message"]


@pytest.mark.parametrize("table", ["short", "long"], ids=["in its entries", "in its checkpoint"])
async def test_a_fight_that_format_2_stored_goes_on_in_the_same_round(tmp_path, table):
    stem = FIXTURES / "format-2-tracker"
    key = json.loads(stem.with_suffix(".json").read_text(encoding="utf-8"))[table]
    store = shutil.copyfile(stem.with_suffix(".sqlite3"), tmp_path / "store.sqlite3")
    async with running(str(store)) as server:
        console = await server.join({"table": table, "gm_key": key}, role="console")
        turns = [(await console.ask(command("next")))["cards"][0]["text"] for _ in range(3)]
        while (update := await console.ask(command("undo")))["type"] == "update":
            order = update.get("tracker", {}).get("order")
    assert order == []  # Undo reaches back to the adding of each.
    assert turns == [
        "Round 2: it is the turn of Aria.",
        "Round 2: it is the turn of Cleo.",
        "Round 3: it is the turn of Borin.",
    ]
