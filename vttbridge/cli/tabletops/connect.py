"""`vttbridge connect`: runs a connector for a tabletop that cannot load one itself."""

import asyncio
import hashlib
import os
import sys
from contextlib import suppress
from getpass import getpass
from pathlib import Path
from typing import Annotated

import typer

from vttbridge.cli.shell.logs import start_logging
from vttbridge.cli.shell.process import stop_signal
from vttbridge.cli.shell.terminal import fail
from vttbridge.client import Closed
from vttbridge.client.pairing import Pairing
from vttbridge.connector import BadMemory
from vttbridge.store.location import data_folder

CODE = "VTTBRIDGE_CODE"
PASSWORD = "VTTBRIDGE_PLANARALLY_PASSWORD"
EXAMPLE = f"""Example: vttbridge connect planarally http://localhost:8000/game/gm/crag

It asks for the table's pairing code and the account's password, or reads {CODE} and {PASSWORD}.
"""

app = typer.Typer(help="Connect another tabletop to a sidecar.", no_args_is_help=True)


@app.command(epilog=EXAMPLE)
def planarally(
    game: Annotated[str, typer.Argument(help="The game's address, as your browser shows it.")],
    user: Annotated[
        str | None, typer.Option(help="A DM's account.", show_default="the game's creator")
    ] = None,
    tracker: Annotated[str, typer.Option(help="The name of the tracker that holds HP.")] = "HP",
    trust_chat: Annotated[
        bool, typer.Option("--trust-chat", help="Obey chat that says it is from a DM.")
    ] = False,
    memory: Annotated[
        Path | None,
        typer.Option(help="The file for what must outlast a restart.", show_default="in your data"),
    ] = None,
) -> None:
    """Run the dying rules in a PlanarAlly game. Experimental: tried with version 2026.1.2."""
    try:
        from vttbridge.planarally.connector import Settings, keep_connected
        from vttbridge.planarally.game import Account, Address, Unusable
    except ModuleNotFoundError:
        fail('This needs an extra. Install it with: uv tool install ".[planarally]"')
    try:
        address = Address.parse(game)
        code = _secret(CODE, "The table's pairing code")
        table = Pairing.parse(code).table
    except ValueError as error:
        fail(str(error))
    name = user or address.creator
    digest = hashlib.sha256(f"{table}/{address}".encode()).hexdigest()[:16]
    settings = Settings(
        address=address,
        account=Account(name, _secret(PASSWORD, f"{name}'s password for PlanarAlly")),
        code=code,
        memory=memory or data_folder() / f"planarally-{digest}.json",
        hp_tracker=tracker.strip(),
        trusts_chat=trust_chat,
    )

    async def until_stopped() -> None:
        playing = asyncio.create_task(keep_connected(settings))
        stopped = asyncio.create_task(stop_signal().wait())
        stopped.add_done_callback(lambda _: playing.cancel())
        with suppress(asyncio.CancelledError):
            await playing

    start_logging("text")
    try:
        asyncio.run(until_stopped())
    except (Unusable, BadMemory) as error:
        fail(str(error))
    except Closed as error:
        fail(f"The sidecar will not have this connector: {error}")


def _secret(variable: str, what: str) -> str:
    """Never an argument, which other users of the machine can read."""
    if value := os.environ.get(variable):
        return value
    if not sys.stdin.isatty():
        fail(f"{what} is needed. Set {variable}, or run this in a terminal.")
    return getpass(f"{what} (not shown): ")
