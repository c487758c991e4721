"""Checking tables and copying them, one by one, so that damage in one holds up no other."""

from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from attrs import evolve, frozen

from vttbridge.store.archive import new_archive
from vttbridge.store.contract import Damaged, Fenced, Row, Store, StoreError, TableInfo, new_epoch
from vttbridge.tables.journal.journal import Journal

ROWS_AT_A_TIME = 1_000


@frozen(kw_only=True)
class Finding:
    """What was found in reading one table through."""

    table: str
    lost_entries: tuple[int, ...] = ()  # Of its history. It plays on without them.
    failure: str | None = None  # Why it cannot be played, or was not copied.

    @property
    def is_sound(self) -> bool:
        return not self.lost_entries and not self.failure


async def check_table(store: Store, info: TableInfo) -> Finding:
    lost: list[int] = []
    try:
        checkpoint = await store.checkpoint(info.id)
        async for _ in _pages(store, info, checkpoint.seq, lost):
            pass
    except Damaged as damage:
        return Finding(table=info.name, failure=str(damage))
    return Finding(table=info.name, lost_entries=tuple(lost))


async def copy_table(source: Store, info: TableInfo, target: Store, becomes: TableInfo) -> Finding:
    """Copy what is sound of a table that may be in play, under a new epoch.

    A journal only grows, so a checkpoint and the rows read after it are the table at one moment.
    The copy withdraws the target's table with the id of `becomes`; 0 withdraws none.
    """
    lost: list[int] = []
    try:
        checkpoint = await source.checkpoint(info.id)
        pages = _pages(source, info, checkpoint.seq, lost)
        await target.import_table(evolve(becomes, epoch=new_epoch()), checkpoint, pages)
    except Damaged as damage:
        return Finding(table=info.name, failure=str(damage))
    return Finding(table=info.name, lost_entries=tuple(lost))


async def back_up(store: Store, tables: list[TableInfo], path: Path) -> list[Finding]:
    findings = []
    async with new_archive(path) as archive:
        await archive.revoke(await store.revoked())
        for info in tables:
            with suppress(Fenced):  # It has just been deleted.
                findings.append(await copy_table(store, info, archive, evolve(info, id=0)))
        require_one_copied(findings)
    return findings


def require_one_copied(findings: list[Finding]) -> None:
    if all(finding.failure for finding in findings):
        why = " ".join(f"{finding.table}: {finding.failure}" for finding in findings)
        raise StoreError(f"Nothing was copied. {why or 'That store has no tables.'}")


async def _pages(
    store: Store, info: TableInfo, checkpoint_seq: int, lost: list[int]
) -> AsyncIterator[list[Row]]:
    journal, page = Journal(store, info.id), []
    if not info.keys:
        raise Damaged("Its keys are damaged, so it needs new links.")
    await journal.load()
    async for row in journal.sound_rows(0, lost.append):
        page.append(row)
        if len(page) == ROWS_AT_A_TIME:
            yield page
            page = []
    yield page
    if lost and lost[-1] > checkpoint_seq:  # Loading the table takes it.
        raise Damaged(f"Entry {lost[-1]} is damaged.")
    still_there = await store.find_table(info.name)
    if not still_there or still_there.id != info.id:
        raise Fenced
