"""The rule files of docs/cookbook, gathered so that an installed package has them too."""

import json
from functools import cache
from pathlib import Path

from attrs import asdict
from msgspec.structs import replace

from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.odds.chances import ANYONE, odds_by_drop
from vttbridge.rules.rulesets.cookbook import Recipe
from vttbridge.rules.rulesets.rule_file import from_toml

COOKBOOK = Path(__file__).parents[2] / "docs/cookbook"


@cache
def recipes() -> dict[str, Recipe]:
    paths = sorted(COOKBOOK.glob("*.toml"))
    return {path.stem: _recipe(path.read_text(encoding="utf-8")) for path in paths}


def cookbook_json() -> str:
    return json.dumps({name: asdict(each) for name, each in recipes().items()}, indent=2) + "\n"


def _recipe(text: str) -> Recipe:
    """A file's first line is a comment that sums it up."""
    rules = from_toml(text)
    day = odds_by_drop(rules, replace(ANYONE, features=tuple(catalogue(rules).own.features)))
    return Recipe(
        summary=text.splitlines()[0].removeprefix("# "),
        first_drop=float(day["1st drop"].death),
        third_drop=float(day["3rd drop"].death),
        text=text,
    )
