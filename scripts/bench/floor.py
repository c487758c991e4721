"""The floor: a bare websockets + msgpack echo, whose replies have the size that a client asks."""

import asyncio
from contextlib import suppress

import msgpack
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

ENVELOPE_BYTES = 48


async def echo(socket: ServerConnection) -> None:
    with suppress(ConnectionClosed):
        padding = "x" * max(0, int(await socket.recv()) - ENVELOPE_BYTES)
        while True:
            event = msgpack.unpackb(await socket.recv(decode=False))
            await socket.send(msgpack.packb({"type": "update", "cause": event["id"], "x": padding}))


async def main() -> None:
    async with serve(echo, "127.0.0.1", 0, compression=None) as server:
        port = next(iter(server.sockets)).getsockname()[1]
        print(f"serving at http://127.0.0.1:{port}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
