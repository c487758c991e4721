"""Which of a creature's reactions apply, and why another does not."""

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Healing, Hit
from vttbridge.rules.features.catalogue import Rule, catalogue
from vttbridge.rules.features.holding import blocks_stable, has_ready, maybe_mark, value
from vttbridge.rules.features.words import Amount, Outcome, Trigger
from vttbridge.rules.rulesets.ruleset import RuleSet


def held(
    creature: Creature,
    rules: RuleSet,
    *triggers: Trigger,
    hit: Hit | Healing | None = None,
    after: Rule | None = None,
) -> list[Rule]:
    """Its reactions to these that are not spent, in order. With `after`, those that follow that."""
    known = catalogue(rules).rules
    order = [rule for trigger in triggers for rule in known[trigger]]
    if after and after in order:
        del order[: order.index(after) + 1]
    return [rule for rule in order if has_ready(creature, rule.id, rule.feature, hit)]


def size_of(cause: Hit | Healing | None) -> int:
    """What a reaction means by `damage`, which at a revival is the healing."""
    return cause.hp if isinstance(cause, Healing) else cause.damage if cause else 0


def amount(of: Amount, rule: Rule, creature: Creature, damage: int) -> int:
    return value(of, creature, rule.id, rule.feature, damage)


def fits(rule: Rule, creature: Creature, rules: RuleSet) -> bool:
    """Whether the creature may be as the reaction needs it, and its outcome can come about."""
    match = rule.reaction.when
    return (
        stands_as_needed(rule, creature)
        and (match.marked in (None, rule.id in creature.marks) or _may_be_marked(rule, creature))
        and match.tracked in (None, creature.is_tracked)
        and match.makes_saves in (None, creature.makes_saves(rules))
        and is_possible(rule.reaction.then, creature, rules)
    )


def stands_as_needed(rule: Rule, creature: Creature) -> bool:
    wanted = rule.reaction.when.status
    return not wanted or ("down" if creature.down_by else creature.status) in wanted


def is_possible(outcome: Outcome, creature: Creature, rules: RuleSet) -> bool:
    if outcome.status == "stable":
        return rules.has_stable and not blocks_stable(creature, rules)
    is_stable_too = outcome.status == "knocked_out" and not rules.knocked_out_for
    return not (is_stable_too and blocks_stable(creature, rules))


def exception(
    rule: Rule, creature: Creature, hit: Hit | Healing | None, context: Context
) -> str | None:
    """What the reaction is no help against, if that is known to have happened."""
    match, hit = rule.reaction.when, hit if isinstance(hit, Hit) else Hit(size_of(hit))
    least = amount(match.at_least, rule, creature, hit.damage) if match.at_least else 0
    most = amount(match.at_most, rule, creature, hit.damage) if match.at_most else hit.damage
    barred = [kind for kind in hit.types if kind in map(str.lower, match.not_types)]
    is_wanted = not (match.types and hit.types) or any(t.lower() in hit.types for t in match.types)
    is_seen = not hit.inferred
    exceptions = {
        f"{' or '.join(barred)} damage": bool(barred),
        f"any but {' or '.join(match.types)} damage": not is_wanted,
        "a critical hit": hit.critical and match.critical is False,
        "an ordinary hit": is_seen and not hit.critical and match.critical is True,
        f"less than {least} damage": is_seen and not hit.clamped and hit.damage < least,
        f"more than {most} damage": is_seen and hit.damage > most,
        "a death that left no body": creature.destroyed and match.body is True,
        "a death that left a body": not creature.destroyed and match.body is False,
    }
    found = next((what for what, is_so in exceptions.items() if is_so), None)
    return found or _too_late(match.within_seconds, creature.died_at, context.now)


def _may_be_marked(rule: Rule, creature: Creature) -> bool:
    """Where the GM is asked anyway, the words for a mark that is not certain would mislead."""
    is_unsure = maybe_mark(rule.id) in creature.marks and rule.id not in creature.marks
    return is_unsure and rule.reaction.ask != "gm"


def _too_late(limit: int | None, died_at: float | None, now: float | None) -> str | None:
    if limit is None:
        return None
    if died_at is None or now is None or now < died_at:
        return "a death whose time is not known"
    return "a death so long ago" if now - died_at > limit else None
