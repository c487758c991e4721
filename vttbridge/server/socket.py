"""One WebSocket, held to the limits: it is never waited for, and it ends with a named code."""

import asyncio
import logging
from typing import Any

from websockets.asyncio.server import Server, ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode as StandardCode
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from vttbridge.server import metrics
from vttbridge.server.limits import Limits
from vttbridge.wire.codec import CODECS
from vttbridge.wire.errors import CloseCode, Dismissal
from vttbridge.wire.limits import MAX_FRAME_BYTES

logger = logging.getLogger(__name__)

PING_SECONDS = 3
CLOSE_SECONDS = 2
CLOSE_REASON_BYTES = 123
BYTES_BEFORE_HELLO = 256 * 1024
BYTES_AT_A_TIME = 16 * 1024
SUBPROTOCOLS = [Subprotocol(name) for name in CODECS]


class _NamingProtocol(ServerProtocol):
    """Gives our names to the endings that the library decides on."""

    def fail(self, code: int, reason: str = "") -> None:
        if code == StandardCode.MESSAGE_TOO_BIG:
            super().fail(*_close_frame(Dismissal(CloseCode.TOO_BIG, reason)))
        elif reason == "keepalive ping timeout":
            super().fail(*_close_frame(Dismissal(CloseCode.SLOW_READER, reason)))
        else:
            super().fail(code, reason)


class Socket(ServerConnection):
    came_too_late: bool  # The queue to say hello was full.
    closing: asyncio.Task[None] | None = None
    _largest_frame = 0
    _bytes_before_hello = 0
    _said_hello = False

    def __init__(
        self, limits: Limits, waiting: set["Socket"], _: object, server: Server, **options: Any
    ) -> None:
        protocol = _NamingProtocol(subprotocols=SUBPROTOCOLS, max_size=MAX_FRAME_BYTES)
        super().__init__(protocol, server, **options)
        self._limits = limits
        self._waiting = waiting

    @property
    def address(self) -> str:
        return str((self.remote_address or ("unknown",))[0])

    @property
    def is_wanted(self) -> bool:
        """Neither side has begun to close it."""
        return not self.closing and self.state is State.OPEN

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        # All of one read is parsed at once, so asyncio's 256 KiB of tiny frames is a long stall.
        transport.max_size = BYTES_AT_A_TIME  # type: ignore[attr-defined]
        super().connection_made(transport)
        self._waiting.add(self)
        self.came_too_late = len(self._waiting) > self._limits.max_waiting
        metrics.CONNECTIONS.inc()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._waiting.discard(self)
        metrics.CONNECTIONS.dec()

    def data_received(self, data: bytes) -> None:
        if not self._said_hello:
            self._bytes_before_hello += len(data)
            if self._bytes_before_hello > BYTES_BEFORE_HELLO:
                self._said_hello = True
                self.protocol.fail(CloseCode.TOO_BIG, "hello must come first, and be small")
        super().data_received(data)

    def note_hello(self) -> None:
        self._said_hello = True

    def note_admitted(self) -> None:
        self._waiting.discard(self)

    def write(self, data: str | bytes) -> None:
        """This never waits, so frames keep their order and no reader can hold up its table."""
        if self.closing:
            return
        if len(data) > self._largest_frame:
            self._largest_frame = len(data)
        if self.paused and (
            self.transport.get_write_buffer_size()
            > self._limits.max_queued_bytes + self._largest_frame
        ):
            self.dismiss(Dismissal(CloseCode.SLOW_READER, "too much output was left unread"))
        else:
            broadcast((self,), data)

    async def answers_ping(self) -> bool:
        try:
            async with asyncio.timeout(PING_SECONDS):
                await (await self.ping())
        except (TimeoutError, ConnectionClosed):
            return False
        return True

    def dismiss(self, dismissal: Dismissal) -> None:
        """From now on nothing is written, and what is read must be ignored."""
        if self.is_wanted:
            is_routine = dismissal.code in (CloseCode.RESTARTING, CloseCode.TOO_MANY_ATTEMPTS)
            level = logging.DEBUG if is_routine else logging.INFO
            logger.log(level, "Closed a connection from %s: %s", self.address, dismissal)
            self.closing = self.loop.create_task(self._close(*_close_frame(dismissal)))

    async def _close(self, code: int, reason: str) -> None:
        # The library's own timeout starts only once the peer has read all that is queued.
        cut_off = self.loop.call_later(CLOSE_SECONDS, self.transport.abort)
        await self.close(code, reason)
        cut_off.cancel()


def _close_frame(dismissal: Dismissal) -> tuple[int, str]:
    metrics.DISMISSALS.labels(dismissal.code.name.lower()).inc()
    return dismissal.code, str(dismissal).encode()[:CLOSE_REASON_BYTES].decode(errors="ignore")
