"""Work on a whole world takes up to seconds, and the other tables must not wait for it."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

BULKY = 32 * 1024  # Bytes.
CREATURE = 160  # About what one takes in a frame.

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


async def by_size(size: int, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Bulky work goes to a thread. For the rest, getting there would cost more than the work."""
    return await asyncio.to_thread(work, *arguments) if size >= BULKY else work(*arguments)
