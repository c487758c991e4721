"""A table's entries in the store. It only grows, and checkpoints keep loading short."""

from collections.abc import AsyncIterator
from typing import TypeVar

import msgpack

from vttbridge.store.contract import Checkpoint, Row, Store
from vttbridge.tables.table import Change, Entry, Record, Setting, Table
from vttbridge.wire.codec import converter, to_frame
from vttbridge.wire.limits import INT32_MAX
from vttbridge.wire.replies import Card, Moment, Update

CHECKPOINT_EVERY = 128
UPDATES_IN_A_WELCOME = 2_000
PAGE = 200

T = TypeVar("T")


def pack(value: object) -> bytes:
    return msgpack.packb(converter.unstructure(value))


def unpack(data: bytes, cls: type[T]) -> T:
    return converter.structure(msgpack.unpackb(data), cls)


class Journal:
    def __init__(self, store: Store, table_id: int) -> None:
        self._store = store
        self._table_id = table_id
        self._since_checkpoint: set[str] = set()  # Ids of the creatures that have changed.

    async def load(self) -> Table:
        checkpoint = await self._store.checkpoint(self._table_id)
        records = {key: unpack(data, Record) for key, data in checkpoint.records.items() if data}
        table = Table(unpack(checkpoint.setting, Setting), checkpoint.seq, records)
        await self.catch_up(table)
        return table

    async def catch_up(self, table: Table) -> list[Row]:
        """Apply the entries that the store has and the table lacks, and return them."""
        rows = [row async for row in self._rows_after(table.seq)]
        for row in rows:
            self._apply(table, unpack(row.change, Change))
        return rows

    async def append(self, table: Table, entry: Entry) -> Row:
        """Store the entry, and only then apply it. Raises the store's `Conflict` or `StoreDown`."""
        update = entry.update
        row = Row(update.seq, update.cause, msgpack.packb(to_frame(update)), pack(entry.change))
        checkpoint = self._checkpoint(table) if update.seq % CHECKPOINT_EVERY == 0 else None
        await self._store.append(self._table_id, row, checkpoint)
        if checkpoint:
            self._since_checkpoint.clear()
        self._apply(table, entry.change)
        table.piles = entry.piles
        return row

    async def row_for(self, event_id: str) -> Row | None:
        return await self._store.row_for(self._table_id, event_id)

    async def change(self, seq: int) -> Change:
        (row,) = await self._store.rows_after(self._table_id, seq - 1, 1)
        return unpack(row.change, Change)

    async def cards_between(self, since: int, until: int) -> list[Card]:
        return [
            converter.structure(card, Card)
            async for row in self._rows_after(max(since, until - UPDATES_IN_A_WELCOME))
            if row.seq <= until
            for card in msgpack.unpackb(row.update)["cards"]
        ]

    async def moments(self) -> AsyncIterator[Moment]:
        """The whole story, oldest first."""
        async for row in self._rows_after(0):
            yield _moment(row)

    async def moments_before(self, seq: int | None, about: str | None) -> AsyncIterator[Moment]:
        """The story backwards. With `about`, the store skips rows that never name that id."""
        before = INT32_MAX if seq is None else seq
        mention = b"" if about is None else msgpack.packb(about)
        while rows := await self._store.rows_before(self._table_id, before, PAGE, mention):
            for row in rows:
                yield _moment(row)
            before = rows[-1].seq

    async def _rows_after(self, seq: int) -> AsyncIterator[Row]:
        while True:
            rows = await self._store.rows_after(self._table_id, seq, PAGE)
            for row in rows:
                yield row
            if len(rows) < PAGE:
                return
            seq = rows[-1].seq

    def _apply(self, table: Table, change: Change) -> None:
        table.apply(change)
        for record in change.records:
            self._since_checkpoint.add(record.creature.profile.id)
        self._since_checkpoint.update(change.removed)

    def _checkpoint(self, table: Table) -> Checkpoint:
        records = {
            key: pack(table.records[key]) if key in table.records else None
            for key in self._since_checkpoint
        }
        return Checkpoint(table.seq, pack(table.setting), records)


def _moment(row: Row) -> Moment:
    update, change = unpack(row.update, Update), msgpack.unpackb(row.change)
    return Moment(
        seq=row.seq,
        at=change["at"],
        by=change["by"],
        action=change["action"],
        rules=change["rules_label"],
        creatures=update.creatures,
        cards=update.cards,
    )
