"""The addresses that a GM pastes or opens."""

from urllib.parse import quote, urlencode

from vttbridge.tables.keys import Keys

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8720


def base_url(host: str = DEFAULT_HOST, port: int = DEFAULT_PORT, *, secure: bool = False) -> str:
    reachable = {"": DEFAULT_HOST, "0.0.0.0": DEFAULT_HOST, "::": "::1"}.get(host, host)
    netloc = f"[{reachable}]" if ":" in reachable else reachable
    return f"{'https' if secure else 'http'}://{netloc}:{port}"


def socket_url(base: str) -> str:
    return f"ws{base.removeprefix('http')}/ws"


def console_link(base: str, table: str, key: str) -> str:
    return f"{base}/#{_credentials(table, key)}"


def links(base: str, keys: Keys) -> str:
    return (
        f"  Pairing code  {socket_url(base)}#{_credentials(keys.table, keys.gm_key)}\n"
        f"  GM console    {console_link(base, keys.table, keys.gm_key)}\n"
        f"  Viewer link   {console_link(base, keys.table, keys.viewer_key)}"
    )


def _credentials(table: str, key: str) -> str:
    return urlencode({"table": table, "key": key}, quote_via=quote)
