"""`vttbridge rules` and `vttbridge odds`."""

import json
import sys
from collections.abc import Iterable
from typing import Annotated

import typer
from attrs import asdict
from msgspec.structs import replace
from rich import box
from rich.padding import Padding
from rich.table import Table

from vttbridge.cli.shell.options import RULES_HELP, JsonOption, SetOption, load_rules
from vttbridge.cli.shell.terminal import console, fail, inert, inert_toml
from vttbridge.rules.creature import DeathSave, Profile
from vttbridge.rules.odds.chances import ANYONE, Odds, odds_after_drop
from vttbridge.rules.odds.markov import TooManyStates
from vttbridge.rules.rulesets.handout import handout
from vttbridge.rules.rulesets.options import label
from vttbridge.rules.rulesets.rule_file import to_toml
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.commands.words import feature_and_number
from vttbridge.tables.views.chances import chances
from vttbridge.wire.errors import Refusal

MOST_DICE = 8
IGNORED = "Note: {} counts only the die. The srd- presets count --bonus and --die too."
RULES_EXAMPLES = """Examples:

vttbridge rules deadlier

vttbridge rules standard --set save_dc=12 --toml

vttbridge rules deadlier --toml --all
"""
ODDS_EXAMPLES = """Examples:

vttbridge odds --failures 2

vttbridge odds --rules standard --rules deadlier

vttbridge odds --rules srd-2024 --feature survivor --bonus 4 --die 4
"""


def rules(
    preset_or_file: Annotated[str, typer.Argument(help=RULES_HELP)] = "standard",
    settings: SetOption = None,
    as_toml: Annotated[bool, typer.Option("--toml", help="Print a rule file instead.")] = False,
    everything: Annotated[bool, typer.Option("--all", help="With --toml: every option.")] = False,
) -> None:
    """Print a rule set as a short handout for players."""
    ruleset = load_rules(preset_or_file, settings)
    if as_toml:
        print(inert_toml(to_toml(ruleset, everything=everything)), end="")
        return
    if everything:
        fail("--all is for a rule file. Add --toml.")
    for_all = handout(ruleset, known=())
    _print_under(f"Dying at this table: {label(ruleset)}", for_all)
    if secrets := [paragraph for paragraph in handout(ruleset) if paragraph not in for_all]:
        _print_under("\nFor the GM alone, until players meet these:", secrets)


def _print_under(heading: str, paragraphs: Iterable[str]) -> None:
    console.print(heading, style="bold")
    for paragraph in paragraphs:
        lines = "\n".join(map(inert, paragraph.split("\n")))
        console.print(Padding(lines, (1, 0, 0, 2), expand=False))


def odds(
    rules: Annotated[
        list[str] | None,
        typer.Option(metavar="PRESET_OR_FILE", help=f"{RULES_HELP} Repeat it to compare."),
    ] = None,
    settings: SetOption = None,
    successes: Annotated[int, typer.Option(min=0, help="Successes so far.")] = 0,
    failures: Annotated[int, typer.Option(min=0, help="Failures so far.")] = 0,
    exhaustion: Annotated[
        int | None,
        typer.Option(min=0, help="Its level after the drop.", show_default="what one drop gives"),
    ] = None,
    feature: Annotated[
        list[str] | None,
        typer.Option(metavar="ID[=N]", help="A feature that it has. May be repeated."),
    ] = None,
    bonus: Annotated[
        list[int] | None,
        typer.Option(min=-50, max=50, help="Added to death saves. May be repeated."),
    ] = None,
    die: Annotated[
        list[int] | None,
        typer.Option(
            metavar="SIDES",
            min=-100,
            max=100,
            help="Added too: 4 for Bless, -4 for Bane. May be repeated.",
        ),
    ] = None,
    advantage: Annotated[bool, typer.Option("--advantage", help="On death saves.")] = False,
    con_save: Annotated[int, typer.Option(help="Its Constitution save bonus.")] = 0,
    damage: Annotated[int, typer.Option(min=1, help="Of the hit that drops it.")] = 1,
    as_json: JsonOption = False,
) -> None:
    """Give the exact chances of a creature that has just dropped, unaided and unhurt."""
    if die and (len(die) > MOST_DICE or 0 in die):
        fail(f"--die takes a die's sides, such as 4 or -4, up to {MOST_DICE} times.")
    save = DeathSave(sum(bonus or ()), tuple(die or ()), "advantage" if advantage else "normal")
    results = []
    for ruleset in [load_rules(name, settings) for name in rules or ["standard"]]:
        _require_possible(ruleset, successes, failures, exhaustion or 0)
        if (save.bonus or save.dice) and not ruleset.save_modifiers:
            print(IGNORED.format(label(ruleset)), file=sys.stderr)
        profile = _with_features(
            replace(ANYONE, death_save=save, con_save=con_save), feature, ruleset
        )
        try:
            exact = odds_after_drop(
                ruleset,
                profile,
                successes=successes,
                failures=failures,
                exhaustion=exhaustion,
                damage=damage,
            )
        except TooManyStates:
            fail("These features together make too many cases to work out.")
        results.append((ruleset, exact))
    if not as_json:
        console.print(_side_by_side(results))
        return
    for ruleset, exact in results:
        print(json.dumps({**asdict(chances(exact)), "rules": label(ruleset)}))


def _with_features(profile: Profile, words: list[str] | None, rules: RuleSet) -> Profile:
    try:
        given = dict(feature_and_number(word, rules) for word in words or ())
    except Refusal as refusal:
        fail(str(refusal))
    numbers = tuple((key, number) for key, number in given.items() if number is not None)
    return replace(profile, features=tuple(given), feature_numbers=numbers)


def _require_possible(rules: RuleSet, successes: int, failures: int, exhaustion: int) -> None:
    if failures and not rules.counts_failures:
        fail(
            f"--failures means nothing in {rules.preset}, where exhaustion is the only count. "
            "Use --exhaustion."
        )
    for flag, value, highest in (
        ("--successes", successes, rules.successes),
        ("--failures", failures, rules.failures),
        ("--exhaustion", exhaustion, rules.fatal_exhaustion),
    ):
        if value > highest:
            fail(f"{flag} must be from 0 to {highest} in {label(rules)}, not {value}.")


def _side_by_side(results: list[tuple[RuleSet, Odds]]) -> Table:
    table = Table("", box=box.SIMPLE_HEAD)
    for ruleset, _ in results:
        table.add_column(
            inert(ruleset.file_name) or label(ruleset), justify="right", overflow="fold"
        )
    for heading, outcome in (("Dies", "death"), ("Ends stable", "stable"), ("Gets up", "up")):
        table.add_row(heading, *(f"{float(getattr(exact, outcome)):.4%}" for _, exact in results))
    if any(exact.undecided for _, exact in results):
        table.add_row("Stays down", *(f"{float(exact.undecided):.4%}" for _, exact in results))
    table.add_row("Rounds, on average", *(f"{float(exact.rounds):.2f}" for _, exact in results))
    return table
