"""Which of a creature's reactions apply, and why another does not."""

from vttbridge.language import Text, t
from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Healing, Hit
from vttbridge.rules.features.catalogue import Rule, catalogue
from vttbridge.rules.features.holding import blocks_stable, has_ready, maybe_mark, value
from vttbridge.rules.features.wording import types_in_words
from vttbridge.rules.features.words import Amount, Match, Outcome, Trigger, Verdict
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
    listed = (*creature.features, *(hit.effects if hit else ()))
    return [
        rule
        for rule in order
        if (rule.id in listed or rule.feature.held_by == "everyone")
        and has_ready(creature, rule.id, rule.feature, hit)
    ]


def size_of(cause: Hit | Healing | None) -> int:
    """What a reaction means by `damage`, which at a revival is the healing."""
    return cause.hp if isinstance(cause, Healing) else cause.damage if cause else 0


def amount(of: Amount, rule: Rule, creature: Creature, damage: int) -> int:
    return value(of, creature, rule.id, rule.feature, damage)


def fits(rule: Rule, creature: Creature, rules: RuleSet, roll: Verdict | None = None) -> bool:
    """Whether the creature may be as the reaction needs it, and its outcome can come about."""
    match = rule.reaction.when
    return (
        stands_as_needed(rule, creature)
        and (match.marked in (None, rule.id in creature.marks) or _may_be_marked(rule, creature))
        and (not match.roll or roll in match.roll)
        and match.kind in (None, creature.profile.kind)
        and (match.of == "damage" or _has_the_quantity(rule, creature))
        and match.tracked in (None, creature.is_tracked)
        and match.makes_saves in (None, creature.makes_saves(rules))
        and is_possible(rule.reaction.then, creature, rules)
    )


def stands_as_needed(rule: Rule, creature: Creature) -> bool:
    wanted = rule.reaction.when.status
    if not wanted or (creature.awake and "awake" in wanted):
        return True
    return ("down" if creature.down_by else creature.status) in wanted


def is_possible(outcome: Outcome, creature: Creature, rules: RuleSet) -> bool:
    if outcome.status == "stable":
        return rules.has_stable and not blocks_stable(creature, rules)
    is_stable_too = outcome.status == "knocked_out" and not rules.knocked_out_for
    return not (is_stable_too and blocks_stable(creature, rules))


def exception(
    rule: Rule, creature: Creature, hit: Hit | Healing | None, context: Context
) -> Text | None:
    """What the reaction is no help against, if that is known to have happened."""
    match, hit = rule.reaction.when, hit if isinstance(hit, Hit) else Hit(size_of(hit))
    return (
        _wrong_hit(match, hit)
        or (None if hit.inferred else _wrong_damage(rule, creature, hit))
        or _wrong_death(match, creature, context.now)
    )


def _wrong_hit(match: Match, hit: Hit) -> Text | None:
    if barred := [kind for kind in hit.types if kind in map(str.lower, match.not_types)]:
        return t("{types} damage", types=types_in_words(barred))
    if match.types and hit.types and not any(kind.lower() in hit.types for kind in match.types):
        return t("any but {types} damage", types=types_in_words(match.types))
    if match.critical is not None and match.critical != hit.critical and not hit.inferred:
        return t("a critical hit") if hit.critical else t("an ordinary hit")
    if match.at_zero is not None and match.at_zero != hit.at_zero:
        return t("a hit at 0 HP") if hit.at_zero else t("a hit above 0 HP")
    return None


def _wrong_damage(rule: Rule, creature: Creature, hit: Hit) -> Text | None:
    least, most = rule.reaction.when.least_damage, rule.reaction.when.most_damage
    if (
        least
        and not hit.clamped
        and hit.damage < (limit := amount(least, rule, creature, hit.damage))
    ):
        return t("less than {limit} damage", limit=limit)
    if most and hit.damage > (limit := amount(most, rule, creature, hit.damage)):
        return t("more than {limit} damage", limit=limit)
    return None


def _wrong_death(match: Match, creature: Creature, now: float | None) -> Text | None:
    if match.body == creature.destroyed:
        return t("a death that left no body") if match.body else t("a death that left a body")
    if match.within_seconds is None:
        return None
    if creature.died_at is None or now is None or now < creature.died_at:
        return t("a death whose time is not known")
    return t("a death so long ago") if now - creature.died_at > match.within_seconds else None


def _has_the_quantity(rule: Rule, creature: Creature) -> bool:
    match = rule.reaction.when
    count = amount(Amount(per=match.of), rule, creature, 0)
    least = amount(match.at_least, rule, creature, 0) if match.at_least else count
    most = amount(match.at_most, rule, creature, 0) if match.at_most else count
    return least <= count <= most


def _may_be_marked(rule: Rule, creature: Creature) -> bool:
    """Where the GM is asked anyway, the words for a mark that is not certain would mislead."""
    is_unsure = maybe_mark(rule.id) in creature.marks and rule.id not in creature.marks
    return is_unsure and rule.reaction.ask != "gm"
