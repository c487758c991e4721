"""The frames of the owner's page, as JSDoc types."""

from types import NoneType
from typing import get_type_hints

from scripts.generate.frames import typedef
from scripts.generate.schema import Schema, schema_of
from vttbridge.server.owner.frames import Greeting
from vttbridge.server.owner.requests import HANDLERS

OPENING = """\
/**
 * What the owner's page asks, and what it is told.
 * Generated from vttbridge/server/owner/frames.py by `python -m scripts.generate`.
 */"""


def owner_frames_js() -> str:
    definitions: Schema = {}
    schema_of(Greeting, definitions)
    results = {kind.type: get_type_hints(handler)["return"] for kind, handler in HANDLERS.items()}
    answers = {
        name: {"type": "object"} if result is NoneType else schema_of(result, definitions)
        for name, result in results.items()
    }
    definitions["Request"] = {"oneOf": [schema_of(kind, definitions) for kind in HANDLERS]}
    definitions["Answers"] = {"properties": answers, "required": list(answers)}
    typedefs = [typedef(name, shape) for name, shape in definitions.items()]
    return "\n\n".join([OPENING, *typedefs, "export {};\n"])
