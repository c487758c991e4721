"""Healing, first aid, rests and the passing of time."""

from msgspec.structs import replace

from vttbridge.language import t
from vttbridge.rules.context import AgainstRules, Context
from vttbridge.rules.creature import Creature, Healing
from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.features.holding import blocks_healing, blocks_stable, refreshed
from vttbridge.rules.lines import Line
from vttbridge.rules.play.afflictions import recovered
from vttbridge.rules.play.damage import kills_outright, wait_behind_feature
from vttbridge.rules.play.death_saves import roll_waiting_saves
from vttbridge.rules.play.debts import hand_to_the_gm
from vttbridge.rules.play.outcomes import (
    apply_counts,
    get_up,
    lift_death,
    rise,
    short_of_death,
    stabilise,
)
from vttbridge.rules.play.reactions import aftermath, react
from vttbridge.rules.play.refunds import closed, kept_open, with_level

LONG_REST = ("turn", "short_rest", "long_rest")
"""All that a long rest ends or resets."""


def heal(creature: Creature, hp: int, context: Context, effects: tuple[str, ...] = ()) -> Creature:
    """Its HP has risen to `hp`."""
    healing, found = Healing(hp - creature.hp, effects), roll_waiting_saves(creature, context)
    if found.is_lost and not creature.is_lost and not (effects and found.status == "dead"):
        context.tell(Line.TOO_LATE)
        return found
    if found.status == "dead":
        return apply_counts(_heal_the_dead(found, healing, context), context)
    if found.hp > creature.hp:
        hp = min(found.hp + healing.hp, found.highest_hp(context.rules))
        context.tell(Line.HEALING_COMES, hp=hp - found.hp)
    return _heal_the_living(found, hp, healing, context)


def _heal_the_living(creature: Creature, hp: int, healing: Healing, context: Context) -> Creature:
    rules = context.rules
    if feature := blocks_healing(creature, rules):
        context.tell(Line.REGAINS_NOTHING, feature=feature.title)
        return creature
    pending = creature.pending_feature
    # It must not let off a later hit, or one that may have killed.
    if pending and (
        pending.since
        or (pending.drop and pending.drop.effects)
        or kills_outright(creature, pending.overflow, rules)
    ):
        context.tell(Line.HEALING_COMES, hp=healing.hp)
        return wait_behind_feature(creature, healing, context)
    if creature.status != "up":
        context.tell(Line.HEALED, hp=min(hp, creature.hp_limit(rules) or hp) - creature.hp)
    alive = lift_death(creature, context)
    up = rise(alive, hp, context)
    is_asked = alive.owes("death") and rules.death_saves == "turn" and not pending
    if is_asked and not rules.unconscious_at_zero and alive.can_act(rules):
        # The save came before the turn in which it could drink a potion.
        if creature.status != "up":
            context.tell(Line.SAVE_STILL_OWED)
        up = replace(up, owed=alive.owed, failures=alive.failures)
    up = aftermath(apply_counts(up, context), context)
    return kept_open(up, creature.before_drop, context) if up.status == "up" else up


def _heal_the_dead(creature: Creature, healing: Healing, context: Context) -> Creature:
    rules = context.rules
    asking = (catalogue(rules).rule(prompt.feature, prompt.reaction) for prompt in creature.owed)
    if any(rule and rule.reaction.on != "death" for rule in asking):
        context.whisper(Line.REVIVAL_WAITS)
        return creature
    owed = creature.owed
    creature, is_settled = react(creature, "revive", context, healing)
    if is_settled or creature.owed != owed:
        return creature
    if creature.makes_saves(rules) or creature.destroyed or context.whispered:
        context.whisper(Line.STAYS_DEAD)
        return creature
    return replace(get_up(short_of_death(creature, rules), healing.hp, rules), failures=0)


def medicine(creature: Creature, healer: str, face: int, total: int, context: Context) -> Creature:
    dc = context.rules.medicine_dc
    if dc is None:
        raise AgainstRules(
            t("This table plays {preset} with no Medicine check.", preset=context.rules.preset)
        )
    if creature.as_shown().status != "knocked_out" or creature.as_shown().down_by:
        _require_dying(creature, context)
    line = Line.MEDICINE_PASSES if total >= dc else Line.MEDICINE_FAILS
    for say in (context.tell, context.feign):
        say(line, healer=healer, die=face, total=total, dc=dc)
        if face != total:
            say(Line.DIE_AND_BONUS, face=face)
    creature = roll_waiting_saves(creature, context)
    if total < dc:
        return creature
    is_out = creature.status == "knocked_out" and creature.hp and not creature.owes("confirm")
    return _wake(creature, context) if is_out else _first_aid(creature, context)


def tend(creature: Creature, healer: str, context: Context) -> Creature:
    """Spare the Dying, or a healer's kit."""
    if not context.rules.has_stable:
        raise AgainstRules(
            t("Nobody is stable under {preset}: only healing helps.", preset=context.rules.preset)
        )
    _require_dying(creature, context)
    context.tell(Line.TENDED, healer=healer)
    context.feign(Line.TENDED, healer=healer)
    return _first_aid(roll_waiting_saves(creature, context), context)


def check_on(creature: Creature, healer: str, context: Context) -> Creature:
    """Find out how the death saves went, where they wait for that."""
    if context.rules.death_saves != "when_checked":
        raise AgainstRules(t("No death save waits for a check at this table. Try status."))
    if creature.as_shown().status != "dying":
        raise AgainstRules(t("{name} is not dying.", name=creature.profile.label))
    context.tell(Line.CHECKED, healer=healer)
    context.feign(Line.CHECKED, healer=healer)
    if creature.status == "dying" and not creature.owes("death"):
        context.tell(Line.IS_DYING)
    return roll_waiting_saves(creature, context)


def _require_dying(creature: Creature, context: Context) -> None:
    """As players see it, so that a refusal tells no secret."""
    shown, name = creature.as_shown(), creature.profile.label
    if shown.status != "dying":
        raise AgainstRules(t("{name} is not dying, so first aid cannot help.", name=name))
    if shown.owes("confirm") or shown.pending_feature:
        raise AgainstRules(
            t("{name} waits on a decision, which comes before first aid.", name=name)
        )
    if feature := blocks_stable(shown, context.rules):
        raise AgainstRules(
            t("{feature}: nothing makes {name} stable.", feature=feature.title, name=name)
        )


def _first_aid(creature: Creature, context: Context) -> Creature:
    is_helped = creature.status == "dying" and not creature.owes("confirm")
    return stabilise(creature, context) if is_helped else creature


def rest_off_exhaustion(creature: Creature, context: Context) -> Creature:
    """A long rest, where the sheet has not already taken the level off."""
    if decoy := creature.decoy:
        creature = replace(creature, decoy=replace(decoy, exhaustion=max(0, decoy.exhaustion - 1)))
    if creature.status == "dead" or not creature.exhaustion:
        return creature
    context.tell(Line.RESTED, level=creature.exhaustion - 1)
    return apply_counts(with_level(creature, creature.exhaustion - 1), context)


def finish_rest(before: Creature, creature: Creature, context: Context, *, long: bool) -> Creature:
    """`creature` has already followed its sheet."""
    ends = LONG_REST if long else LONG_REST[:-1]
    creature = recovered(creature, ends, context)
    if creature.status == "dead":
        return creature
    if before.status == "dying" and creature.status == "up":
        context.whisper(
            Line.RESTED_WHILE_DYING, successes=before.successes, failures=before.failures
        )
        if saves := sum(prompt.reason == "death" for prompt in before.owed):
            context.whisper(Line.SAVES_LAPSE, count=saves)
        creature = get_up(creature, creature.hp, context.rules)
    creature = refreshed(closed(creature), context.rules, ends)
    is_enough = long or context.rules.keep_failures == "short_rest"
    if creature.failures and is_enough and creature.status != "dying":
        context.tell(Line.FAILURES_CLEARED)
        creature = replace(creature, failures=0)
    return hand_to_the_gm(creature) if creature.hp else creature


def pass_time(creature: Creature, context: Context) -> Creature:
    timer = creature.timer
    if timer is None or context.now is None:
        return creature
    if timer.ends is None:
        return replace(creature, timer=replace(timer, started=context.now))
    must_wait = creature.owes("confirm") or blocks_healing(creature, context.rules)
    return creature if context.now < timer.ends or must_wait else _wake(creature, context)


def _wake(creature: Creature, context: Context) -> Creature:
    context.tell(Line.WAKES)
    context.tell(Line.GETS_UP, hp=1)
    return rise(creature, 1, context)
