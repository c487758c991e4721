"""Real processes are killed, frozen and starved while tables fight.

`Load` checks that every table plays on afterwards, and that no answer was lost or doubled.
"""

import asyncio
import resource
import signal

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.admin import Admin
from tests.support.frames import hp, sheet, sync
from tests.support.load import Load
from tests.support.peer import Peer
from tests.support.postgres import PASSWORD
from tests.support.process import Sidecar
from tests.support.waiting import health_becomes
from vttbridge.store.location import open_store

FLAGS = ("--max-rate", 0, "--no-first-table")


@pytest.fixture
def sidecar(tmp_path):
    with Sidecar(tmp_path, *FLAGS) as sidecar:
        yield sidecar


def load_on(*sidecars, **options):
    return Load(sidecars[0].store, [sidecar.url for sidecar in sidecars], **options)


async def takes_over(standby):
    assert not standby.welcome["active"]
    async with asyncio.timeout(10):
        assert (await standby.next_of("welcome"))["active"]


async def test_fifty_tables_with_the_same_ids_fight_at_once_and_see_only_their_own(sidecar):
    async with load_on(sidecar, tables=50) as load:
        await load.goes_on()
    for number, fighter in enumerate(load.fighters):
        names = {state["name"] for update in fighter.answered for state in update["creatures"]}
        assert names == {f"Aria of table{number}"}


async def test_a_server_killed_again_and_again_under_load_loses_and_doubles_nothing(sidecar):
    async with load_on(sidecar) as load:
        for _ in range(5):
            sidecar.kill()
            await asyncio.to_thread(sidecar.start)
            await load.goes_on()


async def test_a_tabletop_is_active_at_once_after_its_server_is_killed(sidecar):
    keys = sidecar.create_table()
    before = await Peer.join(sidecar.url, keys)
    sidecar.kill()
    sidecar.start()
    after = await Peer.join(sidecar.url, keys)
    assert after.welcome["active"]
    assert after.welcome["epoch"] == before.welcome["epoch"]


async def test_sigterm_answers_every_event_that_it_stored_and_says_to_reconnect(sidecar):
    peer = await Peer.join(sidecar.url, sidecar.create_table())
    for number in range(2_000):
        await peer.send(hp(sheet(1 + number % 9), id=f"e{number}"))
    answered = [await peer.receive()]
    sidecar.process.terminate()
    with pytest.raises(ConnectionClosed) as closed:
        await read_into(answered, peer)
    assert closed.value.rcvd.code == 1012
    assert closed.value.rcvd.reason.startswith("restarting")
    assert sidecar.process.wait() == 0
    (table,) = await Admin(sidecar.store).json("table", "list")
    assert table["seq"] == len(answered)
    assert table["connected"]["tabletops"] == 0


async def read_into(frames, peer):
    while True:
        frames.append(await peer.receive())


async def test_a_disk_that_takes_no_more_acknowledges_nothing_and_then_recovers(sidecar):
    def limit_files_to(size):
        resource.prlimit(sidecar.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    peer = await Peer.join(sidecar.url, sidecar.create_table())
    await peer.ask(sync(sheet(5)))
    async with load_on(sidecar):
        limit_files_to(1)
        await health_becomes(sidecar.port, 503)
        refusal = await peer.ask(hp(sheet(0), 5, id="drop"))
        assert (refusal["code"], refusal["retry"]) == ("unavailable", True)
        assert (await peer.ask({"type": "get_odds"}))["creatures"] == {}
        limit_files_to(resource.RLIM_INFINITY)
        await health_becomes(sidecar.port, 200)
        update = await peer.ask(hp(sheet(0), 5, id="drop"))
        assert (update["seq"], update["creatures"][0]["status"]) == (2, "dying")


async def test_a_client_that_never_reads_is_dropped_while_the_rest_play_on(tmp_path):
    with Sidecar(tmp_path, *FLAGS, "--max-queued-mib", 1) as sidecar:
        keys = sidecar.create_table()
        tabletop = await Peer.join(sidecar.url, keys)
        deaf = await Peer.join(sidecar.url, keys, role="console")
        deaf.socket.transport.pause_reading()
        async with load_on(sidecar, tables=2):
            for round_ in range(200):
                mob = [sheet(5, f"{round_}:{n}".ljust(250, "!")) for n in range(190)]
                assert (await tabletop.ask(sync(*mob)))["type"] == "update"
                if "slow_reader" in sidecar.log.read_text():
                    break
        assert "slow_reader" in sidecar.log.read_text()
        deaf.socket.transport.resume_reading()
        await deaf.ending()


async def test_a_backup_under_load_holds_whole_tables_and_the_host_can_still_write(
    sidecar, tmp_path
):
    admin, file = Admin(sidecar.store), tmp_path / "backup.sqlite3"
    async with load_on(sidecar) as load:
        answered = {each.keys["table"]: len(each.answered) for each in load.fighters}
        await admin.text("backup", file)
        await admin.text("table", "create", *(f"new{number}" for number in range(10)))
    for name, count in answered.items():
        (table,) = await Admin(file).json("table", "show", name)
        assert table["seq"] >= count
        assert len(table["down"]) == table["seq"] % 2


async def test_two_nodes_killed_in_turn_lose_and_double_nothing(nodes):
    keys = nodes[0].create_table()
    standby = await Peer.join(nodes[0].url, keys)
    async with load_on(*nodes) as load:
        for node, other in (nodes, reversed(nodes)):
            _active, standby = standby, await Peer.join(other.url, keys)
            node.kill()
            await takes_over(standby)
            await load.goes_on()
            await asyncio.to_thread(node.start)


async def test_a_standby_takes_over_from_a_frozen_node_which_can_then_not_write(nodes):
    frozen, living = nodes
    keys = frozen.create_table()
    old, standby = await Peer.join(frozen.url, keys), await Peer.join(living.url, keys)
    await old.ask(sync(sheet(5)))
    async with load_on(*nodes) as load:
        frozen.process.send_signal(signal.SIGSTOP)
        await old.send(hp(sheet(0), 5, id="from the old one"))
        await takes_over(standby)
        assert (await standby.ask(hp(sheet(9), 5, id="from the new one")))["seq"] == 2
        await load.goes_on()
        frozen.process.send_signal(signal.SIGCONT)
        assert (await old.ending()).code == 4106
    async with open_store(living.store) as store:
        rows = await store.rows_after((await store.find_table("game")).id, 1, 10)
    assert [row.event_id for row in rows] == ["from the new one"]


async def test_service_returns_by_itself_after_postgresql_stops_or_crashes(nodes, cluster):
    keys = nodes[0].create_table()
    tabletop = await Peer.join(nodes[0].url, keys)
    console = await Peer.join(nodes[1].url, keys, role="console")
    async with load_on(*nodes) as load:
        for seq, end in enumerate((cluster.stop, cluster.crash), 1):
            await asyncio.to_thread(end)
            try:
                for node in nodes:
                    await health_becomes(node.port, 503)
                answers = load.answers
                refusal = await tabletop.ask(sync(sheet(5), id=f"e{seq}"))
                assert (refusal["code"], refusal["retry"]) == ("unavailable", True)
                assert (await Peer.refusal(nodes[1].url, keys)).code == 1013
                assert load.answers == answers
            finally:
                await asyncio.to_thread(cluster.start)
            for node in nodes:
                await health_becomes(node.port, 200)
            await load.goes_on()
            update = await tabletop.ask(sync(sheet(5), id=f"e{seq}"))
            assert update["seq"] == seq
            assert await console.receive() == update
    assert all(PASSWORD not in node.log.read_text() for node in nodes)
