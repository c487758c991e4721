import asyncio
import sqlite3
from contextlib import closing
from typing import get_args, get_type_hints

import attrs
import pytest

from tests.browser.cable import Cable
from tests.client.support import client_for, hit
from tests.support.admin import Admin
from tests.support.process import Sidecar
from tests.support.server import running
from tests.support.waiting import eventually
from vttbridge import client as public
from vttbridge.client import (
    Client,
    Closed,
    Command,
    GetHistory,
    GetOdds,
    GetRules,
    GetSheets,
    GetViewerKey,
    Ping,
    Refused,
    Sheet,
    Sync,
    Update,
    Welcome,
    new_id,
)
from vttbridge.client.pairing import Pairing
from vttbridge.server.limits import Limits
from vttbridge.wire.codec import REPLIES
from vttbridge.wire.events import REQUESTS


def classes_in(hint):
    if attrs.has(hint):
        return [hint]
    return [found for part in get_args(hint) for found in classes_in(part)]


def test_every_class_that_a_frame_holds_is_public():
    held = [*REQUESTS, *REPLIES.values()]
    for cls in held:
        held += {c for hint in get_type_hints(cls).values() for c in classes_in(hint)} - {*held}
    assert {cls.__name__ for cls in held} - {*public.__all__} == {"Hello", "Error"}
    assert all(hasattr(public, name) for name in public.__all__)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (
            " ws://h.test:80/a/ws#table=Caf%C3%A9+9&key=k%26\n",
            ("ws://h.test:80/a/ws", "Café 9", "k&"),
        ),
        ("https://h.test/dying/#key=k&table=t", ("wss://h.test/dying/ws", "t", "k")),
        ("  GM console   http://h.test:1#table=t&key=k-_\r\n", ("ws://h.test:1/ws", "t", "k-_")),
        ("At http://h.test. See <http://h.test/#table=t&key=k>.", ("ws://h.test/ws", "t", "k")),
        ("ws://h.test/ws#table=The Crag&key=k", ("ws://h.test/ws", "The Crag", "k")),
    ],
)
def test_a_pairing_code_is_read_as_pasted(code, expected):
    assert Pairing.parse(code) == Pairing(*expected)


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("h.test:8720/ws#table=t&key=SECRET", "starts with ws://"),
        ("ws://#table=t&key=SECRET", "starts with ws://"),
        ("ws://h.test/ws#key=SECRET", "no table"),
        ("ws://h.test/ws#table=t&key=", "no key"),
    ],
)
def test_a_broken_code_is_named_and_not_quoted(code, fault):
    with pytest.raises(ValueError, match=fault) as error:
        Client(code)
    assert "SECRET" not in str(error.value)


@pytest.mark.parametrize("path", ["", "/", "/wss"])
async def test_an_address_with_no_socket_is_final(server, path):
    with pytest.raises(Closed, match="ends in /ws"):
        async with client_for(server.url.replace("/ws", path), await server.create_table()):
            pass


async def test_it_takes_a_code_and_answers_queries(server):
    keys = await server.create_table()
    async with Client(f"{server.url}#table={keys['table']}&key={keys['gm_key']}") as client:
        await client.send(hit(5, 5))
        assert (await client.ask(Ping(id="a"))).tabletop
        assert [m.action for m in (await client.ask(GetHistory(id="b"))).moments] == ["hp"]
        assert list((await client.ask(GetOdds(id="c"))).creatures) == ["aria"]
        assert (await client.ask(GetRules(id="d", change="deadlier"))).rules.preset == "deadlier"
        viewer = await server.join(
            keys | {"viewer_key": (await client.ask(GetViewerKey(id="f"))).key}, "viewer"
        )
        assert viewer.welcome["access"] == "viewer"
        with pytest.raises(Refused) as refused:
            await client.ask(GetRules(id="e", change="kinder"))
    assert refused.value.code == "bad_command"


async def test_a_console_loads_a_rule_file_and_plays_by_command(server):
    keys, file = await server.create_table(), 'preset = "standard"\nsave_dc = 12\n'
    async with client_for(server.url, keys) as tabletop:
        await tabletop.send(hit(9, 1))
    async with client_for(server.url, keys, role="console") as client:
        assert (await client.ask(GetRules(id="a", file=file))).rules.save_dc == 12
        assert (await client.send(Command(id="b", text="rules", file=file))).rules.save_dc == 12
        for text in ("grant Aria death_ward", "hit Aria 30 fire", "undo", "redo"):
            await client.send(Command(id=new_id(), text=text))
        assert [(f.id, f.spent) for f in client.states["aria"].features] == [("death_ward", True)]
        assert [sheet.hp for sheet in (await client.ask(GetSheets(id="c"))).creatures] == [1]


async def test_it_says_unasked_that_the_link_is_down_and_that_its_key_was_rotated(server, tmp_path):
    keys, statuses = await server.create_table(), []
    async with (
        Cable(server.port) as cable,
        client_for(cable.url, keys, on_status=statuses.append) as client,
    ):
        cable.cut()
        await eventually(lambda: client.status == "offline")
        with pytest.raises(Refused, match="link to the sidecar is down"):
            await client.ask(Ping(id="a"))
        cable.mend()
        await eventually(lambda: client.status == "connected")
        await Admin(tmp_path / "store.sqlite3").text("table", "rotate-key", keys["table"])
        with pytest.raises(Closed, match="key_revoked"):
            await client.wait_closed()
    assert [s for s in statuses if s != "standby"] == [
        "connected",
        "offline",
        "connected",
        "closed",
    ]
    assert client.reason.startswith("key_revoked")


async def test_async_handlers_run_in_order_and_may_await_their_own_events(server):
    done = []

    async def on_frame(frame):
        if isinstance(frame, Welcome):
            await client.send(hit(9, 1))
        done.append(frame.seq)

    client = client_for(server.url, await server.create_table(), on_frame=on_frame)
    async with client:
        await eventually(lambda: len(done) == 2)
    assert done == [0, 1]


async def test_an_async_handler_that_fails_stops_the_client_with_its_error(server):
    async def on_frame(_):
        raise LookupError("mine")

    with pytest.raises(LookupError, match="mine"):
        async with client_for(server.url, await server.create_table(), on_frame=on_frame) as client:
            await client.wait_closed()


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
async def test_it_answers_refuses_and_skips_what_it_has_applied(server, encoding):
    frames, keys, drop = [], await server.create_table(), hit(5, 5)
    async with client_for(server.url, keys, encoding=encoding, on_frame=frames.append) as client:
        first = await client.send(drop)
        assert await client.send(drop) == first
        with pytest.raises(Refused, match="Did you mean kill") as refused:
            await client.send(Command(id=new_id(), text="kil Aria"))
    assert refused.value.code == "bad_command"
    assert client.states["aria"].status == "dying"
    assert frames == [client.welcome, first]


async def test_a_wrong_key_is_final(server):
    keys = await server.create_table() | {"gm_key": "wrong"}
    with pytest.raises(Closed, match="wrong_key"):
        async with client_for(server.url, keys):
            pass


async def test_an_event_that_could_never_be_answered_is_not_queued(server):
    crowd = (Sheet(id="x" * 256, name="x" * 256, kind="npc", hp=1, max_hp=1),) * 20_000
    async with client_for(server.url, await server.create_table()) as client:
        for event in (Sync(id="big", creatures=crowd), Command(id="", text="help")):
            with pytest.raises(ValueError, match="An event needs"):
                client.send(event)


async def test_a_standby_holds_its_events_until_it_takes_over(server):
    keys = await server.create_table()
    active = await server.join(keys)
    async with client_for(server.url, keys) as client:
        answer = client.send(hit(5, 40))
        assert not client.welcome.active
        await active.close()
        assert (await answer).creatures[0].awaiting.check == "confirm"


async def test_closing_fails_what_was_not_answered(server):
    keys = await server.create_table()
    _active = await server.join(keys)
    async with client_for(server.url, keys) as client:
        answer = client.send(hit(5, 1))
    with pytest.raises(Closed):
        await answer


async def test_a_backlog_is_paced_so_that_it_is_no_flood(tmp_path, monkeypatch):
    monkeypatch.setattr("vttbridge.client.link.BURST_SECONDS", 0.2)
    monkeypatch.setattr("vttbridge.server.limits.BURST_SECONDS", 1)
    frames = []
    async with running(tmp_path / "store", limits=Limits(max_rate=100)) as server:
        keys = await server.create_table()
        async with client_for(server.url, keys, on_frame=frames.append) as client:
            await asyncio.gather(*(client.send(hit(20, 1)) for _ in range(250)))
    assert [type(frame) for frame in frames[1:]] == [Update] * 250


async def test_it_resends_in_order_across_a_crash(tmp_path):
    with Sidecar(tmp_path) as sidecar:
        async with client_for(sidecar.url, sidecar.create_table()) as client:
            answers = [client.send(hit(100 - number, 1)) for number in range(90)]
            await answers[10]
            sidecar.kill()
            await asyncio.to_thread(sidecar.start)
            assert [(await answer).seq for answer in answers] == list(range(1, 91))
            assert client.states["aria"].hp == 10


async def test_it_retries_in_order_while_the_store_cannot_write(server, tmp_path):
    def alter_store(statement):
        with closing(sqlite3.connect(tmp_path / "store.sqlite3")) as db:
            db.execute(statement)

    def on_frame(frame):
        if client.seq == 0 and (welcomes.append(frame) or len(welcomes) == 3):
            alter_store("DROP TRIGGER broken")

    welcomes = []
    alter_store(
        "CREATE TRIGGER broken BEFORE INSERT ON journal BEGIN SELECT abs(-9223372036854775808); END"
    )
    client = client_for(server.url, await server.create_table(), on_frame=on_frame)
    async with client:
        answers = await asyncio.gather(client.send(hit(9, 1)), client.send(hit(8, 1)))
    assert [(update.seq, update.creatures[0].hp) for update in answers] == [(1, 8), (2, 7)]


async def test_a_rehearsal_is_answered_and_leaves_no_trace(server):
    async with client_for(server.url, await server.create_table()) as client:
        update = await client.send(attrs.evolve(hit(5, 5), rehearsal=True))
    assert (update.creatures[0].status, client.states, client.seq) == ("dying", {}, 0)
