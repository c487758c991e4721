"""`vttbridge check`."""

from contextlib import suppress

import typer

from vttbridge.admin.copying import check_table
from vttbridge.cli.shell import advice
from vttbridge.cli.shell.options import DEFAULT_STORE, JsonOption, StoreOption
from vttbridge.cli.shell.terminal import blocking, report
from vttbridge.cli.tables.findings import as_fields, count, describe
from vttbridge.store.contract import Fenced
from vttbridge.store.location import open_store

EXAMPLE = "Example: vttbridge check --store friday-night.sqlite3"


@blocking
async def check(store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False) -> None:
    """Read a store or a backup through, and name what is damaged. It changes nothing."""
    findings, keyless = [], []
    async with open_store(store, "read") as opened:
        faults = await opened.faults()
        for info in await opened.tables():
            with suppress(Fenced):  # It has just been deleted.
                findings.append(await check_table(opened, info))
                keyless += [] if info.keys else [info.name]
    sound = [finding.table for finding in findings if finding.is_sound]
    damaged = [finding for finding in findings if not finding.is_sound]
    lines = [
        f"Checked {count(findings)}: {len(sound)} sound, {len(damaged)} damaged.",
        *(describe(each, "It cannot be played.", "It can still be played.") for each in damaged),
        *(f"In the file: {fault}" for fault in faults),
    ]
    for name in keyless:
        again = advice.table_command("links", name, store=store)
        lines.append(f"For new links to {name}, with which Foundry must be paired again: {again}")
    if damaged or faults:
        rescue = advice.command("backup", "rescued.sqlite3", store=store)
        lines.append(f"Nothing was changed. To copy all that is sound into a new store: {rescue}")
    report(as_json, "\n".join(lines), tables=sound, damaged=as_fields(damaged), faults=faults)
    if damaged or faults:
        raise typer.Exit(1)
