"""Dice, and lengths of time that are rolled."""

import re
import secrets
from collections.abc import Callable
from random import Random

from attrs import frozen

MINUTE = 60
HOUR = 60 * MINUTE
_DURATION = re.compile(r"([1-9]\d?)(?:d([1-9]\d?))? ?(h|hours?|m|min|minutes?)")

Dice = Callable[[int], int]
"""Rolls one die with the given number of sides."""


def system_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def seeded_dice(seed: int) -> Dice:
    generator = Random(seed)
    return lambda sides: generator.randint(1, sides)


@frozen
class Duration:
    """So many dice of a unit of time, such as 2d6 minutes."""

    count: int
    sides: int
    unit_seconds: int

    def roll(self, dice: Dice) -> int:
        return sum(dice(self.sides) for _ in range(self.count)) * self.unit_seconds

    @property
    def dice(self) -> str:
        return str(self.count) if self.sides == 1 else f"{self.count}d{self.sides}"

    def __str__(self) -> str:
        return self.dice + ("h" if self.unit_seconds == HOUR else "min")

    @classmethod
    def read(cls, text: str) -> "Duration | None":
        """From such as `1d4h` or `10 minutes`."""
        if not (match := _DURATION.fullmatch(text)):
            return None
        count, sides, unit = match.groups()
        return cls(int(count), int(sides or 1), HOUR if unit[0] == "h" else MINUTE)
