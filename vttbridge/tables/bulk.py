"""Work on a whole world takes up to seconds, and the other tables must not wait for it."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

MANY_CREATURES = 200
MANY_BYTES = 32 * 1024

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


async def aside_if(is_bulky: bool, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Bulky work goes to a thread. For the rest, getting there would cost more than the work."""
    return await asyncio.to_thread(work, *arguments) if is_bulky else work(*arguments)
