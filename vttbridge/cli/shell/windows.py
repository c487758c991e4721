"""What Windows needs that other systems do not. Import it only there."""

import asyncio
import ctypes
import logging
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

assert sys.platform == "win32"

logger = logging.getLogger(__name__)

CTRL_C, CTRL_BREAK = 0, 1
CLOSING_SECONDS = 5  # How long Windows waits for a program whose window was closed.
PEER_GONE = {
    59,  # ERROR_UNEXP_NET_ERR, which is Wine's word for it.
    64,  # ERROR_NETNAME_DELETED
    1236,  # ERROR_CONNECTION_ABORTED
    10053,  # WSAECONNABORTED
    10054,  # WSAECONNRESET
    10057,  # WSAENOTCONN
}
ACCEPT_RETRY_SECONDS = 1

_handlers: list[object] = []  # Windows holds only their addresses.


class _Proactor(asyncio.IocpProactor):
    """asyncio closes the listener for good if one accept fails: CPython issue 93821."""

    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.ensure_future(self._accept_one_that_stays(listener))

    async def _accept_one_that_stays(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError as error:
                if listener.fileno() == -1:
                    raise
                if not _is_peer_gone(error):
                    logger.warning("Cannot accept a connection: %s", error)
                    await asyncio.sleep(ACCEPT_RETRY_SECONDS)


def new_event_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.ProactorEventLoop(_Proactor())
    loop.set_exception_handler(_log_unless_peer_gone)
    return loop


def watch_console(*, on_interrupt: Callable[[], None], on_close: Callable[[], None]) -> None:
    """Both are called in a thread of their own, so they work even if the main one is stuck."""

    def handle(event: int) -> bool:
        if event in (CTRL_C, CTRL_BREAK):
            on_interrupt()
        else:
            on_close()
            time.sleep(CLOSING_SECONDS)  # The process is killed as soon as this returns.
        return True

    _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle))
    ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)


def _log_unless_peer_gone(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if not _is_peer_gone(context.get("exception")):
        loop.default_exception_handler(context)


def _is_peer_gone(error: object) -> bool:
    return isinstance(error, OSError) and error.winerror in PEER_GONE
