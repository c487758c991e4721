"""How much a quiet table feels of a noisy one."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from multiprocessing import get_context

from scripts.bench import rig
from scripts.bench.noise import NOISES, Neighbour, Noise
from scripts.bench.plan import Plan, Row, p99
from vttbridge.server.limits import Limits

LONGEST_NOISE_SECONDS = 120


async def neighbours(plan: Plan) -> AsyncIterator[Row]:
    with rig.sidecar(plan.new_store(), Limits().max_rate) as server:
        for name, noise in NOISES.items():
            rounds = [await _without_and_with(noise, server, plan) for _ in range(plan.rounds)]
            alone, beside = zip(*rounds, strict=True)
            ratios = [p99(b) / p99(a) for a, b in rounds]
            yield f"A quiet table's p99 beside {name}, against alone", ratios
            yield "  alone, ms", [p99(waits) * 1e3 for waits in alone]
            yield "  beside it, ms", [p99(waits) * 1e3 for waits in beside]
            yield "  the longest wait beside it, ms", [max(waits) * 1e3 for waits in beside]


async def _without_and_with(noise: Noise, server: rig.Server, plan: Plan) -> list[list[float]]:
    async with rig.tables(server, 1) as (player,):
        await player.play(plan.size(50))
        alone = await player.quiet_waits(plan.size(500))
        async with _beside(noise, server, plan.scale):
            return [alone, await player.quiet_waits(plan.size(500))]


@asynccontextmanager
async def _beside(noise: Noise, server: rig.Server, scale: float) -> AsyncIterator[None]:
    context, (keys,) = get_context("spawn"), await rig.new_tables(server, 1)
    has_begun = context.Event()
    neighbour = Neighbour(server.url, keys, scale, partial(_begin, has_begun.set))
    process = context.Process(target=_make, args=(noise, neighbour))
    process.start()
    try:
        while process.is_alive() and not await asyncio.to_thread(has_begun.wait, 1):
            pass
        yield
        if not process.is_alive():
            raise RuntimeError("The noise ended before the measure did.")
    finally:
        process.kill()
        process.join()
    await (await rig.join(server.url, keys)).close()  # A welcome waits for its last event.


def _begin(announce: Callable[[], None]) -> None:
    """From here it has only the CPU that is left over, so what is felt is the sidecar's work."""
    announce()
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _make(noise: Noise, neighbour: Neighbour) -> None:
    asyncio.run(asyncio.wait_for(noise(neighbour), LONGEST_NOISE_SECONDS))
