"""Output in which users' text stays text."""

import asyncio
import io
import sys
from collections.abc import Coroutine
from typing import NoReturn, TypeVar

import typer
from rich.console import Console

from vttbridge.store.contract import StoreError

T = TypeVar("T")

console = Console(markup=False, emoji=False, highlight=False)

_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_ESCAPES = {code: repr(chr(code))[1:-1] for code in _CONTROLS}


def inert(text: str) -> str:
    """Spell out the characters that would move the cursor, recolour or reorder a terminal."""
    return text.translate(_ESCAPES)


def tolerate_any_text() -> None:
    """A name that the terminal's encoding lacks is spelled out, and stops nothing."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def fail(message: str) -> NoReturn:
    print(f"vttbridge: {inert(message)}", file=sys.stderr)
    raise typer.Exit(1)


def run(work: Coroutine[object, object, T]) -> T:
    try:
        return asyncio.run(work)
    except StoreError as error:
        fail(str(error))
