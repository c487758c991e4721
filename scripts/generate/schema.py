"""The protocol's JSON Schema, from the classes of its frames."""

import inspect
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

import attrs

from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.wire.codec import REPLIES
from vttbridge.wire.events import REQUESTS

Schema = dict[str, Any]

SCALARS = {int: "integer", float: "number", str: "string", bool: "boolean", NoneType: "null"}
BOUNDS = {
    "integer": ("minimum", "maximum"),
    "string": ("minLength", "maxLength"),
    "object": ("minProperties", "maxProperties"),
    "array": ("minItems", "maxItems"),
}


def schema_of(annotation: Any, definitions: Schema) -> Schema:
    origin: object = get_origin(annotation)
    arguments = get_args(annotation)
    if annotation in SCALARS:
        return {"type": SCALARS[annotation]}
    if origin is Annotated:
        base, bounds = schema_of(arguments[0], definitions), arguments[1]
        return base | dict(zip(BOUNDS[base["type"]], (bounds.low, bounds.high), strict=True))
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin is tuple:
        return {"type": "array", "items": schema_of(arguments[0], definitions)}
    if origin is dict:
        return {"type": "object", "additionalProperties": schema_of(arguments[1], definitions)}
    if arguments:
        return {"anyOf": [schema_of(member, definitions) for member in arguments]}
    define(annotation, definitions)
    return {"$ref": f"#/$defs/{annotation.__name__}"}


def define(cls: Any, definitions: Schema) -> None:
    if cls.__name__ in definitions:
        return
    schema = definitions[cls.__name__] = {"description": inspect.getdoc(cls), "type": "object"}
    fields = [f for f in attrs.fields(attrs.resolve_types(cls)) if not f.metadata.get("private")]
    tag = {"type": {"const": cls.type}} if hasattr(cls, "type") else {}
    required = [f.name for f in fields if f.default is attrs.NOTHING or cls is RuleSet]
    schema["properties"] = tag | {f.name: schema_of(f.type, definitions) for f in fields}
    schema["required"] = [*tag, *required]


def protocol_schema() -> Schema:
    definitions: Schema = {}
    for side, frames in (("FromClient", REQUESTS), ("FromSidecar", REPLIES.values())):
        definitions[side] = {"oneOf": [schema_of(frame, definitions) for frame in frames]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A frame of the vttbridge protocol, version 1",
        "oneOf": [{"$ref": "#/$defs/FromClient"}, {"$ref": "#/$defs/FromSidecar"}],
        "$defs": definitions,
    }
