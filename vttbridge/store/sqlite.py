"""The default database: one SQLite file, used from threads so that the event loop never waits."""

import asyncio
import os
import secrets
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from vttbridge.store import sqlite_file
from vttbridge.store.contract import (
    FORMAT_VERSION,
    Damaged,
    Headcount,
    Mode,
    NoStore,
    StoreDown,
)
from vttbridge.store.database import Append
from vttbridge.store.group_commit import GroupCommit
from vttbridge.store.migration import script
from vttbridge.store.shelf import Shelf
from vttbridge.store.sqlite_append import append_all
from vttbridge.store.sqlite_served import ServedFile
from vttbridge.store.sqlite_shelf import FolderShelf, take_before_migration
from vttbridge.store.upkeep import Chore

T = TypeVar("T")
Job = tuple[Callable[..., Any], tuple[object, ...]]  # Called with a connection and these.

ATTEND = """
    INSERT INTO presence
    SELECT ?1, id, ?3, ?4, ?5, ?3 > 0 AND NOT EXISTS
        (SELECT 1 FROM presence WHERE table_id = ?1 AND node <> ?2 AND active)
    FROM nodes WHERE id = ?2
    ON CONFLICT (table_id, node) DO UPDATE
    SET tabletops = ?3, consoles = ?4, viewers = ?5, active = excluded.active"""


class _Worker:
    """A connection, and the one thread that uses it."""

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self._path = path
        self._db = db
        self._thread = ThreadPoolExecutor(1, "sqlite")

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, work, self._db, *arguments)
        except (OSError, sqlite3.Error) as error:
            raise StoreDown(f"Cannot use the store {self._path}: {error}.") from error

    async def close(self) -> None:
        await self.run(sqlite3.Connection.close)
        self._thread.shutdown()


class Sqlite:
    now = "(julianday('now') - 2440587.5) * 86400"

    def __init__(self, path: Path, mode: Mode, daily_backups: int = 0) -> None:
        self.node_id = secrets.randbits(63)
        self.hint = asyncio.Event()
        self._path = path = path.resolve()
        self.name = str(path)
        self._may_write = mode != "read"
        self.shelf: Shelf = FolderShelf(path, daily_backups)
        self.ledger: Path | None = Path(f"{path}-revoked")
        self._served: ServedFile | None = None
        connect = sqlite_file.connect_to_write if self._may_write else sqlite_file.connect_to_read
        try:
            if mode != "create" and not path.exists():
                raise NoStore(f"There is no store at {path}.")
            self._writer = _Worker(path, connect(path))
            self._reader = _Worker(path, sqlite_file.connect_to_read(path))
        except (OSError, sqlite3.Error) as error:
            raise StoreDown(f"Cannot open the store {path}: {error}.") from error
        self._commits = GroupCommit[Job, Any](lambda jobs: self._commit(_do_all, jobs))
        self._appends = GroupCommit[Append, None](
            lambda appends: self._commit(append_all, self.node_id, appends)
        )

    async def format(self) -> int:
        return await self._writer.run(sqlite_file.format_of, self._path)

    async def prepare_to_write(self) -> None:
        await self._writer.run(_migrate, self._path)
        await self._writer.run(sqlite_file.configure_writer)

    async def begin_serving(self) -> None:
        self._served = self._served or await self._writer.run(ServedFile, self._path)
        await self.write("DELETE FROM nodes")  # Any other is this server's last life.

    def chores(self) -> list[Chore]:
        return [Chore(name="copy the log into the store", every_seconds=2, do=self._flush)]

    async def faults(self) -> list[str]:
        try:
            found = await self.read("PRAGMA integrity_check(10)")
        except Damaged as damage:
            return [str(damage)]
        lines = (line for (text,) in found for line in text.splitlines())
        return [line for line in lines if line != "ok" and not line.startswith("***")]

    async def read(self, query: str, *parameters: object) -> list[Any]:
        return await self._reader.run(_read, query, parameters)

    async def write(self, query: str, *parameters: object) -> list[Any]:
        return await self._in_next_commit(_fetch, query, parameters)

    write_urgently = write

    async def write_many(self, query: str, parameters: Sequence[Sequence[object]]) -> None:
        await self._in_next_commit(sqlite3.Connection.executemany, _numbered(query), parameters)

    def append(self, append: Append) -> Awaitable[None]:
        return self._appends.submit(append)

    async def attend(self, table_id: int, headcount: Headcount) -> list[Any]:
        return await self._in_next_commit(_attend, table_id, self.node_id, headcount)

    async def whereabouts(self) -> bytes:
        return os.fsencode(self._path)

    async def close(self) -> None:
        await self._commits.drain()
        await self._appends.drain()
        if self._may_write:  # Closing does this too, unless another process has the file open.
            with suppress(StoreDown):
                await self._flush()
        await self._reader.close()
        await self._writer.close()
        if self._served:
            self._served.release()

    async def _commit(self, work: Callable[..., T], *arguments: object) -> T:
        if self._served and (lost := self._served.lost_file()):
            await self._flush()
            raise StoreDown(
                f"{lost} was moved, deleted or replaced while serving. "
                "Put it back, or start vttbridge again on the store that you want."
            )
        return await self._writer.run(work, *arguments)

    async def _flush(self) -> None:
        """Then the store's own file is whole, for whoever copies it alone."""
        if self._served and self._served.lost_file():
            await self._writer.run(self._served.rescue_log)
        else:
            await self._writer.run(_fetch, "PRAGMA wal_checkpoint(PASSIVE)", ())

    def _in_next_commit(self, work: Callable[..., T], *arguments: object) -> Awaitable[T]:
        return self._commits.submit((work, arguments))


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    with sqlite_file.transaction(db):
        found = sqlite_file.format_of(db, path)
        if not found:
            db.execute(f"PRAGMA application_id = {sqlite_file.STORE_ID}")
        elif found < FORMAT_VERSION:
            take_before_migration(path, found)
        for to_format in range(found + 1, FORMAT_VERSION + 1):
            for statement in script("sqlite", to_format).split("\n\n"):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {to_format}")


def _read(db: sqlite3.Connection, query: str, parameters: Sequence[object]) -> list[Any]:
    """A write that meets damage is instead an outage, so that its events are kept and retried."""
    try:
        return _fetch(db, query, parameters)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
            raise Damaged("A page of the file is damaged.") from error
        raise


def _do_all(db: sqlite3.Connection, jobs: list[Job]) -> list[Any]:
    with sqlite_file.transaction(db):
        return [work(db, *arguments) for work, arguments in jobs]


def _numbered(query: str) -> str:
    return query.replace("$", "?")


def _fetch(db: sqlite3.Connection, query: str, parameters: Sequence[object]) -> list[Any]:
    return db.execute(_numbered(query), parameters).fetchall()


def _attend(db: sqlite3.Connection, table_id: int, node_id: int, headcount: Headcount) -> list[Any]:
    if any(headcount):
        db.execute(ATTEND, (table_id, node_id, *headcount))
    else:
        db.execute("DELETE FROM presence WHERE table_id = ? AND node = ?", (table_id, node_id))
    return _fetch(db, "SELECT node, tabletops, active FROM presence WHERE table_id = ?", [table_id])
