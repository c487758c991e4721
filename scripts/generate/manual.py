"""The manual's tables."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from subprocess import check_output

from msgspec.structs import replace

from vttbridge.rules.features.catalogue import FEATURES, catalogue
from vttbridge.rules.odds.chances import ANYONE, odds_by_drop
from vttbridge.rules.rulesets.option_table import OPTIONS, Option
from vttbridge.rules.rulesets.options import range_of, spell
from vttbridge.rules.rulesets.rule_file import from_toml
from vttbridge.rules.rulesets.ruleset import PRESETS

COOKBOOK = Path(__file__).parents[2] / "docs/cookbook"


def options() -> Iterator[str]:
    yield from _heading("Option", "Values", "Default", "Does")
    for name, option in OPTIONS.items():
        yield _row(f"`{name}`", range_of(option), _defaults(option), option.help)


def _defaults(option: Option) -> str:
    waits_for = option.needs.field if option.needs and option.needs.field in OPTIONS else None
    presets = defaultdict(list)
    for name, rules in PRESETS.items():
        is_refused = option.unused_in(rules) and not waits_for
        presets["refused" if is_refused else spell(option.value_in(rules))].append(f"`{name}`")
    usual = next(value for value in presets if value != "refused")
    others = [
        f"{value} in {', '.join(names)}" for value, names in presets.items() if value != usual
    ]
    return "; ".join([usual, *others, *([f"needs `{waits_for}`"] if waits_for else [])])


def cookbook() -> Iterator[str]:
    yield from _heading("File", "What it does", "1st drop", "3rd drop of a day")
    for path in sorted(COOKBOOK.glob("*.toml")):
        text = path.read_text(encoding="utf-8")
        rules = from_toml(text)
        day = odds_by_drop(rules, replace(ANYONE, features=tuple(catalogue(rules).own.features)))
        deaths = (f"{float(day[nth].death):.1%}" for nth in ("1st drop", "3rd drop"))
        comment = text.splitlines()[0].removeprefix("# ")
        yield _row(f"[{path.stem}](cookbook/{path.name})", comment, *deaths)


def held_features() -> Iterator[str]:
    return _features("sheet")


def effects() -> Iterator[str]:
    return _features("hit")


def _features(held_by: str) -> Iterator[str]:
    yield from _heading("Feature", "Rule", "Found in dnd5e")
    for key, feature in FEATURES.items():
        if feature.held_by == held_by:
            default = "" if feature.number is None else f" N is {feature.number} unless given."
            found = [row["found"] for row in _module_rows() if row["id"] == key]
            by_hand = "Not found: use `grant`." if held_by == "sheet" else "Not found: use `hit`."
            yield _row(
                f"{feature.name}, `{key}`", feature.text + default, " ".join(found) or by_hand
            )


def commands_from_items() -> Iterator[str]:
    yield from _heading("Command", "Sent when someone uses")
    yield from (_row(f"`{row['id']}`", row["found"]) for row in _module_rows() if "command" in row)


@cache
def _module_rows() -> list[dict[str, str]]:
    table = (files("vttbridge") / "foundry/actors/feature-table.js").read_text(encoding="utf-8")
    script = f"{table}\nconsole.log(JSON.stringify(FEATURES));"
    rows: list[dict[str, str]] = json.loads(
        check_output(["node", "--input-type=module"], input=script, encoding="utf-8")
    )
    return rows


def _heading(*cells: str) -> tuple[str, str]:
    return _row(*cells), _row(*["---"] * len(cells))


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
