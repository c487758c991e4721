"""The little that differs between SQLite and PostgreSQL."""

import asyncio
from collections.abc import Awaitable, Sequence
from pathlib import Path
from typing import Any, Protocol

from attrs import frozen

from vttbridge.store.contract import Checkpoint, Conflict, Fenced, Headcount, Row
from vttbridge.store.shelf import Shelf
from vttbridge.store.upkeep import Chore

Objection = Conflict | Fenced


@frozen(kw_only=True)
class Append:
    """The arguments of a store's `append`."""

    table_id: int
    row: Row
    checkpoint: Checkpoint | None
    needs_lease: bool


def raw(text: str) -> bytes:
    """Users' text is stored as bytes, because PostgreSQL's `text` cannot hold a NUL."""
    return text.encode(errors="surrogatepass")


class Database(Protocol):
    """Queries number their parameters `$1`, `$2` and so on. Failures raise `StoreDown`."""

    node_id: int
    hint: asyncio.Event
    name: str  # For messages.
    now: str  # SQL for the Unix time.
    shelf: Shelf
    ledger: Path | None  # A second list of revoked keys, in case a backup is copied over the store.

    async def format(self) -> int:
        """0 if it is empty."""

    async def prepare_to_write(self) -> None:
        """Migrate to today's format if need be, in one transaction. Several may try at once."""

    async def begin_serving(self) -> None: ...

    def chores(self) -> list[Chore]: ...

    async def faults(self) -> list[str]: ...

    async def read(self, query: str, *parameters: object) -> list[Any]: ...

    async def write(self, query: str, *parameters: object) -> list[Any]: ...

    async def write_urgently(self, query: str, *parameters: object) -> list[Any]:
        """For a node's heartbeat, which must not wait in line behind other writes."""

    async def write_many(self, query: str, parameters: Sequence[Sequence[object]]) -> None:
        """In one transaction."""

    def append(self, append: Append) -> Awaitable[None]:
        """Raises an `Objection` if it was not stored."""

    async def attend(self, table_id: int, headcount: Headcount) -> list[Any]:
        """Returns the table's `node, tabletops, active` from `presence` afterwards."""

    async def whereabouts(self) -> bytes:
        """Differs from what it was if the data has been copied from elsewhere or restored."""

    async def close(self) -> None: ...
