"""Where a random walk ends, exactly, even if it can come back to where it has been."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import TypeVar

from attrs import frozen

MOST_STATES = 1_000

State = TypeVar("State", bound=Hashable)


class TooManyStates(Exception):
    pass


@frozen
class End:
    """A place that the walk does not leave."""

    name: str


NEVER = End("never")
STEPS = End("steps")
"""No place: what is added to it is the expected length of the walk."""


def endings(
    start: State, step: Callable[[State], Iterable[tuple[State | End, Fraction]]]
) -> dict[End, Fraction]:
    """The chance of each end. `step` gives what follows a state, and how likely that is."""
    numbers, states = {start: 0}, [start]
    rows: list[dict[int | End, Fraction]] = []
    comes_from: dict[int | End, set[int]] = defaultdict(set)
    for number, state in enumerate(states):  # It grows as states are found.
        row: dict[int | End, Fraction] = defaultdict(Fraction)
        rows.append(row)
        for after, chance in step(state):
            if not isinstance(after, End) and after not in numbers:
                numbers[after] = len(states)
                states.append(after)
            place = after if isinstance(after, End) else numbers[after]
            row[place] += chance
            comes_from[place].add(number)
        if len(states) > MOST_STATES:
            raise TooManyStates
    # Take out each state in turn, last found first, and send its visitors on where it would.
    for number in reversed(range(len(rows))):
        leaves = 1 - rows[number].pop(number, Fraction(0))
        row = (
            {place: chance / leaves for place, chance in rows[number].items()}
            if leaves
            else {NEVER: Fraction(1)}
        )
        for earlier in (other for other in comes_from[number] if other < number):
            visits = rows[earlier].pop(number)
            for place, chance in row.items():
                rows[earlier][place] += visits * chance
                comes_from[place].add(earlier)
    return {place: chance for place, chance in row.items() if isinstance(place, End)}
