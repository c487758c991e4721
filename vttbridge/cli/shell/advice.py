"""Commands for a message to suggest, spelled so that they work as printed."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from vttbridge.store.location import default_location

HAS_PASSWORD = re.compile(r"://.*(:.*@|password=)")

_join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join


def command(*words: str, store: str | None = None) -> str:
    """With the program as it was started, which may be on no PATH, and the store in use."""
    is_module = Path(sys.argv[0]).name == "__main__.py"
    program = [sys.executable, "-m", "vttbridge"] if is_module else sys.argv[:1]
    if store is None or store == (os.environ.get("VTTBRIDGE_STORE") or default_location()):
        return _join([*program, *words])
    shown = "YOUR_STORE_URL" if HAS_PASSWORD.search(store) else store
    return _join([*program, *words, "--store", shown])


def table_command(verb: str, table: str, *flags: str, store: str) -> str:
    if table.startswith("-"):  # It would be read as a flag.
        return f"{command('table', verb, *flags, store=store)} -- {_join([table])}"
    return command("table", verb, table, *flags, store=store)
