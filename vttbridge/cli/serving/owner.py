"""What `start` and `serve` give the owner's page."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Annotated

import typer

from vttbridge.cli.demo.practice import practice_table
from vttbridge.cli.shell.links import DEFAULT_HOST
from vttbridge.rules.dice import system_dice
from vttbridge.server.owner.key import KeyFile
from vttbridge.server.owner.settings import OwnerSettings
from vttbridge.store.location import data_folder

DEFAULT_KEY_FILE = data_folder() / "owner-key"

KeyFileOption = Annotated[
    Path,
    typer.Option(
        "--owner-key-file",
        envvar="VTTBRIDGE_OWNER_KEY_FILE",
        callback=Path.expanduser,
        help="Where the key to the owner's page is kept.",
        show_default="a file in your data folder",
    ),
]


def owner_settings(stack: AsyncExitStack, key_file: Path, store: str) -> OwnerSettings:
    """The practice table starts when it is first asked for, and lasts as long as `stack`."""
    return OwnerSettings(
        key_file=KeyFile(key_file), store_name=store_name(store), practise=_practice_on(stack)
    )


def store_name(location: str) -> str:
    """The same for one store, however its path was typed."""
    return location if "://" in location else str(Path(location).expanduser().resolve())


def _practice_on(stack: AsyncExitStack) -> Callable[[], Awaitable[str]]:
    link, turn = "", asyncio.Lock()

    async def practise() -> str:
        nonlocal link
        async with turn:
            if not link:
                location = data_folder() / "practice.sqlite3"
                table = practice_table(location, DEFAULT_HOST, 0, "", system_dice)
                link = (await stack.enter_async_context(table)).gm_link
        return link

    return practise
