"""The `vttbridge table` commands that make and change tables. Running servers notice each."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Annotated, Literal

import typer
from attrs import asdict
from attrs.filters import exclude

from vttbridge.admin import doors
from vttbridge.admin.removing import KEPT_DAYS, delete_table, erase_table
from vttbridge.cli.shell.advice import command, table_command
from vttbridge.cli.shell.links import UrlOption, last_served_at, links
from vttbridge.cli.shell.options import (
    DEFAULT_STORE,
    RULES_HELP,
    JsonOption,
    RulesOption,
    SetOption,
    StoreOption,
    YesOption,
    load_rules,
    rules_command,
)
from vttbridge.cli.shell.terminal import blocking, fail, report, require_consent
from vttbridge.rules.rulesets.options import label
from vttbridge.server.host import command_as_host
from vttbridge.server.network import is_loopback
from vttbridge.store.contract import Mode, NoStore, Store, TableInfo
from vttbridge.store.location import open_store
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.keys import (
    TooManyKeys,
    add_keys,
    create_table,
    require_valid_name,
    rotate_keys,
)
from vttbridge.wire.errors import Refusal
from vttbridge.wire.replies import Access

CREATE_EXAMPLE = "Example: vttbridge table create friday --rules deadlier --set save_dc=12"
RULES_EXAMPLE = "Example: vttbridge table rules friday --set confirm_death=true"

TableName = Annotated[str, typer.Argument(metavar="NAME")]


def _links(url: str, name: str, keys: dict[Access, str]) -> str:
    hint = "\nFor another address or port, give --url."
    return links(url, name, keys) + (hint if is_loopback(url) else "")


@asynccontextmanager
async def open_table(
    location: str, name: str, mode: Mode = "write"
) -> AsyncIterator[tuple[Store, TableInfo]]:
    async with AsyncExitStack() as stack:
        try:
            store = await stack.enter_async_context(open_store(location, mode))
        except NoStore as absence:
            fail(f"There is no table called {name!r}. {absence}")
        info = await store.find_table(name)
        if info is None:
            listing = command("table", "list", store=location)
            fail(f"There is no table called {name!r}. See: {listing}")
        yield store, info


@blocking
async def create(
    names: Annotated[list[str], typer.Argument(metavar="NAME...")],
    rules: RulesOption = "standard",
    settings: SetOption = None,
    url: UrlOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Make tables, and print their links."""
    ruleset = load_rules(rules, settings)
    async with open_store(store) as opened:
        url = url or await last_served_at(opened)
        taken = {info.name for info in await opened.tables()}
        for name in names:
            require_valid_name(name)
            if name in taken:
                fail(f"There is already a table called {name!r}, so none was made.")
            taken.add(name)
        for name in names:
            keys = await create_table(opened, name, ruleset)
            made = f"Made {name} ({label(ruleset)})."
            report(as_json, f"{made}\n{_links(url, name, keys.by_access)}", **asdict(keys))


@blocking
async def new_links(
    name: TableName,
    url: UrlOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Print new links to a table. The old ones keep working, so nobody is disconnected."""
    async with open_table(store, name) as (opened, info):
        url = url or await last_served_at(opened)
        try:
            keys = await add_keys(opened, info, ["gm", "viewer"])
        except TooManyKeys as error:
            rotate = table_command("rotate-key", name, "--only", error.access, store=store)
            fail(f"{error} To do that: {rotate}")
    text = f"New links to {name}. The old ones still work.\n{_links(url, name, keys)}"
    report(as_json, text, table=name, gm_key=keys["gm"], viewer_key=keys["viewer"])


@blocking
async def rules(
    name: TableName,
    start: Annotated[
        str | None, typer.Option("--rules", metavar="PRESET_OR_FILE", help=RULES_HELP)
    ] = None,
    settings: SetOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Show a table's rules, or change them as its GM would with /dying rules."""
    changes = bool(start or settings)
    if start:
        load_rules(start)  # So that a file's faults come with its name.
    async with open_table(store, name, "write" if changes else "read") as (opened, info):
        if changes:
            try:
                table = await command_as_host(opened, info, rules_command(start, settings))
            except Refusal as refusal:
                fail(str(refusal))
        else:
            table = await Journal(opened, info.id).load()
    ruleset = table.header.rules
    text = f"{name} {'now ' if changes else ''}plays by {label(ruleset)}."
    report(
        as_json,
        text,
        table=name,
        rules=label(ruleset),
        options=asdict(ruleset, filter=exclude("file", "file_name")),
    )


@blocking
async def rotate_key(
    name: TableName,
    only: Annotated[Literal["gm", "viewer"] | None, typer.Option(help="Keep the other.")] = None,
    url: UrlOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Replace a table's keys. This unpairs Foundry, and disconnects every console and viewer."""
    accesses: list[Access] = [only] if only else ["gm", "viewer"]
    async with open_table(store, name) as (opened, info):
        url = url or await last_served_at(opened)
        keys = await rotate_keys(opened, info, accesses)
    text = f"Replaced the {f'{only} keys' if only else 'keys'} of {name}. The old ones are dead."
    fields = {f"{access}_key": key for access, key in keys.items()}
    report(as_json, f"{text}\n{_links(url, name, keys)}", table=name, **fields)


@blocking
async def rebind(
    name: TableName,
    world: Annotated[str | None, typer.Option(help="By default, the next other one.")] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Let a table move to another world, and close the old world's connections."""
    if world is not None and not (0 < len(world) <= 256 and world.isprintable()):
        fail("--world must be 1 to 256 printable characters.")
    async with open_table(store, name) as (opened, info):
        await doors.rebind(opened, info, world)
    owner = f"the world {world}" if world else "the next other world that connects to it"
    report(as_json, f"{name} now belongs to {owner}.", table=name, world=world)


@blocking
async def suspend(
    name: TableName, store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False
) -> None:
    """Close a table's connections, and refuse new ones until it is resumed."""
    await _set_suspended(store, name, True)
    report(as_json, f"Suspended {name}.", table=name, suspended=True)


@blocking
async def resume(
    name: TableName, store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False
) -> None:
    """Let a suspended table be played again."""
    await _set_suspended(store, name, False)
    report(as_json, f"Resumed {name}.", table=name, suspended=False)


@blocking
async def delete(
    name: TableName,
    yes: YesOption = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Delete a table and its history. A copy is kept, which `restore` takes."""
    async with open_table(store, name) as (opened, info):
        require_consent(f"Delete {name}, and disconnect everyone at it?", yes)
        kept = opened.shelf.place_of(await delete_table(opened, info))
    back = command("restore", kept, store=store)
    text = f"Deleted {name}. A copy is kept for {KEPT_DAYS} days. To bring it back: {back}"
    report(as_json, text, table=name, deleted=True, kept=kept)


@blocking
async def erase(
    name: TableName,
    yes: YesOption = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Erase a table for good, deleted or not, from the store and from its automatic backups."""
    async with open_store(store, "write") as opened:
        require_consent(f"Erase {name} and every automatic backup of it? This is for good.", yes)
        if not await erase_table(opened, name):
            fail(f"There is no table called {name!r}, and no automatic backup of one.")
    report(as_json, f"Erased {name}.", table=name, erased=True)


async def _set_suspended(location: str, name: str, suspended: bool) -> None:
    async with open_table(location, name) as (store, info):
        await doors.set_suspended(store, info, suspended)
