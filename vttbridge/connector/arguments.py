"""A connector's own mistakes raise at the call that made them, before anything has changed."""

from collections.abc import Iterable
from typing import TypeVar

from vttbridge.client import Event, User
from vttbridge.wire.codec import JSON
from vttbridge.wire.errors import Refusal
from vttbridge.wire.strict import to_request

T = TypeVar("T")
S = TypeVar("S", bound=str)
E = TypeVar("E", bound=Event)


def require(cls: type[T], name: str, value: T) -> T:
    if not isinstance(value, cls):
        raise TypeError(f"{name} must be a {cls.__name__}, not {value!r}.")
    return value


def strings(name: str, values: Iterable[S]) -> tuple[S, ...]:
    if isinstance(values, str):
        raise TypeError(f"{name} must be a list, such as [{values!r}].")
    return tuple(values)


def valid(event: E) -> E:
    """Raises `ValueError`, naming the field, for one that the sidecar could not read."""
    require(User, "user", event.user)
    try:
        to_request(JSON.read(JSON.dumps(event)))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    return event
