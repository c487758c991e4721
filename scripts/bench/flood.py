"""A neighbour who sends without waiting, in a process of its own so as not to slow the timer."""

import asyncio
from contextlib import suppress
from time import monotonic

import msgpack
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from scripts.bench.rig import join
from scripts.bench.traffic import Fight
from vttbridge.tables.keys import Keys


def flood(url: str, keys: Keys, seconds: float) -> None:
    asyncio.run(_flood(url, keys, monotonic() + seconds))


async def _flood(url: str, keys: Keys, until: float) -> None:
    fight = Fight(0)
    with suppress(TimeoutError):
        async with asyncio.timeout(until - monotonic()):
            while True:  # Each time that it is thrown out, it comes straight back.
                with suppress(ConnectionClosed):
                    socket = await join(url, keys)
                    await socket.send(msgpack.packb(fight.opening()))
                    await asyncio.gather(_send(socket, fight), _discard(socket))


async def _send(socket: ClientConnection, fight: Fight) -> None:
    while True:
        await socket.send(msgpack.packb(fight.next_event()))
        await asyncio.sleep(0)


async def _discard(socket: ClientConnection) -> None:
    while True:
        await socket.recv()
