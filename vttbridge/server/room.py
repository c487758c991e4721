"""A table in play: who is connected to it, and its events in their one order."""

import asyncio
import time

from vttbridge.rules.dice import Dice
from vttbridge.server.limits import BURST_SECONDS, Limits, TokenBucket
from vttbridge.server.seat import Seat
from vttbridge.store.contract import Conflict, Row, StoreDown, TableInfo
from vttbridge.tables.audience import public_cards, public_states
from vttbridge.tables.decide import decide
from vttbridge.tables.journal import Journal
from vttbridge.tables.states import state_of
from vttbridge.tables.table import Table
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import Event
from vttbridge.wire.replies import Card, Welcome


class Room:
    def __init__(
        self, info: TableInfo, journal: Journal, table: Table, limits: Limits, dice: Dice
    ) -> None:
        self.info = info
        self.journal = journal
        self.table = table
        self.seats: list[Seat] = []
        self.active: Seat | None = None
        self.allowance = TokenBucket(limits.max_rate, limits.max_rate * BURST_SECONDS)
        self._limits = limits
        self._dice = dice
        self._turn = asyncio.Lock()
        self._may_be_behind = False

    async def join(self, seat: Seat, since: int | None) -> None:
        async with self._turn:
            await self._catch_up()
            cards = [] if since is None else await self.journal.cards_between(since, self.table.seq)
            self.seats.append(seat)
            if seat.is_tabletop and self.active is None:
                self.active = seat
            seat.send(self._welcome(seat, tuple(cards)))

    def leave(self, seat: Seat) -> None:
        self.seats.remove(seat)
        if seat is self.active:
            self.active = next((other for other in self.seats if other.is_tabletop), None)
            if self.active:
                self.active.send(self._welcome(self.active, ()))

    async def submit(self, seat: Seat, event: Event) -> None:
        """Decide the event, store the result, and only then tell everyone.

        The store is what catches a repeated id, or an entry that another process wrote first. So
        whenever it or the rules object, we read what we may have missed before giving up.
        """
        async with self._turn:
            if self._may_be_behind and await self._was_answered(seat, event):
                return
            while True:
                try:
                    entry = await decide(self.table, event, self.journal, self._dice, time.time())
                    self._tell_all(await self.journal.append(self.table, entry))
                    return
                except StoreDown:
                    self._may_be_behind = True
                    raise
                except (Conflict, Refusal) as objection:
                    decided_on = self.table.seq
                    if await self._was_answered(seat, event):
                        return
                    if isinstance(objection, Refusal) and self.table.seq == decided_on:
                        raise

    async def _was_answered(self, seat: Seat, event: Event) -> bool:
        """Catch up with the store, and if it has this event, see that the sender has its update."""
        first = await self.journal.row_for(event.id)
        told_up_to = self.table.seq
        missed = await self._catch_up()
        if first and first.seq <= told_up_to:
            seat.send_update(first.update)
        return first is not None or any(row.event_id == event.id for row in missed)

    async def _catch_up(self) -> list[Row]:
        missed = await self.journal.catch_up(self.table)
        self._may_be_behind = False
        for row in missed:
            self._tell_all(row)
        return missed

    def _tell_all(self, row: Row) -> None:
        for seat in self.seats:
            seat.send_update(row.update)

    def _welcome(self, seat: Seat, cards: tuple[Card, ...]) -> Welcome:
        setting, is_gm = self.table.setting, seat.access == "gm"
        states = tuple(state_of(r.creature, setting.rules) for r in self.table.records.values())
        return Welcome(
            seq=self.table.seq,
            epoch=self.info.epoch,
            active=seat is self.active if seat.is_tabletop else is_gm,
            access=seat.access,
            rules=setting.rules,
            paused=setting.paused,
            subscribe=seat.may_send,
            creatures=states if is_gm else public_states(states),
            cards=cards if is_gm else public_cards(cards),
            max_rate=self._limits.max_rate,
            world=self.info.world,
            clock=setting.clock,
        )
