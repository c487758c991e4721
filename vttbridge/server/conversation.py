"""An admitted connection's frames: each one in, and its one answer out."""

import asyncio
import logging
from time import monotonic

from attrs import evolve

from vttbridge.bulk import CREATURE, by_size
from vttbridge.language import render, t
from vttbridge.server import metrics
from vttbridge.server.limits import BYTES_IN_A_FRAME
from vttbridge.server.lobby import Lobby
from vttbridge.server.room import Room
from vttbridge.server.seat import Seat
from vttbridge.server.socket import Socket
from vttbridge.server.viewer_keys import ViewerKeys
from vttbridge.store.contract import RUN_CHECK, Damaged, StoreDown
from vttbridge.tables import queries, rulebook
from vttbridge.tables.table import Table
from vttbridge.wire.errors import CloseCode, Dismissal, Refusal
from vttbridge.wire.events import (
    Event,
    GetHistory,
    GetOdds,
    GetRules,
    GetSheets,
    GetViewerKey,
    Ping,
    Request,
)
from vttbridge.wire.replies import Error, History, OddsReport, Pong, Reply, Sheets
from vttbridge.wire.strict import to_request, usable_id

logger = logging.getLogger(__name__)

HOLD_SECONDS = 2
CARDS_WEIGHT = 5  # A moment's cards take about as long to render as this many states.


class Conversation:
    def __init__(self, lobby: Lobby, room: Room, seat: Seat, viewer_keys: ViewerKeys) -> None:
        self._lobby = lobby
        self._room = room
        self._seat = seat
        self._viewer_keys = viewer_keys
        self._held_for: str | None = None  # An event to be retried, which none may overtake.
        self._held_until = 0.0

    async def run(self, heartbeat: int | None) -> None:
        seat, allowances = self._seat, self._lobby.frames
        spender = (self._room.info.id, seat.access)  # So that no viewer can spend the GM's.
        while seat.socket.is_wanted:
            data = await _hear_within(seat.socket, heartbeat)
            seat.frames_heard += 1
            if allowances and not allowances.take(spender, 1 + len(data) // BYTES_IN_A_FRAME):
                rate = self._lobby.limits.max_rate
                seat.socket.dismiss(Dismissal(CloseCode.FLOOD, f"over {rate} frames a second"))
            elif reply := await self._answer(data):
                seat.socket.write(
                    await by_size(CREATURE * _creatures_in(reply), seat.render, reply)
                )
                await asyncio.sleep(0)  # An update has waited for the store. This may not have.
            del data  # It may be megabytes, and the next frame an hour away.

    async def _answer(self, data: str | bytes) -> Reply | None:
        """None if the answer is an update, which the room sends."""
        claimed_type = claimed_id = None
        try:
            frame = self._seat.codec.read(data)
            claimed_type, claimed_id = frame.get("type"), frame.get("id")
            request = await by_size(len(data), to_request, frame)
            if not isinstance(request, Event):
                return await self._ask(request)
            self._require_leave_to_send(request)
            await self._room.submit(self._seat, request)
            return None
        except Refusal as error:
            refusal = error
        except StoreDown as error:
            self._lobby.note_failure(self._room, error)
            refusal = Refusal("unavailable", t("The store is down. Send this again shortly."))
        except Damaged as damage:
            logger.error("Table %r: %s %s", self._room.info.name, damage, RUN_CHECK)
            refusal = Refusal(
                "internal", t("{damage} Ask the host to run vttbridge check.", damage=str(damage))
            )
        except Exception:
            logger.exception("A frame for table %r met a bug", self._room.info.name)
            refusal = Refusal("internal", t("The sidecar met a bug, and changed nothing."))
        cause = usable_id(claimed_id)
        is_event = claimed_type in self._seat.may_send
        if refusal.code == "unavailable" and is_event and self._held_for is None:
            self._held_for, self._held_until = cause, monotonic() + HOLD_SECONDS
        metrics.ERRORS.labels(refusal.code).inc()
        message = render(refusal.message, self._room.game.table.header.rules.language)
        return Error(cause=cause, code=refusal.code, message=message, retry=refusal.retry)

    def _require_leave_to_send(self, event: Event) -> None:
        if event.type not in self._seat.may_send:
            if self._seat.access == "viewer":
                raise Refusal("forbidden", t("A viewer key can only watch."))
            raise Refusal("forbidden", f"Only a tabletop may send {event.type}.")
        if self._held_for not in (None, event.id) and monotonic() < self._held_until:
            raise Refusal("unavailable", f"Send {self._held_for!r} again first, and then this.")
        self._held_for = None

    async def _ask(self, request: Request) -> Reply:
        game, access = self._room.game, self._seat.access
        match request:
            case Ping():
                return Pong(cause=request.id, tabletop=self._room.has_tabletop)
            case GetHistory():
                return await queries.history(game.table, game.journal, request, access)
            case GetRules():
                return await asyncio.to_thread(rulebook.report, _still(game.table), request, access)
            case GetOdds() | GetSheets() if access != "gm":
                raise Refusal("forbidden", f"{request.type} is for the GM.")
            case GetOdds():
                return await asyncio.to_thread(queries.odds, _still(game.table), request)
            case GetSheets():
                return await asyncio.to_thread(queries.sheets, _still(game.table), request)
            case GetViewerKey():
                return await self._viewer_keys.answer(request)
        raise Refusal("bad_frame", "type hello comes once, as the first frame.")


def _still(table: Table) -> Table:
    """A copy for a thread to read while play goes on."""
    return evolve(table, records=dict(table.records))


def _creatures_in(reply: Reply) -> int:
    if isinstance(reply, History):
        return sum(CARDS_WEIGHT + len(each.creatures) for each in reply.moments)
    return len(reply.creatures) if isinstance(reply, OddsReport | Sheets) else 0


async def _hear_within(socket: Socket, seconds: int | None) -> str | bytes:
    """A browser answers WebSocket pings for a page that has hung, so only a frame shows life."""
    if seconds is None:
        return await socket.recv()
    try:
        async with asyncio.timeout(seconds):
            return await socket.recv()
    except TimeoutError:
        raise Dismissal(CloseCode.HUNG, f"no frame came for {seconds} seconds") from None
