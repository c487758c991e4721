"""The options that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated
from uuid import uuid4

import typer

from vttbridge.cli.shell.terminal import fail
from vttbridge.rules.rulesets.change import changed
from vttbridge.rules.rulesets.cookbook import cookbook
from vttbridge.rules.rulesets.option import BadRules
from vttbridge.rules.rulesets.options import with_words
from vttbridge.rules.rulesets.presets import PRESETS
from vttbridge.rules.rulesets.ruleset import LONGEST_RULE_FILE, ROOM_FOR_OPTIONS, STANDARD, RuleSet
from vttbridge.store.location import default_location
from vttbridge.wire.events import Command

RULES_HELP = f"A preset ({', '.join(PRESETS)}), a cookbook's name, or a TOML rule file."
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
    start = rules_command(preset_or_file)
    try:
        rules = changed(STANDARD, start.text.removeprefix("rules"), start.file, start.file_name)
    except BadRules as error:
        fail(f"{preset_or_file}: {error}")
    try:
        return changed(with_words(rules, settings or ()), "")
    except BadRules as error:
        fail(str(error))


def rules_command(preset_or_file: str | None, settings: Iterable[str] | None = None) -> Command:
    """What a GM would send for these, which leaves a table's own settings alone."""
    name, words = (preset_or_file or "").lower(), " ".join(settings or ())
    path = Path(preset_or_file or "")
    if not name or name in PRESETS or (name in cookbook() and not path.is_file()):
        return Command(id=uuid4().hex, text=" ".join(f"rules {name} {words}".split()))
    text = f"rules {words}".strip()
    return Command(id=uuid4().hex, text=text, file=_text_of(path), file_name=path.name)


def _text_of(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(LONGEST_RULE_FILE + ROOM_FOR_OPTIONS + 1)
    except FileNotFoundError:
        names = ", ".join([*PRESETS, *cookbook()])
        fail(f"{str(path)!r} is no rule file and no preset. Choose from {names}.")
    except OSError as error:
        fail(f"Cannot read {path}: {error.strerror}.")
    except UnicodeDecodeError:
        fail(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.")
    if len(text) > LONGEST_RULE_FILE + ROOM_FOR_OPTIONS:
        fail(f"{path} is too long. The limit is {LONGEST_RULE_FILE:,} characters.")
    return text
