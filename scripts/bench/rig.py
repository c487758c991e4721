"""Real server processes, and players who drive them over loopback."""

import asyncio
import json
import re
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from secrets import token_hex
from time import perf_counter

import msgpack
import psutil
from attrs import Factory, define, evolve
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from scripts.bench import make_tables
from scripts.bench.traffic import Fight, Frame
from vttbridge.tables.keys import Keys
from vttbridge.wire.codec import MSGPACK

JOINING_AT_ONCE = 50
QUIET_PAUSE = 0.005


@define
class Server:
    url: str
    process: psutil.Process
    store: str = ""
    checkout: Path | None = None  # Of another version, if it is not this one.

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system


@define
class Player:
    """One connection with one event in flight. Against the floor it only pretends to listen."""

    socket: ClientConnection
    fight: Fight
    is_real: bool = True
    reply_bytes: list[int] = Factory(list)
    waits: list[float] = Factory(list)
    _turn: asyncio.Lock = Factory(asyncio.Lock)

    async def play(self, events: int, pause: float = 0) -> None:
        for _ in range(events):
            async with self._turn:
                data = msgpack.packb(self.fight.next_event())
                sent = perf_counter()
                await self.socket.send(data)
                reply = await self.socket.recv(decode=False)
            self.waits.append(perf_counter() - sent)
            self.reply_bytes.append(len(reply))
            answer = msgpack.unpackb(reply)
            if self.is_real:
                self.fight.hear(answer)
            if pause:
                await asyncio.sleep(max(0, sent + pause - perf_counter()))

    async def quiet_waits(self, events: int) -> list[float]:
        await self.play(events, QUIET_PAUSE)
        return self.waits[-events:]


@contextmanager
def _started(*arguments: str, checkout: Path | None = None) -> Iterator[Server]:
    command = [sys.executable, "-m", *arguments]
    with subprocess.Popen(
        command, cwd=checkout, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            found = process.stdout and re.search(r"http(://\S+\d)", process.stdout.readline())
            if not found:
                raise RuntimeError(f"{arguments[0]} did not start.")
            yield Server(f"ws{found[1]}/ws", psutil.Process(process.pid))
        finally:
            process.kill()


@contextmanager
def sidecar(store: str, max_rate: int = 0, checkout: Path | None = None) -> Iterator[Server]:
    flags = ["--port", "0", "--store", store, "--max-rate", str(max_rate)]
    flags += [] if checkout else ["--no-owner-page"]
    with _started("vttbridge", "serve", *flags, checkout=checkout) as server:
        yield evolve(server, store=store, checkout=checkout)


@contextmanager
def floor() -> Iterator[Server]:
    with _started("scripts.bench.floor") as server:
        yield server


async def new_tables(server: Server, count: int) -> list[Keys]:
    if not server.checkout:
        return await make_tables.make_tables(server.store, count)
    made = await asyncio.to_thread(
        subprocess.check_output,
        [sys.executable, "-m", make_tables.__name__, server.store, str(count)],
        cwd=server.checkout,
    )
    return [Keys(**keys) for keys in json.loads(made)]


async def join(url: str, keys: Keys) -> ClientConnection:
    socket = await _connect(url, [Subprotocol(MSGPACK.subprotocol)])
    await socket.send(msgpack.packb({"type": "hello", "table": keys.table, "key": keys.gm_key}))
    await socket.recv()
    return socket


async def ask(socket: ClientConnection, frame: Frame) -> Frame:
    await socket.send(msgpack.packb({"id": token_hex(8), **frame}))
    answer: Frame = msgpack.unpackb(await socket.recv(decode=False))
    if answer["type"] == "error":
        raise RuntimeError(f"The sidecar refused a {frame['type']}: {answer}")
    return answer


@asynccontextmanager
async def tables(
    server: Server, count: int, creatures: int = 20, *, brutal: bool = False
) -> AsyncIterator[list[Player]]:
    door = asyncio.Semaphore(JOINING_AT_ONCE)

    async def seat(seed: int, keys: Keys) -> Player:
        async with door:
            player = Player(await join(server.url, keys), Fight(seed, creatures, brutal=brutal))
            player.fight.hear(await ask(player.socket, player.fight.opening()))
            return player

    made = await new_tables(server, count)
    players = await asyncio.gather(*(seat(seed, keys) for seed, keys in enumerate(made)))
    yield players
    await _leave(players)


@asynccontextmanager
async def echoes(server: Server, count: int, reply_bytes: int) -> AsyncIterator[list[Player]]:
    players = [
        Player(await _connect(server.url), Fight(seed), is_real=False) for seed in range(count)
    ]
    for player in players:
        await player.socket.send(str(reply_bytes))
    yield players
    await _leave(players)


async def cpu_per_event(server: Server, players: list[Player], events: int) -> float:
    each, before = max(1, events // len(players)), server.cpu_seconds()
    await asyncio.gather(*(player.play(each) for player in players))
    return (server.cpu_seconds() - before) / (each * len(players))


async def _connect(url: str, subprotocols: list[Subprotocol] | None = None) -> ClientConnection:
    return await connect(
        url,
        subprotocols=subprotocols,
        compression=None,
        ping_interval=None,
        proxy=None,
        max_size=None,
    )


async def _leave(players: list[Player]) -> None:
    await asyncio.gather(*(player.socket.close() for player in players))
