"""Bytes to frames and back, in MessagePack or JSON."""

import json
from collections.abc import Callable
from typing import Any, get_args

import msgpack
from attrs import frozen
from cattrs import Converter
from cattrs.gen import make_dict_unstructure_fn

from vttbridge.rules.ruleset import RuleSet
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import Request
from vttbridge.wire.replies import Reply

Frame = dict[str, Any]

converter = Converter(omit_if_default=True, detailed_validation=False)
"""For frames that this program made. Those from a client go through `strict`."""

# A rule set is always spelled out, so that no later change to a default can alter a table.
converter.register_unstructure_hook(RuleSet, make_dict_unstructure_fn(RuleSet, converter))
converter.register_structure_hook_func(
    lambda union: union in (int | str, bool | int | str), lambda value, _: value
)


@frozen
class Codec:
    subprotocol: str
    name: str
    carrier: type[str] | type[bytes]
    dumps: Callable[[Frame], str | bytes]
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


MSGPACK = Codec("vttbridge.v1.msgpack", "MessagePack", bytes, msgpack.packb, msgpack.unpackb)
JSON = Codec(
    "vttbridge.v1.json",
    "JSON",
    str,
    json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode,
    json.loads,
)
CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}
REPLIES: dict[str, type[Reply]] = {reply.type: reply for reply in get_args(Reply)}


def to_frame(message: Request | Reply) -> Frame:
    return {"type": message.type, **converter.unstructure(message)}


def to_reply(frame: Frame) -> Reply | None:
    """None for a type that a later release has added."""
    reply = REPLIES.get(frame["type"])
    return converter.structure(frame, reply) if reply else None
