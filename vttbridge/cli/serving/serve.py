"""`vttbridge serve`."""

import re
import ssl
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

from vttbridge.cli.serving.next_steps import way_to_a_table, way_to_owner_page
from vttbridge.cli.serving.owner import (
    DEFAULT_KEY_FILE,
    KeyFileOption,
    PracticeOnDemand,
    owner_settings,
)
from vttbridge.cli.shell.links import DEFAULT_HOST, DEFAULT_PORT, base_url
from vttbridge.cli.shell.logs import LogFormat, start_logging
from vttbridge.cli.shell.options import DEFAULT_STORE, StoreOption
from vttbridge.cli.shell.process import listen, say_stopped, stop_signal, tune_for_many_tables
from vttbridge.cli.shell.terminal import fail, run
from vttbridge.server.app import DEFAULT_LIMITS, serving
from vttbridge.server.limits import MIB, Limits
from vttbridge.store.location import DAILY_BACKUPS, open_store

EXAMPLES = """Examples:

vttbridge serve

vttbridge serve --port 9000 --store games.sqlite3

vttbridge serve --host 0.0.0.0 --tls-cert fullchain.pem --tls-key privkey.pem
"""


def _limit(explanation: str, lowest: float = 1) -> Any:
    return typer.Option(min=lowest, help=explanation, rich_help_panel="Limits")


def _hosting(explanation: str, *names: str) -> Any:
    return typer.Option(*names, help=explanation, rich_help_panel="Hosting")


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = DEFAULT_HOST,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    store: StoreOption = DEFAULT_STORE,
    tls_cert: Annotated[Path | None, _hosting("A PEM certificate chain, to serve TLS.")] = None,
    tls_key: Annotated[Path | None, _hosting("Its private key, if in another file.")] = None,
    allow_origin: Annotated[
        list[str] | None, _hosting("Admit only browsers on this site. May be repeated.")
    ] = None,
    log_format: Annotated[LogFormat, _hosting("How the log is written.")] = "text",
    first_table: Annotated[
        bool, _hosting("On an empty store, make a table and print its keys.")
    ] = True,
    owner_page: Annotated[
        bool, _hosting("Serve the owner's page, to whoever has the owner's key.")
    ] = True,
    key_file: KeyFileOption = DEFAULT_KEY_FILE,
    daily_backups: Annotated[
        int, _limit("Automatic backups kept beside a SQLite store; 0 takes none.", 0)
    ] = DAILY_BACKUPS,
    max_rate: Annotated[
        int, _limit("Frames a second for each table; 0 lifts the limit.", 0)
    ] = DEFAULT_LIMITS.max_rate,
    max_connections: Annotated[
        int, _limit("Connections with each of a table's keys.")
    ] = DEFAULT_LIMITS.max_connections,
    max_waiting: Annotated[
        int, _limit("Connections that have yet to be welcomed.")
    ] = DEFAULT_LIMITS.max_waiting,
    hello_seconds: Annotated[
        float, _limit("How long a connection has to say hello.", 0.1)
    ] = DEFAULT_LIMITS.hello_seconds,
    max_wrong_keys: Annotated[
        int, _limit("Wrong keys a minute from one address.")
    ] = DEFAULT_LIMITS.max_wrong_keys,
    max_queued_mib: Annotated[
        int, _limit("Output that one connection may leave unread.")
    ] = DEFAULT_LIMITS.max_queued_bytes // MIB,
) -> None:
    """Run the sidecar. A first start makes a table and says what to do next."""
    limits = Limits(
        max_rate=max_rate,
        max_connections=max_connections,
        max_waiting=max_waiting,
        hello_seconds=hello_seconds,
        max_wrong_keys=max_wrong_keys,
        max_queued_bytes=max_queued_mib * MIB,
    )
    tls, origins = _tls(tls_cert, tls_key), [_origin(site) for site in allow_origin or ()]

    async def until_stopped() -> None:
        stop = stop_signal()
        async with AsyncExitStack() as stack:
            opened = await stack.enter_async_context(open_store(store, "create", daily_backups))
            practice = PracticeOnDemand(stack, port)
            owner = owner_settings(practice, key_file, store) if owner_page else None
            server = serving(
                opened, host, port, limits=limits, tls=tls, origins=origins, owner=owner
            )
            bound = await listen(stack, server, host, port)
            base = base_url(host, bound, secure=tls is not None)
            await opened.set_address(base)
            lines = [f"vttbridge is serving at {base}. Ctrl-C stops it."]
            if first_table:
                lines += await way_to_a_table(opened, store, base)
                lines += way_to_owner_page(base, bound, store, key_file) if owner else []
            print("\n".join(lines), flush=True)
            await stop.wait()

    start_logging(log_format)
    tune_for_many_tables()
    run(until_stopped())
    say_stopped()


def _tls(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if cert is None:
        if key:
            fail("--tls-key needs --tls-cert.")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    files = f"{cert} and {key}" if key else cert
    try:
        context.load_cert_chain(cert, key)
    except ssl.SSLError:
        fail(f"Cannot serve TLS from {files}: it takes a PEM certificate and its own private key.")
    except OSError as error:
        fail(f"Cannot read {files}: {error.strerror}.")
    return context


def _origin(site: str) -> str:
    """As a browser spells it: in lower case, with no path and no default port."""
    parts = re.fullmatch(r"(https?)://([^/*?#@\s]+)(/.*)?", site.lower())
    if parts is None:
        fail(f"--allow-origin takes one site, such as https://foundry.example.org, not {site!r}.")
    return f"{parts[1]}://{parts[2].removesuffix(':443' if parts[1] == 'https' else ':80')}"
