"""The manual's tables."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from subprocess import check_output

from scripts.generate.cookbook import recipes
from vttbridge.rules.features.catalogue import FEATURES
from vttbridge.rules.rulesets.option import Option, spell
from vttbridge.rules.rulesets.option_table import OPTIONS
from vttbridge.rules.rulesets.presets import PRESETS

READER = Path(__file__).parents[2] / "vttbridge/foundry/actors/reader"


def options() -> Iterator[str]:
    yield from _heading("Option", "Values", "Default", "Does")
    for name, option in OPTIONS.items():
        yield _row(f"`{name}`", str(option.range), _defaults(option), str(option.help))


def _defaults(option: Option) -> str:
    presets = defaultdict(list)
    for name, rules in PRESETS.items():
        presets[spell(option.value_in(rules))].append(f"`{name}`")
    usual, *others = presets
    notes = [f"{value} in {', '.join(presets[value])}" for value in others]
    return "; ".join([usual, *notes])


def cookbook() -> Iterator[str]:
    yield from _heading("File", "What it does", "1st drop", "3rd drop of a day")
    for name, recipe in recipes().items():
        deaths = f"{recipe.first_drop:.1%}", f"{recipe.third_drop:.1%}"
        yield _row(f"[{name}](cookbook/{name}.toml)", recipe.summary, *deaths)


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
                f"{feature.name}, `{key}`",
                feature.text.format(number="N") + default,
                " ".join(found) or by_hand,
            )


def commands_from_items() -> Iterator[str]:
    return (f"- `{row['id']}`: {row['found']}" for row in _module_rows() if "command" in row)


def endings() -> Iterator[str]:
    return (f"- {row['found']}" for row in _module_rows("endings-table", "ENDINGS"))


def doubts() -> Iterator[str]:
    return (f"- {row['found']}" for row in _module_rows("unplayed-table", "DOUBTS"))


@cache
def _module_rows(file: str = "table", name: str = "FEATURES") -> list[dict[str, str]]:
    """Those that the manual has words for."""
    source = json.dumps((READER / f"{file}.js").as_uri())
    script = f"console.log(JSON.stringify((await import({source})).{name}));"
    rows: list[dict[str, str]] = json.loads(
        check_output(["node", "--input-type=module"], input=script, encoding="utf-8")
    )
    return [row for row in rows if "found" in row]


def _heading(*cells: str) -> tuple[str, str]:
    return _row(*cells), _row(*["---"] * len(cells))


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
