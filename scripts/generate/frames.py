"""The schema, as JSDoc types."""

import json

from scripts.generate.schema import Schema

NAMES = {"Error": "Refusal", "RuleSet": "Rules", "OddsReport": "Odds", "FromSidecar": "Reply"}
SCALARS = {"integer": "number"}
OPENING = """\
/**
 * The protocol's frames, as types. protocol/frames.md says what each field means.
 * Generated from the schema by `python -m scripts.generate`.
 */"""
SHORTHANDS = """\
/**
 * @template T
 * @typedef {T extends unknown ? Omit<T, "id"> & {id?: string} : never} IdOptional
 */

/**
 * @typedef {State["status"]} Status
 * @typedef {State["conditions"][number]} Condition
 * @typedef {State["write"][number]} SheetNumber
 * @typedef {Awaiting["check"]} Check
 * @typedef {Roll["check"]} RollCheck
 * @typedef {NonNullable<Hello["role"]>} Role
 * @typedef {OptionForm["choices"][number]} Choice
 * @typedef {"damage" | "critical" | "attack" | "distance" | "damage_types"
 *   | "effects" | "doubts"} HitField
 * @typedef {Pick<Hp, HitField>} Hit
 * @typedef {Extract<FromClient, {type: keyof Answers}>} FullQuery
 * @typedef {IdOptional<FullQuery>} Query
 * @typedef {Exclude<FromClient, Hello | FullQuery>} GameEvent
 * @typedef {IdOptional<GameEvent>} NewEvent An event that may not have its id yet.
 */

/**
 * @typedef {object} Answers
 * @property {Pong} ping
 * @property {History} get_history
 * @property {Odds} get_odds
 * @property {RulesReport} get_rules
 * @property {ViewerKey} get_viewer_key
 * @property {Sheets} get_sheets
 */

export {};
"""


def frames_js(schema: Schema) -> str:
    typedefs = [typedef(NAMES.get(name, name), shape) for name, shape in schema["$defs"].items()]
    return "\n\n".join([OPENING, *typedefs, SHORTHANDS])


def typedef(name: str, shape: Schema) -> str:
    if "properties" not in shape:
        return f"/** @typedef {{{_type(shape)}}} {name} */"
    lines = [f"@typedef {{object}} {name}"]
    for field, value in shape["properties"].items():
        if (name, field) == ("Refusal", "code"):  # The browser client adds codes of its own.
            lines.append("@property {string} code")
        elif field in shape["required"]:
            lines.append(f"@property {{{_type(value)}}} {field}")
        else:  # Our own frames leave such a field out, and never say null.
            lines.append(f"@property {{{_type(value).removesuffix(' | null')}}} [{field}]")
    return "\n * ".join(["/**", *lines]) + "\n */"


def _type(shape: Schema) -> str:
    match shape:
        case {"$ref": reference}:
            name: str = reference.rpartition("/")[2]
            return NAMES.get(name, name)
        case {"anyOf": members} | {"oneOf": members}:
            return " | ".join(map(_type, members))
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"items": items}:
            return f"Array<{_type(items)}>"
        case {"additionalProperties": values}:
            return f"Record<string, {_type(values)}>"
    return str(SCALARS.get(shape["type"], shape["type"]))
