"""The files in `protocol/`."""

import json
from pathlib import Path

from jsonschema import Draft202012Validator

ROOT = Path(__file__).parents[2]


def text_of(name):
    return (ROOT / "protocol" / name).read_text(encoding="utf-8")


SCHEMA = json.loads(text_of("schema.json"))
validate = Draft202012Validator(SCHEMA).validate


def cut_to(actual, expected):
    """`actual` with only the keys that `expected` has, at every depth."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: cut_to(actual.get(key, "(absent)"), value) for key, value in expected.items()}
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        return [cut_to(*pair) for pair in zip(actual, expected, strict=True)]
    return actual
