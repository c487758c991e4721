"""Rule files: TOML with a preset, options, and perhaps features and tables of its own."""

import json
import re
import tomllib
from collections.abc import Iterator

import tomlkit
from attrs import evolve
from msgspec.structs import replace

from vttbridge.rules.creature import OWN_REASONS
from vttbridge.rules.features.catalogue import (
    FEATURES,
    HOUSE_RULES,
    SECTIONS,
    catalogue,
    definitions_in,
)
from vttbridge.rules.features.words import BEFORE_THE_FALL, Amount, Feature, Outcome, Reaction
from vttbridge.rules.odds.chances import ANYONE, odds_by_drop, odds_by_start
from vttbridge.rules.odds.markov import MOST_STATES, TooManyStates
from vttbridge.rules.rulesets import options
from vttbridge.rules.rulesets.option_table import OPTIONS
from vttbridge.rules.rulesets.options import BadRules
from vttbridge.rules.rulesets.ruleset import LONGEST_RULE_FILE, STANDARD, RuleSet
from vttbridge.strict import Malformed

ID = re.compile(r"[a-z][a-z0-9_]{0,39}")


def changed(rules: RuleSet, words: str, file: str | None) -> RuleSet:
    """What a `rules` command makes of these: its file takes their place, then its words apply."""
    return _solvable(options.amended(rules if file is None else _read(file), words))


def from_toml(text: str) -> RuleSet:
    return _solvable(_read(text))


def to_toml(rules: RuleSet) -> str:
    """A table's own file comes back as it was written, but for the options changed since."""
    if not rules.file:
        return _every_option(rules)
    document, written = tomlkit.parse(rules.file), _read(rules.file)
    keys = {key.lower(): key for key in document}
    for name, option in OPTIONS.items():
        if option.value_in(rules) != option.value_in(written):
            document[keys.get(name, name)] = option.value_in(rules)
    return tomlkit.dumps(document)


def _read(text: str) -> RuleSet:
    if len(text) > LONGEST_RULE_FILE:
        raise BadRules(f"It has {len(text):,} characters. The limit is {LONGEST_RULE_FILE:,}.")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    try:
        values = {name.lower(): value for name, value in tomllib.loads(text).items()}
        features = definitions_in(text).features
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadRules(
            f'Not valid TOML: {error}. Words go in quotes: preset = "deadlier"'
        ) from None
    except Malformed as error:
        is_misplaced = any(f"has no key {name!r}" in str(error) for name in ("preset", *OPTIONS))
        hint = " Options go above the first line in [brackets]." if is_misplaced else ""
        raise BadRules(f"{error}{hint}") from None
    if not values:
        raise BadRules('It holds no rules. Start it with a line such as: preset = "deadlier"')
    for key, feature in features.items():
        for fault in _faults(key, feature):
            raise BadRules(f"features.{key}{fault}")
    values = {name: value for name, value in values.items() if name not in SECTIONS}
    preset = options.preset_named(values.pop("preset", STANDARD.preset))
    rules = options.with_options(preset, values)
    return rules if text == _every_option(rules) else evolve(rules, file=text)


def _faults(key: str, feature: Feature) -> Iterator[str]:
    if not ID.fullmatch(key):
        yield " needs an id of at most 40 small letters, digits and _, starting with a letter."
    if key in (*FEATURES, *HOUSE_RULES, *OWN_REASONS):
        yield " is an id of vttbridge's own. Choose another."
    if feature.held_by == "hit" and feature.passive:
        yield ' rides on a hit, so cannot be passive. Choose held_by "sheet" or "everyone".'
    if feature.number is None and any(amount.per == "number" for amount in _amounts(feature)):
        yield " uses its number, so needs one, such as: number = 5"
    for index, reaction in enumerate(feature.reactions):
        yield from (f".reactions[{index}] {fault}." for fault in _faults_of(reaction, feature))


def _amounts(feature: Feature) -> Iterator[Amount]:
    yield from filter(None, [feature.passive and feature.passive.rising_dc])
    for each in feature.reactions:
        limits = each.when.at_least, each.when.at_most
        yield from filter(None, (*limits, each.save, each.then.hp, each.otherwise.hp))


def _faults_of(reaction: Reaction, feature: Feature) -> Iterator[str]:
    on, asks = reaction.on, reaction.save or reaction.ask
    if reaction.save and reaction.ask:
        yield "has both save and ask. Choose one"
    if reaction.otherwise != Outcome() and not asks:
        yield "has otherwise, which needs a save or an ask"
    if asks and on in ("slay", "revive"):
        yield f'cannot have a save or an ask on "{on}"'
    if asks and on == "down" and not reaction.is_waiting_death:
        yield 'can ask on "down" only whether it dies. For a save or a choice, use "fall"'
    if reaction.is_waiting_death and on in BEFORE_THE_FALL:
        yield f'cannot put a death to the GM on "{on}". Use "down"'
    if reaction.when.status and on in BEFORE_THE_FALL:
        yield f'cannot match a status on "{on}", where that is not yet settled'
    if on in ("slay", "revive") and reaction.then.status:
        yield f'cannot give a status on "{on}". Use hp'
    if feature.held_by == "hit" and on in ("turn", "combat_end", "slay"):
        yield f'rides on a hit, so cannot react on "{on}"'
    if any(outcome.hp and outcome.status for outcome in (reaction.then, reaction.otherwise)):
        yield "has an outcome with both hp and status. Choose one"


def _solvable(rules: RuleSet) -> RuleSet:
    """Tried on a creature that has every feature of the file."""
    if catalogue(rules).has_own:
        holder = replace(ANYONE, features=tuple(catalogue(rules).own.features))
        try:
            odds_by_drop(rules, holder)
            odds_by_start(rules)
        except TooManyStates:
            raise BadRules(
                f"The odds of these rules need more than {MOST_STATES:,} states. "
                "Use fewer features that count marks, or fewer successes and failures."
            ) from None
    return rules


def _every_option(rules: RuleSet) -> str:
    lines = [f'preset = "{rules.preset}"']
    for option in OPTIONS.values():
        if not option.unused_in(rules):
            value = json.dumps(option.value_in(rules))
            lines += [
                "",
                f"# {option.help} ({options.range_of(option)})",
                f"{option.name} = {value}",
            ]
    return "\n".join(lines) + "\n"
