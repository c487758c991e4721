"""Tables into a file and back: `backup`, `restore`, `table export` and `table import`."""

from pathlib import Path
from typing import Annotated

import typer
from attrs import evolve

from vttbridge.cli.shell.options import DEFAULT_STORE, JsonOption, StoreOption, YesOption
from vttbridge.cli.shell.terminal import blocking, fail, report, require_consent
from vttbridge.cli.tables.findings import as_fields, count, describe
from vttbridge.cli.tables.manage import TableName, open_table
from vttbridge.store.archive import new_archive, open_archive
from vttbridge.store.contract import NoStore, StoreDown
from vttbridge.store.location import as_typed, open_store
from vttbridge.tables.backup import Finding, back_up, copy_table, require_one_copied
from vttbridge.tables.keys import require_valid_name

BACKUP_EXAMPLE = "Example: vttbridge backup friday-night.sqlite3"
RESTORE_EXAMPLE = "Example: vttbridge restore friday-night.sqlite3"

NewFile = Annotated[
    Path,
    typer.Argument(parser=as_typed, metavar="FILE", help="The file to write. It must not exist."),
]
OldFile = Annotated[
    Path, typer.Argument(parser=as_typed, metavar="FILE", help="A backup or export.")
]


@blocking
async def backup(
    file: NewFile, store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False
) -> None:
    """Copy every table into one file, even while serving."""
    try:
        async with open_store(store, "read") as source:
            findings = await back_up(source, file)
    except NoStore as absence:
        fail(f"There are no tables to back up. {absence}")
    names = _copied(findings)
    text = f"Backed up {count(names)} to {file}."
    _conclude(as_json, text, findings, file=str(file), tables=names)


@blocking
async def restore(
    file: OldFile,
    yes: YesOption = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Put a backup's tables back, even while serving. Other tables are left alone."""
    findings = []
    async with open_archive(file) as archive, open_store(store) as target:
        saved = await archive.tables()
        if at_stake := {info.name for info in await target.tables()} & {t.name for t in saved}:
            question = f"Replace {count(at_stake)}, losing all that has happened since the backup?"
            require_consent(question, yes)
        for info in saved:
            # A table that exists keeps today's keys and world, so no rotated key comes back.
            existing = await target.find_table(info.name)
            becomes = (
                evolve(existing, keys=existing.keys or info.keys)
                if existing
                else evolve(info, id=0)
            )
            try:
                findings.append(await copy_table(archive, info, target, becomes))
            except StoreDown as error:  # It may be only this table's pages that cannot be written.
                findings.append(Finding(table=info.name, failure=str(error)))
        await target.collect_leftovers()
    require_one_copied(findings)
    names = _copied(findings)
    text = f"Restored {count(names)} from {file}."
    _conclude(as_json, text, findings, file=str(file), tables=names)


@blocking
async def export_table(
    name: TableName, file: NewFile, store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False
) -> None:
    """Write one table, with its history and its keys' hashes, to a file."""
    async with open_table(store, name, "read") as (source, info), new_archive(file) as archive:
        findings = [await copy_table(source, info, archive, evolve(info, id=0, suspended=False))]
        require_one_copied(findings)
    _conclude(as_json, f"Exported {name} to {file}.", findings, table=name, file=str(file))


@blocking
async def import_table(
    file: OldFile,
    pick: Annotated[str | None, typer.Option("--table", help="Which, if it has several.")] = None,
    name: Annotated[str | None, typer.Option(help="Give it another name here.")] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Add a table from an export or a backup. Its old keys still work."""
    async with open_archive(file) as archive, open_store(store) as target:
        saved = await archive.tables()
        picked = [info for info in saved if pick in (None, info.name)]
        if len(picked) != 1:
            choices = ", ".join(info.name for info in saved) or "none"
            fail(f"Pick one of the tables in {file} with --table. It has: {choices}.")
        becomes = evolve(picked[0], id=0, name=picked[0].name if name is None else name)
        require_valid_name(becomes.name)
        if await target.find_table(becomes.name):
            fail(f"There is already a table called {becomes.name!r}. Give another with --name.")
        findings = [await copy_table(archive, picked[0], target, becomes)]
    require_one_copied(findings)
    _conclude(
        as_json, f"Imported {becomes.name}. Its keys are unchanged.", findings, table=becomes.name
    )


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
