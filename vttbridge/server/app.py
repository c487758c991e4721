"""Puts the server together."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from functools import partial
from ssl import SSLContext
from typing import Any

from websockets.asyncio.server import serve

from vttbridge.rules.dice import Dice, system_dice
from vttbridge.server.conversation import converse
from vttbridge.server.limits import Limits
from vttbridge.server.lobby import Lobby
from vttbridge.server.routes import route
from vttbridge.server.socket import CLOSE_SECONDS, Socket
from vttbridge.server.watch import watching
from vttbridge.store.contract import Store

DEFAULT_LIMITS = Limits()
BACKLOG = 4_096  # After a restart, every table connects at once.


@asynccontextmanager
async def serving(
    store: Store,
    host: str = "127.0.0.1",
    port: int = 0,
    *,
    limits: Limits = DEFAULT_LIMITS,
    dice: Dice = system_dice,
    tls: SSLContext | None = None,
    origins: Collection[str] = (),
) -> AsyncIterator[int]:
    """Serve until the block ends. Yields the port, which the system picks if `port` is 0."""
    lobby = Lobby(store, limits, dice)
    # The library's types do not say that a handler gets the class that it was told to create.
    handler: Any = partial(converse, lobby)
    create_socket: Any = partial(Socket, limits, lobby.waiting)
    # Bound first, so that a second server that finds the port taken disturbs nobody's lease.
    server = await serve(
        handler,
        host,
        port,
        create_connection=create_socket,
        process_request=partial(route, lobby, origins),
        compression=None,
        open_timeout=limits.hello_seconds,
        close_timeout=CLOSE_SECONDS,
        server_header=None,
        ssl=tls,
        backlog=BACKLOG,
        start_serving=False,
    )
    async with server, watching(lobby):
        await server.start_serving()
        try:
            yield next(iter(server.sockets)).getsockname()[1]
        finally:
            server.close(close_connections=False)
            await lobby.close()
            await server.wait_closed()
