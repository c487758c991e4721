"""Checks each `hello`, and keeps the tables that are in play."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from attrs import evolve
from websockets.protocol import State

from vttbridge.rules.dice import Dice
from vttbridge.server.health import Health
from vttbridge.server.limits import BURST_SECONDS, Allowances, Limits
from vttbridge.server.room import Room
from vttbridge.server.seat import Seat
from vttbridge.server.socket import Socket
from vttbridge.store.contract import Store, StoreDown, TableInfo
from vttbridge.tables.keys import key_hash, use_key
from vttbridge.wire.codec import Codec
from vttbridge.wire.errors import CloseCode, Dismissal
from vttbridge.wire.events import Hello

logger = logging.getLogger(__name__)

HELLOS_AT_A_TIME = 64


class Lobby:
    """A table is in memory only while someone is connected to it."""

    def __init__(self, store: Store, limits: Limits, dice: Dice) -> None:
        self.store = store
        self.limits = limits
        self.health = Health()
        self.rooms: dict[int, Room] = {}
        self.stale: set[int] = set()  # Rooms to refresh, once the store answers again.
        self.waiting: set[Socket] = set()
        self.frames = Allowances(limits.max_rate, BURST_SECONDS) if limits.max_rate else None
        self._wrong_keys = Allowances(limits.max_wrong_keys / 60, 60)
        self._dice = dice
        self._door = asyncio.Semaphore(HELLOS_AT_A_TIME)
        self._is_open = True

    async def admit(self, socket: Socket, codec: Codec, hello: Hello) -> tuple[TableInfo, Seat]:
        hashed = key_hash(hello.key)
        async with self._door:  # Many at once come in by turns, between the events of those inside.
            info = await self.store.find_table(hello.table)
            info = info and await use_key(self.store, info, hashed)
        if not info or hashed not in info.keys:
            raise self.refusal_of_key(socket, "no such table, or a wrong key")
        access = info.keys[hashed]
        seat = Seat(socket, codec, access, hello.role, hashed, hello.world, hello.active_until)
        if hello.world and seat.is_tabletop and not info.is_paired and not info.suspended:
            info = evolve(info, world=await self.store.bind_world(info.id, hello.world))
        if objection := seat.objection(info):
            raise objection
        if self.frames:  # One that floods would otherwise have its table loaded again and again.
            spender = (info.id, seat.access)
            await asyncio.sleep(self.frames.seconds_until(spender, self.limits.max_rate))
        return info, seat

    def refusal_of_key(self, socket: Socket, reason: str) -> Dismissal:
        # Only wrong keys are slowed, since one address may be a proxy for everyone.
        if not self._wrong_keys.take(socket.address):
            return Dismissal(CloseCode.TOO_MANY_ATTEMPTS, "too many wrong keys; wait a minute")
        return Dismissal(CloseCode.WRONG_KEY, reason)

    @asynccontextmanager
    async def room_for(self, info: TableInfo) -> AsyncIterator[Room]:
        if info.id not in self.rooms:
            self.rooms[info.id] = Room(info, self.store, self.limits, self._dice)
        room = self.rooms[info.id]
        room.guests += 1
        try:
            yield room
        finally:
            room.guests -= 1
            await self.refresh(room)

    async def refresh(self, room: Room, only_entries: bool = False) -> None:
        """Bring a room up to date, now or when the store allows, and let it go if it is empty."""
        if not self._is_open:
            return  # Retiring the node gives up every table at once.
        room.guests += 1
        try:
            await room.refresh(only_entries)
        except StoreDown as error:
            self.note_failure(room, error)
        except Exception:
            logger.exception("Table %r met a bug", room.info.name)
            await room.close(Dismissal(CloseCode.UNAVAILABLE, "the sidecar met a bug"))
        finally:
            room.guests -= 1
        if not room.guests and room.is_vacant:
            self.rooms.pop(room.info.id, None)

    def note_failure(self, room: Room, error: StoreDown) -> None:
        self.health.note_failure(error)
        self.stale.add(room.info.id)

    async def close(self) -> None:
        """Answer the events that have been accepted, and tell everyone to come back."""
        self._is_open = False
        restarting = Dismissal(CloseCode.RESTARTING, "connect again shortly")
        for socket in self.waiting:
            if socket.state is State.CONNECTING:
                socket.transport.abort()
            socket.dismiss(restarting)
        await asyncio.gather(*(room.close(restarting) for room in self.rooms.values()))
