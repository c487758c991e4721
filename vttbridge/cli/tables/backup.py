"""Tables into a file and back: `backup`, `restore`, `table export` and `table import`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from attrs import evolve

from vttbridge.admin.copying import Finding, back_up, require_one_copied
from vttbridge.admin.removing import KEPT_DAYS
from vttbridge.admin.restoring import Restoration, add_table, restore_tables
from vttbridge.cli.shell.advice import table_command
from vttbridge.cli.shell.options import DEFAULT_STORE, JsonOption, StoreOption, YesOption
from vttbridge.cli.shell.terminal import blocking, fail, report, require_consent
from vttbridge.cli.tables.findings import as_fields, count, describe
from vttbridge.cli.tables.manage import TableName, open_table
from vttbridge.store.archive import open_archive, open_backup
from vttbridge.store.contract import NoStore, Store, TableInfo
from vttbridge.store.location import as_typed, open_store
from vttbridge.store.shelf import Backup
from vttbridge.tables.keys import require_valid_name

BACKUP_EXAMPLE = "Example: vttbridge backup friday-night.sqlite3"
RESTORE_EXAMPLE = "Example: vttbridge restore friday-night.sqlite3 --table friday"

NewFile = Annotated[
    Path,
    typer.Argument(parser=as_typed, metavar="FILE", help="The file to write. It must not exist."),
]
OldFile = Annotated[
    Path,
    typer.Argument(
        parser=as_typed,
        metavar="FILE",
        help="A backup, an export, or a name that `backups` lists.",
    ),
]


@blocking
async def backup(
    file: NewFile, store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False
) -> None:
    """Copy every table into one file, even while serving."""
    try:
        async with open_store(store, "read") as source:
            findings = await back_up(source, await source.tables(), file)
    except NoStore as absence:
        fail(f"There are no tables to back up. {absence}")
    names = _copied(findings)
    text = f"Backed up {count(names)} to {file}."
    _conclude(as_json, text, findings, file=str(file), tables=names)


@blocking
async def list_backups(store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False) -> None:
    """List the automatic backups, with the copies of deleted and replaced tables."""
    async with open_store(store, "read") as opened:
        shelf = opened.shelf
        backups = [each for each in await shelf.backups() if each.reason != "partial"]
        for each in backups:
            place, table = shelf.place_of(each), await shelf.table_in(each)
            fields = {"reason": each.reason, "taken": each.taken.isoformat(), "table": table}
            report(as_json, f"{place}  ({table or 'every table'})", file=place, **fields)
    if not backups and not as_json:
        print("There are no automatic backups yet.")


@blocking
async def restore(
    file: OldFile,
    picks: Annotated[
        list[str] | None, typer.Option("--table", help="Only this one. May be repeated.")
    ] = None,
    yes: YesOption = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Put a backup's tables back, even while serving. A copy is kept of each that is replaced."""
    async with _opened(file, store) as archive:
        everything = await archive.tables()
        if set(picks or ()) - {info.name for info in everything}:
            _fail_to_pick(file, everything)
        saved = [info for info in everything if not picks or info.name in picks]
        async with open_store(store) as target:
            present = {info.name for info in await target.tables()}
            if at_stake := [info.name for info in saved if info.name in present]:
                hint = " (--table picks one)" if saved[1:] else ""
                names = ", ".join(at_stake)
                require_consent(f"Turn {count(at_stake)} back to the backup{hint}: {names}?", yes)
            done = await restore_tables(target, archive, saved)
            kept = {e.finding.table: target.shelf.place_of(e.replaced) for e in done if e.replaced}
    findings = [each.finding for each in done]
    require_one_copied(findings)
    restored = _copied(findings)
    lines = [
        f"Restored {count(restored)} from {file}.",
        *(f"{name}, as it was, is kept for {KEPT_DAYS} days: {kept[name]}" for name in kept),
        *_ways_to_links(done, store),
    ]
    _conclude(as_json, "\n".join(lines), findings, file=str(file), tables=restored, kept=kept)


@blocking
async def export_table(
    name: TableName, file: NewFile, store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False
) -> None:
    """Write one table, with its history and its keys' hashes, to a file."""
    async with open_table(store, name, "read") as (source, info):
        findings = await back_up(source, [evolve(info, suspended=False)], file)
    _conclude(as_json, f"Exported {name} to {file}.", findings, table=name, file=str(file))


@blocking
async def import_table(
    file: OldFile,
    pick: Annotated[str | None, typer.Option("--table", help="Which, if it has several.")] = None,
    name: Annotated[str | None, typer.Option(help="Give it another name here.")] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Add a table from an export or a backup. Its keys still work, unless they were revoked."""
    async with _opened(file, store) as archive, open_store(store) as target:
        saved = await archive.tables()
        picked = [info for info in saved if pick in (None, info.name)]
        if len(picked) != 1:
            _fail_to_pick(file, saved)
        name = picked[0].name if name is None else name
        require_valid_name(name)
        if await target.find_table(name):
            fail(f"There is already a table called {name!r}. Give another with --name.")
        done = await add_table(target, archive, picked[0], name)
    require_one_copied([done.finding])
    lines = [f"Imported {name}.", *_ways_to_links([done], store, name)]
    _conclude(as_json, "\n".join(lines), [done.finding], table=name)


@asynccontextmanager
async def _opened(file: Path, location: str) -> AsyncIterator[Store]:
    """A name that is no file may be on the store's shelf, as all of PostgreSQL's copies are."""
    backup = Backup.named(str(file))
    if backup and not await asyncio.to_thread(file.exists):
        async with open_store(location, "read") as store:
            if backup in await store.shelf.backups():
                async with open_backup(store, backup) as archive:
                    yield archive
                return
    async with open_archive(file) as archive:
        yield archive


def _fail_to_pick(file: Path, saved: list[TableInfo]) -> NoReturn:
    choices = ", ".join(info.name for info in saved) or "none"
    fail(f"Pick one of the tables in {file} with --table. It has: {choices}.")


def _ways_to_links(done: list[Restoration], store: str, new_name: str = "") -> list[str]:
    names = [new_name or each.finding.table for each in done if each.needs_links]
    return [
        f"Keys of {name} were revoked after that backup, and stay dead. "
        f"For new links: {table_command('links', name, store=store)}"
        for name in names
    ]


def _copied(findings: list[Finding]) -> list[str]:
    return [finding.table for finding in findings if not finding.failure]


def _conclude(as_json: bool, text: str, findings: list[Finding], **fields: object) -> None:
    """Anything short of a whole copy is a failure, so that a script notices."""
    damaged = [finding for finding in findings if not finding.is_sound]
    report(as_json, text, **fields, **({"damaged": as_fields(damaged)} if damaged else {}))
    if damaged:
        fail(
            " ".join(
                describe(each, "It was not copied.", "The rest was copied.") for each in damaged
            )
        )
