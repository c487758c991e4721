"""`vttbridge demo`: a short fight, played through a real server and a real socket."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from vttbridge.cli.fight import Fight, show
from vttbridge.cli.links import base_url, socket_url
from vttbridge.cli.options import RulesOption, SetOption, load_rules
from vttbridge.cli.terminal import console, run
from vttbridge.client import Client
from vttbridge.rules.dice import seeded_dice
from vttbridge.rules.options import label
from vttbridge.rules.ruleset import RuleSet
from vttbridge.server.app import serving
from vttbridge.store.location import open_store
from vttbridge.tables.keys import create_table

EXAMPLES = """Examples:

vttbridge demo

vttbridge demo --rules deadlier --seed 7
"""


def demo(
    rules: RulesOption = "standard",
    settings: SetOption = None,
    seed: Annotated[int | None, typer.Option(help="Replays the same dice.")] = None,
) -> None:
    """Play a short fight in the terminal. It touches none of your tables."""
    ruleset = load_rules(rules, settings)
    seed = random.randrange(10_000) if seed is None else seed
    console.print(f"Ambush at the ford. Rules: {label(ruleset)}. Seed: {seed}.", style="bold")
    with TemporaryDirectory() as folder:
        run(_play(str(Path(folder, "demo.sqlite3")), ruleset, seed))


async def _play(location: str, rules: RuleSet, seed: int) -> None:
    dice = seeded_dice(seed)
    async with open_store(location) as store, serving(store, dice=dice) as port:
        keys = await create_table(store, "demo", rules)
        url = socket_url(base_url(port=port))
        async with Client(url, table=keys.table, key=keys.gm_key, on_frame=show) as client:
            await Fight(client, dice).play()
