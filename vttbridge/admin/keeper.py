"""What a server does so that every table has a backup in which it can be played."""

import asyncio
import logging
from contextlib import AsyncExitStack

from vttbridge.admin.copying import Finding, check_table
from vttbridge.admin.removing import drop_expired_copies
from vttbridge.store.archive import open_backup
from vttbridge.store.contract import RUN_CHECK, Store, StoreError, TableInfo
from vttbridge.store.shelf import Backup
from vttbridge.store.upkeep import Chore, repeat

logger = logging.getLogger(__name__)

EVERY_SECONDS = 600


class Keeper:
    def __init__(self, store: Store) -> None:
        self.failure: str | None = None  # Why the latest daily backup was not taken.
        self._store = store
        self._damaged: set[int] | None = None  # None until a backup has been read through.

    async def run(self) -> None:
        chores = {
            "take today's backup": self.back_up,
            "clear away old copies": lambda: drop_expired_copies(self._store),
        }
        await asyncio.gather(
            *(
                repeat(Chore(name=name, every_seconds=EVERY_SECONDS, do=do))
                for name, do in chores.items()
            )
        )

    async def damaged_tables(self) -> dict[int, Backup | None]:
        """By id, which a restore changes. Each has its last sound backup, if it ever had one."""
        oldest_first = reversed(await self._store.shelf.backups())
        sound = {each.table_id or 0: each for each in oldest_first if each.reason == "sound"}
        damaged = sound.keys() if self._damaged is None else self._damaged
        return {table_id: sound.get(table_id) for table_id in damaged}

    async def back_up(self) -> None:
        """No older backup goes until the new one has been read through."""
        try:
            if newest := await self._store.shelf.take_daily():
                await self._read_through(newest)
                await self._store.shelf.drop_old_dailies()
        except StoreError as error:
            self.failure = str(error)
            raise
        self.failure = None

    async def _read_through(self, newest: Backup) -> None:
        async with open_backup(self._store, newest) as archive:
            found = [(info, await check_table(archive, info)) for info in await archive.tables()]
        damaged = [(info, finding) for info, finding in found if not finding.is_sound]
        self._damaged = {info.id for info, _ in damaged}
        for info, finding in damaged:
            logger.error("Table %r is damaged. %s", info.name, RUN_CHECK)
            await self._set_aside_last_sound(info, finding)

    async def _set_aside_last_sound(self, info: TableInfo, today: Finding) -> None:
        """For a table that cannot be played, any backup in which it can is sound enough."""
        shelf = self._store.shelf
        for daily in (backup for backup in await shelf.backups() if backup.reason == "daily"):
            async with AsyncExitStack() as stack:
                try:
                    archive = await stack.enter_async_context(open_backup(self._store, daily))
                    saved = await archive.find_table(info.name)
                    then = saved and await check_table(archive, saved)
                except StoreError:
                    continue
                if saved and then and (not then.failure if today.failure else then.is_sound):
                    sound = Backup.of_table("sound", daily.taken, info.name, info.id)
                    async with shelf.writing(sound, info.name) as path:
                        await archive.copy_verbatim(saved, path)
                    logger.error("Its last sound backup is kept as %s", shelf.place_of(sound))
                    return
