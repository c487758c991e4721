"""No table is deleted or replaced until a copy of it is on the shelf. Only erasing keeps none."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from typing import Literal

from vttbridge.store.contract import Store, StoreError, TableInfo
from vttbridge.store.shelf import Backup
from vttbridge.tables.keys import locked_out, missing_kinds

KEPT_DAYS = 30


async def delete_table(store: Store, info: TableInfo) -> Backup:
    async with keeping_a_copy(store, info, "deleted") as backup:
        await store.withdraw_table(info.id)
    return backup


async def erase_table(store: Store, name: str) -> bool:
    """Whether there was anything to erase."""
    if info := await store.find_table(name):
        await store.delete_table(info.id)
    return await store.shelf.erase(name) or info is not None


@asynccontextmanager
async def keeping_a_copy(
    store: Store, info: TableInfo, reason: Literal["deleted", "replaced"]
) -> AsyncIterator[Backup]:
    """The block is to withdraw the table. If it does not, the copy is thrown away."""
    backup = Backup.of_table(reason, datetime.now(), info.name, info.id)
    copied = await _shelve(store, info, backup)
    yield backup
    if (still := await store.find_table(info.name)) and still.id == info.id:
        await store.shelf.remove(backup)
        return
    if await store.last_seq(info.id) > copied:  # It was played until the moment that it went.
        await _shelve(store, info, backup)
    with suppress(StoreError):  # It may be too damaged to delete. Nothing finds it any more.
        await store.delete_table(info.id)


async def drop_expired_copies(store: Store) -> None:
    oldest = datetime.now() - timedelta(days=KEPT_DAYS)
    for backup in await store.shelf.backups():
        if backup.reason in ("deleted", "replaced", "partial") and backup.taken < oldest:
            await store.shelf.remove(backup)


async def _shelve(store: Store, info: TableInfo, backup: Backup) -> int:
    restorable = locked_out(info, missing_kinds(info))  # Its keys may be damaged.
    async with store.shelf.writing(backup, info.name) as path:
        return await store.copy_verbatim(restorable, path)
