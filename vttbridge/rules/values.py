"""Two cheaper forms of attrs' tools, for the values that every event makes.

Type checkers see the originals, so they still check field names and forbid assignment.
"""

from collections.abc import Callable
from functools import cache, partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["evolve", "field_values", "transient"]


@cache
def field_values(cls: Any) -> Callable[[object], tuple[Any, ...]]:
    """A function that reads an instance's fields in order. The class must have two or more."""
    return attrgetter(*attrs.fields_dict(cls))


if TYPE_CHECKING:
    from attrs import evolve
    from attrs import frozen as transient
else:
    transient = partial(attrs.define, weakref_slot=False, unsafe_hash=True)
    """`frozen` without the run-time guard, which makes building an instance four times slower.

    Keywords double the cost again, so the values that every event builds are given by position.
    """

    @cache
    def _positions(cls):
        return {name: position for position, name in enumerate(attrs.fields_dict(cls))}

    def evolve(instance, /, **changes):
        """`attrs.evolve` in a third of the time, for classes that take fields by position."""
        cls = type(instance)
        values, positions = list(field_values(cls)(instance)), _positions(cls)
        for name, value in changes.items():
            values[positions[name]] = value
        return cls(*values)
