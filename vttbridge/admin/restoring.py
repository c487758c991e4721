"""Bringing tables back from an archive, with no key that has been revoked since."""

from contextlib import suppress

from attrs import evolve, frozen

from vttbridge.admin.copying import Finding, copy_table
from vttbridge.admin.removing import keeping_a_copy
from vttbridge.store.archive import open_backup
from vttbridge.store.contract import Damaged, Store, StoreDown, StoreError, TableInfo
from vttbridge.store.shelf import Backup
from vttbridge.tables.keys import drop_revoked_keys, locked_out, revoked_kinds


@frozen
class Restoration:
    finding: Finding
    replaced: Backup | None = None  # The copy of the table whose place it took.
    needs_links: bool = False  # Its keys had been revoked, and those that followed are not known.


async def restore_tables(store: Store, archive: Store, saved: list[TableInfo]) -> list[Restoration]:
    """Each takes the place of its namesake, whose keys, world and suspension it keeps."""
    revoked, restorations = await _pool_revocations(store, archive), []
    for info in saved:
        try:
            restorations.append(await _restore(store, archive, info, revoked))
        except StoreDown as error:  # It may be only this table's pages that cannot be written.
            restorations.append(Restoration(Finding(table=info.name, failure=str(error))))
    await drop_revoked_keys(store)  # Any that were revoked meanwhile.
    await store.collect_leftovers()
    return restorations


async def add_table(store: Store, archive: Store, saved: TableInfo, name: str) -> Restoration:
    """Beside the others, under a name that is free."""
    revoked = await _pool_revocations(store, archive)
    return await _add(store, archive, saved, name, revoked)


async def _pool_revocations(store: Store, archive: Store) -> set[str]:
    ours, theirs = await store.revoked(), await archive.revoked()
    await store.revoke(theirs - ours)
    return ours | theirs


async def _restore(
    store: Store, archive: Store, saved: TableInfo, revoked: set[str]
) -> Restoration:
    existing = await store.find_table(saved.name)
    if existing is None:
        return await _add(store, archive, saved, saved.name, revoked)
    becomes = evolve(existing, keys=existing.keys or saved.keys)
    stale = revoked_kinds(becomes, revoked)
    async with keeping_a_copy(store, existing, "replaced") as backup:
        finding = await copy_table(archive, saved, store, locked_out(becomes, stale))
    return Restoration(finding) if finding.failure else Restoration(finding, backup, bool(stale))


async def _add(
    store: Store, archive: Store, saved: TableInfo, name: str, revoked: set[str]
) -> Restoration:
    latest = await _as_deleted(store, name, saved, await _first_event(archive, saved), revoked)
    becomes = evolve(latest or saved, id=0, name=name)
    stale = revoked_kinds(becomes, revoked, saved.name)
    finding = await copy_table(archive, saved, store, locked_out(becomes, stale))
    return Restoration(finding, needs_links=bool(stale) and not finding.failure)


async def _as_deleted(
    store: Store, name: str, saved: TableInfo, first_event: str | None, revoked: set[str]
) -> TableInfo | None:
    """The same table when it was last deleted, with the keys that its players hold today."""

    async def is_the_same(copy: Store, info: TableInfo) -> bool:
        if first_event:
            return first_event == await _first_event(copy, info)
        return bool(saved.keys.keys() & info.keys.keys() or revoked_kinds(saved, revoked))

    for backup in await store.shelf.backups():
        if backup.reason == "deleted" and await store.shelf.table_in(backup) == name:
            with suppress(StoreError):
                async with open_backup(store, backup) as copy:
                    info = await copy.find_table(name)
                    if info and await is_the_same(copy, info):
                        return info
    return None


async def _first_event(store: Store, info: TableInfo) -> str | None:
    """Tells a table from a namesake, once it has been played."""
    with suppress(Damaged):
        for row in await store.rows_at(info.id, [1]):
            return row.event_id
    return None
