"""A connector as a stranger would write it: plain maps over a socket, with none of our code."""

import json
import uuid

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed


class Peer:
    def __init__(self, socket, encoding):
        self.socket = socket
        self.encoding = encoding
        self.welcome = None

    @classmethod
    async def open(cls, url, encoding="msgpack", **options):
        subprotocols = [f"vttbridge.v1.{encoding}"]
        return cls(
            await connect(url, subprotocols=subprotocols, max_size=None, **options), encoding
        )

    @classmethod
    async def join(cls, url, keys, access="gm", encoding="msgpack", **hello):
        peer = await cls.open(url, encoding)
        await peer.say_hello(keys, access, **hello)
        peer.welcome = await peer.receive()
        return peer

    @classmethod
    async def refusal(cls, url, keys, access="gm", **hello):
        """Say a hello that must be turned away, and return the close frame."""
        peer = await cls.open(url)
        await peer.say_hello(keys, access, **hello)
        try:
            raise AssertionError(f"It was let in: {await peer.receive()}")
        except ConnectionClosed as closed:
            return closed.rcvd

    async def say_hello(self, keys, access="gm", **hello):
        key = keys[f"{access}_key"]
        await self.send({"type": "hello", "table": keys["table"], "key": key, **hello})

    async def send(self, frame):
        await self.socket.send(
            json.dumps(frame) if self.encoding == "json" else msgpack.packb(frame)
        )

    async def receive(self):
        data = await self.socket.recv()
        return json.loads(data) if self.encoding == "json" else msgpack.unpackb(data)

    async def ask(self, frame):
        """Send a frame, with a fresh id unless it has one, and return its answer."""
        frame = {"id": uuid.uuid4().hex, **frame}
        await self.send(frame)
        while (answer := await self.receive()).get("cause") != frame["id"]:
            pass
        return answer

    async def next_of(self, kind):
        """Read on to the next frame of this type."""
        while (frame := await self.receive())["type"] != kind:
            pass
        return frame

    async def unread(self):
        """The frames that the sidecar has sent so far, and that have not been read."""
        await self.send({"type": "ping", "id": "marker"})
        frames = []
        while (frame := await self.receive()).get("cause") != "marker":
            frames.append(frame)
        return frames

    async def ending(self):
        """Read until the sidecar closes the socket, and return its close frame."""
        try:
            while True:
                await self.socket.recv()
        except ConnectionClosed as closed:
            return closed.rcvd

    async def close(self):
        await self.socket.close()
