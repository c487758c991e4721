"""The conditions that a feature gives, and their ends."""

from collections.abc import Container
from typing import get_args

from msgspec.structs import replace

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Afflictions, Creature
from vttbridge.rules.features.wording import conditions_in_words
from vttbridge.rules.features.words import Outcome, Until
from vttbridge.rules.lines import Line

AFFLICTED = {
    "up": Line.AFFLICTED_UNTIL_UP,
    "turn": Line.AFFLICTED_UNTIL_TURN,
    "short_rest": Line.AFFLICTED_UNTIL_SHORT_REST,
    "long_rest": Line.AFFLICTED_UNTIL_LONG_REST,
}


def afflict(creature: Creature, outcome: Outcome, context: Context) -> Creature:
    """For one who is up, or about to be raised, "until it is up" would be no time at all."""
    is_no_time = outcome.until == "up" and creature.status in ("up", "dead")
    until: Until = "turn" if is_no_time else outcome.until
    names = [name for name in outcome.conditions if name not in creature.profile.immune]
    if not names:
        return creature
    context.tell(AFFLICTED[until], conditions=conditions_in_words(names))
    afflictions = (*creature.afflictions, *((name, until) for name in names))
    after = replace(creature, afflictions=tuple(dict.fromkeys(afflictions)))
    # A stun ends concentration as a fall does, so taking it back must restore that too.
    is_felled = creature.hp and creature.can_act(context.rules) and not after.can_act(context.rules)
    return replace(after, falls=after.falls + 1) if is_felled else after


def recovered(creature: Creature, ends: Container[str], context: Context) -> Creature:
    """Without those that last until one of `ends`. A decoy loses its own, since all can see why."""

    def lasting(afflictions: Afflictions) -> Afflictions:
        return tuple((name, until) for name, until in afflictions if until not in ends)

    if decoy := creature.decoy:
        creature = replace(creature, decoy=replace(decoy, afflictions=lasting(decoy.afflictions)))
    if not creature.afflictions:
        return creature
    left = lasting(creature.afflictions)
    if gone := [name for name, _ in creature.afflictions if name not in dict(left)]:
        context.tell(Line.RECOVERED, conditions=conditions_in_words(gone))
    return replace(creature, afflictions=left)


def cured(creature: Creature, context: Context) -> Creature:
    """By the GM's word, which behind a decoy is secret."""
    healthy = recovered(replace(creature, decoy=None), get_args(Until), context)
    return replace(healthy, decoy=creature.decoy)
