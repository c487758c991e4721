"""Opens the store that a `--store` value names."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from platformdirs import user_data_path

from vttbridge.store.contract import Store
from vttbridge.store.sqlite import SqliteStore


def data_folder() -> Path:
    return user_data_path("vttbridge", appauthor=False)


def default_location() -> str:
    return str(data_folder() / "vttbridge.sqlite3")


@asynccontextmanager
async def open_store(location: str) -> AsyncIterator[Store]:
    store = await SqliteStore.open(Path(location))
    try:
        yield store
    finally:
        await store.close()
