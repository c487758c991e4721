"""Features as they go on the wire: the table's, and a creature's."""

from collections.abc import Mapping
from functools import lru_cache

from vttbridge.rules.creature import Creature
from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.features.holding import holds, number_of
from vttbridge.rules.features.wording import summary
from vttbridge.rules.features.words import Feature
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.wire.replies import FeatureInfo, HeldFeature


@lru_cache(maxsize=1024)
def catalogue_of(rules: RuleSet) -> tuple[FeatureInfo, ...]:
    return described(catalogue(rules).features)


def described(features: Mapping[str, Feature]) -> tuple[FeatureInfo, ...]:
    return tuple(
        FeatureInfo(
            id=key,
            name=feature.name,
            text=summary(feature, feature.number),
            held_by=feature.held_by,
            number=feature.number,
            dnd5e_item=feature.dnd5e_item,
            dnd5e_effect=feature.dnd5e_effect,
            advantage=bool(feature.passive and feature.passive.advantage),
            reroll_ones=bool(feature.passive and feature.passive.reroll_ones),
        )
        for key, feature in features.items()
    )


def held_by(creature: Creature, rules: RuleSet) -> tuple[HeldFeature, ...]:
    """One that everyone holds is listed only once it has been used."""
    known = catalogue(rules).features
    return tuple(
        HeldFeature(
            id=key,
            number=number_of(creature, key, known[key]),
            spent=key in creature.spent,
            granted=key in dict(creature.granted),
            count=creature.marks.count(key),
        )
        for key in dict.fromkeys((*creature.features, *creature.spent, *creature.marks))
        if key in known and holds(creature, key, rules)
    )
