"""The owner's requests about backups. Files go over the socket: a second request might reach
another node."""

import asyncio
import shutil
from base64 import b64decode, b64encode
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from vttbridge.admin.copying import back_up
from vttbridge.admin.restoring import restore_tables
from vttbridge.language import t
from vttbridge.server.owner.frames import (
    BringBack,
    BroughtBack,
    Contents,
    Download,
    Downloaded,
    ListBackups,
    LookInto,
    SavedTable,
    Shelf,
    Upload,
)
from vttbridge.server.owner.listing import PAGE, matching, shelved
from vttbridge.server.owner.tables import has_changed
from vttbridge.server.owner.visit import Visit
from vttbridge.store.archive import open_archive, open_backup
from vttbridge.store.contract import Damaged, NewerFormat, Store, StoreError, TableInfo
from vttbridge.tables.journal.journal import Journal
from vttbridge.wire.codec import JSON
from vttbridge.wire.errors import Refusal

PART_BYTES = 384 * 1024


async def download(visit: Visit, request: Download) -> Downloaded:
    with TemporaryDirectory() as folder:
        path = Path(folder, "backup.sqlite3")
        findings = await back_up(visit.store, await visit.store.tables(), path)
        with await asyncio.to_thread(path.open, "rb") as file:
            while part := await asyncio.to_thread(file.read, PART_BYTES):
                frame = {"type": "part", "cause": request.id, "base64": b64encode(part).decode()}
                await visit.socket.send(JSON.dumps(frame))
    return Downloaded(tuple(finding.table for finding in findings if not finding.is_sound))


async def list_backups(visit: Visit, request: ListBackups) -> Shelf:
    shelf = visit.store.shelf
    whole = [backup for backup in await shelf.backups() if backup.reason != "partial"]
    return Shelf(tuple([shelved(backup, await shelf.table_in(backup)) for backup in whole]))


async def upload(visit: Visit, request: Upload) -> None:
    await asyncio.to_thread(_write_part, visit.upload, request)


async def look_into(visit: Visit, request: LookInto) -> Contents:
    async with _opened(visit, request.file) as archive:
        found = matching(await archive.tables(), request.search)
        tables = [SavedTable(info.name, await _last_played(archive, info)) for info in found[:PAGE]]
    return Contents(tuple(tables), more=len(found[PAGE:]))


async def bring_back(visit: Visit, request: BringBack) -> BroughtBack:
    async with _opened(visit, request.file) as archive:
        saved = await archive.find_table(request.table)
        existing = await visit.store.find_table(request.table)
        if saved is None or (existing and existing.id) != request.replaces:
            raise has_changed(request.table)
        (done,) = await restore_tables(visit.store, archive, [saved])
    if why := done.finding.failure:
        raise StoreError(t("{table} was not brought back. {why}", table=saved.name, why=why))
    return BroughtBack(lost_entries=len(done.finding.lost_entries), needs_links=done.needs_links)


@asynccontextmanager
async def _opened(visit: Visit, file: str | None) -> AsyncIterator[Store]:
    """A name is only ever looked up on the shelf, so no path of a client's reaches the disk."""
    backup = next((each for each in await visit.store.shelf.backups() if each.file == file), None)
    if file is not None and backup is None:
        raise StoreError(t("That backup is no longer kept."))
    async with AsyncExitStack() as stack:
        opening = open_backup(visit.store, backup) if backup else open_archive(visit.upload)
        try:
            archive = await stack.enter_async_context(opening)
        except NewerFormat:
            raise StoreError(t("A newer vttbridge made that backup. Upgrade to open it.")) from None
        except StoreError:
            raise StoreError(t("That file is not a vttbridge backup, or is cut short.")) from None
        yield archive


def _write_part(path: Path, part: Upload) -> None:
    if part.offset == 0:
        path.write_bytes(b"")
        if shutil.disk_usage(path).free < 2 * part.size:
            raise StoreError(t("There is too little room on the server's disk for that file."))
    try:
        content = b64decode(part.base64, validate=True)
    except ValueError:
        raise Refusal("bad_frame", "base64 is not Base64.") from None
    with path.open("ab") as file:
        if file.tell() != part.offset or part.offset + len(content) > part.size:
            raise Refusal("bad_frame", "That part does not follow the last, or overruns the size.")
        file.write(content)


async def _last_played(archive: Store, info: TableInfo) -> float | None:
    with suppress(Damaged):
        if latest := await Journal(archive, info.id).latest():
            return latest.at
    return None
