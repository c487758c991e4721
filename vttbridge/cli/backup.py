"""Tables into a file and back: `backup`, `restore`, `table export` and `table import`."""

from collections.abc import Sized
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from attrs import evolve

from vttbridge.cli.options import DEFAULT_STORE, JsonOption, StoreOption, YesOption
from vttbridge.cli.table import TableName, open_table
from vttbridge.cli.terminal import blocking, fail, report, require_consent
from vttbridge.store.archive import copy_table, new_archive, open_archive
from vttbridge.store.contract import Fenced
from vttbridge.store.location import open_store
from vttbridge.tables.keys import require_valid_name

BACKUP_EXAMPLE = "Example: vttbridge backup friday-night.sqlite3"
RESTORE_EXAMPLE = "Example: vttbridge restore friday-night.sqlite3"

NewFile = Annotated[Path, typer.Argument(help="The file to write. It must not exist.")]
OldFile = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A backup or export.")]


@blocking
async def backup(
    file: NewFile, store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False
) -> None:
    """Copy every table into one file, even while serving."""
    async with open_store(store) as source, new_archive(file) as archive:
        for info in await source.tables():
            with suppress(Fenced):  # It has just been deleted.
                await copy_table(source, info, archive, evolve(info, id=0))
        names = [info.name for info in await archive.tables()]
        if not names:
            fail("That store has no tables, so there is nothing to back up. Check --store.")
    report(as_json, f"Backed up {_count(names)} to {file}.", file=str(file), tables=names)


@blocking
async def restore(
    file: OldFile,
    yes: YesOption = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Put a backup's tables back, even while serving. Other tables are left alone."""
    async with open_archive(file) as archive, open_store(store) as target:
        saved = await archive.tables()
        names = [info.name for info in saved]
        if at_stake := {info.name for info in await target.tables()}.intersection(names):
            question = f"Replace {_count(at_stake)}, losing all that has happened since the backup?"
            require_consent(question, yes)
        for info in saved:
            # A table that exists keeps today's keys and world, so no rotated key comes back.
            becomes = await target.find_table(info.name) or evolve(info, id=0)
            await copy_table(archive, info, target, becomes)
    report(as_json, f"Restored {_count(names)} from {file}.", file=str(file), tables=names)


@blocking
async def export_table(
    name: TableName, file: NewFile, store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False
) -> None:
    """Write one table, with its history and its keys' hashes, to a file."""
    async with open_table(store, name) as (source, info), new_archive(file) as archive:
        await copy_table(source, info, archive, evolve(info, id=0, suspended=False))
    report(as_json, f"Exported {name} to {file}.", table=name, file=str(file))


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
        await copy_table(archive, picked[0], target, becomes)
    report(as_json, f"Imported {becomes.name}. Its keys are unchanged.", table=becomes.name)


def _count(names: Sized) -> str:
    return "1 table" if len(names) == 1 else f"{len(names)} tables"
