"""`vttbridge serve`."""

import asyncio
import errno
import logging
import signal
from contextlib import AsyncExitStack, suppress
from typing import Annotated

import typer

from vttbridge.cli.links import DEFAULT_HOST, DEFAULT_PORT, base_url, links
from vttbridge.cli.options import DEFAULT_STORE, StoreOption
from vttbridge.cli.terminal import fail, run
from vttbridge.rules.ruleset import STANDARD
from vttbridge.server.app import DEFAULT_LIMITS, serving
from vttbridge.server.limits import Limits
from vttbridge.store.contract import Store, StoreError
from vttbridge.store.location import open_store
from vttbridge.tables.keys import create_table

FIRST_TABLE = "my-table"
EXAMPLES = """Examples:

vttbridge serve

vttbridge serve --port 9000 --store games.sqlite3
"""


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = DEFAULT_HOST,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    store: StoreOption = DEFAULT_STORE,
    max_rate: Annotated[
        int, typer.Option(min=0, help="Events a second for each table; 0 lifts the limit.")
    ] = DEFAULT_LIMITS.max_rate,
) -> None:
    """Run the sidecar. A first start makes a table and says what to do next."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("websockets").setLevel(logging.WARNING)
    run(_serve(host, port, store, Limits(max_rate=max_rate)))
    print("Stopped.")


async def listen(stack: AsyncExitStack, store: Store, host: str, port: int, limits: Limits) -> str:
    """Start serving, and return the base URL."""
    try:
        port = await stack.enter_async_context(serving(store, host, port, limits=limits))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            fail(f"Port {port} is already in use. Pick another with --port.")
        fail(f"Cannot listen on {host}, port {port}: {error.strerror or error}.")
    return base_url(host, port)


def stop_signal() -> asyncio.Event:
    """Set by Ctrl-C or SIGTERM. Windows has no `loop.add_signal_handler`."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    return stop


async def _serve(host: str, port: int, location: str, limits: Limits) -> None:
    stop = stop_signal()
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(open_store(location))
        base = await listen(stack, store, host, port, limits)
        print(
            f"vttbridge is serving at {base}. Ctrl-C stops it.{await _next_steps(store, base)}",
            flush=True,
        )
        await stop.wait()


async def _next_steps(store: Store, base: str) -> str:
    if not await store.tables():
        with suppress(StoreError):  # Another node, starting with us, has just made it.
            keys = await create_table(store, FIRST_TABLE, STANDARD)
            return (
                f"\n\nMade your first table, {FIRST_TABLE}. Save these now; they are shown once.\n"
                f"{links(base, keys)}\n\n"
                f"Next, install the Foundry module from {base}/foundry/module.json\n"
                "and paste the pairing code into its settings."
            )
    return "\nLost a key? Run: vttbridge table rotate-key NAME"
