"""Puts the server together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from websockets.asyncio.server import serve
from websockets.typing import Subprotocol

from vttbridge.rules.dice import Dice, system_dice
from vttbridge.server.conversation import converse
from vttbridge.server.limits import Limits
from vttbridge.server.lobby import Lobby
from vttbridge.server.routes import route
from vttbridge.store.contract import Store
from vttbridge.wire.codec import CODECS
from vttbridge.wire.errors import CloseCode
from vttbridge.wire.limits import MAX_FRAME_BYTES

CLOSE_SECONDS = 2
DEFAULT_LIMITS = Limits()


@asynccontextmanager
async def serving(
    store: Store,
    host: str = "127.0.0.1",
    port: int = 0,
    *,
    limits: Limits = DEFAULT_LIMITS,
    dice: Dice = system_dice,
) -> AsyncIterator[int]:
    """Serve until the block ends. Yields the port, which the system picks if `port` is 0."""
    lobby = Lobby(store, limits, dice)
    server = await serve(
        partial(converse, lobby),
        host,
        port,
        subprotocols=[Subprotocol(name) for name in CODECS],
        process_request=partial(route, lobby),
        compression=None,
        max_size=MAX_FRAME_BYTES,
        close_timeout=CLOSE_SECONDS,
        server_header=None,
    )
    try:
        yield next(iter(server.sockets)).getsockname()[1]
    finally:
        server.close(code=CloseCode.RESTARTING, reason="restarting: connect again shortly")
        await server.wait_closed()
