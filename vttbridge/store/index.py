"""Which entries tell of the table, and of each creature, so that history reads no others.

A row of `mentions` lists one subject's entries within one block of the journal. Blocks are indexed
in the background, once they are full, so an append pays nothing. Whatever is not indexed yet is
searched entry by entry, so an index that lags is slower but never wrong.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from zlib import crc32

import msgpack

from vttbridge.bulk import by_size
from vttbridge.store.contract import Damaged, Row
from vttbridge.store.database import Database, raw

BLOCK = 128
MENTIONS_AT_A_TIME = 500
WHOLE_TABLE = 0
RULES = 1  # Changes of rules, and pauses, which are part of every creature's story.
# Spelled as in the schema, whose partial index then serves it.
HAS_FULL_BLOCK = f"indexed_before + {BLOCK - 1} <= checkpoint_seq"


def subject(creature_id: str) -> int:
    """Two that share a number only cost each other a few needless reads."""
    return crc32(raw(creature_id)) >> 1


def subjects_in_story(creature_id: str | None) -> set[int]:
    return {WHOLE_TABLE} if creature_id is None else {subject(creature_id), RULES}


def subjects_of(update: bytes) -> set[int]:
    """The one thing that a store reads in an entry. The protocol fixes an update's shape."""
    frame = msgpack.unpackb(update)
    named = {state["id"] for state in frame["creatures"]}
    named.update(frame.get("removed", ()), *(card.get("creatures", ()) for card in frame["cards"]))
    kinds = {card["kind"] for card in frame["cards"]}
    if not named and kinds <= {"info"}:
        return set()
    return {WHOLE_TABLE, *map(subject, named), *([RULES] if "rules" in kinds else [])}


class Index:
    def __init__(
        self, database: Database, rows_after: Callable[[int, int, int], Awaitable[list[Row]]]
    ) -> None:
        self._db = database
        self._rows_after = rows_after

    async def seqs_before(
        self, table_id: int, creature_id: str | None, before: int, limit: int
    ) -> list[int]:
        """Newest first: the entries that are not indexed yet, and then those of that story."""
        found = await self._db.read(
            "SELECT indexed_before, (SELECT max(seq) FROM journal WHERE table_id = $1) "
            "FROM tables WHERE id = $1",
            table_id,
        )
        indexed_before, newest = found[0] if found else (0, 0)
        unindexed = range(min(before - 1, newest or 0), max(indexed_before - 1, 0), -1)
        if unindexed:
            return list(unindexed[:limit])
        seqs: set[int] = set()
        for each in subjects_in_story(creature_id):
            seqs.update(await self._mentions(table_id, each, before, limit))
        return sorted(seqs, reverse=True)[:limit]

    async def _mentions(self, table_id: int, of: int, before: int, limit: int) -> list[int]:
        blocks = await self._db.read(
            "SELECT first_seq, offsets FROM mentions "
            "WHERE table_id = $1 AND subject = $2 AND first_seq < $3 "
            "ORDER BY first_seq DESC LIMIT $4",
            *(table_id, of, before, limit + 1),
        )
        seqs = (first + offset for first, offsets in blocks for offset in reversed(offsets))
        return [seq for seq in seqs if seq < before][:limit]

    async def catch_up(self) -> None:
        """A block of each table in turn. Nodes that do this at once write the same rows."""
        due = f"SELECT id, indexed_before FROM tables WHERE {HAS_FULL_BLOCK} AND length(name) > 0"
        while blocks := await self._db.read(due):
            for table_id, first_seq in blocks:
                await self._add_block(table_id, first_seq)

    async def _add_block(self, table_id: int, first_seq: int) -> None:
        rows = await self._readable_rows(table_id, first_seq)
        size = sum(len(row.update) for row in rows)
        by_subject = await by_size(size, _offsets_by_subject, rows)
        mentions = list(by_subject.items())
        for start in range(0, len(mentions), MENTIONS_AT_A_TIME):
            some = mentions[start : start + MENTIONS_AT_A_TIME]
            values = ", ".join(f"($1, $2, ${2 * n + 3}, ${2 * n + 4})" for n in range(len(some)))
            await self._db.write(
                "INSERT INTO mentions (table_id, first_seq, subject, offsets) "
                f"VALUES {values} ON CONFLICT DO NOTHING",
                *(table_id, first_seq, *(value for mention in some for value in mention)),
            )
        await self._db.write(
            "UPDATE tables SET indexed_before = $3 WHERE id = $1 AND indexed_before = $2",
            *(table_id, first_seq, first_seq + BLOCK),
        )

    async def _readable_rows(self, table_id: int, first_seq: int) -> list[Row]:
        """History goes on without a damaged entry. It is for `vttbridge check` to report."""
        try:
            rows = await self._rows_after(table_id, first_seq - 1, BLOCK)
        except Damaged:
            rows = []
            for seq in range(first_seq, first_seq + BLOCK):
                with suppress(Damaged):
                    rows += await self._rows_after(table_id, seq - 1, 1)
        return [row for row in rows if first_seq <= row.seq < first_seq + BLOCK]


def _offsets_by_subject(rows: list[Row]) -> dict[int, bytes]:
    offsets: dict[int, set[int]] = defaultdict(set)
    for row in rows:
        with suppress(ValueError, TypeError, LookupError):  # Damaged before it had a checksum.
            for each in subjects_of(row.update):
                offsets[each].add(row.seq % BLOCK)
    return {each: bytes(sorted(found)) for each, found in offsets.items()}
