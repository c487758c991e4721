"""House rules: changing a table's options by name, and saying which have been changed."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from attrs import evolve, fields_dict

from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.rulesets.option_table import OFF, OPTIONS, Option, Value
from vttbridge.rules.rulesets.ruleset import PRESETS, STANDARD, RuleSet

SYNONYMS = {"on": "true", "yes": "true", "off": "false", "no": "false"}


class BadRules(ValueError):
    """A preset, option or value that cannot be used. The message has the valid choices."""


def spell(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def range_of(option: Option) -> str:
    words = [spell(choice) for choice in option.choices if type(choice) is not int]
    numbers = option.numbers
    return ", ".join([*words, f"{numbers[0]} to {numbers[-1]}"] if numbers else words)


def preset_named(name: object) -> RuleSet:
    try:
        return PRESETS[str(name).strip().lower()]
    except KeyError:
        raise BadRules(f"There is no preset {name!r}. Choose from {', '.join(PRESETS)}.") from None


def with_options(rules: RuleSet, values: Mapping[str, object]) -> RuleSet:
    """Their order does not matter. One that these leave unused goes back to the preset's own."""
    changes: dict[str, Any] = {}
    for name, value in values.items():
        option = OPTIONS.get(name.strip().lower())
        if option is None:
            raise BadRules(f"There is no option {name!r}. Choose from {_usable(rules)}.")
        changes[option.name] = _parsed(option, value)
    rules, preset = evolve(rules, **changes), PRESETS[rules.preset]
    for name, option in OPTIONS.items():
        if option.needs and (reason := option.unused_in(rules)):
            # A file may go on listing an option, at rest, that another option turns on.
            is_at_rest = option.needs.field in OPTIONS and name not in house_rules(rules)
            if name in changes and not is_at_rest:
                raise BadRules(
                    f"{name} means nothing in {rules.preset}: {reason}. "
                    f"Choose from {_usable(rules)}."
                )
            rules = evolve(rules, **{name: getattr(preset, name)})
    return rules


def with_words(rules: RuleSet, words: Iterable[str]) -> RuleSet:
    """Apply words of the form OPTION=VALUE."""
    values = {}
    for word in words:
        name, equals, values[name] = word.partition("=")
        if not equals:
            raise BadRules(f"Write {word!r} as OPTION=VALUE, with one of {_usable(rules)}.")
    return with_options(rules, values)


def amended(rules: RuleSet, text: str) -> RuleSet:
    """Apply the words of a `rules` command: a preset to start afresh from, options, or both."""
    words = "=".join(part.strip() for part in text.split("=")).replace(",", " ").split()
    if words and "=" not in words[0] and words[0].lower() not in OPTIONS:
        rules = preset_named(words.pop(0))
    return with_words(rules, words)


@lru_cache(maxsize=1024)
def label(rules: RuleSet) -> str:
    """Such as `deadlier save_dc=12`. Without a rule file, these words give the same rules."""
    words = [rules.preset, *(as_word(rules, name) for name in house_rules(rules))]
    return " ".join(words) + (" + rule file" if catalogue(rules).has_own else "")


def house_rules(rules: RuleSet) -> list[str]:
    """The names of the options that differ from the preset's own."""
    preset = PRESETS.get(rules.preset, STANDARD)
    names = (name for name in fields_dict(RuleSet) if name in OPTIONS)
    return [name for name in names if getattr(rules, name) != getattr(preset, name)]


def as_word(rules: RuleSet, name: str) -> str:
    return f"{name}={spell(OPTIONS[name].value_in(rules))}"


def _parsed(option: Option, value: object) -> Value | None:
    typed = spell(value).strip().lower()
    for choice in option.choices:
        if SYNONYMS.get(spell(choice), spell(choice)) == SYNONYMS.get(typed, typed):
            return None if choice == OFF and option.numbers else choice
    raise BadRules(f"{option.name} cannot be {spell(value)!r}. Choose from {range_of(option)}.")


def _usable(rules: RuleSet) -> str:
    return ", ".join(name for name, option in OPTIONS.items() if not option.unused_in(rules))
