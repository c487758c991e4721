"""The few HTTP routes that share the socket's port."""

import asyncio
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from vttbridge.server import foundry_package
from vttbridge.server.console import console_file
from vttbridge.server.lobby import Lobby
from vttbridge.server.responses import plain, respond
from vttbridge.store.contract import StoreDown


async def route(lobby: Lobby, socket: ServerConnection, request: Request) -> Response | None:
    """None lets the WebSocket handshake go ahead."""
    match request.path.partition("?")[0]:
        case "/ws":
            return None
        case "/healthz":
            return await _health(lobby)
        case "/foundry/module.json":
            return respond(foundry_package.manifest(_base_url(socket, request)), "application/json")
        case "/foundry/vttbridge.zip":
            archive = await asyncio.to_thread(foundry_package.archive, _base_url(socket, request))
            return respond(archive, "application/zip")
        case path:
            return console_file(path) or plain("Not found.", HTTPStatus.NOT_FOUND)


async def _health(lobby: Lobby) -> Response:
    try:
        await lobby.store.find_table("")
    except StoreDown:
        return plain("The store is down.", HTTPStatus.SERVICE_UNAVAILABLE)
    return plain("ok")


def _base_url(socket: ServerConnection, request: Request) -> str:
    """The address as this client reached it, which behind a proxy is not the one that we bound."""
    is_secure = socket.transport.get_extra_info("ssl_object") is not None
    is_secure = is_secure or "https" in request.headers.get_all("X-Forwarded-Proto")
    host = next(iter(request.headers.get_all("Host")), "localhost")
    return f"{'https' if is_secure else 'http'}://{host}"
