"""Copies one table into an archive byte for byte, so that even a damaged one can be kept."""

import asyncio
from pathlib import Path
from typing import Any

from vttbridge.store.contract import Damaged, Fenced, TableInfo
from vttbridge.store.database import Database, raw
from vttbridge.store.rows import info_columns, insert_table
from vttbridge.store.sqlite import Sqlite
from vttbridge.store.sqlite_file import seal

ROWS_AT_A_TIME = 512
CHECKPOINT = """
    SELECT NULL, setting, checkpoint_seq FROM tables WHERE id = $1
    UNION ALL SELECT id, record, NULL FROM creatures WHERE table_id = $1"""


async def copy_verbatim(source: Database, info: TableInfo, path: Path) -> int:
    """Returns the `seq` that the copy has reached."""
    checkpoint = await source.read(CHECKPOINT, info.id)
    start = next(((seq, header) for key, header, seq in checkpoint if key is None), None)
    if start is None:
        raise Fenced
    ((last,),) = await source.read("SELECT max(seq) FROM journal WHERE table_id = $1", info.id)
    seqs = range(1, (last or 0) + 1)
    target = Sqlite(path, "create")
    try:
        await target.prepare_to_write()
        columns = info_columns(info).values()
        ((copy_id,),) = await target.write(insert_table("NULL"), raw(info.name), *start, *columns)
        await target.write_many(
            "INSERT INTO creatures VALUES ($1, $2, $3)",
            [(copy_id, key, record) for key, record, _ in checkpoint if key is not None],
        )
        for first in range(0, len(seqs), ROWS_AT_A_TIME):
            rows = await _readable_rows(source, info.id, seqs[first : first + ROWS_AT_A_TIME])
            await target.write_many(
                "INSERT OR IGNORE INTO journal VALUES ($1, $2, $3, $4, $5, 0)",
                [(copy_id, *row) for row in rows],
            )
    finally:
        await target.close()
    await asyncio.to_thread(seal, path)
    return len(seqs)


async def _readable_rows(source: Database, table_id: int, seqs: range) -> list[Any]:
    """All but those on a damaged page."""
    query = (
        "SELECT seq, event_id, answer, change FROM journal "
        "WHERE table_id = $1 AND seq BETWEEN $2 AND $3"
    )
    try:
        return await source.read(query, table_id, seqs[0], seqs[-1])
    except Damaged:
        halves = (seqs[: len(seqs) // 2], seqs[len(seqs) // 2 :]) if seqs[1:] else ()
        return [row for half in halves for row in await _readable_rows(source, table_id, half)]
