"""`vttbridge history`."""

import csv
import io
import json
import sys
from typing import Annotated, Literal

import typer

from vttbridge.cli.shell.options import DEFAULT_STORE, StoreOption
from vttbridge.cli.shell.terminal import fail, inert, run
from vttbridge.cli.tables.findings import damaged_entries
from vttbridge.cli.tables.manage import open_table
from vttbridge.language import ENGLISH
from vttbridge.rules.creature import Profile
from vttbridge.tables.commands.names import Names
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.table import Entry
from vttbridge.tables.views import history as story
from vttbridge.tables.views.episodes import explained
from vttbridge.wire.codec import as_map
from vttbridge.wire.errors import Refusal
from vttbridge.wire.replies import Moment
from vttbridge.wire.states import State

EXAMPLES = """Examples:

vttbridge history friday --creature Aria

vttbridge history friday --format csv > friday.csv
"""
STATE_COLUMNS = ("name", "id", "status", "hp", "successes", "failures", "exhaustion")


def _profile(state: State) -> Profile:
    tag = state.label.rpartition("#")[2] if state.label else ""
    return Profile(state.id, state.name, state.kind, state.max_hp, hidden=state.hidden, tag=tag)


def history(
    table: str,
    creature: Annotated[str | None, typer.Option(help="Only this name or id.")] = None,
    output: Annotated[Literal["text", "json", "csv"], typer.Option("--format")] = "text",
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Tell a table's whole story: the dice, who did what, and the rules then in force."""
    lost: list[int] = []
    past, creature_id = run(_read(store, table, lost)), None
    if creature is not None:
        # From the journal and not the table, so that a deleted creature has a story too.
        names = {state.id: _profile(state) for moment, _ in past for state in moment.creatures}
        try:
            creature_id = Names(names).find(creature)
        except Refusal as refusal:
            fail(str(refusal))
    parts = ((story.about(moment, creature_id), entry) for moment, entry in past)
    eventful = [
        explained(part, entry, "gm", ENGLISH) for part, entry in parts if story.is_eventful(part)
    ]
    {"text": _print_text, "json": _print_json, "csv": _print_csv}[output](eventful)
    sys.stdout.flush()  # Here typer ends quietly if the reader has gone, as `head` does.
    if lost:
        fail(f"{table}: {damaged_entries(tuple(lost))} The rest is shown.")


async def _read(location: str, name: str, lost: list[int]) -> list[tuple[Moment, Entry]]:
    async with open_table(location, name, "read") as (store, info):
        return [each async for each in Journal(store, info.id).moments(lost.append)]


def _print_text(moments: list[Moment]) -> None:
    for moment in moments:
        print(inert(f"{story.when(moment)} {story.as_line(moment)}"))
    if not moments:
        print("Nothing has happened yet.")


def _print_json(moments: list[Moment]) -> None:
    print(json.dumps(moments, default=as_map, indent=2))


def _print_csv(moments: list[Moment]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8-sig", newline="")  # Excel needs the mark.
    writer = csv.writer(sys.stdout)
    writer.writerow(("seq", "time", "by", "action", "rules", *STATE_COLUMNS, "dice", "text"))
    for moment in moments:
        head = (moment.seq, story.when(moment), moment.by, moment.action, moment.rules)
        for state in moment.creatures or (None,):
            part = story.about(moment, state.id if state else None)
            numbers = (getattr(state, column, "") for column in STATE_COLUMNS)
            dice = " ".join(map(str, story.dice(part)))
            writer.writerow(map(_cell, (*head, *numbers, dice, story.what_happened(part))))
        if moment.creatures and (general := [c.text for c in moment.cards if not c.creatures]):
            writer.writerow(map(_cell, (*head, *[""] * len(STATE_COLUMNS), "", " ".join(general))))


def _cell(value: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return value
    text = inert(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
