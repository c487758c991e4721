"""Opens the store that a `--store` value names."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from platformdirs import user_data_path

from vttbridge.store.contract import Store, StoreError
from vttbridge.store.database import Database
from vttbridge.store.sql import store_in
from vttbridge.store.sqlite import Sqlite

NO_FILE_NAME = re.compile(r"^\s*[\w+]{2,}:/|:.*@|password=")


def data_folder() -> Path:
    return user_data_path("vttbridge", appauthor=False)


def default_location() -> str:
    return str(data_folder() / "vttbridge.sqlite3")


@asynccontextmanager
async def open_store(location: str) -> AsyncIterator[Store]:
    async with store_in(await _open_database(location)) as store:
        yield store


async def _open_database(location: str) -> Database:
    if location.startswith(("postgresql://", "postgres://")):
        try:
            from vttbridge.store.postgres import Postgres
        except ModuleNotFoundError:
            raise StoreError(
                "PostgreSQL needs asyncpg. Install vttbridge again with the extra [postgres]."
            ) from None
        return await Postgres.open(location)
    path = Path(location)
    if not path.is_absolute() and NO_FILE_NAME.search(location):  # Unquoted: it may be a secret.
        raise StoreError("The store must be a file's path, or a URL that starts postgresql://")
    return await Sqlite.open(path)
