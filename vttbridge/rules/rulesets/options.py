"""House rules: changing a table's options by name, and saying which have been changed."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from attrs import evolve

from vttbridge.language import ENGLISH, joined, render, t
from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.rulesets.option import BadRules, Option, spell
from vttbridge.rules.rulesets.option_table import OPTIONS, TABLE_SETTINGS
from vttbridge.rules.rulesets.presets import PRESETS
from vttbridge.rules.rulesets.ruleset import STANDARD, RuleSet


def preset_named(name: object) -> RuleSet:
    if preset := PRESETS.get(str(name).strip().lower()):
        return preset
    raise BadRules(
        t(
            "There is no preset {name}. Choose from {choices}.",
            name=repr(str(name)[:60]),
            choices=", ".join(PRESETS),
        )
    )


def with_options(rules: RuleSet, values: Mapping[str, object]) -> RuleSet:
    """Their order does not matter.

    An option that is out of use rests at its default, whatever the preset. One that comes into
    use starts as the preset has it.
    """
    named = {_option_named(name, rules).name: value for name, value in values.items()}
    changes = {name: OPTIONS[name].read(value) for name, value in named.items()}
    unused = (option for option in OPTIONS.values() if option.unused_in(rules))
    rules = evolve(taking(rules, unused, PRESETS[rules.preset]), **changes)
    for name, option in OPTIONS.items():
        if reason := option.unused_in(rules):
            if name in changes and changes[name] != getattr(STANDARD, name):
                refusal = t("{option} means nothing under these rules.", option=name)
                raise BadRules(joined([refusal, reason]))
            rules = taking(rules, [option], STANDARD)
    return rules


def with_words(rules: RuleSet, words: Iterable[str]) -> RuleSet:
    """Apply words of the form OPTION=VALUE."""
    values = {}
    for word in words:
        name, equals, values[name] = word.partition("=")
        if not equals:
            raise BadRules(
                t(
                    "Write {word} as OPTION=VALUE, with one of {choices}.",
                    word=repr(word),
                    choices=_usable(rules),
                )
            )
    return with_options(rules, values)


def taking(rules: RuleSet, options: Iterable[Option], source: RuleSet) -> RuleSet:
    return evolve(rules, **{option.name: getattr(source, option.name) for option in options})


def at_table(rules: RuleSet, table: RuleSet) -> RuleSet:
    """These dying rules, with a table's own settings."""
    return taking(rules, TABLE_SETTINGS, table)


@lru_cache(maxsize=1024)
def label(rules: RuleSet, language: str = ENGLISH) -> str:
    """Such as `deadlier save_dc=12`. Without a rule file, these words give the same rules."""
    words = " ".join([rules.preset, *(as_word(rules, name) for name in house_rules(rules))])
    if catalogue(rules).has_own:
        return render(t("{rules} + rule file", rules=words), language)
    return words


def house_rules(rules: RuleSet) -> list[str]:
    """The names of the options that differ from the preset's own. A language is no rule."""
    preset = evolve(PRESETS.get(rules.preset, STANDARD), language=rules.language)
    return [
        name
        for name, option in OPTIONS.items()
        if getattr(rules, name) != getattr(preset, name) and not option.unused_in(rules)
    ]


def as_word(rules: RuleSet, name: str) -> str:
    return f"{name}={spell(OPTIONS[name].value_in(rules))}"


def _option_named(name: str, rules: RuleSet) -> Option:
    if option := OPTIONS.get(name.strip().lower()):
        return option
    raise BadRules(
        t(
            "There is no option {name}. Choose from {choices}.",
            name=repr(name[:60]),
            choices=_usable(rules),
        )
    )


def _usable(rules: RuleSet) -> str:
    return ", ".join(name for name, option in OPTIONS.items() if not option.unused_in(rules))
