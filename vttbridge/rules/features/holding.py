"""Which features a creature holds, and what their numbers and passive parts come to."""

from collections.abc import Callable, Container, Iterator

from msgspec.structs import replace

from vttbridge.rules.creature import Creature, Healing, Hit
from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.features.words import Amount, Feature, Passive
from vttbridge.rules.rulesets.ruleset import RuleSet


def holds(creature: Creature, key: str, rules: RuleSet) -> bool:
    feature = catalogue(rules).features.get(key)
    return key in creature.features or (feature is not None and feature.held_by == "everyone")


def has_ready(
    creature: Creature, key: str, feature: Feature, hit: Hit | Healing | None = None
) -> bool:
    if feature.held_by == "hit":
        return hit is not None and key in hit.effects
    return creature.has_ready(key, feature)


def maybe_mark(key: str) -> str:
    """Stands among the marks for a hit that the feature may or may not have counted."""
    return f"{key}?"


def number_of(creature: Creature, key: str, feature: Feature) -> int | None:
    """The GM's, or else the sheet's, or else the catalogue's."""
    numbers = dict(creature.granted).get(key), dict(creature.profile.feature_numbers).get(key)
    return next((number for number in numbers if number is not None), feature.number)


def value(amount: Amount, creature: Creature, key: str, feature: Feature, damage: int = 0) -> int:
    max_hp = creature.profile.max_hp or 0
    quantity = {
        None: 0,
        "number": number_of(creature, key, feature) or 0,
        "damage": damage,
        "mark": creature.marks.count(key),
        "max_hp": max_hp,
        "half_max_hp": (max_hp + 1) // 2,
        "successes": creature.successes,
        "failures": creature.failures,
        "exhaustion": creature.exhaustion,
    }
    return amount.base + amount.plus * quantity[amount.per]


def passives(creature: Creature, rules: RuleSet) -> Iterator[tuple[str, Feature, Passive]]:
    known = catalogue(rules)
    for key in known.passive:
        feature = known.features[key]
        if feature.passive and has_ready(creature, key, feature):
            yield key, feature, feature.passive


def feature_with(
    creature: Creature, rules: RuleSet, test: Callable[[Passive], object]
) -> Feature | None:
    return next((feature for _, feature, part in passives(creature, rules) if test(part)), None)


def blocks_healing(creature: Creature, rules: RuleSet) -> Feature | None:
    return None if creature.hp else feature_with(creature, rules, lambda part: part.no_healing)


def blocks_stable(creature: Creature, rules: RuleSet) -> Feature | None:
    return feature_with(creature, rules, lambda part: part.no_stable)


def death_save_dc(creature: Creature, rules: RuleSet) -> int:
    dc = rules.save_dc
    for key, feature, part in passives(creature, rules):
        earlier = max(0, creature.marks.count(key) - 1)
        dc += value(part.dc, creature, key, feature)
        dc += value(part.rising_dc, creature, key, feature) * earlier
    return max(1, dc)


def refreshed(creature: Creature, rules: RuleSet, resets: Container[str | None]) -> Creature:
    """With the uses back, and the marks gone, of each feature that these reset."""
    if not creature.spent and not creature.marks:
        return creature
    features = catalogue(rules).features

    def lasting(keys: tuple[str, ...]) -> tuple[str, ...]:
        # One that the rules no longer have keeps its count until a long rest, in case it returns.
        owners = ((key, features.get(key.removesuffix("?"))) for key in keys)
        return tuple(
            key for key, owner in owners if (owner.reset if owner else "long_rest") not in resets
        )

    return replace(creature, spent=lasting(creature.spent), marks=lasting(creature.marks))
