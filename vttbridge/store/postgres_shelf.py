"""PostgreSQL's shelf is in the database, where every node finds it. It takes no daily backups."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from vttbridge.store.database import Database, raw
from vttbridge.store.shelf import Backup

PART_BYTES = 1024 * 1024  # So that no statement takes long.


class PostgresShelf:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def backups(self) -> list[Backup]:
        if await self._db.read("SELECT 1 WHERE to_regclass('shelf') IS NULL"):  # An older format.
            return []
        files = await self._db.read("SELECT file FROM shelf WHERE part = 0")
        return sorted(filter(None, (Backup.named(file) for (file,) in files)), reverse=True)

    async def table_in(self, backup: Backup) -> str | None:
        query = "SELECT table_name FROM shelf WHERE file = $1 AND part = 0"
        found = await self._db.read(query, backup.file)
        return found[0][0].decode(errors="replace") if found else None

    def place_of(self, backup: Backup) -> str:
        return backup.file

    @asynccontextmanager
    async def reading(self, backup: Backup) -> AsyncIterator[Path]:
        query = "SELECT content FROM shelf WHERE file = $1 AND part = $2"
        with TemporaryDirectory() as folder:
            path, parts = Path(folder, backup.file), count()
            with await asyncio.to_thread(path.open, "wb") as file:
                while found := await self._db.read(query, backup.file, next(parts)):
                    await asyncio.to_thread(file.write, found[0][0])
            yield path

    @asynccontextmanager
    async def writing(self, backup: Backup, table: str) -> AsyncIterator[Path]:
        partial = backup.file.replace(backup.reason, "partial", 1)
        insert = "INSERT INTO shelf VALUES ($1, $2, $3, $4)"
        with TemporaryDirectory() as folder:
            path, parts = Path(folder, backup.file), count()
            yield path
            await self._db.write("DELETE FROM shelf WHERE file = $1", partial)
            with await asyncio.to_thread(path.open, "rb") as file:
                while content := await asyncio.to_thread(file.read, PART_BYTES):
                    await self._db.write(insert, partial, next(parts), raw(table), content)
        await self.remove(backup)
        await self._db.write("UPDATE shelf SET file = $2 WHERE file = $1", partial, backup.file)

    async def remove(self, backup: Backup) -> None:
        await self._db.write("DELETE FROM shelf WHERE file = $1", backup.file)

    async def take_daily(self) -> Backup | None:
        return None

    async def drop_old_dailies(self) -> None:
        """There are none."""

    async def erase(self, table: str) -> bool:
        query = "DELETE FROM shelf WHERE table_name = $1 RETURNING part"
        return bool(await self._db.write(query, raw(table)))
