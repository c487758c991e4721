"""The marks of revoked keys, which outlast their tables so that no backup brings one back."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from vttbridge.store.contract import Damaged
from vttbridge.store.database import Database

logger = logging.getLogger(__name__)


async def revoke(database: Database, marks: Collection[str]) -> None:
    if not marks:
        return
    insert = "INSERT INTO revoked VALUES ($1) ON CONFLICT DO NOTHING"
    await database.write_many(insert, [(mark,) for mark in marks])
    if ledger := database.ledger:
        try:
            await asyncio.to_thread(_append, ledger, marks)
        except OSError as error:  # That must not keep a leaked key alive.
            logger.warning("Cannot write %s: %s.", ledger, error.strerror)


async def revoked(database: Database) -> set[str]:
    marks: set[str] = set()
    with suppress(Damaged):
        marks.update(mark for (mark,) in await database.read("SELECT mark FROM revoked"))
    if database.ledger:
        with suppress(OSError):
            text = await asyncio.to_thread(database.ledger.read_text, "ascii", "replace")
            marks.update(text.split())
    return marks


def _append(ledger: Path, marks: Collection[str]) -> None:
    with ledger.open("a", encoding="ascii") as file:
        file.writelines(f"{mark}\n" for mark in marks)
