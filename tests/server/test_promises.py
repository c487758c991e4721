"""The protocol's promises, over real sockets. The sixth has a file of its own."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.frames import command, hp, roll, sheet, sync, turn
from tests.support.server import running
from tests.support.waiting import eventually, health_becomes
from vttbridge.store.contract import StoreDown


@pytest.fixture
async def keys(server):
    return await server.create_table()


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
async def test_each_event_gets_one_answer_in_order_and_everyone_gets_each_update(
    server, keys, encoding
):
    tabletop = await server.join(keys, encoding=encoding)
    console = await server.join(keys, role="console")
    events = [sync(sheet(5)), turn(1, "nobody"), hp(sheet(5), 5), hp(sheet("0")), hp(sheet(0), 5)]
    for number, event in enumerate(events):
        await tabletop.send({**event, "id": f"e{number}"})
    answers = await tabletop.unread()
    assert [answer["cause"] for answer in answers] == ["e0", "e1", "e2", "e3", "e4"]
    assert [answer.get("seq") for answer in answers] == [1, None, 2, None, 3]
    assert await console.unread() == [answer for answer in answers if "seq" in answer]


async def test_a_repeat_gets_its_first_update_and_rolls_nothing_even_after_a_restart(location):
    async with running(location) as server:
        keys = await server.create_table(rolls="sidecar")
        peer, console = await server.join(keys), await server.join(keys, role="console")
        await peer.ask(hp(sheet(0), 5))
        first = await peer.ask(turn(1, id="a\0🐉"))
        assert await peer.ask(turn(1, id="a\0🐉")) == first
        assert [update["seq"] for update in await console.unread()] == [1, 2]
    async with running(location) as server:
        peer = await server.join(keys)
        assert await peer.ask(turn(2, "even with other content", id="a\0🐉")) == first
        assert (await server.join(keys)).welcome["seq"] == 2


async def test_a_repeat_is_answered_although_the_rules_would_now_refuse_it(server, keys):
    peer = await server.join(keys)
    await peer.ask(hp(sheet(0), 5))
    await peer.ask(turn(1))
    first = await peer.ask(roll(20, id="save"))
    assert (await peer.ask(roll(20)))["type"] == "error"
    assert await peer.ask(roll(20, id="save")) == first


async def test_an_error_does_not_use_up_an_id(server, keys):
    peer = await server.join(keys)
    assert (await peer.ask(turn(1, id="e1")))["code"] == "unknown_creature"
    assert (await peer.ask(sync(sheet(5), id="e1")))["seq"] == 1


async def test_a_hit_that_crosses_an_update_goes_on_top_of_it(server, keys):
    tabletop, console = await server.join(keys), await server.join(keys, role="console")
    await tabletop.ask(hp(sheet(0), 5))
    await console.ask(command("spare Aria"))
    (aria,) = (await tabletop.ask(hp(sheet(4), 0, seen=1)))["creatures"]
    assert (aria["hp"], aria["write"]) == (5, ["hp"])


async def test_a_backlog_rolls_nothing_and_its_deaths_wait_for_the_gm(server):
    peer = await server.join(await server.create_table(rolls="sidecar"))
    await peer.ask(hp(sheet(0), 5))
    (aria,) = (await peer.ask(turn(1, late=True)))["creatures"]
    assert (aria["successes"], aria["failures"], aria["awaiting"]["check"]) == (0, 0, "death")
    (borin,) = (await peer.ask(hp(sheet(0, "borin"), 5, damage=99, late=True)))["creatures"]
    assert (borin["status"], borin["awaiting"]["check"]) == ("dying", "confirm")


async def test_a_standby_cannot_write_until_the_active_tabletop_goes(server, keys):
    active, standby, third = [await server.join(keys) for _ in range(3)]
    assert [peer.welcome["active"] for peer in (active, standby, third)] == [True, False, False]
    refusal = await standby.ask(sync(sheet(5), id="e1"))
    assert (refusal["code"], refusal["retry"]) == ("standby", True)
    await active.ask(sync(sheet(9, "borin")))
    await active.close()
    welcome = await standby.next_of("welcome")
    assert (welcome["active"], welcome["seq"], len(welcome["creatures"])) == (True, 1, 1)
    assert (await standby.ask(sync(sheet(5), id="e1")))["seq"] == 2
    assert [frame["type"] for frame in await third.unread()] == ["update", "update"]


async def test_a_pong_says_whether_a_tabletop_is_there(server, keys):
    console = await server.join(keys, role="console")
    assert not (await console.ask({"type": "ping"}))["tabletop"]
    await server.join(keys)
    assert (await console.ask({"type": "ping"}))["tabletop"]


async def test_a_viewer_sees_no_hidden_creature_and_can_only_watch(server, keys):
    viewer, tabletop = await server.join(keys, "viewer"), await server.join(keys)
    assert (viewer.welcome["active"], tabletop.welcome["active"]) == (False, True)
    await tabletop.ask(hp(sheet(0, "lurker", hidden=True), 5))
    await tabletop.ask(hp(sheet(0), 5))
    latecomer = await server.join(keys, "viewer", since=0, encoding="json")
    history = await latecomer.ask({"type": "get_history"})
    for seen in (await viewer.unread(), latecomer.welcome, history):
        assert "Aria" in str(seen)
        assert "lurker" not in str(seen).lower()
    for frame in (hp(sheet(9)), command("kill Aria"), roll(1), {"type": "get_odds"}):
        assert (await viewer.ask(frame))["code"] == "forbidden"


async def test_a_console_reports_no_sheets(server, keys):
    console = await server.join(keys, role="console")
    assert (await console.ask(sync(sheet(5))))["code"] == "forbidden"


async def test_while_the_store_cannot_write_nothing_is_acknowledged_or_overtaken(
    server, keys, tmp_path, monkeypatch
):
    monkeypatch.setattr("vttbridge.store.sqlite_file.LOCK_SECONDS", 0.05)
    monkeypatch.setattr("vttbridge.server.conversation.HOLD_SECONDS", 600)
    peer, console = await server.join(keys), await server.join(keys, role="console")
    with closing(sqlite3.connect(tmp_path / "store.sqlite3")) as rival:
        rival.execute("BEGIN IMMEDIATE")
        refusal = await peer.ask(hp(sheet(0), 5, id="drop"))
        assert (refusal["code"], refusal["retry"]) == ("unavailable", True)
        await health_becomes(server.port, 503)
    assert await console.unread() == []
    assert (await peer.ask(hp(sheet(3), 0, id="heal")))["retry"]
    assert (await peer.ask(hp(sheet(0), 5, id="drop")))["seq"] == 1
    assert (await peer.ask(hp(sheet(3), 0, id="heal")))["seq"] == 2


async def test_an_event_whose_commit_was_never_confirmed_is_told_and_not_doubled(
    server, keys, monkeypatch
):
    append = server.store.append

    async def append_and_lose_the_answer(*arguments):
        await append(*arguments)
        raise StoreDown("The link broke.")

    peer, console = await server.join(keys), await server.join(keys, role="console")
    with monkeypatch.context() as patch:
        patch.setattr(server.store, "append", append_and_lose_the_answer)
        assert (await peer.ask(hp(sheet(0), 5, id="drop")))["retry"]
    (update,) = await eventually(console.unread)
    assert await peer.unread() == [update]
    assert await peer.ask(hp(sheet(0), 5, id="drop")) == update
    assert (await peer.ask(turn(1)))["seq"] == 2
