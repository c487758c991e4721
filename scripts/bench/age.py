"""What age does to a table: to the time that looking back takes, and to the store's size."""

import asyncio
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from secrets import token_hex
from statistics import median
from time import perf_counter, time

import msgpack

from scripts.bench import rig
from scripts.bench.plan import Plan, Row
from scripts.bench.traffic import Fight, Frame
from vttbridge.rules.dice import system_dice
from vttbridge.store import contract
from vttbridge.store.location import open_store
from vttbridge.tables.decide import consider
from vttbridge.tables.journal.journal import CHECKPOINT_EVERY, Journal
from vttbridge.tables.journal.stored import pack
from vttbridge.tables.keys import Keys
from vttbridge.wire.events import Event
from vttbridge.wire.strict import to_request

VETERAN = {"id": "veteran", "name": "Veteran", "kind": "pc", "max_hp": 1_000}
VETERAN_HITS = 200
LOOKS: dict[str, Frame | None] = {
    "Loading": None,
    "History": {"type": "get_history"},
    "A creature's history": {"type": "get_history", "creature": "veteran"},
    "/dying history": {"type": "command", "text": "history"},
    "Undo": {"type": "command", "text": "undo Veteran"},
}
RELEASE_SECONDS = 0.02  # For the sidecar to let go of a table that has been left.


async def age(plan: Plan) -> AsyncIterator[Row]:
    """What is asked for lies far back: behind a long fight, and as many ticks of the clock."""
    tries = min(plan.size(20), VETERAN_HITS // plan.rounds)
    with rig.sidecar(plan.new_store()) as server:
        young, old = await rig.new_tables(server, 2)
        await _give_past(server, young, 8)
        await _give_past(server, old, max(8, plan.size(800)))
        for name, frame in LOOKS.items():
            rounds = []
            for _ in range(plan.rounds):
                pairs = [
                    [await _time(server, keys, frame) for keys in (young, old)]
                    for _ in range(tries)
                ]
                rounds.append([median(times) for times in zip(*pairs, strict=True)])
            yield f"{name} with 100 times the events", [b / a for a, b in rounds]
            yield "  ms", [b * 1e3 for _, b in rounds]


async def long_game(plan: Plan) -> AsyncIterator[Row]:
    """In Chromium, through the real module. It is played once, since its size hardly varies."""
    script = [sys.executable, "-m", "tests.foundry.long_game", plan.new_store(), str(plan.scale)]
    stored = await asyncio.to_thread(subprocess.check_output, script)
    yield "Four hours with a calendar, 2,000 actors and ten reconnects, MB", [int(stored) / 1e6]


async def _time(server: rig.Server, keys: Keys, frame: Frame | None) -> float:
    await asyncio.sleep(RELEASE_SECONDS)
    started = perf_counter()
    async with await rig.join(server.url, keys) as socket:
        if frame:
            started = perf_counter()
            await rig.ask(socket, frame)
        return perf_counter() - started


async def _give_past(server: rig.Server, keys: Keys, checkpoints: int) -> None:
    """Decided here and stored in bulk, which spares a wait for the disk at each event."""
    async with open_store(server.store) as store:
        info = await store.find_table(keys.table)
        assert info
        journal, fight = Journal(store, info.id), Fight(0)
        table, rows = await journal.load(), []
        for frame in _past(fight, checkpoints * CHECKPOINT_EVERY):
            event = to_request({**frame, "id": token_hex(8)})
            assert isinstance(event, Event)
            decided = await consider(table, event, journal, system_dice, time())
            table.apply(decided.entry)
            rows.append(decided.stored)
            if event.type != "hp" or frame["creature"]["id"] != VETERAN["id"]:
                fight.hear(msgpack.unpackb(decided.sent.update))
        records: dict[str, bytes | None] = {key: pack(r) for key, r in table.records.items()}
        checkpoint = contract.Checkpoint(table.seq, pack(table.header), records)
        await store.import_table(info, checkpoint, _pages(rows))

        info = await store.find_table(keys.table)
        assert info
        while await store.seqs_about(info.id, "nobody", table.seq, 1):  # noqa: ASYNC110
            await asyncio.sleep(0.1)  # Until the server has indexed it.
    async with await rig.join(server.url, keys) as socket:
        for seconds in range(CHECKPOINT_EVERY // 2):  # The usual tail after a checkpoint.
            await rig.ask(socket, {"type": "time", "seconds": table.seq + seconds})


def _past(fight: Fight, events: int) -> Iterator[Frame]:
    yield fight.opening()
    for number in range(2, events + 1):
        if number <= VETERAN_HITS + 2:
            yield {"type": "hp", "creature": {**VETERAN, "hp": 1_000 - number}}
        else:
            yield fight.next_event() if number < events / 2 else {"type": "time", "seconds": number}


async def _pages(rows: list[contract.Row]) -> AsyncIterator[list[contract.Row]]:
    for start in range(0, len(rows), 1_000):
        yield rows[start : start + 1_000]
