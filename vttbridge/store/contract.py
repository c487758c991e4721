"""What the rest of the program may ask of a store. A store sees a game only as bytes."""

from typing import Literal, NamedTuple, Protocol

from attrs import frozen

FORMAT_VERSION = 1


class StoreError(Exception):
    """The store cannot do what was asked. The message is for the person running it."""


class StoreDown(StoreError):
    """The store did not answer, or could not write. An append may or may not have landed."""


class Conflict(Exception):
    """The table already has a row with that `seq` or that event id. Nothing was written."""


def require_known_format(found: int, store_name: str) -> None:
    if found > FORMAT_VERSION:
        raise StoreError(
            f"{store_name} has store format {found}, and this vttbridge reads up to format "
            f"{FORMAT_VERSION}. Upgrade vttbridge to open it."
        )


@frozen(kw_only=True)
class TableInfo:
    """Who may join a table. `id` is never reused, even if the name is."""

    id: int = 0
    name: str
    epoch: str
    keys: dict[str, Literal["gm", "viewer"]]  # By the key's hash.
    world: str | None = None
    suspended: bool = False


class Row(NamedTuple):
    """One entry of a table's journal."""

    seq: int
    event_id: str
    update: bytes
    change: bytes


@frozen
class Checkpoint:
    """A table as of `seq`. One being written has only the changed records, with None for gone."""

    seq: int
    setting: bytes
    records: dict[str, bytes | None]


class Store(Protocol):
    """Any method may raise `StoreDown`."""

    async def create_table(self, info: TableInfo, setting: bytes) -> TableInfo:
        """Raises `StoreError` if the name is taken."""

    async def find_table(self, name: str) -> TableInfo | None: ...

    async def tables(self) -> list[TableInfo]: ...

    async def update_table(self, info: TableInfo) -> None:
        """Save its keys, world, epoch and suspension."""

    async def bind_world(self, table_id: int, world: str) -> str:
        """Give the table this world unless it has one, and return the one that it has."""

    async def checkpoint(self, table_id: int) -> Checkpoint: ...

    async def append(self, table_id: int, row: Row, checkpoint: Checkpoint | None) -> None:
        """Returns once both are durable. Raises `Conflict`."""

    async def row_for(self, table_id: int, event_id: str) -> Row | None: ...

    async def rows_after(self, table_id: int, seq: int, limit: int) -> list[Row]:
        """Oldest first."""

    async def rows_before(self, table_id: int, seq: int, limit: int, mention: bytes) -> list[Row]:
        """Newest first, and only rows whose `update` contains `mention`."""

    async def close(self) -> None: ...
