"""What the rest of the program may ask of a store. A store sees a game only as bytes."""

import asyncio
import secrets
from collections.abc import AsyncIterable, Collection, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from attrs import field, frozen

from vttbridge.store.shelf import Shelf

FORMAT_VERSION = 3
LEASE_SECONDS = 5
"""A node that has not beaten for this long is taken for dead."""

Mode = Literal["read", "write", "create"]
"""How to open a store. Reading changes nothing, not even an older format."""

Amendable = Literal["keys", "world", "epoch", "suspended", "former_world", "unpaired"]

RUN_CHECK = "Run vttbridge check, with the same --store if you gave one."


class StoreError(Exception):
    """The store cannot do what was asked. The message is for the person running it."""


class StoreDown(StoreError):
    """The store did not answer, or could not write. An append may or may not have landed."""


class NoStore(StoreError):
    """Nothing has been stored in that place yet."""


class NewerFormat(StoreError):
    """A later release wrote the store."""


class Damaged(StoreError):
    """What was read is not what was written. Other tables may be sound."""


class Fenced(StoreError):
    """The table is gone, or this node no longer holds its lease. Nothing was written."""

    def __init__(self) -> None:
        super().__init__("The table was deleted or taken over meanwhile.")


class Conflict(Exception):
    """The table already has a row with that `seq` or that event id. Nothing was written."""


def require_known_format(found: int, store_name: str) -> None:
    if found > FORMAT_VERSION:
        raise NewerFormat(
            f"{store_name} has store format {found}, and this vttbridge reads up to format "
            f"{FORMAT_VERSION}. Upgrade vttbridge to open it."
        )


def new_epoch() -> str:
    return secrets.token_hex(8)


@frozen(kw_only=True)
class TableInfo:
    """Who may join a table. `id` is never reused, even if the name is."""

    id: int = 0
    name: str
    epoch: str
    keys: dict[str, Literal["gm", "viewer"]]  # By the key's hash.
    world: str | None = None
    suspended: bool = False
    former_world: str | None = None  # It was moved from this one, which may not take it back.
    unpaired: bool = False  # No tabletop has joined since its GM keys were revoked.

    @property
    def is_paired(self) -> bool:
        return self.world is not None and not self.unpaired


@frozen
class Row:
    """One entry of a table's journal."""

    seq: int
    event_id: str
    update: bytes
    change: bytes
    is_verified: bool = field(default=True, eq=False)  # One from format 1 has no checksum.


@frozen
class Checkpoint:
    """A table as of `seq`. One being written has only the changed records, with None for gone."""

    seq: int
    header: bytes
    records: dict[str, bytes | None]


class Headcount(NamedTuple):
    tabletops: int = 0
    consoles: int = 0
    viewers: int = 0


class Company(NamedTuple):
    """A table's tabletops on all nodes, and where the active one is."""

    tabletops: int = 0
    lease: Literal["ours", "theirs"] | None = None


class News(NamedTuple):
    """Something happened at a table that this node attends."""

    table_id: int
    only_entries: bool  # If not, its keys, its settings or its company may have changed too.


class Node(Protocol):
    """This process's place among those that serve from one store."""

    hint: asyncio.Event
    """Set when there may be news. There may also be news without it."""

    async def enrol(self) -> None:
        """Raises `StoreError` if the store is for one server, and has one."""

    async def beat(self) -> bool:
        """Renew this node's leases. False if it had been reaped, and must attend all afresh."""

    async def reap(self) -> None:
        """Free the leases of the nodes that have stopped beating."""

    async def retire(self) -> None: ...

    async def attend(self, table_id: int, headcount: Headcount) -> Company:
        """Say who is connected here. With a tabletop, take the table's lease if it is free."""

    async def news(self) -> set[News]:
        """Each item is given once."""


class Store(Protocol):
    """Any method may raise `StoreDown`, and one that reads may raise `Damaged`."""

    @property
    def node(self) -> Node: ...

    @property
    def shelf(self) -> Shelf: ...

    async def address(self) -> str | None:
        """Where it was last served."""

    async def set_address(self, address: str) -> None: ...

    async def create_table(self, info: TableInfo, header: bytes) -> TableInfo:
        """Raises `StoreError` if the name is taken."""

    async def import_table(
        self, info: TableInfo, checkpoint: Checkpoint, pages: AsyncIterable[list[Row]]
    ) -> None:
        """The table appears whole or not at all, and withdraws the one with `info.id`, if any."""

    async def withdraw_table(self, table_id: int) -> None:
        """Nothing finds it or lands in it. It can be copied for a minute, and is then left over."""

    async def copy_verbatim(self, info: TableInfo, path: Path) -> int:
        """Write an archive of it as it is, damage and all. Returns the `seq` that it reached."""

    async def delete_table(self, table_id: int) -> None: ...

    async def collect_leftovers(self) -> int:
        """Clear away the tables whose import or deletion was cut short, and count them."""

    async def keep_up(self) -> None:
        """Index and tidy, until cancelled."""

    async def faults(self) -> list[str]:
        """What the database finds wrong with its own files."""

    async def find_table(self, name: str) -> TableInfo | None: ...

    async def tables(self) -> list[TableInfo]: ...

    async def update_table(self, info: TableInfo, only: Collection[Amendable] = ()) -> None:
        """Save all that can be amended, or only what is named."""

    async def swap_keys(self, info: TableInfo, keys: dict[str, Literal["gm", "viewer"]]) -> bool:
        """Save these keys, unless the table's are no longer those of `info`."""

    async def revoke(self, marks: Collection[str]) -> None:
        """Remember these for ever."""

    async def revoked(self) -> set[str]: ...

    async def bind_world(self, table_id: int, world: str) -> str | None:
        """Pair the table with this world if it may have it, and return the world that it has."""

    async def headcounts(self) -> dict[int, Headcount]:
        """Who is connected to each table, on all living nodes."""

    async def checkpoint(self, table_id: int) -> Checkpoint: ...

    async def append(
        self, table_id: int, row: Row, checkpoint: Checkpoint | None, needs_lease: bool = False
    ) -> None:
        """Done once both are durable. Raises `Conflict` or `Fenced`."""

    async def row_for(self, table_id: int, event_id: str) -> Row | None: ...

    async def last_seq(self, table_id: int) -> int: ...

    async def rows_at(self, table_id: int, seqs: Sequence[int]) -> list[Row]:
        """Newest first."""

    async def seqs_about(
        self, table_id: int, creature_id: str | None, before: int, limit: int
    ) -> list[int]:
        """Newest first, the entries that tell of that creature or of any, and perhaps others.

        There may be fewer than `limit`. There are none only if none is left.
        """

    async def rows_after(self, table_id: int, seq: int, limit: int) -> list[Row]:
        """Oldest first."""
