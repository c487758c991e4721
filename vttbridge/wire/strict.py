"""Reads a client's frame with nothing coerced, and names the field that is wrong."""

import reprlib
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

import attrs
from cattrs import BaseConverter, Converter, transform_error
from cattrs.cols import homogenous_tuple_structure_factory
from cattrs.gen import make_dict_structure_fn

from vttbridge.wire.codec import Frame
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import REQUESTS, Request
from vttbridge.wire.limits import Id

Hook = Callable[[Any, Any], Any]
TYPES: dict[str, type[Request]] = {request.type: request for request in REQUESTS}


class _Mismatch(ValueError):
    def __init__(self, wanted: str, value: object) -> None:
        super().__init__(f"must be {wanted}, not {reprlib.repr(value)}")


def to_request(frame: Frame) -> Request:
    name = frame.get("type")
    request = TYPES.get(name) if isinstance(name, str) else None
    if request is None:
        raise Refusal("bad_frame", f"type {_Mismatch('one of ' + ', '.join(TYPES), name)}.")
    try:
        return _QUICK_HOOKS[request](frame, request)
    except (_Mismatch, KeyError):
        raise Refusal("bad_frame", next(_faults(frame, request))) from None


def usable_id(claimed: object) -> str | None:
    """A frame's id can be named in its error, however wrong the rest is."""
    with suppress(_Mismatch):
        return str(_quick.structure(claimed, Id))
    return None


def _faults(frame: Frame, request: type[Request]) -> Iterator[str]:
    """Decode again, slowly, keeping the path to each fault."""
    try:
        _thorough.structure(frame, request)
    except Exception as errors:
        for fault in transform_error(errors, "", _describe):
            problem, _, path = fault.rpartition(" @ ")
            yield f"{path.lstrip('.')} {problem}."


def _describe(error: BaseException, _: type | None) -> str:
    return "is missing" if isinstance(error, KeyError) else str(error)


def _bounded(annotated: Any, converter: BaseConverter) -> Hook:
    base, bounds = get_args(annotated)
    low, high = bounds.low, bounds.high

    def whole(value: Any, _: Any) -> Any:
        if type(value) is not int or not low <= value <= high:
            raise _Mismatch(f"a whole number from {low} to {high}", value)
        return value

    def text(value: Any, _: Any) -> Any:
        if type(value) is not str or not low <= len(value) <= high:
            raise _Mismatch(f"text of {low} to {high} characters", value)
        try:
            value.encode()
        except UnicodeEncodeError:  # JSON can spell half of a surrogate pair.
            raise _Mismatch("valid Unicode", value) from None
        return value

    if base in (int, str):
        return whole if base is int else text
    structure_items = homogenous_tuple_structure_factory(base, converter)

    def items(value: Any, _: Any) -> Any:
        if type(value) is not list or len(value) > high:
            raise _Mismatch(f"a list of at most {high} items", value)
        return structure_items(value, base)

    return items


def _choice(literal: Any) -> Hook:
    choices = get_args(literal)

    def choice(value: Any, _: Any) -> Any:
        if value not in choices:
            raise _Mismatch(f"one of {', '.join(choices)}", value)
        return value

    return choice


def _map(cls: Any, converter: BaseConverter) -> Hook:
    structure_fields = make_dict_structure_fn(cls, converter)

    def fields(value: Any, _: Any) -> Any:
        if type(value) is not dict:
            raise _Mismatch("a map", value)
        return structure_fields(value, cls)

    return fields


def _optional(union: Any, converter: BaseConverter) -> Hook:
    """cattrs' own hook looks up the inner one again for every value."""
    inner = get_args(union)[0]
    structure = converter.get_structure_hook(inner)
    return lambda value, _: None if value is None else structure(value, inner)


def _flag(value: Any, _: Any) -> bool:
    if type(value) is not bool:
        raise _Mismatch("true or false", value)
    return value


def _finite(value: Any, _: Any) -> float:
    if type(value) not in (int, float) or not abs(value) <= sys.float_info.max:
        raise _Mismatch("a finite number", value)
    return float(value)


def _is_form(form: object) -> Callable[[Any], bool]:
    return lambda annotation: get_origin(annotation) is form


def _converter(*, detailed: bool) -> Converter:
    converter = Converter(detailed_validation=detailed)
    converter.register_structure_hook(bool, _flag)
    converter.register_structure_hook(float, _finite)
    converter.register_structure_hook_factory(_is_form(Annotated), _bounded)
    converter.register_structure_hook_factory(_is_form(Literal), _choice)
    converter.register_structure_hook_factory(lambda t: type(t) is type and attrs.has(t), _map)
    converter.register_structure_hook_factory(lambda t: NoneType in get_args(t), _optional)
    return converter


_quick = _converter(detailed=False)
_thorough = _converter(detailed=True)
_QUICK_HOOKS: dict[type, Callable[[Frame, type], Request]] = {
    request: _quick.get_structure_hook(request) for request in REQUESTS
}
