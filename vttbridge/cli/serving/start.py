"""`vttbridge start`, and the other way to the owner's page: `vttbridge owner-link`."""

import asyncio
import logging
from contextlib import AsyncExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Annotated

import typer
from attrs import evolve

from vttbridge.cli.serving.owner import (
    DEFAULT_KEY_FILE,
    KeyFileOption,
    PracticeOnDemand,
    owner_settings,
    store_name,
)
from vttbridge.cli.shell.links import (
    DEFAULT_HOST,
    DEFAULT_PORT,
    DEFAULT_URL,
    UrlOption,
    base_url,
    last_served_at,
    owner_link,
)
from vttbridge.cli.shell.logs import start_logging
from vttbridge.cli.shell.options import DEFAULT_STORE, StoreOption
from vttbridge.cli.shell.process import (
    listen,
    open_in_browser,
    say_stopped,
    stop_signal,
    tune_for_many_tables,
)
from vttbridge.cli.shell.terminal import CannotListen, fail, run
from vttbridge.server.app import serving
from vttbridge.server.owner.key import BadKeyFile, KeyFile, proof
from vttbridge.server.owner.routes import PROOF
from vttbridge.store.contract import NoStore, StoreError
from vttbridge.store.location import open_store
from vttbridge.tables.keys import new_key

EXAMPLE = "Example: vttbridge start --port 9000 --store games.sqlite3"
OWNER_LINK_EXAMPLE = "Example: vttbridge owner-link --url https://dying.example.org"
ASKS = 4  # After a doubled double click, the first is still getting ready.
ASK_SECONDS = 0.5
ANSWER_SECONDS = 3
BROWSER_SECONDS = 10


def start(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    store: StoreOption = DEFAULT_STORE,
    key_file: KeyFileOption = DEFAULT_KEY_FILE,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Serve on this computer, and open the owner's page. If it is running, only open the page."""
    key = _owner_key(key_file)

    async def until_stopped() -> None:
        stop = stop_signal()
        async with AsyncExitStack() as stack:
            opened = await stack.enter_async_context(open_store(store))
            practice = PracticeOnDemand(stack, port)
            owner = evolve(
                owner_settings(practice, key_file, store),
                stop=stop.set,
                phones_marker=key_file.with_name("phones-welcome"),
            )
            server = serving(opened, DEFAULT_HOST, port, owner=owner)
            base = base_url(port=await listen(stack, server, DEFAULT_HOST, port))
            await opened.set_address(base)
            await practice.resume()
            print(
                f"vttbridge is serving at {base}. Keep this window open while you play.\n"
                f"Closing it, or Ctrl-C, stops vttbridge.\n\n{_shown(owner_link(base, key))}",
                flush=True,
            )
            if browser:
                open_in_browser(owner_link(base, key))
            await stop.wait()
        say_stopped()

    async def serve_or_show() -> None:
        try:
            await until_stopped()
        except (CannotListen, StoreError):
            if not await _is_running(port, key, store):
                raise
            link = owner_link(base_url(port=port), key)
            print(f"vttbridge is already running.\n\n{_shown(link)}", flush=True)
            if browser:
                open_in_browser(link).join(BROWSER_SECONDS)

    # Only warnings: while text is selected in a Windows console, a write to it halts the program.
    start_logging("text", logging.WARNING)
    tune_for_many_tables()
    run(serve_or_show())


def print_owner_link(
    url: UrlOption = None,
    store: StoreOption = DEFAULT_STORE,
    key_file: KeyFileOption = DEFAULT_KEY_FILE,
    afresh: Annotated[
        bool, typer.Option("--new-key", help="Replace the key. That closes only the owner's pages.")
    ] = False,
) -> None:
    """Print the link to the owner's page, making its key if there is none."""
    print(owner_link(url or run(_address_of(store)), _owner_key(key_file, afresh=afresh)))


async def _address_of(location: str) -> str:
    with suppress(NoStore):
        async with open_store(location, "read") as store:
            return await last_served_at(store)
    return DEFAULT_URL


def _owner_key(path: Path, *, afresh: bool = False) -> str:
    try:
        return KeyFile(path).read_or_make(afresh=afresh)
    except BadKeyFile as error:
        fail(str(error))


def _shown(link: str) -> str:
    return f"The owner's page, whose link is for you alone:\n  {link}"


async def _is_running(port: int, key: str, store: str) -> bool:
    """Whatever has the port may be a stranger, so it is asked for proof and never sent the key."""
    challenge = new_key()
    for _ in range(ASKS):
        with suppress(OSError, HTTPException):
            answer = await asyncio.to_thread(_get, port, f"{PROOF}?{challenge}")
            return answer.strip() == proof(key, store_name(store), challenge).encode()
        await asyncio.sleep(ASK_SECONDS)
    return False


def _get(port: int, path: str) -> bytes:
    with closing(HTTPConnection(DEFAULT_HOST, port, timeout=ANSWER_SECONDS)) as connection:
        connection.request("GET", path)
        return connection.getresponse().read(1024)
