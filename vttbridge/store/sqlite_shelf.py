"""SQLite's shelf is a folder beside the store."""

import asyncio
import logging
import shutil
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from datetime import date, datetime
from pathlib import Path

from vttbridge.store.contract import RUN_CHECK, Damaged, StoreError
from vttbridge.store.database import raw
from vttbridge.store.shelf import Backup
from vttbridge.store.sqlite_file import connect, connect_to_read, draft_of, seal, transaction

logger = logging.getLogger(__name__)

PROGRESS = """
    SELECT id, newest FROM
    (SELECT id, name, (SELECT max(seq) FROM journal WHERE table_id = id) AS newest FROM tables)
    WHERE name IS NOT NULL AND newest ORDER BY id"""


def folder_of(store: Path) -> Path:
    return Path(f"{store}-backups")


def take_before_migration(store: Path, old_format: int) -> None:
    """The older release can still open this one, and it is never cleared away."""
    name = f"format-{old_format}-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3"
    _keep(_draft_copy(store), name)


class FolderShelf:
    def __init__(self, store: Path, dailies: int) -> None:
        self._store = store
        self._folder = folder_of(store)
        self._dailies = dailies

    async def backups(self) -> list[Backup]:
        return await asyncio.to_thread(self._backups)

    async def table_in(self, backup: Backup) -> str | None:
        if backup.table_id is None:
            return None
        return await asyncio.to_thread(_table_in, self._folder / backup.file)

    def place_of(self, backup: Backup) -> str:
        return str(self._folder / backup.file)

    @asynccontextmanager
    async def reading(self, backup: Backup) -> AsyncIterator[Path]:
        yield self._folder / backup.file

    @asynccontextmanager
    async def writing(self, backup: Backup, table: str) -> AsyncIterator[Path]:
        with _changing(self._folder):
            self._folder.mkdir(exist_ok=True)
        with draft_of(self._folder / backup.file) as draft:
            yield draft

    async def remove(self, backup: Backup) -> None:
        with _changing(self._folder):
            await asyncio.to_thread((self._folder / backup.file).unlink, missing_ok=True)

    async def take_daily(self) -> Backup | None:
        with _changing(self._folder):
            return await asyncio.to_thread(self._take_daily) if self._dailies else None

    async def drop_old_dailies(self) -> None:
        dailies = [backup for backup in await self.backups() if backup.reason == "daily"]
        for old in dailies[self._dailies :]:
            await self.remove(old)

    async def erase(self, table: str) -> bool:
        was_there = False
        for backup in await self.backups():
            if backup.table_id is None:
                with _changing(path := self._folder / backup.file):
                    was_there |= await asyncio.to_thread(_erase, path, table)
            elif await self.table_in(backup) == table:
                await self.remove(backup)
                was_there = True
        return was_there

    def _backups(self) -> list[Backup]:
        named = (Backup.named(path.name) for path in self._folder.glob("*.sqlite3"))
        return sorted(filter(None, named), reverse=True)

    def _take_daily(self) -> Backup | None:
        """At most one a day, and only after play, so that idle weeks push out no older one."""
        name = f"{date.today()}.sqlite3"
        earlier = [backup.file for backup in self._backups() if backup.reason == "daily"]
        if name in earlier:
            return None
        progress = _progress(self._store)
        if progress == [] or (earlier and progress == _progress(self._folder / earlier[0])):
            return None
        draft = _draft_copy(self._store)
        with closing(connect(draft, "mode=rw")) as db:
            is_sound = db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
        if not is_sound:
            draft.unlink()
            raise Damaged(f"{self._store} is damaged, so the older backups are kept. {RUN_CHECK}")
        _keep(draft, name)
        return Backup.named(name)


@contextmanager
def _changing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot write to {path}: {error}.") from error


def _table_in(path: Path) -> str | None:
    with suppress(sqlite3.DatabaseError), closing(connect_to_read(path)) as db:
        for (name,) in db.execute("SELECT CAST(name AS TEXT) FROM tables"):
            return str(name)
    return None


def _erase(path: Path, table: str) -> bool:
    """In whichever format the backup has, which it keeps."""
    with closing(connect(path, "mode=rw")) as db:
        db.execute("PRAGMA foreign_keys = ON")
        with transaction(db):
            found = db.execute("DELETE FROM tables WHERE name = ? RETURNING id", [raw(table)])
            ids = found.fetchall()
            db.executemany("DELETE FROM journal WHERE table_id = ?", ids)
            db.executemany("DELETE FROM creatures WHERE table_id = ?", ids)
        if ids:
            db.execute("VACUUM")  # Pages that were freed earlier may hold some of it too.
    return bool(ids)


def _progress(path: Path) -> list[tuple[int, int]] | None:
    """Each played table's newest entry. None if the file is too damaged to say."""
    with suppress(sqlite3.DatabaseError), closing(connect_to_read(path)) as db:
        return db.execute(PROGRESS).fetchall()
    return None


def _draft_copy(store: Path) -> Path:
    """Page by page, in one snapshot. Under one name, so that a copy cut short is replaced."""
    folder = folder_of(store)
    folder.mkdir(exist_ok=True)
    for leftover in folder.glob("unfinished*"):
        leftover.unlink()
    if shutil.disk_usage(folder).free < 2 * store.stat().st_size:
        raise StoreError(f"There is too little room on the disk for a backup in {folder}.")
    draft = folder / "unfinished"
    draft.touch(mode=0o600)
    with closing(connect_to_read(store)) as source, closing(connect(draft, "mode=rw")) as target:
        source.backup(target)
    return draft


def _keep(draft: Path, name: str) -> None:
    seal(draft)
    logger.info("Backed up the store to %s", draft.replace(draft.with_name(name)))
