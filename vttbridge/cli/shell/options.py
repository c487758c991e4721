"""The options that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from vttbridge.cli.shell.terminal import fail
from vttbridge.rules.rulesets.options import BadRules, with_words
from vttbridge.rules.rulesets.rule_file import from_toml
from vttbridge.rules.rulesets.ruleset import PRESETS, RuleSet
from vttbridge.store.location import default_location

RULES_HELP = f"A preset ({', '.join(PRESETS)}) or a TOML rule file."
DEFAULT_STORE = default_location()

StoreOption = Annotated[
    str,
    typer.Option(
        "--store",
        envvar="VTTBRIDGE_STORE",
        help="A SQLite file, or a postgresql:// URL.",
        show_default="a file in your data folder",
    ),
]
RulesOption = Annotated[str, typer.Option("--rules", metavar="PRESET_OR_FILE", help=RULES_HELP)]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="OPTION=VALUE", help="Change one option. May be repeated."),
]
YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]


def load_rules(preset_or_file: str, settings: Iterable[str] | None = None) -> RuleSet:
    try:
        rules = PRESETS.get(preset_or_file.lower()) or _read_rule_file(Path(preset_or_file))
        return with_words(rules, settings or ())
    except BadRules as error:
        fail(str(error))


def _read_rule_file(path: Path) -> RuleSet:
    try:
        return from_toml(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        presets = ", ".join(PRESETS)
        raise BadRules(
            f"{str(path)!r} is no rule file and no preset. Choose from {presets}."
        ) from None
    except OSError as error:
        raise BadRules(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadRules(
            f"{path} is not UTF-8 text. Save it again with the encoding UTF-8."
        ) from None
    except BadRules as error:
        raise BadRules(f"{path}: {error}") from None
