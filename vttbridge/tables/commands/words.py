"""The numbers and the features that follow a name in a command."""

from difflib import get_close_matches

from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.wire.errors import Refusal

HIGHEST = 1_000_000


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def number(word: str, what: str, lowest: int = 1) -> int:
    if not is_number(word) or not lowest <= int(word) <= HIGHEST:
        raise Refusal("bad_command", f"{what} must be from {lowest} to {HIGHEST:,}, not {word!r}.")
    return int(word)


def feature_ids(rules: RuleSet, held_by: str) -> list[str]:
    return [key for key, feature in catalogue(rules).features.items() if feature.held_by == held_by]


def feature_and_number(word: str, rules: RuleSet) -> tuple[str, int | None]:
    """Reads ID or ID=N."""
    typed, equals, digits = word.partition("=")
    key = one_of(typed.strip(), feature_ids(rules, "sheet"), "feature")
    return key, number(digits.strip(), f"The number for {key}", lowest=0) if equals else None


def one_of(word: str, choices: list[str], what: str) -> str:
    typed = word.lower().replace("-", "_")
    if typed in choices:
        return typed
    raise Refusal("bad_command", f"There is no {what} {word!r}. {hint(typed, choices)}")


def hint(typed: str, choices: list[str]) -> str:
    close = get_close_matches(typed, choices, cutoff=0.7)
    return f"Did you mean {' or '.join(close)}?" if close else f"Choose from {', '.join(choices)}."
