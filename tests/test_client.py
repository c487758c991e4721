import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.support.process import Sidecar
from tests.support.server import running
from vttbridge import client as public
from vttbridge.client import Client, Closed, Command, Hp, Refused, Sheet, Sync, Update, new_id
from vttbridge.server.limits import Limits


def aria(hp):
    return Sheet(id="aria", name="Aria", kind="pc", hp=hp, max_hp=20)


def hit(previous, damage):
    return Hp(
        id=new_id(), creature=aria(max(0, previous - damage)), previous_hp=previous, damage=damage
    )


def client_for(url, keys, **options):
    return Client(url, table=keys["table"], key=keys["gm_key"], **options)


def test_the_public_names_exist():
    assert all(hasattr(public, name) for name in public.__all__)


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
    monkeypatch.setattr(public, "BURST_SECONDS", 0.2)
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
