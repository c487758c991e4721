"""The addresses that a GM pastes or opens."""

from typing import Annotated
from urllib.parse import quote, urlencode

import typer

from vttbridge.server.network import is_loopback
from vttbridge.store.contract import Store
from vttbridge.wire.replies import Access

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8720
DEFAULT_URL = f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"
NOT_FOR_PHONES = (
    "These open on this computer and not on a phone. For phones, serve with --host 0.0.0.0,\n"
    "and copy the viewer link from the console's Pairing tab. Everyone reconnects by themselves."
)


def base_url(host: str = DEFAULT_HOST, port: int = DEFAULT_PORT, *, secure: bool = False) -> str:
    reachable = {"": DEFAULT_HOST, "0.0.0.0": DEFAULT_HOST, "::": "::1"}.get(host, host)
    netloc = f"[{reachable}]" if ":" in reachable else reachable
    return f"{'https' if secure else 'http'}://{netloc}:{port}"


def _site(url: str | None) -> str | None:
    if url is not None and not url.startswith(("http://", "https://")):
        raise typer.BadParameter("it must start with http:// or https://")
    return url and url.rstrip("/")


UrlOption = Annotated[
    str | None,
    typer.Option(
        envvar="VTTBRIDGE_URL",
        callback=_site,
        help="The server, for the links printed.",
        show_default="where the store was last served",
    ),
]


async def last_served_at(store: Store) -> str:
    return await store.address() or DEFAULT_URL


def socket_url(base: str) -> str:
    return f"ws{base.removeprefix('http')}/ws"


def console_link(base: str, table: str, key: str) -> str:
    return f"{base}/#{_credentials(table, key)}"


def owner_link(base: str, key: str) -> str:
    return f"{base}/owner#key={key}"


def links(base: str, table: str, keys: dict[Access, str]) -> str:
    lines = []
    if gm_key := keys.get("gm"):
        lines.append(f"  Pairing code  {socket_url(base)}#{_credentials(table, gm_key)}")
        lines.append(f"  GM console    {console_link(base, table, gm_key)}")
    if viewer_key := keys.get("viewer"):
        lines.append(f"  Viewer link   {console_link(base, table, viewer_key)}")
        if is_loopback(base):
            lines.append(NOT_FOR_PHONES)
    return "\n".join(lines)


def _credentials(table: str, key: str) -> str:
    return urlencode({"table": table, "key": key}, quote_via=quote)
