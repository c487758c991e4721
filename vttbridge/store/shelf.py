"""Where a store keeps the backups that nobody has to remember. Each is an archive."""

import re
from contextlib import AbstractAsyncContextManager, suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, Protocol, Self, cast

from attrs import frozen

Reason = Literal["daily", "format", "deleted", "replaced", "sound", "partial"]
"""The first two are of the whole store, and the others of one table. `sound` is a damaged table's
last sound backup, and `partial` a copy that is still being written, or was cut short."""

FILE = re.compile(
    r"((?P<reason>format|deleted|replaced|sound|partial)-(\d-)?)?"
    r"(?P<day>\d{4}-\d\d-\d\d)(-(?P<time>\d{6}))?(-[a-z0-9_]*-(?P<table_id>\d+))?\.sqlite3"
)
LONGEST_HINT = 40


@frozen(kw_only=True, order=True)
class Backup:
    """What a file's name says of it."""

    taken: datetime  # By the clock on the wall.
    file: str
    reason: Reason
    table_id: int | None

    @classmethod
    def of_table(cls, reason: Reason, taken: datetime, table: str, table_id: int) -> Self:
        hint = re.sub("[^a-z0-9]+", "_", table.lower()).strip("_")[:LONGEST_HINT]
        file = f"{reason}-{taken:%Y-%m-%d-%H%M%S}-{hint}-{table_id}.sqlite3"
        return cls(taken=taken.replace(microsecond=0), file=file, reason=reason, table_id=table_id)

    @classmethod
    def named(cls, file: str) -> Self | None:
        """None for a file that someone else put there."""
        if parts := FILE.fullmatch(file):
            with suppress(ValueError):
                return cls(
                    taken=datetime.fromisoformat(f"{parts['day']}T{parts['time'] or '00'}"),
                    file=file,
                    reason=cast(Reason, parts["reason"] or "daily"),
                    table_id=int(parts["table_id"]) if parts["table_id"] else None,
                )
        return None


class Shelf(Protocol):
    """Any method may raise `StoreError`."""

    async def backups(self) -> list[Backup]:
        """Newest first."""

    async def table_in(self, backup: Backup) -> str | None:
        """The name of its one table. None for a backup of the whole store, or an unreadable one."""

    def place_of(self, backup: Backup) -> str:
        """What to give `vttbridge restore`."""

    def reading(self, backup: Backup) -> AbstractAsyncContextManager[Path]: ...

    def writing(self, backup: Backup, table: str) -> AbstractAsyncContextManager[Path]:
        """Gives a file to write, which is on the shelf once the block has ended well."""

    async def remove(self, backup: Backup) -> None: ...

    async def take_daily(self) -> Backup | None:
        """None if none is due."""

    async def drop_old_dailies(self) -> None: ...

    async def erase(self, table: str) -> bool:
        """Take a table out of every backup. False if none had it."""
