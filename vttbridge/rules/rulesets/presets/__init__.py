"""The presets, which are the rule files in this folder."""

import tomllib
from importlib.resources import files

from attrs import evolve

from vttbridge.rules.rulesets.option_table import OPTIONS
from vttbridge.rules.rulesets.ruleset import STANDARD, RuleSet


def _preset(name: str) -> RuleSet:
    values = tomllib.loads((files(__package__) / f"{name}.toml").read_text(encoding="utf-8"))
    del values["preset"]
    return evolve(STANDARD, preset=name, **{key: OPTIONS[key].read(values[key]) for key in values})


PRESETS = {name: _preset(name) for name in ("standard", "srd-2014", "srd-2024", "deadlier")}
