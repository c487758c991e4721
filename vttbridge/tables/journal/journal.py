"""A table's entries in the store. It only grows, and checkpoints keep loading short."""

import logging
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from msgspec import Struct

from vttbridge.bulk import CREATURE, by_size
from vttbridge.store.contract import RUN_CHECK, Checkpoint, Damaged, Row, Store
from vttbridge.tables.journal import formats
from vttbridge.tables.journal.stored import (
    cards_in,
    entry_in,
    moment_and_entry_in,
    moment_in,
    pack,
    unpack,
    update_in,
)
from vttbridge.tables.table import Entry, FallGroup, Header, Record, Table
from vttbridge.wire.limits import INT32_MAX
from vttbridge.wire.replies import Moment
from vttbridge.wire.states import Audience, Card

logger = logging.getLogger(__name__)

CHECKPOINT_EVERY = 128
UPDATES_IN_A_WELCOME = 2_000
PAGE = 16  # Entries decoded at a stretch. Other tables get a turn between pages.
STORY_PAGE = 4  # Smaller, because a client can ask for the history again and again.
SEQS_AT_A_TIME = 256

T = TypeVar("T")
OnDamage = Callable[[int], None]


def _log_damage(seq: int) -> None:
    logger.error("Entry %d of a table's history is damaged. %s", seq, RUN_CHECK)


class Decided(Struct, frozen=True):
    """An event's answer, which counts once the journal has it."""

    entry: Entry
    sent: Row
    stored: Row  # The same, but for what `views/echoes.py` leaves out.
    groups: dict[Audience, FallGroup]


class Journal:
    def __init__(self, store: Store, table_id: int) -> None:
        self._store = store
        self._table_id = table_id
        self._since_checkpoint: set[str] = set()  # Ids of the creatures that have changed.

    async def load(self) -> Table:
        checkpoint = await self._store.checkpoint(self._table_id)
        table = await by_size(CREATURE * len(checkpoint.records), _table_at, checkpoint)
        await self.catch_up(table)
        if formats.is_older(checkpoint.header):
            self._since_checkpoint.update(formats.complete(table))
        return table

    async def catch_up(self, table: Table) -> list[Row]:
        """Apply the entries that the store has and the table lacks, and return them."""
        missed = [(row, await _read(entry_in, row)) async for row in self._rows_after(table.seq)]
        for row, entry in missed:
            if row.seq != table.seq + 1:
                raise Damaged(f"Entry {table.seq + 1} is missing.")
            self._apply(table, entry)
        return [row for row, _ in missed]

    async def append(self, table: Table, decided: Decided, needs_lease: bool = False) -> None:
        """Store the entry, and only then apply it. Raises what the store's `append` does."""
        row, checkpoint = decided.stored, None
        if row.seq % CHECKPOINT_EVERY == 0:
            size = CREATURE * len(self._since_checkpoint)
            checkpoint = await by_size(size, self._checkpoint, table)
        await self._store.append(self._table_id, row, checkpoint, needs_lease)
        if checkpoint:
            self._since_checkpoint.clear()
        self._apply(table, decided.entry)
        table.groups = decided.groups

    async def row_for(self, event_id: str) -> Row | None:
        return await self._store.row_for(self._table_id, event_id)

    async def entry(self, seq: int) -> Entry:
        return await _read(entry_in, await self._row_at(seq))

    async def latest(self) -> Moment | None:
        seq = await self._store.last_seq(self._table_id)
        return await _read(moment_in, await self._row_at(seq)) if seq else None

    async def cards_between(self, since: int, until: int) -> list[Card]:
        cards = []
        async for row in self.sound_rows(max(since, until - UPDATES_IN_A_WELCOME), _log_damage):
            if row.seq <= until:
                cards += await _read(cards_in, row)
        return cards

    async def moments(self, on_damage: OnDamage) -> AsyncIterator[tuple[Moment, Entry]]:
        """The whole story, oldest first."""
        async for row in self.sound_rows(0, on_damage):
            yield moment_and_entry_in(row)

    async def moments_before(
        self, seq: int | None, about: str | None
    ) -> AsyncIterator[tuple[Moment, Entry]]:
        """The story backwards. The store skips most entries that do not tell of `about`.

        With no `about`, it skips those that tell of nothing, such as a tick of the clock.
        """
        before = INT32_MAX if seq is None else seq
        while seqs := await self._store.seqs_about(self._table_id, about, before, SEQS_AT_A_TIME):
            async for row in self._in_pages(seqs, STORY_PAGE, _log_damage):
                yield await _read(moment_and_entry_in, row)
            before = seqs[-1]

    async def sound_rows(self, after: int, on_damage: OnDamage) -> AsyncIterator[Row]:
        """Oldest first. The `seq` of each damaged entry goes to `on_damage` instead."""
        last = await self._store.last_seq(self._table_id)
        async for row in self._in_pages(range(after + 1, last + 1), PAGE, on_damage):
            yield row

    async def _in_pages(
        self, seqs: Sequence[int], size: int, on_damage: OnDamage
    ) -> AsyncIterator[Row]:
        for start in range(0, len(seqs), size):
            for row in await self._sound_rows_at(seqs[start : start + size], on_damage):
                yield row

    async def _sound_rows_at(self, seqs: Sequence[int], on_damage: OnDamage) -> list[Row]:
        """In the order of `seqs`."""
        try:
            rows = await self._store.rows_at(self._table_id, seqs)
            for row in rows:
                if not row.is_verified:  # Without a checksum, the only test is to decode it.
                    await _read(_decode_whole, row)
        except Damaged:
            if len(seqs) == 1:
                on_damage(seqs[0])
                return []
            halves = seqs[: len(seqs) // 2], seqs[len(seqs) // 2 :]
            return [row for half in halves for row in await self._sound_rows_at(half, on_damage)]
        return rows[::-1] if seqs[0] < seqs[-1] else rows

    async def _row_at(self, seq: int) -> Row:
        for row in await self._store.rows_at(self._table_id, [seq]):
            return row
        raise Damaged(f"Entry {seq} is missing.")

    async def _rows_after(self, seq: int) -> AsyncIterator[Row]:
        while True:
            rows = await self._store.rows_after(self._table_id, seq, PAGE)
            for row in rows:
                yield row
            if len(rows) < PAGE:
                return
            seq = rows[-1].seq

    def _apply(self, table: Table, entry: Entry) -> None:
        table.apply(entry)
        self._since_checkpoint.update(entry.records)

    def _checkpoint(self, table: Table) -> Checkpoint:
        records = {
            key: pack(table.records[key]) if key in table.records else None
            for key in self._since_checkpoint
        }
        return Checkpoint(table.seq, pack(table.header), records)


def _table_at(checkpoint: Checkpoint) -> Table:
    with _decoding("The table's checkpoint"):
        records = {key: unpack(data, Record) for key, data in checkpoint.records.items() if data}
        return Table(unpack(checkpoint.header, Header), checkpoint.seq, records)


def _decode_whole(row: Row) -> None:
    entry_in(row)
    update = update_in(row)
    if (update.seq, update.cause) != (row.seq, row.event_id):
        raise ValueError("It holds another entry's update.")


async def _read(decode: Callable[[Row], T], row: Row) -> T:
    with _decoding(f"Entry {row.seq}"):
        return await by_size(len(row.update) + len(row.change), decode, row)


@contextmanager
def _decoding(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Wrong bytes can make the decoders raise almost anything.
        raise Damaged(f"{what} is damaged.") from error
