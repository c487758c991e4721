"""The ways that dying ends, and the consequences that follow from a state alone."""

from typing import Any

from msgspec.structs import replace

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Cause, Creature, Prompt, Timer
from vttbridge.rules.dice import HOUR, MINUTE, Duration
from vttbridge.rules.features.holding import blocks_healing, blocks_stable, refreshed
from vttbridge.rules.lines import Line
from vttbridge.rules.play.refunds import closed
from vttbridge.rules.rulesets.ruleset import RuleSet

COUNTS = ("failures", "exhaustion")
"""The causes of a waiting death that lapse when their number is lowered."""


def apply_counts(creature: Creature, context: Context, *, ask: bool = False) -> Creature:
    """Apply what the counters and the level now mean. With `ask`, a death waits for the GM."""
    rules = context.rules
    creature = _within_range(creature, rules)
    if creature.status == "dead":
        return creature
    waiting = creature.owes("confirm")
    is_last_level = creature.exhaustion == rules.fatal_exhaustion - 1
    if is_last_level and not waiting and creature.owes("massive_damage"):
        context.tell(Line.SAVE_IS_MOOT)
        creature = replace(creature, owed=creature.owed_except("massive_damage"))
        creature = exhaust(creature, 1, context)
    if cause := _fatal_count(creature, rules):
        if cause == "exhaustion" and not waiting:
            context.tell(Line.EXHAUSTED, level=creature.exhaustion)
        elif not waiting:
            context.tell(Line.LAST_FAILURE, count=creature.failures)
        creature = die(creature, cause, context, ask=ask)
    elif waiting and waiting.cause in COUNTS:
        return apply_counts(lift_death(creature, context), context)
    elif 0 < creature.successes == rules.successes and not waiting:
        creature = _pull_through(creature, context)
    limit = creature.hp_limit(rules)
    if limit is not None and creature.hp > limit:
        context.tell(Line.HP_CUT, limit=limit)
        return replace(creature, hp=limit)
    return creature


def die(
    creature: Creature, cause: Cause, context: Context, *, ask: bool = False, **details: Any
) -> Creature:
    """Kill it, unless the GM must agree first. `details` are for that prompt."""
    if waiting := creature.owes("confirm"):
        if waiting.cause not in COUNTS or cause in COUNTS:
            return creature
        ask = True  # Lowering the count must no longer be enough to lift it.
    else:
        creature = replace(creature, died_at=context.now)
    ask = ask or (creature.profile.kind == "pc" and (context.late or context.rules.confirm_death))
    if ask or creature.doubts:
        prompt = context.ask("confirm", cause=cause, is_for_doubts=not ask, **details)
        return replace(creature, owed=(prompt, *creature.owed_except("confirm")))
    return perish(creature, context)


def perish(creature: Creature, context: Context) -> Creature:
    context.tell(Line.DIES)
    context.has_died = True
    return replace(
        closed(creature),
        status="dead",
        hp=0,
        owed=(),
        timer=None,
        down_by=None,
        awake=False,
        afflictions=(),
        hit_doubts=(),
        falls=creature.falls + (creature.status == "up"),
        died_at=context.now if creature.died_at is None else creature.died_at,
    )


def lift_death(creature: Creature, context: Context) -> Creature:
    """Cancel a death that waits for the GM, if there is one."""
    if not creature.owes("confirm"):
        return creature
    context.tell(Line.DEATH_LIFTED)
    return short_of_death(replace(creature, owed=creature.owed_except("confirm")), context.rules)


def short_of_death(creature: Creature, rules: RuleSet) -> Creature:
    return replace(
        creature,
        failures=min(creature.failures, rules.failures - 1),
        exhaustion=min(creature.exhaustion, rules.fatal_exhaustion - 1),
        died_at=None,
        destroyed=False,
    )


def revive(creature: Creature, hp: int, context: Context) -> Creature:
    rules = context.rules
    level = max(0, creature.exhaustion - rules.revival_lifts_exhaustion)
    alive = short_of_death(replace(creature, failures=0, exhaustion=level, exhaustion_due=0), rules)
    hp = min(hp, alive.highest_hp(rules))
    context.tell(Line.REVIVED if hp == 1 else Line.REVIVED_WITH, hp=hp)
    if alive.exhaustion < creature.exhaustion:
        context.tell(Line.EXHAUSTION_FALLS, level=alive.exhaustion)
    return get_up(refreshed(alive, rules, ("revival",)), hp, rules)


def rise(creature: Creature, hp: int, context: Context) -> Creature:
    """Get up in the course of play, which a feature may react to."""
    context.has_risen |= not (creature.hp or creature.pending_feature)
    return get_up(creature, hp, context.rules)


def get_up(creature: Creature, hp: int, rules: RuleSet) -> Creature:
    lasting = tuple(each for each in creature.afflictions if each[1] != "up")
    creature = _no_longer_dying(creature, rules)
    return replace(creature, status="up", hp=hp, before_drop=None, afflictions=lasting)


def stabilise(creature: Creature, context: Context) -> Creature:
    context.tell(Line.STABLE)
    timer = _start_timer(context.rules.stable_for, context)
    return replace(_no_longer_dying(creature, context.rules), status="stable", hp=0, timer=timer)


def knock_out(creature: Creature, context: Context) -> Creature:
    context.tell(Line.KNOCKED_OUT)
    duration = context.rules.knocked_out_for
    if duration is None:
        return stabilise(creature, context)
    timer = _start_timer(duration, context)
    return replace(
        _no_longer_dying(creature, context.rules), status="knocked_out", hp=1, timer=timer
    )


def waive_death_saves(creature: Creature, context: Context) -> Creature:
    if any(prompt.since for prompt in creature.owed if prompt.reason == "death"):
        context.tell(Line.HITS_WAIVED)
    return replace(creature, owed=creature.owed_except("death"))


def hold_down(creature: Creature, feature_id: str, context: Context, *, awake: bool) -> Creature:
    """It stays at 0 HP and makes no saves, for as long as the feature or the GM says."""
    if not creature.down_by:
        context.tell(Line.DOWN_NOT_DEAD)
    held = _no_longer_dying(creature, context.rules)
    return replace(held, status="knocked_out", hp=0, down_by=feature_id, awake=awake)


def pay_failures(creature: Creature, count: int, context: Context) -> Creature:
    """Charge failures in the rule set's currency."""
    if not count:
        return creature
    if not context.rules.counts_failures:
        return exhaust(creature, count, context)
    context.tell(Line.FAILURE if count == 1 else Line.FAILURES, count=count)
    return replace(creature, failures=creature.failures + count)


def exhaust(creature: Creature, levels: int, context: Context) -> Creature:
    if "exhaustion" in creature.profile.immune and context.rules.counts_failures:
        context.tell(Line.IMMUNE_TO_EXHAUSTION)
        return creature
    level = min(creature.exhaustion + levels, context.rules.fatal_exhaustion)
    context.tell(Line.EXHAUSTION, level=level)
    return replace(creature, exhaustion=level)


def _no_longer_dying(creature: Creature, rules: RuleSet) -> Creature:
    owed: tuple[Prompt, ...] = tuple(p for p in creature.owed_except("death") if not p.drop)
    return replace(
        creature,
        successes=0,
        failures=_kept_failures(creature, rules),
        owed=owed,
        timer=None,
        down_by=None,
        awake=False,
        hit_doubts=(),
    )


def _pull_through(creature: Creature, context: Context) -> Creature:
    rules = context.rules
    is_stable = rules.last_success == "stable"
    if feature := (blocks_stable if is_stable else blocks_healing)(creature, rules):
        context.tell(Line.STOPS_SHORT, feature=feature.title)
        return replace(creature, successes=creature.successes - 1)
    context.tell(Line.LAST_SUCCESS, count=creature.successes)
    if is_stable:
        return stabilise(creature, context)
    context.tell(Line.GETS_UP, hp=1)
    return rise(creature, 1, context)


def _fatal_count(creature: Creature, rules: RuleSet) -> Cause | None:
    if creature.failures == rules.failures:
        return "failures"
    return "exhaustion" if creature.exhaustion == rules.fatal_exhaustion else None


def _within_range(creature: Creature, rules: RuleSet) -> Creature:
    """Counters stop at their limits, and last only while they can still decide something."""
    is_dying = creature.status in ("dying", "dead")
    successes = min(creature.successes, rules.successes) if is_dying else 0
    if not rules.counts_failures:
        failures = 0
    elif is_dying or creature.owes("death", "confirm"):
        failures = min(creature.failures, rules.failures)
    else:
        failures = _kept_failures(creature, rules)
    exhaustion = min(creature.exhaustion, rules.fatal_exhaustion)
    return replace(creature, successes=successes, failures=failures, exhaustion=exhaustion)


def _kept_failures(creature: Creature, rules: RuleSet) -> int:
    return 0 if rules.keep_failures == "off" else min(creature.failures, rules.failures - 1)


def _start_timer(duration: Duration, context: Context) -> Timer:
    seconds = duration.roll(context.dice)
    if seconds % HOUR == 0:
        context.whisper(Line.WAKES_IN_HOURS, count=seconds // HOUR)
    else:
        context.whisper(Line.WAKES_IN_MINUTES, count=seconds // MINUTE)
    return Timer(seconds, context.now)
