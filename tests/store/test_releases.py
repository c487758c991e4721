"""A store from each released format opens whole. The fixtures must never be made again."""

import json
import shutil
from pathlib import Path

import pytest

from tests.protocol.contract import cut_to
from tests.support.frames import command, roll
from tests.support.server import running
from vttbridge.store.contract import FORMAT_VERSION

FIXTURES = Path(__file__).parents[1] / "fixtures"


def by_id(states):
    return sorted(states, key=lambda state: state["id"])


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
async def released(request, tmp_path):
    stem = FIXTURES / f"format-{request.param}"
    async with running(shutil.copy(stem.with_suffix(".sqlite3"), tmp_path)) as server:
        yield server, json.loads(stem.with_suffix(".json").read_text(encoding="utf-8"))


async def test_keys_rules_creatures_ids_and_history_are_all_there(released):
    server, tables = released
    for table in tables:
        peer = await server.join(table["keys"])
        expected = table["welcome"] | {"creatures": by_id(table["welcome"]["creatures"])}
        actual = peer.welcome | {"creatures": by_id(peer.welcome["creatures"])}
        assert cut_to(actual, expected) == expected
        assert await peer.ask(table["repeat"]["send"]) == table["repeat"]["answer"]
        moments = (await peer.ask({"type": "get_history", "limit": 200}))["moments"]
        story = [[m["seq"], m["rules"], *(card["text"] for card in m["cards"])] for m in moments]
        assert story == table["story"]
        assert (await server.join(table["keys"], "viewer")).welcome["access"] == "viewer"


async def test_play_goes_on_from_open_prompts_and_undo_reaches_back(released):
    server, tables = released
    peer = await server.join(tables[0]["keys"])
    (aria,) = (await peer.ask(roll(11, prompt="death-6")))["creatures"]
    assert (aria["failures"], aria["shown"]["failures"]) == (2, 0)
    (borin,) = (await peer.ask(command("undo Borin")))["creatures"]
    assert borin["status"] == "dying"
