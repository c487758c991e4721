"""What one table does, or costs, does not reach the others."""

import asyncio
import threading
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.frames import command, hp, sheet, sync
from tests.support.server import running
from tests.support.waiting import eventually, get
from vttbridge.server.limits import Limits
from vttbridge.tables import decide
from vttbridge.tables.events.reports import on_sync
from vttbridge.tables.journal.journal import CHECKPOINT_EVERY

WORLD = [sheet(5, f"extra{number}") for number in range(1_000)]


async def metric(server, name):
    _, page = await get(f"http://127.0.0.1:{server.port}/metrics")
    (line,) = [line for line in page.splitlines() if line.startswith(f"{name} ")]
    return float(line.split()[1])


async def test_a_bug_in_one_event_changes_nothing_and_stops_nobody(server, monkeypatch, caplog):
    def handle_badly(scene, event):
        decide.reports.on_hp(scene, event)
        raise ZeroDivisionError

    peer, neighbour = [await server.join(await server.create_table()) for _ in range(2)]
    with monkeypatch.context() as patch:
        patch.setitem(decide.HANDLERS, "hp", handle_badly)
        error = await peer.ask(hp(sheet(0), 5, id="e1"))
        assert (await neighbour.ask(sync(sheet(5))))["seq"] == 1
    assert (error["code"], error.get("retry")) == ("internal", None)
    assert "ZeroDivisionError" in caplog.text
    assert (await peer.ask(hp(sheet(0), 5, id="e1")))["seq"] == 1


async def test_a_bug_in_showing_an_update_does_not_keep_it_from_the_rest(server, monkeypatch):
    monkeypatch.setattr("vttbridge.server.seat.public_update", lambda *_: 1 / 0)
    keys = await server.create_table()
    viewer, tabletop = await server.join(keys, "viewer"), await server.join(keys)
    assert (await tabletop.ask(hp(sheet(0), 5)))["seq"] == 1
    assert (await viewer.ending()).code == 1013


async def test_a_flood_of_bad_frames_gives_the_event_loop_up_after_each(tmp_path, monkeypatch):
    turns, turn_of_each_frame = 0, []

    def note_turn(frame):
        turn_of_each_frame.append(turns)

    async with running(tmp_path / "store.sqlite3", limits=Limits(max_rate=0)) as server:
        peer = await server.join(await server.create_table())
        monkeypatch.setattr("vttbridge.server.conversation.usable_id", note_turn)
        for _ in range(200):
            await peer.socket.send(b"\x00")
        while len(turn_of_each_frame) < 200:
            turns += 1
            await asyncio.sleep(0)
        await peer.unread()
    assert len(set(turn_of_each_frame)) == 200


async def test_others_play_while_a_whole_world_is_being_synced(server, monkeypatch):
    begun, may_end = threading.Event(), threading.Event()

    def sync_slowly(scene, event):
        begun.set()
        assert may_end.wait(30)
        return on_sync(scene, event)

    monkeypatch.setattr("vttbridge.tables.events.reports.on_sync", sync_slowly)
    large, small = [await server.join(await server.create_table()) for _ in range(2)]
    syncing = asyncio.create_task(large.ask(sync(*WORLD)))
    await eventually(begun.is_set)
    assert (await small.ask(hp(sheet(0), 5)))["seq"] == 1
    may_end.set()
    assert len((await syncing)["creatures"]) == len(WORLD)


async def test_a_large_table_can_still_look_back(location):
    async with running(location) as server:
        keys = await server.create_table()
        peer, viewer = await server.join(keys), await server.join(keys, "viewer", encoding="json")
        await peer.ask(sync(*WORLD))
        await peer.ask(hp(sheet(0), 5))
        assert "Aria" in (await peer.ask(command("history Aria")))["cards"][0]["text"]
        assert (await peer.ask(command("undo")))["creatures"][0]["hp"] == 5
        assert [update["seq"] for update in await viewer.unread()] == [1, 2, 3, 4]
        history = await viewer.ask({"type": "get_history"})
        assert len(history["moments"][-1]["creatures"]) == len(WORLD)
        await peer.close()
        await viewer.close()
        assert len((await server.join(keys)).welcome["creatures"]) == len(WORLD) + 1


@pytest.mark.parametrize("checkpoints", [0, 5])
async def test_an_idle_table_leaves_memory_and_loads_from_its_tail_alone(
    server, monkeypatch, checkpoints
):
    async def nothing_is_loaded():
        return await metric(server, "vttbridge_tables_loaded") == 0

    async def counted(*arguments):
        rows_read.extend(rows := await rows_after(*arguments))
        return rows

    keys, events = await server.create_table(), checkpoints * CHECKPOINT_EVERY + 20
    assert await nothing_is_loaded()
    peer = await server.join(keys)
    for number in range(1, events + 1):
        await peer.send(hp(sheet(number, max_hp=1_000), id=f"{number}"))
    await peer.unread()
    assert await metric(server, "vttbridge_tables_loaded") == 1
    await peer.close()
    await eventually(nothing_is_loaded)

    rows_read, rows_after = [], server.store.rows_after
    monkeypatch.setattr(server.store, "rows_after", counted)
    assert (await server.join(keys)).welcome["creatures"][0]["hp"] == events
    assert len(rows_read) <= 21


async def test_metrics_count_what_happens_and_name_nobody(server):
    keys = await server.create_table()
    peer, before = await server.join(keys), await metric(server, "vttbridge_event_seconds_count")
    for _ in range(2):
        await peer.ask(hp(sheet(0), 5, id="once"))
    await peer.ask(command("kill Nobody"))
    assert await metric(server, "vttbridge_event_seconds_count") == before + 1
    assert await metric(server, 'vttbridge_errors_total{code="unknown_creature"}') >= 1
    assert await metric(server, "vttbridge_store_up") == 1
    _, page = await get(f"http://127.0.0.1:{server.port}/metrics")
    assert not [name for name in (*keys.values(), "Aria", '"aria"', "Nobody") if name in page]


async def test_one_that_flooded_is_let_back_in_only_once_it_can_afford_a_second(tmp_path):
    async with running(tmp_path / "store.sqlite3", limits=Limits(max_rate=2)) as server:
        keys = await server.create_table()
        flooder = await server.join(keys)
        with suppress(ConnectionClosed):
            for number in range(1_000):
                await flooder.send({"type": "ping", "id": f"{number}"})
        assert (await flooder.ending()).code == 4101
        peer = await server.join(keys)
        assert [(await peer.ask({"type": "ping"}))["type"] for _ in range(2)] == ["pong"] * 2
