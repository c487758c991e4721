"""Features as they go on the wire: the table's, and a creature's."""

from functools import lru_cache
from itertools import chain
from typing import Literal

from vttbridge.language import render
from vttbridge.rules.creature import Creature
from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.features.holding import holds, number_of
from vttbridge.rules.features.wording import summary
from vttbridge.rules.features.words import Feature
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.table import Table
from vttbridge.wire.replies import FeatureInfo
from vttbridge.wire.states import HeldFeature


@lru_cache(maxsize=1024)
def catalogue_of(rules: RuleSet) -> tuple[FeatureInfo, ...]:
    return tuple(
        FeatureInfo(
            id=key,
            name=render(feature.title, rules.language),
            text=render(summary(feature, feature.number), rules.language),
            held_by=feature.held_by,
            number=feature.number,
            dnd5e_item=feature.dnd5e_item,
            dnd5e_effect=feature.dnd5e_effect,
            advantage=bool(feature.passive and feature.passive.advantage),
            reroll_ones=bool(feature.passive and feature.passive.reroll_ones),
            minds=_minds(feature),
            marked_by=_marked_by(feature),
        )
        for key, feature in catalogue(rules).features.items()
    )


def _minds(feature: Feature) -> Literal["hit", "drop"] | None:
    """When a hit's type, or whether it is critical, can change what it does."""
    triggers = {
        each.on
        for each in feature.reactions
        if each.when.types or each.when.not_types or each.when.critical is not None
    }
    if "hit" in triggers:
        return "hit"
    return "drop" if triggers else None


def _marked_by(feature: Feature) -> tuple[str, ...]:
    """The types of damage that it counts, if it counts nothing else."""
    counted = [each.when.types for each in feature.reactions if each.marks]
    return tuple(dict.fromkeys(chain(*counted))) if all(counted) else ()


def known_to_players(table: Table) -> set[str]:
    """The features that everyone holds, or that someone they know has."""
    features = catalogue(table.header.rules).features
    known = {key for key, feature in features.items() if feature.held_by == "everyone"}
    for record in table.records.values():
        if record.creature.profile.is_known:
            known.update(record.creature.features)
    return known


def public_features(table: Table) -> tuple[FeatureInfo, ...]:
    """The catalogue, without those of a rule file's that players have not come across."""
    rules = table.header.rules
    secret = catalogue(rules).own.features.keys() - known_to_players(table)
    return tuple(feature for feature in catalogue_of(rules) if feature.id not in secret)


def held_by(creature: Creature, rules: RuleSet) -> tuple[HeldFeature, ...]:
    """One that everyone holds is listed only once it has been used."""
    keys = dict.fromkeys((*creature.features, *creature.spent, *creature.marks))
    known = catalogue(rules).features if keys else {}
    return tuple(
        HeldFeature(
            id=key,
            number=number_of(creature, key, known[key]),
            spent=key in creature.spent,
            granted=key in dict(creature.granted),
            count=creature.marks.count(key),
        )
        for key in keys
        if key in known and holds(creature, key, rules)
    )
