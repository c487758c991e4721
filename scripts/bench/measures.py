"""The measures. Each yields rows, and compares only figures that it took in turn, in one run."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import mean, median, quantiles
from time import perf_counter, sleep

from attrs import frozen

from scripts.bench import rig
from scripts.bench.flood import flood
from scripts.bench.rig import Player, Server, cpu_per_event
from vttbridge.server.limits import Limits

BUSY_TABLES = 100
BRUTAL_REPLY_BYTES = 450
QUIET_PAUSE = 0.005
SLICES = 4


@frozen
class Plan:
    new_store: Callable[[], str]
    folder: Path
    rounds: int
    scale: float  # Below 1 only to check that the benchmark runs.

    def size(self, full: int) -> int:
        return max(4, round(full * self.scale))


Row = tuple[str, list[float]]


async def throughput(plan: Plan) -> AsyncIterator[Row]:
    events, count = plan.size(20_000), plan.size(BUSY_TABLES)
    for name, brutal in (("usual mix", False), ("drops and wakes", True)):
        with rig.sidecar(plan.new_store()) as server, rig.floor() as floor:
            async with rig.tables(server, count, brutal=brutal) as players:
                await cpu_per_event(server, players, events)
                size = round(mean(size for player in players for size in player.reply_bytes))
                async with rig.echoes(
                    floor, count, BRUTAL_REPLY_BYTES if brutal else size
                ) as echoes:
                    sides = (floor, echoes), (server, players)
                    pairs = [await _costs_in_turn(sides, events) for _ in range(plan.rounds)]
        yield f"Events per CPU second against the floor, {name}", [a / (b or 1) for a, b in pairs]
        yield "  the floor, µs of CPU an event", [a * 1e6 for a, _ in pairs]
        yield (
            f"  the sidecar, µs of CPU an event, replies of {size} bytes",
            [b * 1e6 for _, b in pairs],
        )


async def latency(plan: Plan) -> AsyncIterator[Row]:
    events = plan.size(400)
    with rig.sidecar(plan.new_store()) as server, rig.floor() as floor:
        async with rig.tables(server, 1) as (player,):
            await player.play(events)
            async with rig.echoes(floor, 1, round(mean(player.reply_bytes))) as (echo,):
                rounds = [
                    (
                        median(await _waits(player, events)),
                        median(await _waits(echo, events)),
                        _fsync(plan.folder, events),
                    )
                    for _ in range(plan.rounds)
                ]
    yield (
        "Time to an answer against a round trip plus an fsync",
        [a / (b + c) for a, b, c in rounds],
    )
    for position, name in enumerate(("the answer", "the floor's round trip", "an fsync")):
        yield f"  {name}, ms", [figures[position] * 1e3 for figures in rounds]


async def crowd(plan: Plan) -> AsyncIterator[Row]:
    count, rate, events = plan.size(10_000), plan.size(2_000), 2
    p99s, rates, memory = [], [], []

    with rig.sidecar(plan.new_store(), Limits().max_rate) as server:
        async with rig.tables(server, count) as players:
            for _ in range(plan.rounds):
                started = perf_counter()
                async with asyncio.TaskGroup() as group:
                    for number, player in enumerate(players * events):
                        if (early := started + number / rate - perf_counter()) > 0:
                            await asyncio.sleep(early)
                        group.create_task(player.play(1))
                rates.append(count * events / (perf_counter() - started))
                p99s.append(_p99([wait for p in players for wait in p.waits[-events:]]) * 1e3)
                memory.append(server.process.memory_info().rss / 2**20)
    yield f"{count} tables of 20 creatures: memory, MiB", memory
    yield "  events a second, with no error", rates
    yield "  p99, ms", p99s


async def growth(plan: Plan) -> AsyncIterator[Row]:
    events, count, history = plan.size(10_000), plan.size(20), plan.size(200)
    for name, tables, creatures, past in (
        ("100 times the history", count, 20, history * 100),
        ("10 times the creatures", count, 200, history),
        ("10 times the tables", count * 10, 20, history),
    ):
        ratios = []
        with rig.sidecar(plan.new_store()) as server:
            async with rig.tables(server, tables, creatures) as grown:
                await cpu_per_event(server, grown, past * tables)
                for _ in range(plan.rounds):
                    # In turn, `count` at a time, so that commits are grouped as in the small one.
                    parts = [grown[start : start + count] for start in range(0, tables, count)]
                    costs = [
                        await cpu_per_event(server, part, events // len(parts)) for part in parts
                    ]
                    ratios.append(
                        mean(costs) / (await _small_cost(plan, count, history, events) or 1)
                    )
        yield f"CPU an event with {name}", ratios


async def neighbour(plan: Plan) -> AsyncIterator[Row]:
    events, loop, pairs = plan.size(1_000), asyncio.get_running_loop(), []
    with (
        rig.sidecar(plan.new_store(), Limits().max_rate) as server,
        ProcessPoolExecutor(1, get_context("spawn")) as pool,
    ):
        await loop.run_in_executor(pool, _p99, [0.0, 0.0])  # Start the process before the clock.
        for noisy in await rig.new_tables(server, plan.rounds):
            async with rig.tables(server, 1) as (player,):
                alone = _p99(await _waits(player, events))
                flooding = loop.run_in_executor(
                    pool, flood, server.url, noisy, events * QUIET_PAUSE * 1.3
                )
                pairs.append((alone, _p99(await _waits(player, events))))
                await flooding
    yield "A quiet table's p99 beside a flood, against without", [b / a for a, b in pairs]
    yield "  without, ms", [a * 1e3 for a, _ in pairs]
    yield "  beside it, ms", [b * 1e3 for _, b in pairs]


async def _costs_in_turn(sides: Sequence[tuple[Server, list[Player]]], events: int) -> list[float]:
    """In slices, because a shared machine's speed drifts within seconds."""
    slices = [
        [await cpu_per_event(server, players, events // SLICES) for server, players in sides]
        for _ in range(SLICES)
    ]
    return [mean(costs) for costs in zip(*slices, strict=True)]


async def _small_cost(plan: Plan, count: int, history: int, events: int) -> float:
    with rig.sidecar(plan.new_store()) as server:
        async with rig.tables(server, count) as players:
            await cpu_per_event(server, players, history * count)
            return await cpu_per_event(server, players, events)


async def _waits(player: Player, events: int) -> list[float]:
    await player.play(events, QUIET_PAUSE)
    return player.waits[-events:]


def _fsync(folder: Path, count: int) -> float:
    """The median time to make one appended page durable, at the pace of a quiet table."""
    waits = []
    with (folder / "fsync").open("wb", buffering=0) as file:
        for _ in range(count):
            started = perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            waits.append(perf_counter() - started)
            sleep(QUIET_PAUSE)
    return median(waits)


def _p99(waits: list[float]) -> float:
    return quantiles(waits, n=100, method="inclusive")[98]


MEASURES = {
    measure.__name__: measure for measure in (throughput, latency, crowd, growth, neighbour)
}
