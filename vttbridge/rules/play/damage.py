"""Hits: dropping to 0 HP, the features that prevent it, and damage taken there."""

from attrs import evolve
from msgspec.structs import replace

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Happening, Hit, Prompt
from vttbridge.rules.features.catalogue import Rule
from vttbridge.rules.features.doubts import doubt_about
from vttbridge.rules.features.holding import feature_with
from vttbridge.rules.features.matching import exception, fits, held
from vttbridge.rules.features.wording import conditions_in_words
from vttbridge.rules.features.words import BEFORE_THE_FALL
from vttbridge.rules.lines import Fact, Line
from vttbridge.rules.play.debts import written_off
from vttbridge.rules.play.effects import hp_from, prompt_for, take_effect, use
from vttbridge.rules.play.outcomes import apply_counts, die, knock_out, pay_failures
from vttbridge.rules.play.reactions import (
    after_unseen_hits,
    ask_ahead,
    question_for,
    react,
    tell_if_untyped,
)
from vttbridge.rules.play.refunds import account_for, closed
from vttbridge.rules.rulesets.ruleset import RuleSet

MASSIVE_DAMAGE = 10
REACH_FEET = 5
MOST_DOUBTS = 16


def take_hit(creature: Creature, hit: Hit, hp: int, context: Context) -> Creature:
    """Apply damage that leaves the creature with `hp`."""
    if not creature.hp and (save := _unrolled_save_before(hit, creature, context.rules)):
        for say in (context.tell, context.feign):
            say(Line.HIT_AT_ZERO, damage=hit.damage)
        context.tell(Line.HIT_WAITS_FOR_SAVES)
        return _put_behind(save, creature, hit)
    why_critical = _critical(creature, hit, context.rules)
    armour = why_critical and feature_with(creature, context.rules, lambda part: part.no_criticals)
    if armour:
        why_critical, hit = None, replace(hit, critical=False)
    if why_critical or hit.at_zero == bool(creature.hp):
        hit = replace(hit, critical=bool(why_critical), at_zero=not creature.hp)
    if hp:
        creature = replace(creature, hp=hp)
    elif creature.hp:
        creature = drop(creature, hit, max(0, hit.damage - creature.hp), context)
    else:
        creature = _hit_at_zero(creature, hit, why_critical, context)
        if armour and creature.status != "dead":
            context.tell(Line.NO_CRITICAL, feature=armour.title)
    return after_hit(creature, hit, context)


def take_waiting_hit(creature: Creature, hit: Hit, context: Context) -> Creature:
    """It may have got up in between. Players heard of the hit when it was dealt."""
    hp, heard = max(0, creature.hp - hit.damage), len(context.feigned)
    if hp:
        context.tell(Line.TAKES, damage=hit.damage, hp=hp)
    creature = take_hit(creature, hit, hp, context)
    del context.feigned[heard:]
    return creature


def after_hit(creature: Creature, hit: Hit, context: Context) -> Creature:
    if not creature.is_well:
        creature = apply_counts(creature, context)
        if creature.is_lost or creature.pending_feature:
            return creature
    if hit.inferred:
        creature = after_unseen_hits(creature, context)
        return creature if creature.hp else ask_ahead(creature, context)
    after, _ = react(creature, "hit", context, hit)
    return creature if after is creature else apply_counts(after, context)


def drain(creature: Creature, context: Context) -> Creature:
    """Its maximum HP has fallen to 0."""
    if creature.status == "dead":
        return creature
    context.tell(Line.DRAINED)
    creature = replace(closed(creature), falls=creature.falls + (creature.status == "up"))
    drained = replace(creature, hp=0, status="dying", timer=None, down_by=None)
    return die(drained, "max_hp", context)


def drop(
    creature: Creature, hit: Hit, overflow: int, context: Context, after: Rule | None = None
) -> Creature:
    """With `after`, go on from the reaction that has just failed to keep it up."""
    rules = context.rules
    is_outright = kills_outright(creature, overflow, rules)
    is_past_help = after is not None and after.reaction.on == "down"
    for rule in (
        [] if is_past_help else held(creature, rules, *BEFORE_THE_FALL, hit=hit, after=after)
    ):
        reaction = rule.reaction
        is_too_late = is_outright and reaction.on == "fall"
        if is_too_late or rule.id in creature.spent or not fits(rule, creature, rules):
            continue
        what, must_ask = exception(rule, creature, hit, context), reaction.save or reaction.ask
        doubt = doubt_about(rule, creature, hit)
        if creature.hp and reaction.then.hp and not (what or must_ask or doubt):
            return _stay_up(creature, rule, hit, context)
        creature = _at_zero(creature, hit, context)
        if what:
            context.tell(Line.FEATURE_NO_HELP, feature=rule.feature.title, what=what)
        elif doubt:
            return _waiting(creature, question_for(rule, doubt, hit.damage, context), hit, overflow)
        elif must_ask:
            tell_if_untyped(rule, hit, context)
            return _waiting(
                creature, prompt_for(rule, creature, hit.damage, context), hit, overflow
            )
        else:
            creature = take_effect(use(creature, rule), rule, reaction.then, hit.damage, context)
            if reaction.then.settles:
                return creature
    creature, is_settled = react(_at_zero(creature, hit, context), "down", context, hit, after)
    if is_settled:
        last = creature.owed[-1] if creature.owed else None
        is_in_doubt = last and last.hit is hit and creature.status == "dying"
        return _waiting(creature, last, hit, overflow) if last and is_in_doubt else creature
    if is_outright:
        context.tell(Line.OVERFLOW, overflow=overflow, max_hp=creature.profile.max_hp or 0)
        return die(creature, "overflow", context)
    return _fall(creature, hit, context)


def wait_behind_feature(creature: Creature, item: Happening, context: Context) -> Creature:
    context.tell(Line.HIT_WAITS)
    return _put_behind(creature.pending_feature, creature, item)


def _put_behind(prompt: Prompt | None, creature: Creature, item: Happening) -> Creature:
    owed = (replace(p, since=(*p.since, item)) if p is prompt else p for p in creature.owed)
    return replace(creature, owed=tuple(owed))


def _unrolled_save_before(hit: Hit, creature: Creature, rules: RuleSet) -> Prompt | None:
    """The last that waits for a check. They may have left it stable, or up with 1 HP."""
    if rules.death_saves != "when_checked" or creature.is_lost or creature.pending_feature:
        return None
    if kills_outright(creature, hit.damage - 1, rules):
        return None
    return next((prompt for prompt in reversed(creature.owed) if prompt.reason == "death"), None)


def _waiting(creature: Creature, prompt: Prompt, hit: Hit, overflow: int) -> Creature:
    """Whether it has dropped at all hangs on `prompt`."""
    others = (other for other in creature.owed if other.id != prompt.id)
    owed = (replace(prompt, drop=hit, hit=None, overflow=overflow), *others)
    return replace(creature, owed=tuple(sorted(owed, key=lambda each: each.reason != "confirm")))


def _at_zero(creature: Creature, hit: Hit, context: Context) -> Creature:
    if not creature.hp:
        return creature
    if hit.inferred:
        context.tell(Line.DROPS_PLAINLY)
    else:
        context.tell(Line.DROPS, damage=hit.damage)
    creature = written_off(creature, context)
    before = account_for(creature, context)
    is_companion = creature.profile.owners and not creature.makes_saves(context.rules)
    if hit.doubts or creature.profile.doubts or is_companion:
        before = replace(before, hit=hit)
    return replace(
        creature,
        hp=0,
        status="dying",
        timer=None,
        before_drop=before,
        hit_doubts=hit.doubts,
        falls=creature.falls + 1,
    )


def _stay_up(creature: Creature, rule: Rule, hit: Hit, context: Context) -> Creature:
    outcome = rule.reaction.then
    hp = hp_from(rule, outcome, creature, hit.damage)
    if hit.inferred:
        context.tell(Line.HOLDS_PLAINLY, feature=rule.feature.title)
    else:
        context.tell(Line.FEATURE_HOLDS, feature=rule.feature.title, damage=hit.damage, hp=hp)
    creature, rest = replace(use(creature, rule), hp=hp), evolve(outcome, hp=None)
    return take_effect(creature, rule, rest, hit.damage, context, is_explained=True)


def _fall(creature: Creature, hit: Hit, context: Context) -> Creature:
    """What the preset makes of a drop."""
    rules, before = context.rules, creature.before_drop
    if before and before.was_knocked_out and _dies_if_dropped_again(creature, rules):
        context.tell(Line.DROPS_AGAIN)
        return die(creature, "zero_hp", context)
    if not creature.makes_saves(rules):
        if rules.npc_at_zero == "knocked_out":
            return knock_out(creature, context)
        return die(creature, "zero_hp", context)
    place = len(context.told)
    creature, _ = react(creature, "dropped", context, hit)
    if creature.status == "dying" and creature.exhaustion < rules.fatal_exhaustion:
        context.told.insert(place, _how_it_falls(creature, rules))
    return creature


def _how_it_falls(creature: Creature, rules: RuleSet) -> Fact:
    conditions = [name for name in creature.conditions(rules) if name != "dying"]
    if "unconscious" in conditions:
        return Line.COLLAPSES, {}
    if creature.can_act(rules):
        return Line.FIGHTS_ON, {}
    return Line.FALLS_AWAKE, {"conditions": conditions_in_words(conditions)}


def _hit_at_zero(creature: Creature, hit: Hit, critical: Line | None, context: Context) -> Creature:
    context.feign(Line.HIT_AT_ZERO, damage=hit.damage)
    if creature.status == "dead":
        return creature
    context.tell(Line.HIT_AT_ZERO, damage=hit.damage)
    if creature.pending_feature:
        return wait_behind_feature(creature, hit, context)
    return harm_the_fallen(creature, hit, critical, context)


def harm_the_fallen(
    creature: Creature, hit: Hit, critical: Line | None, context: Context, after: Rule | None = None
) -> Creature:
    """What a hit at 0 HP does. With `after`, go on from a reaction that has been ruled out."""
    rules, before = context.rules, creature.before_drop
    creature = replace(
        creature,
        hit_doubts=tuple(dict((*hit.doubts, *creature.hit_doubts)).items())[:MOST_DOUBTS],
        before_drop=before and replace(before, hit=None),  # Playing it again would lose this hit.
    )
    creature, is_settled = react(creature, "down", context, hit, after)
    if is_settled:
        return creature
    if creature.status != "dying":
        creature = replace(creature, status="dying", timer=None, down_by=None, awake=False)
        if not creature.makes_saves(rules):
            context.tell(Line.DROPS_AGAIN)
            return die(creature, "zero_hp", context)
        context.tell(Line.NO_LONGER_STABLE)
    if kills_outright(creature, hit.damage, rules):
        context.tell(Line.HIT_REACHES_MAX, max_hp=creature.profile.max_hp or 0)
        return die(creature, "overflow", context)
    if rules.massive_damage_save and hit.damage >= MASSIVE_DAMAGE:
        return replace(
            creature, owed=(*creature.owed, context.ask("massive_damage", dc=hit.damage))
        )
    count = rules.critical_failures if critical else rules.hit_failures
    if critical and count == 2 and rules.counts_failures:
        context.tell(critical)  # It says the cost too.
        return replace(creature, failures=creature.failures + count)
    if count != rules.hit_failures:
        context.tell(Line.IS_CRITICAL)
    return pay_failures(creature, count, context)


def _critical(creature: Creature, hit: Hit, rules: RuleSet) -> Line | None:
    """Why the hit is critical, if it is."""
    if hit.critical:
        return Line.CRITICAL
    if not hit.attack or rules.auto_crit == "off":
        return None
    if {"unconscious", "paralyzed"}.isdisjoint(creature.conditions(rules)):
        return None
    if rules.auto_crit == "within_5ft" and hit.distance is not None:
        return Line.CLOSE_CRITICAL if hit.distance <= REACH_FEET else None
    return Line.MELEE_CRITICAL if hit.attack == "melee" else None


def kills_outright(creature: Creature, damage: int, rules: RuleSet) -> bool:
    max_hp = creature.profile.max_hp
    return rules.overflow_kills and bool(max_hp and damage >= max_hp)


def _dies_if_dropped_again(creature: Creature, rules: RuleSet) -> bool:
    if creature.profile.kind == "pc":
        return False
    return rules.knock_out_is_fragile or not creature.makes_saves(rules)
