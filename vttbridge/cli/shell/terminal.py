"""Output in which users' text stays text."""

import asyncio
import io
import json
import sys
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import NoReturn, ParamSpec, TypeVar

import typer
from rich.console import Console

from vttbridge.store.contract import StoreError

if sys.platform == "win32":
    from vttbridge.cli.shell.windows import new_event_loop
else:
    from asyncio import new_event_loop

P = ParamSpec("P")
T = TypeVar("T")

console = Console(markup=False, emoji=False, highlight=False)

_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_ESCAPES = {code: repr(chr(code))[1:-1] for code in _CONTROLS}


class CannotListen(Exception):
    """The server cannot have its address. The message is for the person running it."""


def inert(text: str) -> str:
    """Spell out the characters that would move the cursor, recolour or reorder a terminal."""
    return text.translate(_ESCAPES)


def inert_toml(text: str) -> str:
    """The same in TOML's own spelling. Of those below a space, it has only tabs and newlines."""
    return text.translate({code: f"\\u{code:04X}" for code in _CONTROLS if code >= 0x20})


def tolerate_any_text() -> None:
    """A name that the terminal's encoding lacks is spelled out, and stops nothing."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def fail(message: str) -> NoReturn:
    print(f"vttbridge: {inert(message)}", file=sys.stderr)
    raise typer.Exit(1)


def report(as_json: bool, text: str, **fields: object) -> None:
    """Say what was done, to a script or to a person."""
    print(json.dumps(fields) if as_json else "\n".join(map(inert, text.split("\n"))), flush=True)


def require_consent(question: str, given: bool) -> None:
    if not given:
        print(f"{inert(question)} [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            fail("Nothing was changed. To go ahead without being asked, add --yes.")


def run(work: Coroutine[object, object, T]) -> T:
    try:
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            return runner.run(work)
    except (StoreError, CannotListen) as error:
        fail(str(error))


def blocking(command: Callable[P, Coroutine[object, object, None]]) -> Callable[P, None]:
    """Lets typer call an async command."""

    @wraps(command)
    def call(*arguments: P.args, **options: P.kwargs) -> None:
        run(command(*arguments, **options))

    return call
