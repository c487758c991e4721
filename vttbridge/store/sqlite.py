"""The default store: one SQLite file, used from threads so that the event loop never waits."""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

from attrs import evolve

from vttbridge.store.contract import (
    FORMAT_VERSION,
    Checkpoint,
    Row,
    StoreDown,
    StoreError,
    TableInfo,
    require_known_format,
)
from vttbridge.store.group_commit import Append, GroupCommit

T = TypeVar("T")

APPLICATION_ID = 0x56545442  # "VTTB"
SCHEMA = (
    """CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL UNIQUE,
        epoch TEXT NOT NULL,
        keys TEXT NOT NULL,
        world TEXT,
        suspended INTEGER NOT NULL DEFAULT 0,
        checkpoint_seq INTEGER NOT NULL DEFAULT 0,
        setting BLOB NOT NULL
    )""",
    """CREATE TABLE creatures (
        table_id INTEGER NOT NULL,
        id TEXT NOT NULL,
        record BLOB NOT NULL,
        PRIMARY KEY (table_id, id)
    ) WITHOUT ROWID""",
    """CREATE TABLE journal (
        table_id INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        event_id TEXT NOT NULL,
        answer BLOB NOT NULL,
        change BLOB NOT NULL,
        UNIQUE (table_id, seq),
        UNIQUE (table_id, event_id)
    )""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
TABLES = "SELECT id, name, epoch, keys, world, suspended FROM tables"
ROWS = "SELECT seq, event_id, answer, change FROM journal WHERE table_id = ?"


class _Worker:
    """A connection, and the one thread that uses it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, work, self._db, *arguments)
        except sqlite3.Error as error:
            raise StoreDown(f"Cannot use the store {self._path}: {error}.") from error

    async def fetch(self, query: str, *parameters: object) -> list[Any]:
        return await self.run(_fetch, query, parameters)

    async def close(self) -> None:
        await self.run(sqlite3.Connection.close)
        self._thread.shutdown()


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self._writer = _Worker(path)
        self._reader = _Worker(path)
        self._commits = GroupCommit(lambda batch: self._writer.run(_commit, batch))

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            store = cls(path)
        except (OSError, sqlite3.Error) as error:
            raise StoreDown(f"Cannot open the store {path}: {error}.") from error
        try:
            await store._writer.run(_prepare, path)
        except StoreError:
            await store.close()
            raise
        return store

    async def create_table(self, info: TableInfo, setting: bytes) -> TableInfo:
        created = await self._writer.fetch(
            "INSERT INTO tables (name, epoch, keys, world, setting) VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT (name) DO NOTHING RETURNING id",
            *(info.name, info.epoch, json.dumps(info.keys), info.world, setting),
        )
        if not created:
            raise StoreError(f"There is already a table called {info.name!r}.")
        return evolve(info, id=created[0][0])

    async def find_table(self, name: str) -> TableInfo | None:
        found = await self._reader.fetch(f"{TABLES} WHERE name = ?", name)
        return _table_info(*found[0]) if found else None

    async def tables(self) -> list[TableInfo]:
        return [_table_info(*row) for row in await self._reader.fetch(f"{TABLES} ORDER BY name")]

    async def update_table(self, info: TableInfo) -> None:
        await self._writer.fetch(
            "UPDATE tables SET keys = ?, world = ?, epoch = ?, suspended = ? WHERE id = ?",
            *(json.dumps(info.keys), info.world, info.epoch, info.suspended, info.id),
        )

    async def bind_world(self, table_id: int, world: str) -> str:
        query = "UPDATE tables SET world = coalesce(world, ?) WHERE id = ? RETURNING world"
        bound = await self._writer.fetch(query, world, table_id)
        return str(bound[0][0]) if bound else world

    async def checkpoint(self, table_id: int) -> Checkpoint:
        return await self._reader.run(_read_checkpoint, table_id)

    async def append(self, table_id: int, row: Row, checkpoint: Checkpoint | None) -> None:
        await self._commits.submit(Append(table_id, row, checkpoint))

    async def row_for(self, table_id: int, event_id: str) -> Row | None:
        rows = await self._rows("AND event_id = ?", table_id, event_id)
        return rows[0] if rows else None

    async def rows_after(self, table_id: int, seq: int, limit: int) -> list[Row]:
        return await self._rows("AND seq > ? ORDER BY seq LIMIT ?", table_id, seq, limit)

    async def rows_before(self, table_id: int, seq: int, limit: int, mention: bytes) -> list[Row]:
        clauses = "AND seq < ? AND instr(answer, ?) ORDER BY seq DESC LIMIT ?"
        return await self._rows(clauses, table_id, seq, mention, limit)

    async def close(self) -> None:
        await self._commits.drain()
        await self._reader.close()
        await self._writer.close()

    async def _rows(self, clauses: str, *parameters: object) -> list[Row]:
        return [Row(*row) for row in await self._reader.fetch(f"{ROWS} {clauses}", *parameters)]


@contextmanager
def _transaction(db: sqlite3.Connection, mode: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {mode}")
    with db:
        yield


def _fetch(db: sqlite3.Connection, query: str, parameters: tuple[object, ...]) -> list[Any]:
    return db.execute(query, parameters).fetchall()


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    db.execute("PRAGMA synchronous = FULL")
    with _transaction(db):
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            for statement in SCHEMA:
                db.execute(statement)
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise StoreError(f"{path} is another program's database, not a vttbridge store.")
        require_known_format(db.execute("PRAGMA user_version").fetchone()[0], str(path))
    db.execute("PRAGMA journal_mode = WAL")


def _table_info(
    table_id: int, name: str, epoch: str, keys: str, world: str | None, suspended: int
) -> TableInfo:
    return TableInfo(
        id=table_id,
        name=name,
        epoch=epoch,
        keys=json.loads(keys),
        world=world,
        suspended=bool(suspended),
    )


def _read_checkpoint(db: sqlite3.Connection, table_id: int) -> Checkpoint:
    with _transaction(db, "DEFERRED"):
        query = "SELECT checkpoint_seq, setting FROM tables WHERE id = ?"
        found = db.execute(query, (table_id,)).fetchone()
        if not found:
            raise StoreDown("The table has been deleted.")
        records = db.execute("SELECT id, record FROM creatures WHERE table_id = ?", (table_id,))
        return Checkpoint(found[0], found[1], dict(records))


def _commit(db: sqlite3.Connection, batch: list[Append]) -> set[int]:
    conflicts = set()
    with _transaction(db):
        for position, (table_id, row, checkpoint) in enumerate(batch):
            query = "INSERT OR IGNORE INTO journal VALUES (?, ?, ?, ?, ?)"
            if not db.execute(query, (table_id, *row)).rowcount:
                conflicts.add(position)
            elif checkpoint:
                _write_checkpoint(db, table_id, checkpoint)
    return conflicts


def _write_checkpoint(db: sqlite3.Connection, table_id: int, checkpoint: Checkpoint) -> None:
    db.execute(
        "UPDATE tables SET checkpoint_seq = ?, setting = ? WHERE id = ?",
        (checkpoint.seq, checkpoint.setting, table_id),
    )
    records = checkpoint.records.items()
    db.executemany(
        "INSERT OR REPLACE INTO creatures VALUES (?, ?, ?)",
        [(table_id, key, record) for key, record in records if record],
    )
    db.executemany(
        "DELETE FROM creatures WHERE table_id = ? AND id = ?",
        [(table_id, key) for key, record in records if not record],
    )
