"""Puts the server together."""

from collections.abc import AsyncIterator, Awaitable, Collection
from contextlib import asynccontextmanager
from functools import partial
from ssl import SSLContext
from typing import Any

from websockets.asyncio.server import serve

from vttbridge.admin.keeper import Keeper
from vttbridge.rules.dice import Dice, system_dice
from vttbridge.server.connection import converse
from vttbridge.server.limits import Limits
from vttbridge.server.lobby import Lobby
from vttbridge.server.network import EVERY_ADDRESS, Phones, home_addresses
from vttbridge.server.owner import routes as owner_routes
from vttbridge.server.owner.conversation import converse_with_owner
from vttbridge.server.owner.settings import OwnerSettings
from vttbridge.server.owner.visit import Site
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
    owner: OwnerSettings | None = None,
) -> AsyncIterator[int]:
    """Serve until the block ends. Yields the port, which the system picks if `port` is 0."""
    lobby, keeper = Lobby(store, limits, dice), Keeper(store)

    def handle(socket: Any) -> Awaitable[None]:
        if owner and socket.request.path.partition("?")[0] == owner_routes.SOCKET:
            site = Site(lobby=lobby, keeper=keeper, phones=phones, settings=owner)
            return converse_with_owner(site, socket)
        return converse(lobby, phones.urls, socket)

    # The library's types do not say that a handler gets the class that it was told to create.
    create_socket: Any = partial(Socket, limits, lobby.waiting)
    listen = partial(
        serve,
        handle,
        create_connection=create_socket,
        process_request=partial(route, lobby, origins, owner),
        compression=None,
        open_timeout=limits.hello_seconds,
        close_timeout=CLOSE_SECONDS,
        server_header=None,
        ssl=tls,
        backlog=BACKLOG,
    )
    # Bound first, so that a second server that finds the port taken disturbs nobody's lease.
    server = await listen(host, port, start_serving=False)
    port = next(iter(server.sockets)).getsockname()[1]
    phones = Phones(listen, port)
    if host in EVERY_ADDRESS and not tls:
        phones.urls += [f"http://{address}:{port}" for address in home_addresses()]
    async with server, watching(lobby, keeper):
        await server.start_serving()
        try:
            if owner and owner.welcomes_phones:
                await phones.let_in()
            yield port
        finally:
            server.close(close_connections=False)
            await lobby.close()
            await phones.shut_out()
            await server.wait_closed()
