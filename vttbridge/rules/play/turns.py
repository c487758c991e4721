"""The start of a turn, and the end of combat."""

from msgspec.structs import replace

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, TurnStart
from vttbridge.rules.features.catalogue import Rule
from vttbridge.rules.features.holding import refreshed
from vttbridge.rules.features.matching import fits, held
from vttbridge.rules.features.words import Trigger
from vttbridge.rules.lines import Line
from vttbridge.rules.play.afflictions import recovered
from vttbridge.rules.play.damage import wait_behind_feature
from vttbridge.rules.play.death_saves import roll_waiting_saves
from vttbridge.rules.play.debts import hand_to_the_gm
from vttbridge.rules.play.outcomes import apply_counts, exhaust
from vttbridge.rules.play.reactions import react
from vttbridge.rules.play.refunds import closed

MOST_SAVES_OWED = 20
"""Ten successes or ten failures come within 19 saves."""


def start_turn(creature: Creature, context: Context) -> Creature:
    """The dying owe a save. Behind a decoy, so do those who only seem to be dying."""
    has_reactions = held(creature, context.rules, "turn")
    if creature.is_well and not (has_reactions or creature.spent or creature.marks):
        return closed(creature)
    if creature.pending_feature and has_reactions:
        context.tell(Line.TURN_STARTS)
        return wait_behind_feature(creature, TurnStart(), context)
    # Its id must not depend on what its features did in secret, so it is made first.
    waits = context.rules.death_saves == "when_checked"
    save = context.ask("death", due_at=context.now if waits else None)
    if waits and any(_would_help(rule, creature, context) for rule in has_reactions):
        creature = roll_waiting_saves(creature, context)
    creature = _react(recovered(closed(creature), ("turn",), context), "turn", context)
    shown = creature if creature.hp else creature.as_shown()
    is_full = sum(prompt.reason == "death" for prompt in shown.owed) >= MOST_SAVES_OWED
    if shown.status != "dying" or is_full or context.rules.death_saves == "never":
        context.asked.remove(save)
        return creature
    if decoy := creature.decoy:
        creature = replace(creature, decoy=replace(decoy, owed=(*decoy.owed, save)))
    return (
        replace(creature, owed=(*creature.owed, save)) if creature.status == "dying" else creature
    )


def with_exhaustion_due(creature: Creature, context: Context) -> Creature:
    if not creature.exhaustion_due or creature.status == "dead":
        return creature
    context.tell(Line.EXHAUSTION_ARRIVES)
    level, before = creature.exhaustion, creature.before_drop
    creature = exhaust(creature, creature.exhaustion_due, context)
    if before:  # Its earlier drops' share is not the latest's to give back.
        earlier = min(before.exhaustion_due, creature.exhaustion - level)
        before = replace(before, exhaustion=before.exhaustion + earlier, exhaustion_due=0)
        creature = replace(creature, before_drop=before)
    return apply_counts(replace(creature, exhaustion_due=0), context)


def end_combat(creature: Creature, context: Context) -> Creature:
    asked, creature = creature.question, with_exhaustion_due(closed(creature), context)
    creature = hand_to_the_gm(
        _react(recovered(creature, ("turn",), context), "combat_end", context)
    )
    question = creature.question
    if question and not question.is_roll:  # `settle` would be refused.
        if asked and asked.id == question.id:
            context.whisper(Line.STILL_WAITS)
            context.whisper(Line.HOW_TO_ANSWER)
    elif creature.status == "dying":
        has_saves = context.rules.death_saves != "never"
        context.whisper(Line.STILL_DYING if has_saves else Line.NEEDS_HELP)
        if has_saves:
            context.whisper(Line.HOW_TO_SETTLE)
    return creature


def _would_help(rule: Rule, creature: Creature, context: Context) -> bool:
    """Like any other help, it comes too late for one who died in the saves that waited."""
    outcome = rule.reaction.then
    return outcome.settles and not outcome.kills and fits(rule, creature.as_shown(), context.rules)


def _react(creature: Creature, trigger: Trigger, context: Context) -> Creature:
    if creature.status == "dead" or creature.owes("confirm") or creature.pending_feature:
        return creature
    is_in_doubt = any(prompt.doubt == "mark" for prompt in creature.owed)  # The answer goes on.
    after = creature if is_in_doubt else react(creature, trigger, context)[0]
    after = creature if after is creature else apply_counts(after, context)
    return refreshed(after, context.rules, ("turn",))
