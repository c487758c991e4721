"""Checks a `hello`, and seats the connection at its table."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from attrs import evolve
from websockets.asyncio.server import ServerConnection

from vttbridge.rules.dice import Dice
from vttbridge.server.limits import Limits
from vttbridge.server.room import Room
from vttbridge.server.seat import Seat
from vttbridge.store.contract import Store, TableInfo
from vttbridge.tables.journal import Journal
from vttbridge.tables.keys import access_for
from vttbridge.wire.codec import Codec
from vttbridge.wire.errors import CloseCode, Dismissal
from vttbridge.wire.events import Hello


class Lobby:
    """A table is in memory only while someone is connected to it."""

    def __init__(self, store: Store, limits: Limits, dice: Dice) -> None:
        self.store = store
        self.limits = limits
        self.rooms: dict[int, Room] = {}
        self._dice = dice
        self._guests: Counter[int] = Counter()  # By table, counting those still on their way in.

    @asynccontextmanager
    async def seated(
        self, socket: ServerConnection, codec: Codec, hello: Hello
    ) -> AsyncIterator[tuple[Room, Seat]]:
        info = await self.store.find_table(hello.table)
        access = access_for(hello.key, info) if info else None
        if not info or not access:
            raise Dismissal(CloseCode.WRONG_KEY, "no such table, or a wrong key")
        seat = Seat(socket, codec, access, hello.role)
        if hello.world and not info.world and seat.is_tabletop:
            info = evolve(info, world=await self.store.bind_world(info.id, hello.world))
        if hello.world and info.world not in (None, hello.world):
            raise Dismissal(CloseCode.WRONG_WORLD, "this table belongs to another world")
        self._guests[info.id] += 1
        try:
            room = await self._room(info)
            await room.join(seat, hello.since)
            try:
                yield room, seat
            finally:
                room.leave(seat)
        finally:
            self._guests[info.id] -= 1
            if not self._guests[info.id]:
                del self._guests[info.id]
                self.rooms.pop(info.id, None)

    async def _room(self, info: TableInfo) -> Room:
        if info.id not in self.rooms:
            journal = Journal(self.store, info.id)
            room = Room(info, journal, await journal.load(), self.limits, self._dice)
            self.rooms.setdefault(info.id, room)  # Another guest may have loaded it meanwhile.
        room = self.rooms[info.id]
        room.info = info
        return room
