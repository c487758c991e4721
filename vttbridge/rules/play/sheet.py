"""The tabletop owns the sheet: what it means when a sheet's numbers change."""

from typing import Literal

from msgspec.structs import replace

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Healing, Hit
from vttbridge.rules.lines import Line
from vttbridge.rules.play.damage import take_hit
from vttbridge.rules.play.outcomes import (
    apply_counts,
    die,
    get_up,
    knock_out,
    lift_death,
    waive_death_saves,
)
from vttbridge.rules.play.reactions import after_unseen_hits, react
from vttbridge.rules.play.recovery import heal
from vttbridge.rules.play.refunds import with_level

Counter = Literal["successes", "failures"]


def change_hp(
    creature: Creature, hp: int, cause: Hit | Healing | None, context: Context
) -> Creature:
    """Its HP is now `hp`, which is 0 or more. `cause` is the hit or healing, if one is known."""
    if hp > creature.hp:
        return heal(creature, hp, context, cause.effects if cause else ())
    if isinstance(cause, Hit):
        return take_hit(creature, cause, hp, context)
    return after_unseen_hits(replace(creature, hp=hp), context) if hp < creature.hp else creature


def set_exhaustion(creature: Creature, level: int, context: Context) -> Creature:
    rules = context.rules
    level = min(level, rules.fatal_exhaustion)
    if level == creature.exhaustion:
        return creature
    # Where exhaustion is the count of failed saves, a level added by hand is such a save.
    is_failure = not rules.counts_failures and level > creature.exhaustion
    context.tell(Line.EXHAUSTION_SET, count=level)
    if is_failure and creature.owes("death"):
        creature = replace(creature, exhaustion=level)
    else:
        creature = with_level(creature, level)
    return apply_counts(_cancel_death_saves(creature, context) if is_failure else creature, context)


def set_counter(creature: Creature, counter: Counter, count: int, context: Context) -> Creature:
    """A hand edit of the pips, which stands in for any death saves owed."""
    rules = context.rules
    if counter == "successes":
        edited, line = replace(creature, successes=count), Line.SUCCESSES_SET
    else:
        edited, line = replace(creature, failures=count), Line.FAILURES_SET
    if creature.decoy:
        edited = replace(edited, decoy=replace(creature.decoy, owed=()))
    if creature.status == "dying" or creature.owes("death"):
        context.tell(line, count=min(count, getattr(rules, counter)))
    return apply_counts(_cancel_death_saves(edited, context), context)


def follow_hp(
    creature: Creature, hp: int, cause: Hit | Healing | None, context: Context
) -> Creature:
    """Take the sheet's HP with no rule firing. Healing still ends dying, which harms nobody."""
    if hp > creature.hp and creature.status == "dead" and cause and cause.effects:
        return heal(creature, hp, context, cause.effects)
    if hp > creature.hp and creature.status not in ("up", "dead"):
        context.tell(Line.GETS_UP, hp=hp)
        return get_up(lift_death(creature, context), hp, context.rules)
    return replace(creature, hp=hp)


def adopt(creature: Creature, context: Context, *, is_new: bool = False) -> Creature:
    """Take on a creature whose numbers came about with these rules not watching.

    How they came about is unknown, so nothing is charged, and nobody dies of a count unasked.
    """
    rules = context.rules
    if creature.status in ("up", "knocked_out") and creature.hp == 0 and not creature.down_by:
        creature = _found_at_zero(replace(creature, status="dying", timer=None), context, is_new)
    elif creature.status == "dead" and creature.hp > 0:
        return heal(replace(creature, hp=0), creature.hp, context)
    elif creature.status == "stable" and not rules.has_stable and rules.knocked_out_for:
        context.tell(Line.GETS_UP, hp=1)
        creature = get_up(creature, 1, rules)
    if not rules.massive_damage_save and creature.owes("massive_damage"):
        context.tell(Line.SAVES_WAIVED)
        creature = replace(creature, owed=creature.owed_except("massive_damage"))
    may_owe = rules.death_saves == "turn" or (rules.death_saves != "never" and not creature.hp)
    if not may_owe and creature.owes("death"):
        context.tell(Line.DEATH_SAVES_WAIVED)
        creature = waive_death_saves(creature, context)
    return apply_counts(creature, context, ask=True)


def _found_at_zero(creature: Creature, context: Context, is_new: bool) -> Creature:
    """One that is new may have lain there for months, so it is not told of, nor asked about."""
    rules = context.rules
    if not is_new:
        creature, is_settled = react(after_unseen_hits(creature, context), "down", context)
        if is_settled:
            return creature
    if creature.makes_saves(rules):
        context.tell(Line.FOUND_DYING)
        return creature
    if rules.npc_at_zero == "knocked_out" and not is_new:
        return knock_out(creature, context)
    if creature.doubts and not is_new:
        return die(creature, "zero_hp", context)
    return replace(creature, status="dead", owed=())


def _cancel_death_saves(creature: Creature, context: Context) -> Creature:
    if not creature.owes("death"):
        return creature
    context.tell(Line.SAVES_SETTLED)
    return waive_death_saves(creature, context)
