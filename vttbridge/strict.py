"""Builds attrs values from what a user or a client wrote, with nothing coerced."""

import re
import reprlib
import sys
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import attrs
from cattrs import BaseConverter, BaseValidationError, Converter, transform_error
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]


@attrs.frozen
class Between:
    """Inclusive bounds on a number's value, or on the length of a string, a list or a map."""

    low: int
    high: int


class Malformed(ValueError):
    """The message has the path to the first fault, and what is wrong there."""


class Mismatch(ValueError):
    def __init__(self, wanted: str, value: object) -> None:
        super().__init__(f"must be {wanted}, not {reprlib.repr(value)}")


class UnknownKey(ValueError):
    def __init__(self, key: object, known: Iterable[str]) -> None:
        super().__init__(f"has no key {reprlib.repr(key)}. Choose from {', '.join(known)}")


def strict_converter(*, knows_every_key: bool = False) -> Converter:
    """A frame may have keys from a later release. In a file, an unknown key is a slip,
    and a word's letter case is none.
    """
    converter = Converter()
    converter.register_structure_hook(bool, _flag)
    converter.register_structure_hook(float, _finite)
    converter.register_structure_hook_factory(_is_form(Annotated), _bounded)
    converter.register_structure_hook_factory(
        _is_form(Literal), lambda literal: _choice(literal, any_case=knows_every_key)
    )
    converter.register_structure_hook_factory(
        is_record, lambda cls: record(cls, converter, knows_every_key=knows_every_key)
    )
    return converter


def build(converter: Converter, value: object, cls: type[T]) -> T:
    try:
        return converter.structure(value, cls)
    except (BaseValidationError, Mismatch, UnknownKey) as errors:
        problem, _, path = transform_error(errors, "", _describe)[0].rpartition(" @ ")
        path = re.sub(r"\['(\w+)'\]", r".\1", path).lstrip(".")
        raise Malformed(f"{path} {problem}.") from None


def is_record(annotation: Any) -> bool:
    return type(annotation) is type and attrs.has(annotation)


def record(cls: Any, converter: BaseConverter, *, knows_every_key: bool = False) -> Hook:
    structure_fields, names = make_dict_structure_fn(cls, converter), attrs.fields_dict(cls)

    def fields(value: Any, _: Any) -> Any:
        if type(value) is not dict:
            raise Mismatch("a map", value)
        if knows_every_key and (unknown := [key for key in value if key not in names]):
            raise UnknownKey(unknown[0], names)
        return structure_fields(value, cls)

    return fields


def _describe(error: BaseException, _: type | None) -> str:
    return "is missing" if isinstance(error, KeyError) else str(error)


def _bounded(annotated: Any, converter: BaseConverter) -> Hook:
    base, bounds = get_args(annotated)
    low, high = bounds.low, bounds.high

    def whole(value: Any, _: Any) -> Any:
        if type(value) is not int or not low <= value <= high:
            raise Mismatch(f"a whole number from {low} to {high}", value)
        return value

    def text(value: Any, _: Any) -> Any:
        if type(value) is not str or not low <= len(value) <= high:
            raise Mismatch(f"text of {low} to {high} characters", value)
        try:
            value.encode()
        except UnicodeEncodeError:  # JSON can spell half of a surrogate pair.
            raise Mismatch("valid Unicode", value) from None
        return value

    if base in (int, str):
        return whole if base is int else text
    is_map = get_origin(base) is dict
    factory = mapping_structure_factory if is_map else homogenous_tuple_structure_factory
    structure_items: Hook = factory(base, converter)
    size = f"{low} to {high}" if low else f"at most {high}"

    def items(value: Any, _: Any) -> Any:
        if type(value) is not (dict if is_map else list) or not low <= len(value) <= high:
            raise Mismatch(f"a {'map' if is_map else 'list'} of {size} items", value)
        return structure_items(value, base)

    return items


def _choice(literal: Any, *, any_case: bool) -> Hook:
    choices = get_args(literal)

    def choice(value: Any, _: Any) -> Any:
        word = value.lower() if any_case and type(value) is str else value
        if word not in choices:
            raise Mismatch(f"one of {', '.join(choices)}", value)
        return word

    return choice


def _flag(value: Any, _: Any) -> bool:
    if type(value) is not bool:
        raise Mismatch("true or false", value)
    return value


def _finite(value: Any, _: Any) -> float:
    if type(value) not in (int, float) or not abs(value) <= sys.float_info.max:
        raise Mismatch("a finite number", value)
    return float(value)


def _is_form(form: object) -> Callable[[Any], bool]:
    return lambda annotation: get_origin(annotation) is form
