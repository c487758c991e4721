"""Backups and exports. Either is a SQLite store in one file, whichever database it came from."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve

from vttbridge.store.contract import Fenced, Row, Store, StoreError, TableInfo, new_epoch
from vttbridge.store.sql import ROWS_AT_A_TIME, store_in
from vttbridge.store.sqlite import Sqlite
from vttbridge.store.sqlite_file import seal


@asynccontextmanager
async def new_archive(path: Path) -> AsyncIterator[Store]:
    """The file appears when the block ends well, and otherwise not at all."""
    with _draft_of(path) as draft:
        async with store_in(await Sqlite.open(draft)) as archive:
            yield archive
        seal(draft)


@asynccontextmanager
async def open_archive(path: Path) -> AsyncIterator[Store]:
    async with store_in(await Sqlite.open(path, read_only=True)) as archive:
        yield archive


async def copy_table(source: Store, info: TableInfo, target: Store, becomes: TableInfo) -> None:
    """Copy a table that may be in play, under a new epoch.

    A journal only grows, so a checkpoint and the rows read after it are the table at one moment.
    The copy replaces the target's table with the id of `becomes`; 0 replaces none.
    """
    checkpoint = await source.checkpoint(info.id)
    await target.import_table(evolve(becomes, epoch=new_epoch()), checkpoint, _pages(source, info))


async def _pages(source: Store, info: TableInfo) -> AsyncIterator[list[Row]]:
    page = await source.rows_after(info.id, 0, ROWS_AT_A_TIME)
    yield page
    while len(page) == ROWS_AT_A_TIME:
        page = await source.rows_after(info.id, page[-1].seq, ROWS_AT_A_TIME)
        yield page
    still_there = await source.find_table(info.name)
    if not still_there or still_there.id != info.id:
        raise Fenced


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    try:
        if path.exists():
            raise StoreError(f"{path} already exists. Choose another name.")
        with TemporaryDirectory(dir=path.parent, prefix=".vttbridge-") as folder:
            draft = Path(folder, "archive")
            draft.touch(mode=0o600)
            yield draft
            draft.replace(path)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from error
