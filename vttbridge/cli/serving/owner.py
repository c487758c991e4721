"""What `start` and `serve` give the owner's page."""

import asyncio
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer

from vttbridge.cli.demo.practice import practice_table
from vttbridge.cli.shell.links import DEFAULT_HOST
from vttbridge.cli.shell.terminal import CannotListen
from vttbridge.language import ENGLISH
from vttbridge.rules.dice import system_dice
from vttbridge.server.owner.key import KeyFile
from vttbridge.server.owner.settings import OwnerSettings
from vttbridge.store.contract import StoreError
from vttbridge.store.location import data_folder

DEFAULT_KEY_FILE = data_folder() / "owner-key"
PRACTICE_PORT_OFFSET = 2  # Beside the usual port, `demo --web` has the one between.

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


class PracticeOnDemand:
    """The owner's practice table. Its port and its link stay the same, so a bookmark lasts."""

    def __init__(self, stack: AsyncExitStack, main_port: int) -> None:
        """Once started, it lasts as long as `stack`."""
        self._stack = stack
        self._port = main_port + PRACTICE_PORT_OFFSET if 0 < main_port < 65_534 else 0
        self._location = data_folder() / "owner-practice.sqlite3"
        self._link = ""
        self._turn = asyncio.Lock()

    async def link(self, language: str = ENGLISH) -> str:
        async with self._turn:
            try:
                self._link = self._link or await self._start(self._port, language)
            except CannotListen:
                self._link = await self._start(0, language)
        return self._link

    async def resume(self) -> None:
        """If it has ever been used, someone may have bookmarked it."""
        if self._location.exists():
            with suppress(StoreError):  # Another vttbridge may be serving it.
                await self.link()

    async def _start(self, port: int, language: str) -> str:
        table = practice_table(self._location, DEFAULT_HOST, port, "", system_dice, language)
        return (await self._stack.enter_async_context(table)).gm_link


def owner_settings(practice: PracticeOnDemand, key_file: Path, store: str) -> OwnerSettings:
    return OwnerSettings(
        key_file=KeyFile(key_file), store_name=store_name(store), practise=practice.link
    )


def store_name(location: str) -> str:
    """The same for one store, however its path was typed."""
    return location if "://" in location else str(Path(location).expanduser().resolve())
