"""A table's events in their one order, which other processes may be adding to as well."""

import time
from collections.abc import Awaitable, Callable

from vttbridge.bulk import CREATURE, by_size
from vttbridge.rules.dice import Dice
from vttbridge.store.contract import Conflict, Row, StoreDown
from vttbridge.tables.decide import consider
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.journal.stored import sendable
from vttbridge.tables.table import Table
from vttbridge.tables.views.echoes import with_echoes
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import Event


class Game:
    """Call one method at a time. `announce` is given each entry once it is stored, in order."""

    def __init__(
        self, journal: Journal, table: Table, dice: Dice, announce: Callable[[Row], Awaitable[None]]
    ) -> None:
        self.journal = journal
        self.table = table
        self._dice = dice
        self._announce = announce
        self._may_be_behind = False

    async def play(self, event: Event, needs_lease: bool, *, is_paired: bool = False) -> Row | None:
        """Decide the event, store the result, and only then announce it.

        If the event is a repeat of one that was announced before, returns that entry instead.

        The store is what catches a repeated id, or an entry that another process wrote first. So
        whenever it or the rules object, we read what we may have missed before giving up.
        """
        announced = self.table.seq
        first = await self._first_entry_of(event) if self._may_be_behind else None
        while first is None:
            try:
                decided = await consider(
                    self.table, event, self.journal, self._dice, time.time(), is_paired=is_paired
                )
                await self.journal.append(self.table, decided, needs_lease)
                await self._announce(decided.sent)
                return None
            except StoreDown:
                self._may_be_behind = True
                raise
            except (Conflict, Refusal) as objection:
                decided_on = self.table.seq
                first = await self._first_entry_of(event)
                if not first and isinstance(objection, Refusal) and self.table.seq == decided_on:
                    raise
        return await self._as_sent(first) if first.seq <= announced else None

    async def catch_up(self) -> list[Row]:
        missed = await self.journal.catch_up(self.table)
        self._may_be_behind = False
        for row in missed:
            await self._announce(await self._as_sent(row))
        return missed

    async def _as_sent(self, row: Row) -> Row:
        size = CREATURE * len(self.table.records)
        return await by_size(size, with_echoes, sendable(row), self.table)

    async def _first_entry_of(self, event: Event) -> Row | None:
        first = await self.journal.row_for(event.id)
        missed = await self.catch_up()
        return first or next((row for row in missed if row.event_id == event.id), None)
