"""What a connector must keep across its own restart, and the file that holds it."""

import json
import os
import tempfile
from pathlib import Path
from typing import Literal

from attrs import Factory, define

from vttbridge.client import Event
from vttbridge.client.backlog import Backlog
from vttbridge.connector.ledger import Ledger
from vttbridge.connector.messages import Message
from vttbridge.wire.codec import converter, to_json
from vttbridge.wire.strict import TYPES

_converter = converter.copy()
_converter.register_structure_hook_func(
    lambda cls: cls is Event, lambda event, _: converter.structure(event, TYPES[event["type"]])
)


class BadMemory(Exception):
    """The connector's file cannot be read or written. The message says what to do."""


@define
class Memory:
    format: Literal[1]
    table: str
    since: int | None = None
    clock: float | None = None
    backlog: Backlog = Factory(Backlog)
    records: dict[str, Ledger] = Factory(dict)
    unsaid: list[Message] = Factory(list)
    # The cards that a standby has heard, which the active tabletop has shown if there is one.
    overheard: list[Message] = Factory(list)


def load(path: Path | None, table: str) -> Memory:
    memory = (path and _read(path)) or Memory(1, table)
    if memory.table != table:
        raise BadMemory(f"{path} is for the table {memory.table}. Give {table} a file of its own.")
    return memory


def _read(path: Path) -> Memory | None:
    try:
        return _converter.structure(json.loads(path.read_bytes()), Memory)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BadMemory(f"Cannot read {path}: {error.strerror}.") from None
    except Exception:  # cattrs passes on whatever a wrong value makes a constructor raise.
        raise BadMemory(
            f"{path} is not a connector's memory, or is from a later release. "
            "Move it aside to start again from the sheets."
        ) from None


def save(memory: Memory, path: Path) -> None:
    """Whole or not at all, and for its owner's eyes only, since it holds the GM's cards."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=path.name, delete=False) as file:
            file.write(to_json(memory).encode())
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(path)
    except OSError as error:
        raise BadMemory(f"Cannot write {path}: {error.strerror}.") from None
