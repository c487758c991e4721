"""Bytes to frames and back, in MessagePack or JSON."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, get_args

import attrs
import msgpack
from attrs import frozen
from cattrs import Converter, override
from cattrs.fns import identity
from cattrs.gen import make_dict_unstructure_fn

from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.wire.errors import Refusal
from vttbridge.wire.replies import Reply

Frame = dict[str, Any]

converter = Converter(detailed_validation=False)
"""For frames that this program made. Those from a client go through `strict`."""

converter.register_structure_hook_func(
    lambda union: union in (int | str, bool | int | str, bool | int | str | None),
    lambda value, _: value,
)


def as_map(message: Any) -> Frame:
    """One level of a message. The encoders call this for each that they meet, and recurse in C."""
    return _mapper(message.__class__)(message)


@cache
def _mapper(cls: Any) -> Callable[[object], Frame]:
    omit = cls is not RuleSet  # A client cannot know a rule set's defaults.
    fields: dict[str, Any] = {
        name: override(
            omit=field.metadata.get("private"), omit_if_default=omit, unstruct_hook=identity
        )
        for name, field in attrs.fields_dict(cls).items()
    }
    to_map = make_dict_unstructure_fn(cls, converter, **fields)
    return (
        (lambda message: {"type": cls.type, **to_map(message)}) if hasattr(cls, "type") else to_map
    )


@frozen
class Codec:
    subprotocol: str
    name: str
    carrier: type[str] | type[bytes]
    dumps: Callable[[object], str | bytes]
    loads: Callable[[Any], object]

    def read(self, data: str | bytes) -> Frame:
        if not isinstance(data, self.carrier):
            kind = "text" if self.carrier is str else "binary"
            raise Refusal("bad_frame", f"{self.subprotocol} takes {kind} frames.")
        try:
            frame = self.loads(data)
        except (RecursionError, msgpack.StackError):
            raise Refusal("bad_frame", "The frame is nested too deeply.") from None
        except (ValueError, TypeError, OverflowError, msgpack.UnpackException):
            raise Refusal("bad_frame", f"The frame is not valid {self.name}.") from None
        if not isinstance(frame, dict):
            raise Refusal("bad_frame", "A frame must be a map with a type.")
        return frame


def to_msgpack(message: object) -> bytes:
    return msgpack.packb(message, default=as_map)


to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, default=as_map).encode

MSGPACK = Codec("vttbridge.v1.msgpack", "MessagePack", bytes, to_msgpack, msgpack.unpackb)
JSON = Codec("vttbridge.v1.json", "JSON", str, to_json, json.loads)
CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}
REPLIES: dict[str, type[Reply]] = {reply.type: reply for reply in get_args(Reply)}


def to_reply(frame: Frame) -> Reply | None:
    """None for a type that a later release has added."""
    reply = REPLIES.get(frame["type"])
    return converter.structure(frame, reply) if reply else None
