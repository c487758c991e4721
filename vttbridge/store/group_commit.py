"""Lets the writes of many tables share one commit, and so one wait for the disk."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Write = TypeVar("Write")
Result = TypeVar("Result")

LARGEST_BATCH = 1_000


class GroupCommit(Generic[Write, Result]):
    """Whatever arrives during one commit goes in the next, so a quiet table waits for nobody."""

    def __init__(self, commit: Callable[[list[Write]], Awaitable[Sequence[Result]]]) -> None:
        self._commit = commit
        self._queued: list[tuple[Write, asyncio.Future[Result]]] = []
        self._writer: asyncio.Task[None] | None = None

    def submit(self, write: Write) -> asyncio.Future[Result]:
        loop = asyncio.get_running_loop()
        done = loop.create_future()
        self._queued.append((write, done))
        if self._writer is None:
            self._writer = loop.create_task(self._write())
        return done

    async def drain(self) -> None:
        if self._writer:
            await self._writer

    async def _write(self) -> None:
        while self._queued:
            batch, self._queued = self._queued[:LARGEST_BATCH], self._queued[LARGEST_BATCH:]
            try:
                results = await self._commit([write for write, _ in batch])
            except Exception as failure:
                for _, done in batch:
                    if not done.cancelled():
                        done.set_exception(failure)
            else:
                for (_, done), result in zip(batch, results, strict=True):
                    if not done.cancelled():
                        done.set_result(result)
        self._writer = None
