"""When a reaction hangs on something about a hit that nobody reported."""

from vttbridge.rules.creature import Creature, Doubt, Hit
from vttbridge.rules.features.catalogue import Rule
from vttbridge.rules.features.holding import maybe_mark
from vttbridge.rules.features.matching import amount
from vttbridge.rules.features.words import Reaction


def doubt_about(rule: Rule, creature: Creature, hit: Hit | None) -> Doubt | None:
    """What the GM must supply, for a reaction that nothing known rules out."""
    reaction, match = rule.reaction, rule.reaction.when
    if reaction.ask == "gm":
        return None
    if hit and _needs_damage(rule, creature, hit):
        return "damage"
    # Most hits are of no barred type, and a save decides nothing alone, so it goes ahead.
    minds_type = match.types or (match.not_types and (not reaction.save or (hit and hit.inferred)))
    if hit and not hit.types and minds_type:
        return "type"
    is_unsure = maybe_mark(rule.id) in creature.marks and rule.id not in creature.marks
    return "mark" if is_unsure and match.marked is not None else None


def types_in_doubt(rule: Rule, doubt: Doubt) -> tuple[str, ...]:
    """The types of damage that would make it apply, if that is all that the question comes to."""
    match = rule.reaction.when
    if doubt == "mark" and match.marked:
        marking = [each.when for each in rule.feature.reactions if each.marks]
        return marking[0].types if len(marking) == 1 else ()
    return match.types if doubt == "type" else ()


def sets_its_own_dc(reaction: Reaction) -> bool:
    """Whether the damage is part of its save's DC."""
    return reaction.save is not None and reaction.save.per == "damage"


def _needs_damage(rule: Rule, creature: Creature, hit: Hit) -> bool:
    reaction, match = rule.reaction, rule.reaction.when
    if hit.inferred:
        then = reaction.then
        gains = (then.hp, then.successes, then.failures, then.exhaustion)
        gives = any(gain and gain.per == "damage" for gain in gains)
        has_limits = match.least_damage or match.most_damage or match.critical is not None
        return bool(has_limits or gives or sets_its_own_dc(reaction))
    if not hit.clamped:
        return False
    least = amount(match.least_damage, rule, creature, hit.damage) if match.least_damage else 0
    return match.most_damage is not None or hit.damage < least
