"""A store from each released format opens whole. The fixtures must never be made again."""

import json
import shutil

import pytest

from tests.protocol.contract import cut_to
from tests.store.released import FIXTURES, format_1_in, sql
from tests.support.admin import Admin
from tests.support.frames import command, roll
from tests.support.server import running
from vttbridge.store.contract import FORMAT_VERSION
from vttbridge.store.sqlite_file import ARCHIVE_ID
from vttbridge.tables.journal.formats import upgrade_update


def by_id(states):
    return sorted(states, key=lambda state: state["id"])


async def story_of(peer):
    moments = (await peer.ask({"type": "get_history", "limit": 200}))["moments"]
    moments = [m for m in moments if m["cards"] or not m.get("removed")]  # Once left out.
    return [[m["seq"], m["rules"], *(card["text"] for card in m["cards"])] for m in moments]


@pytest.fixture(params=[*range(1, FORMAT_VERSION + 1)], ids="format {}".format)
def stem(request):
    return FIXTURES / f"format-{request.param}"


@pytest.fixture(params=["in place", "as a backup"])
async def released(request, stem, location, tmp_path):
    file = shutil.copyfile(stem.with_suffix(".sqlite3"), tmp_path / "released.sqlite3")
    if request.param == "in place" and stem.name == "format-1":
        await format_1_in(location)
    elif request.param == "in place" and not location.startswith("postgresql:"):
        file.replace(location)
    else:
        await sql(str(file), "PRAGMA journal_mode = DELETE")
        await sql(str(file), f"PRAGMA application_id = {ARCHIVE_ID}")
        saved = file.read_bytes()
        await Admin(location).text("restore", file)
        assert file.read_bytes() == saved
    async with running(location) as server:
        yield server, json.loads(stem.with_suffix(".json").read_text(encoding="utf-8"))


async def test_keys_rules_creatures_ids_and_history_are_all_there(released):
    server, tables = released
    for table in tables:
        peer = await server.join(table["keys"])
        expected = upgrade_update({"cards": []} | table["welcome"])
        expected["rules"]["npc_hp"] = "hidden"
        expected["creatures"] = by_id(expected["creatures"])
        actual = peer.welcome | {"creatures": by_id(peer.welcome["creatures"])}
        assert cut_to(actual, expected) == expected
        assert await peer.ask(table["repeat"]["send"]) == upgrade_update(table["repeat"]["answer"])
        assert await story_of(peer) == table["story"]
        assert (await server.join(table["keys"], "viewer")).welcome["access"] == "viewer"


async def test_play_goes_on_from_open_prompts_and_undo_reaches_back(released):
    server, tables = released
    peer = await server.join(tables[0]["keys"])
    (aria,) = (await peer.ask(roll(11, prompt="death-6")))["creatures"]
    assert (aria["failures"], aria["shown"]["failures"]) == (2, 0)
    (borin,) = (await peer.ask(command("undo Borin")))["creatures"]
    assert borin["status"] == "dying"


@pytest.mark.parametrize("stem", [FIXTURES / "format-2"], ids=["format 2"])
async def test_a_rule_file_and_a_redo_work_on_from_format_2(released):
    server, tables = released
    peer = await server.join(tables[2]["keys"])
    (goblin,) = (await peer.ask(command("redo")))["creatures"]
    assert (goblin["label"], goblin["status"]) == ("Goblin #2", "dead")
    (aria,) = (await peer.ask(roll(9, "constitution", total=12)))["creatures"]
    assert (aria["status"], aria["hp"]) == ("up", 1)
