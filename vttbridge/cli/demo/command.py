"""`vttbridge demo`: a short fight, played through a real server and a real socket."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from vttbridge.cli.demo.fight import Fight, show
from vttbridge.cli.demo.practice import PRACTICE_PORT, practise
from vttbridge.cli.shell.links import DEFAULT_HOST, base_url, socket_url
from vttbridge.cli.shell.options import RULES_HELP, SetOption, load_rules, rules_command
from vttbridge.cli.shell.terminal import console, fail, run
from vttbridge.client import Client
from vttbridge.rules.dice import seeded_dice, system_dice
from vttbridge.rules.rulesets.options import label
from vttbridge.rules.rulesets.ruleset import STANDARD, RuleSet
from vttbridge.server.app import serving
from vttbridge.store.location import open_store
from vttbridge.tables.keys import create_table

EXAMPLES = """Examples:

vttbridge demo

vttbridge demo --rules deadlier --seed 7

vttbridge demo --web
"""


def _for_web(*names: str, help: str, **more: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel="The practice table", **more)


def demo(
    rules: Annotated[str | None, typer.Option(metavar="PRESET_OR_FILE", help=RULES_HELP)] = None,
    settings: SetOption = None,
    seed: Annotated[int | None, typer.Option(help="Replays the same dice.")] = None,
    web: Annotated[bool, _for_web("--web", help="Play it yourself, in the browser.")] = False,
    host: Annotated[str, _for_web(help="The address to listen on.")] = DEFAULT_HOST,
    port: Annotated[int, _for_web(help="0 picks a free one.", min=0, max=65535)] = PRACTICE_PORT,
    browser: Annotated[bool, _for_web(help="Open the console in your browser.")] = True,
) -> None:
    """Watch a short fight, or play one at a practice table. It touches none of your tables."""
    if web:
        if rules:
            load_rules(rules, settings)  # So that a file's faults come with its name.
        change = rules_command(rules, settings) if rules or settings else None
        dice = system_dice if seed is None else seeded_dice(seed)
        run(practise(host, port, change, dice, browse=browser))
        return
    if (host, port, browser) != (DEFAULT_HOST, PRACTICE_PORT, True):
        fail("--host, --port and --no-browser are for the practice table. Add --web.")
    ruleset = load_rules(rules or STANDARD.preset, settings)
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
