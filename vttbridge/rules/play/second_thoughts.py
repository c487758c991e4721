"""Plays a drop again, once the GM has said something that was not known when it happened."""

from msgspec.structs import replace

from vttbridge.language import t
from vttbridge.rules.context import AgainstRules, Context
from vttbridge.rules.creature import Creature
from vttbridge.rules.lines import Line
from vttbridge.rules.play.damage import kills_outright, take_hit
from vttbridge.rules.play.outcomes import die, short_of_death
from vttbridge.rules.play.refunds import refunded
from vttbridge.rules.rulesets.ruleset import RuleSet


def reconsider(creature: Creature, context: Context, features: tuple[str, ...] = ()) -> Creature:
    """The items in doubt have turned out to be these features, or nothing."""
    if creature.status != "dying":
        raise AgainstRules(t("{name} is not dying.", name=creature.profile.label))
    creature = replace(creature, hit_doubts=())
    if pending := creature.pending_feature:
        context.tell(Line.DOUBT_SETTLED)
        drop = pending.drop and replace(
            pending.drop, doubts=(), effects=(*pending.drop.effects, *features)
        )
        owed = (replace(each, drop=drop) if each is pending else each for each in creature.owed)
        return replace(creature, owed=tuple(owed))
    if features and _would_go_otherwise(creature, features, context):
        return drop_again(creature, context, features)
    context.tell(Line.DOUBT_SETTLED)
    waiting = creature.owes("confirm")
    if features or not (waiting and waiting.cause and waiting.is_for_doubts) or creature.doubts:
        return creature
    return die(replace(creature, owed=creature.owed_except("confirm")), waiting.cause, context)


def might_have_saved(creature: Creature, rules: RuleSet) -> bool:
    """Whether it is a player's mount or companion, dead only because it makes no saves."""
    before = creature.before_drop
    if creature.status != "dead" or not creature.profile.owners or not (before and before.hit):
        return False
    is_outright = kills_outright(creature, before.hit.damage - before.hp, rules)
    return not (creature.makes_saves(rules) or creature.destroyed or is_outright)


def drop_again(creature: Creature, context: Context, effects: tuple[str, ...] = ()) -> Creature:
    """With what it has now, at no cost from the first time."""
    before = creature.before_drop
    if not (before and before.hit):
        return creature
    context.tell(Line.DROPS_ANEW)
    standing = replace(
        short_of_death(refunded(creature), context.rules),
        hp=before.hp,
        status="knocked_out" if before.was_knocked_out else "up",
        successes=0,
        before_drop=None,
        falls=creature.falls - 1,
    )
    hit = replace(before.hit, doubts=(), effects=(*before.hit.effects, *effects))
    return take_hit(standing, hit, 0, context)


def _would_go_otherwise(creature: Creature, effects: tuple[str, ...], context: Context) -> bool:
    """If it would only be dying again, the saves that it has made since still count."""
    trial = Context(context.rules, context.dice)
    again = drop_again(creature, trial, effects)
    is_open = again.is_lost or again.pending_feature is not None
    return again is not creature and (again.status != "dying" or is_open)
