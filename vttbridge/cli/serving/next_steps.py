"""What `serve` tells the person who has just started it."""

from pathlib import Path

from vttbridge.cli.serving.owner import DEFAULT_KEY_FILE
from vttbridge.cli.shell.advice import command, table_command
from vttbridge.cli.shell.links import DEFAULT_PORT, base_url, links
from vttbridge.cli.shell.terminal import inert
from vttbridge.rules.rulesets.ruleset import STANDARD
from vttbridge.server.network import is_loopback
from vttbridge.store.contract import Store, StoreDown, StoreError
from vttbridge.tables.keys import create_table

FIRST_TABLE = "my-table"


async def way_to_a_table(store: Store, location: str, base: str) -> list[str]:
    """On an empty store, this makes the table."""
    if tables := await store.tables():
        again = table_command("links", tables[0].name, store=location)
        return [f"For new links to a table, which disconnects nobody: {inert(again)}"]
    try:
        keys = await create_table(store, FIRST_TABLE, STANDARD)
    except StoreDown:
        raise
    except StoreError:  # Another node, starting with us, has just made it.
        return []
    return [
        f"\nMade your first table, {FIRST_TABLE}.",
        links(base, keys.table, keys.by_access),
        f"\nNext, install the Foundry module from {base}/foundry/module.json",
        "and paste the pairing code into its settings.",
    ]


def way_to_owner_page(base: str, port: int, store: str, key_file: Path) -> list[str]:
    flags = [] if key_file == DEFAULT_KEY_FILE else ["--owner-key-file", str(key_file)]
    if base == base_url(port=port):
        flags += [] if port == DEFAULT_PORT else ["--port", str(port)]
        way = command("start", *flags, store=store)
    elif base.startswith("https:") or is_loopback(base):
        way = command("owner-link", "--url", base, *flags)
    else:
        return ["The owner's page needs TLS at this address."]
    return [f"To manage your tables in a browser, on the owner's page: {way}"]
