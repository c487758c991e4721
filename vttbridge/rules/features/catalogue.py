"""The features that a table knows, and the order in which their reactions are tried."""

import tomllib
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files
from typing import Annotated, Any, get_args

from attrs import Factory, evolve, frozen

from vttbridge.language import Text, t
from vttbridge.rules.features.words import (
    Amount,
    BuiltIn,
    Feature,
    HouseRule,
    Quantity,
    Reaction,
    TableName,
    Trigger,
)
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.strict import Between, Malformed, Mismatch, build, record, strict_converter

MOST_OWN_FEATURES = 32

Entries = Annotated[tuple[Annotated[str, Between(1, 200)], ...], Between(1, 100)]


@frozen(kw_only=True)
class Tables:
    injuries: Entries | None = None
    shock: Entries | None = None


@frozen(kw_only=True)
class Definitions:
    """What a rule file may hold besides its options."""

    features: Annotated[dict[str, Feature], Between(0, MOST_OWN_FEATURES)] = Factory(dict)
    tables: Tables = Tables()


@frozen(kw_only=True)
class Rule:
    """One reaction of one feature."""

    id: str
    index: int
    feature: Feature
    reaction: Reaction


@frozen(kw_only=True)
class Catalogue:
    features: Mapping[str, Feature]
    own: Definitions
    rules: Mapping[Trigger, tuple[Rule, ...]]
    passive: tuple[str, ...]  # The features that have a passive part.

    @property
    def has_own(self) -> bool:
        return self.own != Definitions()

    def rule(self, feature_id: str | None, index: int) -> Rule | None:
        """None if the table's rules no longer have it."""
        feature = self.features.get(feature_id or "")
        if not feature_id or feature is None or index >= len(feature.reactions):
            return None
        return Rule(id=feature_id, index=index, feature=feature, reaction=feature.reactions[index])

    def table(self, name: TableName) -> tuple[str, ...]:
        entries: tuple[str, ...] = getattr(self.own.tables, name) or getattr(TABLES, name)
        return entries


_converter = strict_converter(knows_every_key=True)
_whole_amount = record(Amount, _converter, knows_every_key=True)


@_converter.register_structure_hook
def _amount(value: Any, _: Any) -> Amount:
    if type(value) not in (int, dict) and str(value).lower() not in get_args(Quantity):
        raise Mismatch(f"a whole number, a map, or one of {', '.join(get_args(Quantity))}", value)
    short = {int: {"base": value}, str: {"per": value}}
    amount: Amount = _whole_amount(short.get(type(value), value), Amount)
    return amount


_built_in = tomllib.loads((files(__package__) / "catalogue.toml").read_text(encoding="utf-8"))
FEATURES = build(_converter, _built_in["features"], dict[str, BuiltIn])
HOUSE_RULES = build(_converter, _built_in["house_rules"], dict[str, HouseRule])
TABLES = build(_converter, _built_in["tables"], Tables)
SECTIONS = ("features", "tables")


def definitions_in(file: str) -> Definitions:
    sections = {key.lower(): value for key, value in tomllib.loads(file).items()}
    own = {key: _in_small_keys(sections[key]) for key in SECTIONS if key in sections}
    return build(_converter, own, Definitions)


def entry_text(entry: str) -> Text:
    """Of a table of injuries or shocks. Only the built-in ones are translated."""
    return t(entry) if entry in (*(TABLES.injuries or ()), *(TABLES.shock or ())) else entry


def _in_small_keys(value: Any) -> Any:
    if isinstance(value, list):
        return [_in_small_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    small = {key.lower(): _in_small_keys(item) for key, item in value.items()}
    if len(small) < len(value):
        keys = ", ".join(map(repr, value))
        raise Malformed(f"Two keys differ only in letter case, among {keys}.")
    return small


@lru_cache(maxsize=1024)
def catalogue(rules: RuleSet) -> Catalogue:
    own = definitions_in(rules.file)
    house = {key: _held(rule, rules) for key, rule in HOUSE_RULES.items() if _is_on(rule, rules)}
    features = {**FEATURES, **house, **own.features}
    every_rule = [
        Rule(id=key, index=index, feature=feature, reaction=reaction)
        for key, feature in features.items()
        for index, reaction in enumerate(feature.reactions)
    ]
    # A file's own way to stay up must still come before being knocked out.
    every_rule.sort(key=lambda rule: rule.reaction.on == "drop" and not rule.reaction.then.hp)
    return Catalogue(
        features=features,
        own=own,
        rules={
            trigger: tuple(rule for rule in every_rule if rule.reaction.on == trigger)
            for trigger in get_args(Trigger)
        },
        passive=tuple(key for key, feature in features.items() if feature.passive),
    )


def _is_on(rule: HouseRule, rules: RuleSet) -> bool:
    def has(value: object, wanted: tuple[str, ...]) -> bool:
        return value in wanted or ("on" if value else "off") in wanted

    return all(has(getattr(rules, name), wanted) for name, wanted in rule.options.items())


def _held(rule: HouseRule, rules: RuleSet) -> Feature:
    values = (getattr(rules, name) for name in rule.options)
    number = next((value for value in values if type(value) is int), None)
    return evolve(rule, held_by="everyone", number=number)
