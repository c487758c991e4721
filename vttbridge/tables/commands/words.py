"""The numbers and the features that follow a name in a command."""

import re
from collections.abc import Callable
from difflib import get_close_matches

from vttbridge.language import Text, any_of, joined, t
from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.wire.errors import Refusal

HIGHEST = 1_000_000
HIGHEST_ROLL = 99
SIGNED = re.compile(r"[+-]?[0-9]+")


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def number(word: str, lowest: int = 1, highest: int = HIGHEST) -> int:
    if not SIGNED.fullmatch(word) or not lowest <= int(word) <= highest:
        text = t(
            "'{word}' is not a number from {lowest} to {highest}.",
            word=word,
            lowest=lowest,
            highest=highest,
        )
        raise Refusal("bad_command", text)
    return int(word)


def feature_ids(rules: RuleSet, held_by: str) -> list[str]:
    return [key for key, feature in catalogue(rules).features.items() if feature.held_by == held_by]


def feature_and_number(word: str, rules: RuleSet) -> tuple[str, int | None]:
    """Reads ID or ID=N."""
    typed, equals, digits = word.partition("=")
    key = one_of(typed.strip(), feature_ids(rules, "sheet"), no_feature)
    return key, number(digits.strip(), lowest=0) if equals else None


def no_feature(word: str) -> Text:
    return t("There is no feature '{word}'.", word=word)


def one_of(word: str, choices: list[str], unknown: Callable[[str], Text]) -> str:
    typed = word.lower().replace("-", "_")
    if typed in choices:
        return typed
    raise Refusal("bad_command", joined([unknown(word), hint(typed, choices)]))


def hint(typed: str, choices: list[str]) -> Text:
    """What it is the start of, or else what it is nearly."""
    close = [each for each in choices if typed and each.startswith(typed)]
    if close := close or get_close_matches(typed, choices, cutoff=0.7):
        return t("Did you mean {words}?", words=any_of(close))
    return t("Choose from {words}.", words=joined(choices, ", "))
