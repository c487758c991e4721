"""The stand-in's server. It serves the module as it is shipped, and puts writes in one order."""

import json
import mimetypes
import os
from collections import defaultdict
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from websockets.asyncio.server import broadcast
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response

from vttbridge.server.foundry_package import files

DND5E_DIR = os.environ.get("DND5E_DIR")
STAND_IN = Path(__file__).parent / "stand-in"
MODULE = files()


def static(path, module=MODULE):
    """The type and the bytes of a file that a page asks for."""
    kind = "text/javascript" if path.endswith("js") else mimetypes.guess_type(path)[0]
    if path.startswith("/modules/vttbridge/"):
        return kind, module[path.removeprefix("/modules/vttbridge/")]
    if path.startswith("/systems/dnd5e/"):
        return kind, Path(DND5E_DIR, path.removeprefix("/systems/dnd5e/")).read_bytes()
    return kind, (STAND_IN / path.lstrip("/")).read_bytes()


class FoundryServer:
    def __init__(self, writes):
        self.log = writes
        self.module = MODULE
        self.handled = 0
        self.users = {}
        self.received = defaultdict(list)  # By user: all that their browsers were ever sent.

    def serve_file(self, _connection, request):
        path = urlsplit(request.path).path
        if path == "/socket":
            return None
        kind, body = static(path, self.module)
        headers = {"Content-Type": kind, "Content-Length": str(len(body)), "Connection": "close"}
        return Response(200, "OK", Headers(headers), body)

    async def serve_socket(self, connection):
        [user] = parse_qs(urlsplit(connection.request.path).query)["user"]
        if user not in self.users.values():
            self.send(self.users, {"kind": "presence", "userId": user, "connected": True})
        self.users[connection] = user
        self.send(
            [connection], {"kind": "joined", "log": self.log, "online": [*self.users.values()]}
        )
        try:
            async for data in connection:
                self.handle(connection, {**json.loads(data), "userId": user})
        except ConnectionClosed:
            pass
        del self.users[connection]
        if user not in self.users.values():
            self.send(self.users, {"kind": "presence", "userId": user, "connected": False})

    def handle(self, sender, message):
        request = message.pop("request", None)
        others = [connection for connection in self.users if connection is not sender]
        self.handled += message["kind"] != "barrier"
        if message["kind"] in ("write", "time"):
            message["time"] = len(self.log)
            self.log.append(message)
        if message["kind"] in ("write", "time", "emit"):
            self.send(others, message)
        if request:
            broadcast(
                [sender], json.dumps({**message, "request": request, "handled": self.handled})
            )

    def send(self, connections, message):
        data = json.dumps(message)
        for connection in connections:
            self.received[self.users[connection]].append(data)
        broadcast(connections, data)
