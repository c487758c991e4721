"""The rule files of docs/cookbook, which `scripts.generate` gathers into the package."""

from functools import cache
from importlib.resources import files

import msgspec
from attrs import frozen


@frozen(kw_only=True)
class Recipe:
    """Its odds are of death, for a creature that has all of its features."""

    summary: str
    first_drop: float
    third_drop: float
    text: str


@cache
def cookbook() -> dict[str, Recipe]:
    gathered = (files(__package__) / "cookbook.json").read_bytes()
    return msgspec.json.decode(gathered, type=dict[str, Recipe])
