"""A table in play on this node: who is connected to it, and which tabletop is the active one."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable
from functools import partial
from time import monotonic

from vttbridge.bulk import CREATURE, by_size
from vttbridge.language import t
from vttbridge.rules.dice import Dice
from vttbridge.server import metrics
from vttbridge.server.game import Game
from vttbridge.server.limits import Limits
from vttbridge.server.rehearsal import Rehearsal
from vttbridge.server.seat import Seat
from vttbridge.server.takeover import reported_after
from vttbridge.server.welcome import render_welcome
from vttbridge.store.contract import Company, Fenced, Headcount, Row, Store, TableInfo
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.keys import is_paired
from vttbridge.wire.codec import MSGPACK
from vttbridge.wire.errors import CloseCode, Dismissal, Refusal
from vttbridge.wire.events import Event, Sync
from vttbridge.wire.replies import Rehearsed
from vttbridge.wire.states import Card

logger = logging.getLogger(__name__)

AS_STORED = "gm", MSGPACK.name  # The form that the journal has an update in.


class Room:
    """Everything here happens in turn, so each connection sees one order."""

    game: Game  # Loaded when the first guest is let in.

    def __init__(self, info: TableInfo, store: Store, limits: Limits, dice: Dice) -> None:
        self.info = info
        self.guests = 0  # Counting those on their way in or out.
        self.is_vacant = True  # As far as the store has been told.
        self._loaded_epoch: str | None = None
        self._store = store
        self._limits = limits
        self._dice = dice
        self._seats: list[Seat] = []
        self._active: Seat | None = None
        self._company = Company()
        self._turn = asyncio.Lock()
        self._probe: asyncio.Task[None] | None = None

    @property
    def has_tabletop(self) -> bool:
        return self._company.lease is not None

    async def join(self, seat: Seat, since: int | None) -> None:
        async with self._turn:
            peers = sum(s.access == seat.access and s.socket.is_wanted for s in self._seats)
            if peers >= self._limits.max_connections:
                raise Dismissal(CloseCode.TOO_MANY_CONNECTIONS, "the table is full")
            await self._check_in(seat)
            if not seat.socket.is_wanted:
                return
            until = self.game.table.seq
            cards = [] if since is None else await self.game.journal.cards_between(since, until)
            self._seats.append(seat)
            if seat.is_tabletop and self._company.lease == "ours" and self._active is None:
                self._active = seat
            await self._welcome(seat, tuple(cards))
            logger.info("A %s joined table %r", seat.kind, self.info.name)

    async def refresh(self, only_entries: bool = False) -> None:
        """Take in whatever has changed, here or elsewhere. Doing it once too often is harmless."""
        async with self._turn:
            if not only_entries:
                await self._check_in()
            elif self._seats:
                await self.game.catch_up()

    async def close(self, dismissal: Dismissal) -> None:
        """Lets the events that have been accepted finish first."""
        async with self._turn:
            for seat in self._seats:
                seat.socket.dismiss(dismissal)

    async def submit(self, seat: Seat, event: Event) -> None:
        if event.rehearsal:
            await self._rehearse(seat, event)
            return
        async with self._turn:
            if seat.socket.closing:  # Dismissed while it waited.
                return
            is_tabletop, started = seat.is_tabletop, monotonic()
            if is_tabletop and seat is not self._active:
                raise Refusal("standby", "Another tabletop is active. Hand this to it, or wait.")
            if isinstance(event, Sync) and not (is_tabletop or self.game.table.header.tracker):
                raise Refusal("forbidden", "A console may send sync only while the tracker is on.")
            try:
                repeat = await self.game.play(
                    event, needs_lease=is_tabletop, is_paired=is_paired(self.info)
                )
            except Fenced:
                await self._check_in()
                raise Refusal("unavailable", t("The table has changed. Send this again.")) from None
            if repeat:
                await self._tell(repeat, [seat])
            else:
                metrics.EVENT_SECONDS.observe(monotonic() - started)

    async def _rehearse(self, seat: Seat, event: Event) -> None:
        if not seat.rehearsal or (isinstance(event, Sync) and event.baseline):
            seat.rehearsal = Rehearsal(self.game.table.header.rules, self._dice)
        update = await seat.rehearsal.play(event)
        seat.socket.write(seat.render(Rehearsed(cause=event.id, update=update)))

    async def _check_in(self, *arriving: Seat) -> None:
        """Tell the store who is here, and act on what it says of the table and its lease."""
        counted = None
        while counted != (headcount := self._headcount(*arriving)):
            counted = headcount
            self.is_vacant = False
            self._company = await self._store.node.attend(self.info.id, headcount)
            self.is_vacant = not any(headcount)
            if self.is_vacant:
                return
            await self._dismiss_unwanted(*arriving)
        if self._loaded_epoch == self.info.epoch:
            await self.game.catch_up()
        else:
            journal = Journal(self._store, self.info.id)
            self.game = Game(journal, await journal.load(), self._dice, self._tell_all)
            self._loaded_epoch = self.info.epoch
        if self._active is None and self._company.lease == "ours":
            self._active = next((seat for seat in self._seats if seat.is_tabletop), None)
            if self._active:
                logger.info("A standby took over table %r", self.info.name)
                await self._welcome(self._active, ())
        if self._active and self._company.tabletops > 1 and not self._probe:
            self._probe = asyncio.create_task(self._dismiss_if_silent(self._active))

    def _headcount(self, *arriving: Seat) -> Headcount:
        """Forgets those who have gone."""
        self._seats = [seat for seat in self._seats if seat.socket.is_wanted]
        if self._active not in self._seats:
            self._active = None
        kinds = Counter(seat.kind for seat in (*self._seats, *arriving) if seat.socket.is_wanted)
        return Headcount(kinds["tabletop"], kinds["console"], kinds["viewer"])

    async def _dismiss_unwanted(self, *arriving: Seat) -> None:
        info = await self._store.find_table(self.info.name)
        is_replaced = info is None or info.id != self.info.id
        old_epoch = self.info.epoch
        if info and not is_replaced:
            self.info = info
        for seat in (*self._seats, *arriving):
            if objection := seat.objection(info):
                seat.socket.dismiss(objection)
            elif is_replaced or (self.info.epoch != old_epoch and seat not in arriving):
                seat.socket.dismiss(Dismissal(CloseCode.REPLACED, "the table has a new epoch"))
            elif seat is self._active and self._company.lease != "ours":
                seat.socket.dismiss(Dismissal(CloseCode.REPLACED, "another tabletop took over"))

    async def _dismiss_if_silent(self, seat: Seat) -> None:
        """A standby is often the active tabletop itself, back on a new socket after a drop."""
        heard = seat.frames_heard
        # One that is still sending is alive, with its pong behind a backlog.
        if not await seat.socket.answers_ping() and seat.frames_heard == heard:
            seat.socket.dismiss(Dismissal(CloseCode.REPLACED, "no answer to a ping"))
        self._probe = None

    def _tell_all(self, row: Row) -> Awaitable[None]:
        return self._tell(row, self._seats)

    async def _tell(self, row: Row, seats: list[Seat]) -> None:
        rendered: dict[tuple[str, str], str | bytes] = {AS_STORED: row.update}
        for seat in seats:
            form = seat.access, seat.codec.name
            try:
                if form not in rendered:
                    size = len(row.update)
                    rendered[form] = await by_size(size, seat.render_update, row, self.game.table)
                seat.socket.write(rendered[form])
            except Exception:  # The entry is stored, so the others must still hear of it.
                logger.exception("An update for table %r met a bug", self.info.name)
                seat.socket.dismiss(Dismissal(CloseCode.UNAVAILABLE, "the sidecar met a bug"))

    async def _welcome(self, seat: Seat, cards: tuple[Card, ...]) -> None:
        table, is_active = self.game.table, seat is self._active
        if seat.active_until is None:
            seat.active_until = table.seq
        away_since = seat.active_until if is_active else table.seq
        render = partial(
            render_welcome,
            is_active=is_active,
            max_rate=self._limits.max_rate,
            reported=await reported_after(away_since, table, self.game.journal),
        )
        size = CREATURE * (len(table.records) + len(cards))
        seat.socket.write(await by_size(size, render, seat, self.info, table, cards))
