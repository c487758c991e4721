"""The contract's values to columns, and back.

Two columns keep format 1's names: `answer` holds an update, and `setting` a header.
"""

import json
from typing import Any

from attrs import evolve

from vttbridge.store.contract import Amendable, Checkpoint, Damaged, Row, TableInfo
from vttbridge.store.database import raw
from vttbridge.store.envelope import is_wrapped, unwrap, wrap


def wrapped_row(row: Row) -> Row:
    key = _entry_key(row.seq, raw(row.event_id))
    return Row(row.seq, row.event_id, wrap(row.update, key), wrap(row.change, key))


def rows_from(found: list[Any]) -> list[Row]:
    return [_row(*columns) for columns in found]


def wrapped_checkpoint(checkpoint: Checkpoint) -> Checkpoint:
    return evolve(
        checkpoint,
        header=wrap(checkpoint.header, b"%d" % checkpoint.seq),
        records={key: data and wrap(data, raw(key)) for key, data in checkpoint.records.items()},
    )


def checkpoint_from(seq: Any, header: Any, creatures: list[tuple[Any, Any]]) -> Checkpoint:
    return Checkpoint(
        seq=seq,
        header=unwrap(header, str(seq).encode(), "The table's checkpoint"),
        records={
            _text(key): unwrap(record, raw(_text(key)), f"The creature {_text(key)!r}")
            for key, record in creatures
        },
    )


def info_columns(info: TableInfo) -> dict[Amendable, object]:
    return {
        "keys": json.dumps(info.keys),
        "world": raw(info.world) if info.world else None,
        "epoch": info.epoch,
        "suspended": info.suspended,
        "former_world": raw(info.former_world) if info.former_world else None,
        "unpaired": info.unpaired,
    }


def insert_table(importing_at: str) -> str:
    """Its parameters are a name, a checkpoint's `seq` and header, and `info_columns`."""
    return f"""
        INSERT INTO tables (name, checkpoint_seq, setting,
            keys, world, epoch, suspended, former_world, unpaired, importing_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, {importing_at})
        ON CONFLICT (name) DO NOTHING RETURNING id"""


def info_from(columns: Any) -> TableInfo:
    """It never raises, so that one damaged table does not keep the others from being listed."""
    table_id, name, epoch, keys, world, suspended, former_world, unpaired = columns
    try:
        readable_keys = json.loads(keys)
    except (ValueError, TypeError):
        readable_keys = {}
    return TableInfo(
        id=table_id,
        name=_text(name),
        epoch=epoch,
        keys=readable_keys,
        world=world and _text(world),
        suspended=bool(suspended),
        former_world=former_world and _text(former_world),
        unpaired=bool(unpaired),
    )


def _row(seq: Any, event_id: Any, answer: Any, change: Any) -> Row:
    what = f"Entry {seq}"
    if not isinstance(seq, int) or not isinstance(event_id, bytes):
        raise Damaged(f"{what} is damaged.")
    key = _entry_key(seq, event_id)
    return Row(
        seq=seq,
        event_id=_text(event_id),
        update=unwrap(answer, key, what),
        change=unwrap(change, key, what),
        is_verified=is_wrapped(answer) and is_wrapped(change),
    )


def _entry_key(seq: int, event_id: bytes) -> bytes:
    return b"%d %b" % (seq, event_id)


def _text(stored: object) -> str:
    return stored.decode(errors="replace") if isinstance(stored, bytes) else str(stored)
