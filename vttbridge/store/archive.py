"""Backups and exports. Either is a SQLite store in one file, whichever database it came from."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from vttbridge.store.contract import Store, StoreError
from vttbridge.store.shelf import Backup
from vttbridge.store.sql import store_in
from vttbridge.store.sqlite import Sqlite
from vttbridge.store.sqlite_file import draft_of, seal


@asynccontextmanager
async def new_archive(path: Path) -> AsyncIterator[Store]:
    """The file appears when the block ends well, and otherwise not at all."""
    if await asyncio.to_thread(os.path.lexists, path):
        raise StoreError(f"{path} already exists. Choose another name.")
    with draft_of(path) as draft:
        async with store_in(Sqlite(draft, "create"), "create") as archive:
            yield archive
        seal(draft)


@asynccontextmanager
async def open_archive(path: Path) -> AsyncIterator[Store]:
    async with store_in(Sqlite(path, "read"), "read") as archive:
        yield archive


@asynccontextmanager
async def open_backup(store: Store, backup: Backup) -> AsyncIterator[Store]:
    """One from the store's shelf."""
    async with store.shelf.reading(backup) as path, open_archive(path) as archive:
        yield archive
