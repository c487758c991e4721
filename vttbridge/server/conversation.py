"""One connection from `hello` to close: each frame in, and its one answer out."""

import asyncio
import logging
from contextlib import suppress
from time import monotonic

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from vttbridge.server.limits import Limits
from vttbridge.server.lobby import Lobby
from vttbridge.server.room import Room
from vttbridge.server.seat import Seat
from vttbridge.store.contract import StoreDown
from vttbridge.tables import queries
from vttbridge.wire.codec import CODECS, Codec
from vttbridge.wire.errors import CloseCode, Dismissal, Refusal
from vttbridge.wire.events import Event, GetHistory, GetOdds, GetRules, Hello, Ping, Request
from vttbridge.wire.replies import Error, Pong, Reply
from vttbridge.wire.strict import id_of, to_request

logger = logging.getLogger(__name__)

HOLD_SECONDS = 2
CLOSE_REASON_BYTES = 123


async def converse(lobby: Lobby, socket: ServerConnection) -> None:
    codec = CODECS[str(socket.subprotocol)]
    try:
        hello = await _hear_hello(socket, codec, lobby.limits)
        async with lobby.seated(socket, codec, hello) as (room, seat):
            logger.info(
                "A %s joined table %r", seat.role if seat.may_send else "viewer", hello.table
            )
            conversation = Conversation(room, seat, lobby.limits)
            while True:
                await conversation.answer(await socket.recv())
    except ConnectionClosed:
        pass
    except Dismissal as dismissal:
        await _dismiss(socket, dismissal)
    except StoreDown as error:
        logger.error("%s", error)
        await _dismiss(socket, Dismissal(CloseCode.UNAVAILABLE, "the store is down"))


class Conversation:
    def __init__(self, room: Room, seat: Seat, limits: Limits) -> None:
        self._room = room
        self._seat = seat
        self._limits = limits
        self._held_for: str | None = None  # An event to be retried, which none may overtake.
        self._held_until = 0.0

    async def answer(self, data: str | bytes) -> None:
        if self._limits.max_rate and not self._room.allowance.take(monotonic()):
            raise Dismissal(CloseCode.FLOOD, f"over {self._limits.max_rate} frames a second")
        frame = {}
        try:
            frame = self._seat.codec.read(data)
            request = to_request(frame)
            if isinstance(request, Event):
                await self._submit(request)
            else:
                self._seat.send(await self._ask(request))
            return
        except Refusal as error:
            refusal = error
        except StoreDown as error:
            logger.error("%s", error)
            self._held_for, self._held_until = id_of(frame), monotonic() + HOLD_SECONDS
            refusal = Refusal("unavailable", "The store is down. Send this again shortly.")
        except Exception:
            logger.exception("A frame for table %r met a bug", self._room.info.name)
            refusal = Refusal("internal", "The sidecar met a bug, and changed nothing.")
        self._seat.send(
            Error(cause=id_of(frame), code=refusal.code, message=str(refusal), retry=refusal.retry)
        )

    async def _submit(self, event: Event) -> None:
        seat = self._seat
        if event.type not in seat.may_send:
            if seat.access == "viewer":
                raise Refusal("forbidden", "A viewer key can only watch.")
            raise Refusal("forbidden", f"Only a tabletop may send {event.type}.")
        if seat.is_tabletop and seat is not self._room.active:
            raise Refusal("standby", "Another tabletop is active. Hand this to it, or wait.")
        if self._held_for not in (None, event.id) and monotonic() < self._held_until:
            raise Refusal("unavailable", f"Send {self._held_for!r} again first, and then this.")
        self._held_for = None
        await self._room.submit(seat, event)

    async def _ask(self, request: Request) -> Reply:
        room, access = self._room, self._seat.access
        match request:
            case Ping():
                return Pong(cause=request.id, tabletop=room.active is not None)
            case GetHistory():
                return await queries.history(room.journal, request, access)
            case GetRules():
                return queries.rules(room.table, request)
            case GetOdds() if access == "gm":
                return queries.odds(room.table, request)
            case GetOdds():
                raise Refusal("forbidden", "The odds are for the GM.")
        raise Refusal("bad_frame", "type hello comes once, as the first frame.")


async def _hear_hello(socket: ServerConnection, codec: Codec, limits: Limits) -> Hello:
    try:
        async with asyncio.timeout(limits.hello_seconds):
            frame = codec.read(await socket.recv())
        hello = to_request(frame) if frame.get("type") == Hello.type else None
    except TimeoutError:
        raise Dismissal(CloseCode.HELLO_TIMEOUT, "send hello first") from None
    except Refusal as refusal:
        # Without the value, which may be a key.
        raise Dismissal(CloseCode.BAD_HELLO, str(refusal).partition(", not ")[0]) from None
    if not isinstance(hello, Hello):
        raise Dismissal(CloseCode.BAD_HELLO, "the first frame must be hello")
    return hello


async def _dismiss(socket: ServerConnection, dismissal: Dismissal) -> None:
    logger.info("Closed a connection: %s", dismissal)
    closing = asyncio.create_task(socket.close(dismissal.code, str(dismissal)[:CLOSE_REASON_BYTES]))
    # The peer's own close frame may be behind frames that we have not read.
    with suppress(ConnectionClosed):
        async for _ in socket:
            pass
    await closing
