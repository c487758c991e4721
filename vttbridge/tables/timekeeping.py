"""The table's clock: the world's, and the hours of rests that the world's has not counted.

Each player's rest arrives apart, and the world's clock may jump before them, after them or not at
all. They are matched up as one `Break`, so that its hours pass once.
"""

from msgspec.structs import replace

from vttbridge.rules.value import Value

TICK_SECONDS = 60
"""A clock that moves by less than this is only running."""


class Break(Value, frozen=True):
    """A stretch of time that has just passed, and that rests may still share."""

    seconds: float
    ends: float
    rested: tuple[str, ...] = ()  # Empty if it is only a jump of the world's clock, so far.
    woken: tuple[str, ...] = ()  # Those who were at 0 HP when it began.
    uncounted: float = 0  # By the world's clock, which may yet jump for it.

    def has_room_for(self, creature: str, seconds: int) -> bool:
        if self.rested:
            return creature not in self.rested
        return seconds <= self.seconds < seconds + TICK_SECONDS


class Rests(Value, frozen=True):
    ahead: float = 0  # Of the world's clock.
    latest: Break | None = None
    is_alone: bool = False  # Rests started the clock, and the world's has never been heard.

    def ended(self) -> "Rests":
        """Play has gone on, so the next rest is another."""
        return replace(self, latest=None) if self.latest else self

    def waking(self, creatures: tuple[str, ...]) -> "Rests":
        latest = self.latest
        return replace(self, latest=latest and replace(latest, woken=latest.woken + creatures))


def after_rest(clock: float, rests: Rests, creature: str, seconds: int) -> tuple[float, Rests]:
    latest = rests.latest
    if latest is None or not latest.has_room_for(creature, seconds):
        latest = Break(0, clock)
    if (more := max(0, seconds - latest.seconds)) > 0:
        latest = Break(seconds, clock + more, latest.rested, uncounted=latest.uncounted + more)
    latest = replace(latest, rested=(*latest.rested, creature))
    return clock + more, replace(rests, ahead=rests.ahead + more, latest=latest)


def after_tick(clock: float | None, rests: Rests, world: float) -> tuple[float, Rests]:
    """The world's clock now reads `world`."""
    if clock is None:
        return world, rests
    if rests.is_alone:
        return clock, Rests(ahead=clock - world)
    now, latest = world + rests.ahead, rests.latest
    jump = now - clock
    if latest and 0 < latest.uncounted <= jump:
        counted = Rests(rests.ahead - latest.uncounted, replace(latest, uncounted=0))
        return world + counted.ahead, counted
    is_within = latest is not None and latest.rested and jump < latest.seconds
    if jump >= TICK_SECONDS and not is_within:
        return now, Rests(rests.ahead, Break(jump, now))
    return now, rests.ended() if jump < 0 else rests
