"""Dice, and lengths of time that are rolled."""

import secrets
from collections.abc import Callable
from random import Random

from attrs import frozen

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
