"""The default database: one SQLite file, used from threads so that the event loop never waits."""

import asyncio
import os
import secrets
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Self, TypeVar

from vttbridge.store import sqlite_file
from vttbridge.store.contract import Checkpoint, Conflict, Fenced, Headcount, StoreDown, StoreError
from vttbridge.store.database import Append, Objection, raw
from vttbridge.store.group_commit import GroupCommit

T = TypeVar("T")
Job = tuple[Callable[..., Any], tuple[object, ...]]  # Called with a connection and these.

MAY_APPEND = """
    EXISTS (SELECT 1 FROM tables WHERE id = column1 AND name IS NOT NULL) AND (NOT column2 OR
    EXISTS (SELECT 1 FROM presence WHERE table_id = column1 AND node = ?1 AND active))"""
# Once for a batch, and next to nothing for a lone node. A trigger would run for every row.
TELL_OTHER_NODES = """
    INSERT INTO inbox SELECT nodes.id, table_id, TRUE FROM nodes
    CROSS JOIN journal CROSS JOIN presence USING (table_id)
    WHERE nodes.id <> ?1 AND presence.node = nodes.id
    AND journal.rowid > (SELECT max(rowid) FROM journal) - ?2"""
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
        except sqlite3.Error as error:
            raise StoreDown(f"Cannot use the store {self._path}: {error}.") from error

    async def close(self) -> None:
        await self.run(sqlite3.Connection.close)
        self._thread.shutdown()


class Sqlite:
    is_shared = False
    now = "(julianday('now') - 2440587.5) * 86400"

    def __init__(self, path: Path, *, read_only: bool) -> None:
        self.node_id = secrets.randbits(63)
        self.hint = asyncio.Event()
        self._path = path = path.resolve()
        first = (
            sqlite_file.connect(path, "mode=ro")
            if read_only
            else sqlite_file.connect_to_write(path)
        )
        self._writer = _Worker(path, first)
        self._reader = _Worker(path, sqlite_file.connect(path, "mode=ro"))
        self._commits = GroupCommit[Job, Any](lambda jobs: self._writer.run(_commit, jobs))
        self._appends = GroupCommit[Append, None](
            lambda appends: self._writer.run(_append_all, self.node_id, appends)
        )

    @classmethod
    async def open(cls, path: Path, *, read_only: bool = False) -> Self:
        try:
            database = cls(path, read_only=read_only)
        except (OSError, sqlite3.Error) as error:
            raise StoreDown(f"Cannot open the store {path}: {error}.") from error
        try:
            check = sqlite_file.require_ours if read_only else sqlite_file.prepare
            await database._writer.run(check, path)
        except StoreError:
            await database.close()
            raise
        return database

    async def read(self, query: str, *parameters: object) -> list[Any]:
        return await self._reader.run(_fetch, query, parameters)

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
        await self._reader.close()
        await self._writer.close()

    def _in_next_commit(self, work: Callable[..., T], *arguments: object) -> Awaitable[T]:
        return self._commits.submit((work, arguments))


def _commit(db: sqlite3.Connection, jobs: list[Job]) -> list[Any]:
    with sqlite_file.transaction(db):
        return [work(db, *arguments) for work, arguments in jobs]


def _numbered(query: str) -> str:
    return query.replace("$", "?")


def _fetch(db: sqlite3.Connection, query: str, parameters: Sequence[object]) -> list[Any]:
    return db.execute(_numbered(query), parameters).fetchall()


def _append_all(
    db: sqlite3.Connection, node_id: int, appends: list[Append]
) -> Sequence[Objection | None]:
    """In one statement, because each must win the GIL back from the event loop."""
    values: list[object] = [node_id]
    for table_id, (seq, event_id, update, change), _, needs_lease in appends:
        # sqlite3 binds `int` and `bytearray` at once, but seeks an adapter for `bool` and `bytes`.
        blobs = bytearray(raw(event_id)), bytearray(update), bytearray(change)
        values += (table_id, int(needs_lease), seq, *blobs)
    insert = (
        "INSERT OR IGNORE INTO journal SELECT column1, column3, column4, column5, column6, ?1 "
        f"FROM (VALUES {', '.join(['(?, ?, ?, ?, ?, ?)'] * len(appends))}) WHERE {MAY_APPEND}"
    )
    with sqlite_file.transaction(db):
        count = db.execute(insert, values).rowcount
        db.execute(TELL_OTHER_NODES, (node_id, count))
        objections: Sequence[Objection | None] = (
            [None] * count if count == len(appends) else _sort_out(db, node_id, appends, count)
        )
        for (table_id, _, checkpoint, _), objection in zip(appends, objections, strict=True):
            if checkpoint and not objection:
                _write_checkpoint(db, table_id, checkpoint)
    return objections


def _sort_out(
    db: sqlite3.Connection, node_id: int, appends: list[Append], count: int
) -> list[Objection | None]:
    """Which appends are the journal's newest `count` rows, and why the others are not."""
    newest = "SELECT table_id, seq, event_id FROM journal ORDER BY rowid DESC LIMIT ?"
    stored = set(db.execute(newest, (count,)))
    may_append = f"SELECT 1 FROM (VALUES (?2, ?3)) WHERE {MAY_APPEND}"
    objections: list[Objection | None] = []
    for table_id, row, _, needs_lease in appends:
        if (key := (table_id, row.seq, raw(row.event_id))) in stored:
            stored.remove(key)
            objections.append(None)
        else:
            was_allowed = db.execute(may_append, (node_id, table_id, needs_lease)).fetchone()
            objections.append(Conflict() if was_allowed else Fenced())
    return objections


def _write_checkpoint(db: sqlite3.Connection, table_id: int, checkpoint: Checkpoint) -> None:
    db.execute(
        "UPDATE tables SET checkpoint_seq = ?, setting = ? WHERE id = ?",
        (checkpoint.seq, checkpoint.setting, table_id),
    )
    records = checkpoint.records.items()
    db.executemany(
        "INSERT OR REPLACE INTO creatures VALUES (?, ?, ?)",
        [(table_id, raw(key), record) for key, record in records if record],
    )
    db.executemany(
        "DELETE FROM creatures WHERE table_id = ? AND id = ?",
        [(table_id, raw(key)) for key, record in records if not record],
    )


def _attend(db: sqlite3.Connection, table_id: int, node_id: int, headcount: Headcount) -> list[Any]:
    if any(headcount):
        db.execute(ATTEND, (table_id, node_id, *headcount))
    else:
        db.execute("DELETE FROM presence WHERE table_id = ? AND node = ?", (table_id, node_id))
    return _fetch(db, "SELECT node, tabletops, active FROM presence WHERE table_id = ?", [table_id])
