"""Tables that keep fighting through whatever is done to the servers, and an audit afterwards."""

import asyncio
import itertools
from contextlib import suppress

import msgpack
from attrs import asdict
from websockets.exceptions import WebSocketException

from tests.support.frames import hp, sheet
from tests.support.peer import Peer
from tests.support.waiting import eventually
from vttbridge.rules.rulesets.ruleset import STANDARD
from vttbridge.store.location import open_store
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.keys import create_table

IN_FLIGHT = 4
PATIENCE_SECONDS = 3


class Fighter:
    """One table's connector. Event `n` is to be its `n`th entry, whatever happens."""

    def __init__(self, keys, urls):
        self.keys = keys
        self.answered = []
        self._urls = itertools.cycle(urls)

    def event(self, n):
        """Every table's creature has the same id. It drops and is healed by turns."""
        aria = sheet(0 if n % 2 else 5, name=f"Aria of {self.keys['table']}")
        return hp(aria, 5 if n % 2 else 0, id=f"e{n}")

    async def fight(self, until):
        while not until.is_set():
            # Like a load balancer, it tries the next node whenever one fails it.
            with suppress(OSError, WebSocketException):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    peer = await Peer.join(next(self._urls), self.keys)
                try:
                    await self._fight_on(peer, until)
                finally:
                    peer.socket.transport.abort()
            await asyncio.sleep(0.1)

    async def _fight_on(self, peer, until):
        if not peer.welcome["active"]:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await peer.next_of("welcome")
        assert peer.welcome["seq"] >= len(self.answered), "An answered event was lost."
        while not until.is_set():
            numbers = range(len(self.answered) + 1, len(self.answered) + 1 + IN_FLIGHT)
            for n in numbers:
                await peer.send(self.event(n))
            while len(self.answered) < numbers[-1]:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    frame = await peer.receive()
                if frame["type"] == "error":
                    assert frame.get("retry"), frame
                    return
                assert frame["cause"] == f"e{frame['seq']}", "Out of order, or applied twice."
                assert {s["name"] for s in frame["creatures"]} == {f"Aria of {self.keys['table']}"}
                if frame["seq"] == len(self.answered) + 1:
                    self.answered.append(frame)


class Load:
    """Use it with `async with`. Leaving the block checks that nothing was lost or doubled."""

    def __init__(self, location, urls, tables=8):
        self._location = location
        self._urls = urls
        self._tables = tables
        self._done = asyncio.Event()
        self.fighters = []

    async def __aenter__(self):
        async with open_store(self._location) as store:
            for number in range(self._tables):
                keys = asdict(await create_table(store, f"table{number}", STANDARD))
                first = number % len(self._urls)
                self.fighters.append(Fighter(keys, self._urls[first:] + self._urls[:first]))
        self._tasks = [asyncio.create_task(each.fight(self._done)) for each in self.fighters]
        await self.goes_on()
        return self

    async def __aexit__(self, failure, *_):
        try:
            if not failure:
                await self.goes_on()
        finally:
            self._done.set()
            await asyncio.gather(*self._tasks)
        await self._audit()

    @property
    def answers(self):
        return sum(len(fighter.answered) for fighter in self.fighters)

    async def goes_on(self):
        """Wait until every table has had more events answered than could have been in flight."""
        goals = {each: len(each.answered) + 3 * IN_FLIGHT for each in self.fighters}

        def all_have_played():
            for task in self._tasks:
                if task.done():
                    task.result()
            return all(len(fighter.answered) >= goal for fighter, goal in goals.items())

        await eventually(all_have_played, 60)

    async def _audit(self):
        async with open_store(self._location) as store:
            for fighter in self.fighters:
                info = await store.find_table(fighter.keys["table"])
                rows = await store.rows_after(info.id, 0, 1_000_000)
                assert [row.event_id for row in rows] == [f"e{n + 1}" for n in range(len(rows))]
                stored = [msgpack.unpackb(row.update) for row in rows]
                assert stored[: len(fighter.answered)] == fighter.answered
                table = await Journal(store, info.id).load()
                assert table.records["aria"].creature.status == ("up", "dying")[len(rows) % 2]
