"""Keeps this node's leases alive, and its rooms up with what other processes do."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from time import monotonic

from vttbridge.admin.keeper import Keeper
from vttbridge.server.lobby import Lobby
from vttbridge.store.contract import Damaged, News, StoreDown
from vttbridge.tables.keys import drop_revoked_keys

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1


@asynccontextmanager
async def watching(lobby: Lobby, keeper: Keeper) -> AsyncIterator[None]:
    await lobby.store.node.enrol()
    with suppress(Damaged):  # The tables that are sound can still be served.
        await drop_revoked_keys(lobby.store)
    work = _Watch(lobby).run(), lobby.store.keep_up(), keeper.run()
    tasks = [asyncio.create_task(each) for each in work]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        with suppress(StoreDown):  # The leases will lapse by themselves.
            await lobby.store.node.retire()


class _Watch:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._node = lobby.store.node
        self._next_beat = monotonic() + BEAT_SECONDS
        self._may_have_missed_news = False
        self._refreshing: set[News] = set()
        self._heard_again: set[News] = set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as self._tasks:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._next_beat - monotonic()):
                        await self._node.hint.wait()
                self._node.hint.clear()
                try:
                    if monotonic() >= self._next_beat:
                        await self._beat()
                    self._spread(await self._node.news())
                except StoreDown as error:
                    self._lobby.health.note_failure(error)
                    self._may_have_missed_news = True
                except Exception:
                    logger.exception("The heartbeat met a bug")
                    self._may_have_missed_news = True

    async def _beat(self) -> None:
        lobby = self._lobby
        self._next_beat = monotonic() + BEAT_SECONDS
        # After an outage every node looks dead, so give the others time to beat first.
        may_reap = lobby.health.is_good
        if not await self._node.beat() or self._may_have_missed_news:
            lobby.stale.update(lobby.rooms)
        self._may_have_missed_news = False
        lobby.health.note_beat()
        if may_reap:
            await self._node.reap()
        self._spread(News(table_id, only_entries=False) for table_id in lobby.stale)
        lobby.stale.clear()

    def _spread(self, news: Iterable[News]) -> None:
        for item in news:
            if item in self._refreshing:
                self._heard_again.add(item)
            else:
                self._refreshing.add(item)
                self._tasks.create_task(self._refresh(item))

    async def _refresh(self, item: News) -> None:
        while room := self._lobby.rooms.get(item.table_id):
            self._heard_again.discard(item)
            await self._lobby.refresh(room, item.only_entries)
            if item not in self._heard_again:
                break
        self._heard_again.discard(item)
        self._refreshing.remove(item)
