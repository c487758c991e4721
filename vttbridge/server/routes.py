"""The few HTTP routes that share the socket's port."""

import asyncio
from collections.abc import Collection
from http import HTTPStatus

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from vttbridge.server import foundry_package, metrics
from vttbridge.server.console import CONTENT_TYPES, POLICY, console_file
from vttbridge.server.lobby import Lobby
from vttbridge.server.network import base_url_of
from vttbridge.server.owner import routes as owner_routes
from vttbridge.server.owner.settings import OwnerSettings
from vttbridge.server.responses import plain, respond
from vttbridge.server.translations import readers_language, translations_js


async def route(
    lobby: Lobby,
    origins: Collection[str],
    owner: OwnerSettings | None,
    socket: ServerConnection,
    request: Request,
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
            addresses = foundry_package.served_from(base_url_of(socket))
            return respond(foundry_package.manifest(**addresses), "application/json")
        case "/foundry/vttbridge.zip":
            addresses = foundry_package.served_from(base_url_of(socket))
            archive = await asyncio.to_thread(foundry_package.archive, **addresses)
            return respond(archive, "application/zip")
        case "/web/translations.js":
            script = await asyncio.to_thread(translations_js, readers_language(request))
            return respond(script, CONTENT_TYPES[".js"], Content_Security_Policy=POLICY)
        case path if path in owner_routes.PATHS:
            return owner_routes.owner_route(owner, socket, request)
        case path:
            return console_file(path, request) or plain("Not found.", HTTPStatus.NOT_FOUND)


def _is_allowed(origins: Collection[str], socket: ServerConnection, request: Request) -> bool:
    """Only browsers name an origin, and the console's is our own."""
    allowed = {*origins, base_url_of(socket)}
    return allowed.issuperset(request.headers.get_all("Origin"))
