"""`vttbridge table`."""

import json
from typing import Annotated

import typer
from attrs import asdict

from vttbridge.cli.links import base_url, links
from vttbridge.cli.options import (
    DEFAULT_STORE,
    JsonOption,
    RulesOption,
    SetOption,
    StoreOption,
    load_rules,
)
from vttbridge.cli.terminal import fail, run
from vttbridge.rules.options import label
from vttbridge.rules.ruleset import RuleSet
from vttbridge.store.location import open_store
from vttbridge.tables.keys import create_table, require_valid_name

app = typer.Typer(help="Make and manage tables, even while serving.", no_args_is_help=True)


@app.command(epilog="Example: vttbridge table create friday --rules deadlier --set save_dc=12")
def create(
    names: Annotated[list[str], typer.Argument(metavar="NAME...")],
    rules: RulesOption = "standard",
    settings: SetOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Make tables, and print their keys this once."""
    run(_create(store, names, load_rules(rules, settings), as_json))


async def _create(location: str, names: list[str], rules: RuleSet, as_json: bool) -> None:
    async with open_store(location) as store:
        taken = {info.name for info in await store.tables()}
        for name in names:
            require_valid_name(name)
            if name in taken:
                fail(f"There is already a table called {name!r}, so none was made.")
            taken.add(name)
        for name in names:
            keys = await create_table(store, name, rules)
            made = f"Made {name} ({label(rules)}). Save these now; they are shown once."
            print(json.dumps(asdict(keys)) if as_json else f"{made}\n{links(base_url(), keys)}")
