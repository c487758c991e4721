"""Keeps account of what a drop has cost, so that the GM can give back that and no more."""

from collections import Counter

from msgspec.structs import replace

from vttbridge.rules.context import Context
from vttbridge.rules.creature import BeforeDrop, Creature


def account_for(creature: Creature, context: Context) -> BeforeDrop:
    return BeforeDrop(
        failures=creature.failures,
        exhaustion=creature.exhaustion,
        marks=creature.marks,
        injury_count=len(creature.injuries),
        exhaustion_due=creature.exhaustion_due,
        was_knocked_out=creature.status == "knocked_out",
        owed=tuple(prompt.id for prompt in creature.owed_except("confirm")),
        hp=creature.hp,
        afflictions=creature.afflictions,
        turn=context.turn,
    )


def with_level(creature: Creature, level: int) -> Creature:
    """A change of exhaustion that its drop did not bring about."""
    if before := creature.before_drop:
        kept = min(level, before.exhaustion + max(0, level - creature.exhaustion))
        creature = replace(creature, before_drop=replace(before, exhaustion=kept))
    return replace(creature, exhaustion=level)


def refunded(creature: Creature) -> Creature:
    """Without what its latest drop, and the dying since, has cost."""
    before = creature.before_drop
    if before is None:
        return replace(creature, owed=())
    return replace(
        creature,
        failures=min(creature.failures, before.failures),
        exhaustion=min(creature.exhaustion, before.exhaustion),
        exhaustion_due=min(creature.exhaustion_due, before.exhaustion_due),
        marks=tuple((Counter(creature.marks) & Counter(before.marks)).elements()),
        injuries=creature.injuries[: before.injury_count],
        afflictions=tuple(each for each in creature.afflictions if each in before.afflictions),
        owed=tuple(prompt for prompt in creature.owed if prompt.id in before.owed),
    )


def kept_open(up: Creature, before: BeforeDrop | None, context: Context) -> Creature:
    """One healed in the turn of a costly drop may have been the wrong token."""
    if before is None or before.turn != context.turn:
        return up
    doubtful = replace(up, before_drop=before)
    return up if refunded(doubtful) == doubtful else doubtful


def closed(creature: Creature) -> Creature:
    """Play has gone on, so a drop that it has got up from was no mistake."""
    is_open = creature.before_drop and creature.status == "up"
    return replace(creature, before_drop=None) if is_open else creature
