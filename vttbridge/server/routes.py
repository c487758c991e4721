"""The few HTTP routes that share the socket's port."""

import asyncio
from collections.abc import Collection
from http import HTTPStatus

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from vttbridge.server import foundry_package, metrics
from vttbridge.server.console import console_file
from vttbridge.server.lobby import Lobby
from vttbridge.server.responses import plain, respond


async def route(
    lobby: Lobby, origins: Collection[str], socket: ServerConnection, request: Request
) -> Response | None:
    """None lets the WebSocket handshake go ahead."""
    match request.path.partition("?")[0]:
        case "/ws" if origins and not _is_allowed(origins, socket, request):
            return plain("This origin is not allowed.", HTTPStatus.FORBIDDEN)
        case "/ws":
            return None
        case "/healthz" if lobby.health.is_good:
            return plain("ok")
        case "/healthz":
            return plain("The store is down.", HTTPStatus.SERVICE_UNAVAILABLE)
        case "/metrics":
            metrics.TABLES.set(len(lobby.rooms))
            metrics.STORE_UP.set(lobby.health.is_good)
            return respond(generate_latest(), CONTENT_TYPE_LATEST)
        case "/foundry/module.json":
            return respond(foundry_package.manifest(_base_url(socket, request)), "application/json")
        case "/foundry/vttbridge.zip":
            archive = await asyncio.to_thread(foundry_package.archive, _base_url(socket, request))
            return respond(archive, "application/zip")
        case path:
            return console_file(path) or plain("Not found.", HTTPStatus.NOT_FOUND)


def _is_allowed(origins: Collection[str], socket: ServerConnection, request: Request) -> bool:
    """Only browsers name an origin, and the console's is our own."""
    allowed = {*origins, _base_url(socket, request)}
    return allowed.issuperset(request.headers.get_all("Origin"))


def _base_url(socket: ServerConnection, request: Request) -> str:
    """The address as this client reached it, which behind a proxy is not the one that we bound."""
    is_secure = socket.transport.get_extra_info("ssl_object") is not None
    is_secure = is_secure or "https" in request.headers.get_all("X-Forwarded-Proto")
    host = next(iter(request.headers.get_all("Host")), "localhost")
    return f"{'https' if is_secure else 'http'}://{host}"
