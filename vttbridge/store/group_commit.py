"""Lets the appends of many tables share one commit, and so one wait for the disk."""

import asyncio
from collections.abc import Awaitable, Callable, Container
from typing import NamedTuple

from vttbridge.store.contract import Checkpoint, Conflict, Row


class Append(NamedTuple):
    table_id: int
    row: Row
    checkpoint: Checkpoint | None


Commit = Callable[[list[Append]], Awaitable[Container[int]]]
"""Writes a batch in one transaction, and returns the positions of those that conflicted."""


class GroupCommit:
    """Whatever arrives during one commit goes in the next, so a quiet table waits for nobody."""

    def __init__(self, commit: Commit) -> None:
        self._commit = commit
        self._queued: list[tuple[Append, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    def submit(self, append: Append) -> asyncio.Future[None]:
        loop = asyncio.get_running_loop()
        done = loop.create_future()
        self._queued.append((append, done))
        if self._writer is None:
            self._writer = loop.create_task(self._write())
        return done

    async def drain(self) -> None:
        if self._writer:
            await self._writer

    async def _write(self) -> None:
        while self._queued:
            batch, self._queued = self._queued, []
            failure: Exception | None = None
            conflicts: Container[int] = ()
            try:
                conflicts = await self._commit([append for append, _ in batch])
            except Exception as error:
                failure = error
            for position, (_, done) in enumerate(batch):
                if done.cancelled():
                    continue
                if failure or position in conflicts:
                    done.set_exception(failure or Conflict())
                else:
                    done.set_result(None)
        self._writer = None
