"""The store, in SQL that both databases speak.

A table with no name is on its way in or out. Nothing finds it, and no append lands in it, so its
rows can come or go in small transactions that hold up no other table. An import keeps its
`importing_at` fresh, and a withdrawal sets it once. Without that, a table with no name is left
over, and anyone may delete it.
"""

import asyncio
import json
from collections.abc import AsyncIterable, AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from attrs import evolve

from vttbridge.bulk import by_size
from vttbridge.language import t
from vttbridge.store import revocations
from vttbridge.store.contract import (
    FORMAT_VERSION,
    LEASE_SECONDS,
    Amendable,
    Checkpoint,
    Fenced,
    Headcount,
    Mode,
    NoStore,
    Row,
    Store,
    StoreError,
    TableInfo,
    require_known_format,
)
from vttbridge.store.database import Append, Database, raw
from vttbridge.store.index import Index
from vttbridge.store.migration import bring_up_to_date
from vttbridge.store.node import SqlNode
from vttbridge.store.rows import (
    checkpoint_from,
    info_columns,
    info_from,
    insert_table,
    rows_from,
    wrapped_checkpoint,
    wrapped_row,
)
from vttbridge.store.upkeep import Chore, repeat
from vttbridge.store.verbatim import copy_verbatim

ROWS_AT_A_TIME = 1_000
ABANDONED_SECONDS = 60
ROWS = "SELECT seq, event_id, answer, change FROM journal WHERE table_id = $1"


class SqlStore:
    def __init__(self, database: Database, store_format: int) -> None:
        """An older format is only ever read."""
        self.node = SqlNode(database)
        self.shelf = database.shelf
        self._db = database
        self._index = Index(database, self.rows_after)
        self._has_format_3 = store_format >= 3
        newer = "former_world, unpaired" if self._has_format_3 else "NULL, FALSE"
        self._tables = f"SELECT id, name, epoch, keys, world, suspended, {newer} FROM tables"

    async def address(self) -> str | None:
        found = self._has_format_3 and await self._db.read("SELECT address FROM store")
        return found[0][0] if found else None

    async def set_address(self, address: str) -> None:
        await self._db.write("UPDATE store SET address = $1", address)

    async def create_table(self, info: TableInfo, header: bytes) -> TableInfo:
        start = wrapped_checkpoint(Checkpoint(seq=0, header=header, records={}))
        table_id = await self._insert_table(raw(info.name), info, start)
        return evolve(info, id=table_id)

    async def import_table(
        self, info: TableInfo, checkpoint: Checkpoint, pages: AsyncIterable[list[Row]]
    ) -> None:
        checkpoint = await asyncio.to_thread(wrapped_checkpoint, checkpoint)
        table_id = await self._insert_table(None, info, checkpoint)
        try:
            await self._db.write_many(
                "INSERT INTO creatures VALUES ($1, $2, $3)",
                [(table_id, raw(key), record) for key, record in checkpoint.records.items()],
            )
            async for page in pages:
                await self._import_rows(table_id, page)
            await self._db.write_many(
                f"UPDATE tables SET name = $2, importing_at = {self._db.now} WHERE id = $1 "
                "AND EXISTS (SELECT 1 FROM tables WHERE id = $3 AND importing_at IS NOT NULL)",
                [(info.id, None, table_id), (table_id, raw(info.name), table_id)],
            )
        except BaseException:
            with suppress(StoreError):
                await self._abandon_imports("id = $1", table_id)
                await self.collect_leftovers()
            raise
        if not await self._db.read(f"{self._tables} WHERE id = $1 AND name IS NOT NULL", table_id):
            raise Fenced

    async def withdraw_table(self, table_id: int) -> None:
        query = f"UPDATE tables SET name = NULL, importing_at = {self._db.now} WHERE id = $1"
        await self._db.write(query, table_id)

    async def copy_verbatim(self, info: TableInfo, path: Path) -> int:
        return await copy_verbatim(self._db, info, path)

    async def delete_table(self, table_id: int) -> None:
        unname = "UPDATE tables SET name = NULL, importing_at = NULL WHERE id = $1"
        await self._db.write(unname, table_id)
        some_rows = (
            "DELETE FROM journal WHERE table_id = $1 AND seq < "
            "(SELECT min(seq) + $2 FROM journal WHERE table_id = $1) RETURNING seq"
        )
        while await self._db.write(some_rows, table_id, ROWS_AT_A_TIME):
            pass
        await self._db.write("DELETE FROM creatures WHERE table_id = $1", table_id)
        await self._db.write("DELETE FROM tables WHERE id = $1", table_id)

    async def collect_leftovers(self) -> int:
        await self._abandon_imports(f"importing_at < {self._db.now} - {ABANDONED_SECONDS}")
        leftovers = "SELECT id FROM tables WHERE name IS NULL AND importing_at IS NULL"
        count = 0
        for (table_id,) in await self._db.read(leftovers):
            with suppress(StoreError):  # One that is too damaged to delete holds up no other.
                await self.delete_table(table_id)
                count += 1
        return count

    async def keep_up(self) -> None:
        chores = (
            Chore(name="index the history", every_seconds=1, do=self._index.catch_up),
            Chore(name="collect leftovers", every_seconds=30, do=self.collect_leftovers),
            *self._db.chores(),
        )
        await asyncio.gather(*map(repeat, chores))

    async def faults(self) -> list[str]:
        return await self._db.faults()

    async def find_table(self, name: str) -> TableInfo | None:
        found = await self._db.read(f"{self._tables} WHERE name = $1", raw(name))
        return info_from(found[0]) if found else None

    async def tables(self) -> list[TableInfo]:
        found = await self._db.read(f"{self._tables} WHERE name IS NOT NULL ORDER BY name")
        return [info_from(row) for row in found]

    async def update_table(self, info: TableInfo, only: Collection[Amendable] = ()) -> None:
        columns = {name: v for name, v in info_columns(info).items() if name in only or not only}
        changes = ", ".join(f"{name} = ${number}" for number, name in enumerate(columns, 2))
        query = f"UPDATE tables SET {changes} WHERE id = $1 AND name IS NOT NULL RETURNING id"
        if not await self._db.write(query, info.id, *columns.values()):
            raise Fenced

    async def swap_keys(self, info: TableInfo, keys: Mapping[str, str]) -> bool:
        # Damaged keys are read as none, and would never match what is stored.
        query = "UPDATE tables SET keys = $3 WHERE id = $1 AND $2 IN (keys, '{}') RETURNING id"
        return bool(await self._db.write(query, info.id, json.dumps(info.keys), json.dumps(keys)))

    async def revoke(self, marks: Collection[str]) -> None:
        await revocations.revoke(self._db, marks)

    async def revoked(self) -> set[str]:
        return await revocations.revoked(self._db) if self._has_format_3 else set()

    async def bind_world(self, table_id: int, world: str) -> str | None:
        await self._db.write(
            "UPDATE tables SET world = $2, former_world = NULL, unpaired = FALSE WHERE id = $1 "
            "AND coalesce(world = $2, former_world <> $2, TRUE)",
            *(table_id, raw(world)),
        )
        found = await self._db.read(f"{self._tables} WHERE id = $1", table_id)
        return info_from(found[0]).world if found else world

    async def headcounts(self) -> dict[int, Headcount]:
        found = await self._db.read(
            "SELECT table_id, sum(tabletops), sum(consoles), sum(viewers) "
            "FROM presence JOIN nodes ON nodes.id = node "
            f"WHERE beat_at >= {self._db.now} - {LEASE_SECONDS} GROUP BY table_id"
        )
        return {
            table_id: Headcount(tabletops=tabletops, consoles=consoles, viewers=viewers)
            for table_id, tabletops, consoles, viewers in found
        }

    async def checkpoint(self, table_id: int) -> Checkpoint:
        # One statement, so that both halves are from one moment.
        found = await self._db.read(
            "SELECT NULL, setting, checkpoint_seq FROM tables WHERE id = $1 AND name IS NOT NULL "
            "UNION ALL SELECT id, record, NULL FROM creatures WHERE table_id = $1",
            table_id,
        )
        creatures = [(key, record) for key, record, _ in found if key is not None]
        size = sum(len(record) for _, record in creatures if isinstance(record, bytes))
        for key, header, seq in found:
            if key is None:
                return await by_size(size, checkpoint_from, seq, header, creatures)
        raise Fenced

    async def append(
        self, table_id: int, row: Row, checkpoint: Checkpoint | None, needs_lease: bool = False
    ) -> None:
        row = await by_size(len(row.update) + len(row.change), wrapped_row, row)
        if checkpoint:
            size = sum(len(record or b"") for record in checkpoint.records.values())
            checkpoint = await by_size(size, wrapped_checkpoint, checkpoint)
        await self._db.append(
            Append(table_id=table_id, row=row, checkpoint=checkpoint, needs_lease=needs_lease)
        )

    async def row_for(self, table_id: int, event_id: str) -> Row | None:
        rows = await self._rows("AND event_id = $2", table_id, raw(event_id))
        return rows[0] if rows else None

    async def rows_after(self, table_id: int, seq: int, limit: int) -> list[Row]:
        return await self._rows("AND seq > $2 ORDER BY seq LIMIT $3", table_id, seq, limit)

    async def last_seq(self, table_id: int) -> int:
        query = "SELECT max(seq) FROM journal WHERE table_id = $1"
        return int((await self._db.read(query, table_id))[0][0] or 0)

    async def rows_at(self, table_id: int, seqs: Sequence[int]) -> list[Row]:
        numbers = ", ".join(f"${number}" for number, _ in enumerate(seqs, 2))
        return await self._rows(f"AND seq IN ({numbers}) ORDER BY seq DESC", table_id, *seqs)

    async def seqs_about(
        self, table_id: int, creature_id: str | None, before: int, limit: int
    ) -> list[int]:
        return await self._index.seqs_before(table_id, creature_id, before, limit)

    async def _rows(self, clauses: str, *parameters: object) -> list[Row]:
        found = await self._db.read(f"{ROWS} {clauses}", *parameters)
        size = sum(len(column) for row in found for column in row if isinstance(column, bytes))
        return await by_size(size, rows_from, found)

    async def _import_rows(self, table_id: int, page: list[Row]) -> None:
        rows = await asyncio.to_thread(lambda: [wrapped_row(row) for row in page])
        await self._db.write_many(
            "INSERT INTO journal VALUES ($1, $2, $3, $4, $5, 0)",
            [(table_id, row.seq, raw(row.event_id), row.update, row.change) for row in rows],
        )
        still_importing = (
            f"UPDATE tables SET importing_at = {self._db.now} "
            "WHERE id = $1 AND importing_at IS NOT NULL RETURNING id"
        )
        if not await self._db.write(still_importing, table_id):
            await self.delete_table(table_id)  # This page may have come after the collector.
            raise Fenced

    async def _abandon_imports(self, condition: str, *parameters: object) -> None:
        query = f"UPDATE tables SET importing_at = NULL WHERE name IS NULL AND {condition}"
        await self._db.write(query, *parameters)

    async def _insert_table(self, name: bytes | None, info: TableInfo, start: Checkpoint) -> int:
        created = await self._db.write(
            insert_table("NULL" if name else self._db.now),
            *(name, start.seq, start.header, *info_columns(info).values()),
        )
        if not created:
            raise StoreError(t("There is already a table called “{table}”.", table=info.name))
        return int(created[0][0])


@asynccontextmanager
async def store_in(database: Database, mode: Mode) -> AsyncIterator[Store]:
    try:
        found = await database.format()
        require_known_format(found, database.name)
        if not found and mode != "create":
            raise NoStore(f"There is no vttbridge store in {database.name}.")
        if mode != "read":
            await bring_up_to_date(database)
        yield SqlStore(database, found if mode == "read" else FORMAT_VERSION)
    finally:
        await database.close()
