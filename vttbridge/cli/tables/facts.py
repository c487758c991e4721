"""`vttbridge table list` and `vttbridge table show`."""

import sys
from typing import Any

from rich.table import Table

from vttbridge.cli.shell import advice
from vttbridge.cli.shell.options import DEFAULT_STORE, JsonOption, StoreOption
from vttbridge.cli.shell.terminal import blocking, console, fail, inert, report
from vttbridge.cli.tables.manage import TableName, open_table
from vttbridge.rules.rulesets.options import label
from vttbridge.store.contract import Damaged, Headcount, NoStore, Store, TableInfo
from vttbridge.store.location import open_store
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.views.history import when

Facts = dict[str, Any]


@blocking
async def list_tables(store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False) -> None:
    """List the tables: their rules, who is connected, and the last event."""
    tables, damage = [], []
    try:
        async with open_store(store, "read") as opened:
            headcounts = await opened.headcounts()
            for info in await opened.tables():
                try:
                    tables.append(await _facts(opened, info, headcounts))
                except Damaged as error:
                    damage.append(f"{info.name}: {error}")
    except NoStore as absence:
        print(inert(str(absence)), file=sys.stderr)
    if as_json:
        for facts in tables:
            report(as_json, "", **facts)
    elif tables:
        listing = Table(box=None, pad_edge=False)
        for heading in ("Table", "Rules", "Connected", "Last event"):
            listing.add_column(heading, overflow="fold")
        for facts in tables:
            cells = (facts["table"], facts["rules"], _connected(facts), _last_event(facts))
            listing.add_row(*map(inert, cells))
        console.print(listing)
    elif not damage:
        create = advice.command("table", "create", "my-table", store=store)
        print(f"There are no tables yet. Make one with: {create}")
    if damage:
        fail(f"{' '.join(damage)} Run: {advice.command('check', store=store)}")


@blocking
async def show(
    name: TableName, store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False
) -> None:
    """Show one table, and which of its creatures are down."""
    async with open_table(store, name, "read") as (opened, info):
        facts = await _facts(opened, info, await opened.headcounts())
        table = await Journal(opened, info.id).load()
    creatures = [record.creature for record in table.records.values()]
    down = [
        {"id": c.profile.id, "name": c.profile.name, "status": c.status}
        for c in creatures
        if c.status != "up"
    ]
    lines = {
        "Table": name,
        "Rules": facts["rules"] + (" (paused)" if table.header.paused else ""),
        "World": info.world or "the next to connect",
        "Epoch": info.epoch,
        "Connected": _connected(facts),
        "Last event": _last_event(facts),
        "Creatures": str(len(creatures)),
        "Down": ", ".join(f"{c['name']} ({c['status'].replace('_', ' ')})" for c in down) or "none",
    }
    text = "\n".join(f"{heading:12}{inert(value)}" for heading, value in lines.items())
    report(as_json, text, **facts, paused=table.header.paused, creatures=len(creatures), down=down)


async def _facts(store: Store, info: TableInfo, headcounts: dict[int, Headcount]) -> Facts:
    journal = Journal(store, info.id)
    last = await journal.latest()
    return {
        "table": info.name,
        "rules": last.rules if last else label((await journal.load()).header.rules),
        "world": info.world,
        "epoch": info.epoch,
        "suspended": info.suspended,
        "connected": headcounts.get(info.id, Headcount())._asdict(),
        "seq": last.seq if last else 0,
        "last_event": last and {"time": when(last), "by": last.by, "action": last.action},
    }


def _connected(facts: Facts) -> str:
    counts = [
        f"{count} {kind.removesuffix('s') if count == 1 else kind}"
        for kind, count in facts["connected"].items()
        if count
    ]
    return "suspended" if facts["suspended"] else ", ".join(counts) or "nobody"


def _last_event(facts: Facts) -> str:
    last = facts["last_event"]
    return f"{last['time']}, {last['action']}" if last else "none"
