"""The GM's word, which the rules take as final."""

from msgspec.structs import replace

from vttbridge.language import joined, t
from vttbridge.rules.context import AgainstRules, Context
from vttbridge.rules.creature import Creature
from vttbridge.rules.features.catalogue import catalogue, entry_text
from vttbridge.rules.lines import Line
from vttbridge.rules.play import outcomes
from vttbridge.rules.play.afflictions import cured
from vttbridge.rules.play.reactions import react
from vttbridge.rules.play.refunds import refunded
from vttbridge.rules.play.second_thoughts import drop_again, might_have_saved
from vttbridge.rules.play.sheet import adopt


def kill(creature: Creature, context: Context) -> Creature:
    _require_alive(creature)
    if context.late:  # The GM gave the word without seeing what the backlog would do.
        return outcomes.die(creature, "gm", context)
    return outcomes.perish(creature, context)


def slay(creature: Creature, context: Context) -> Creature:
    """A death in the game's own terms, which a feature may stop."""
    _require_alive(creature)
    context.tell(Line.SLAIN)
    creature, is_stopped = react(creature, "slay", context)
    if is_stopped:
        return outcomes.apply_counts(creature, context)
    return outcomes.die(creature, "gm", context)


def revive(creature: Creature, context: Context, hp: int = 1) -> Creature:
    if creature.status != "dead":
        hint = t("Use deny to cancel the waiting death.") if creature.owes("confirm") else ""
        raise AgainstRules(joined([t("{name} is not dead.", name=creature.profile.label), hint]))
    return outcomes.revive(creature, hp, context)


def stabilise(creature: Creature, context: Context) -> Creature:
    name = creature.profile.label
    if not context.rules.has_stable:
        raise AgainstRules(
            t(
                "Nobody is stable under {preset}. Heal {name} instead.",
                preset=context.rules.preset,
                name=name,
            )
        )
    if creature.status == "dead":
        raise AgainstRules(t("{name} is dead. Use revive, knockout or undo.", name=name))
    if creature.status != "dying":
        raise AgainstRules(t("{name} is not dying.", name=name))
    creature = outcomes.waive_death_saves(outcomes.lift_death(creature, context), context)
    return outcomes.stabilise(creature, context)


def unstabilise(creature: Creature, context: Context) -> Creature:
    if creature.status != "stable":
        raise AgainstRules(t("{name} is not stable.", name=creature.profile.label))
    context.tell(Line.DYING_AGAIN)
    return replace(creature, status="dying", timer=None)


def knock_out(creature: Creature, context: Context) -> Creature:
    return outcomes.knock_out(_as_before_the_drop(creature, context), context)


def spare(creature: Creature, context: Context) -> Creature:
    """One that was healed straight after its drop keeps the HP that it was given."""
    rules, before = context.rules, creature.before_drop
    if creature.status == "up" and before:
        context.tell(Line.MISTAKEN)
        was_cut = creature.hp == creature.hp_limit(rules)  # By a limit that the drop brought on.
        spared = outcomes.short_of_death(refunded(creature), rules)
        hp = max(creature.hp, min(before.hp, spared.highest_hp(rules)) * was_cut)
        if spared.exhaustion < creature.exhaustion:
            context.tell(Line.EXHAUSTION_FALLS, level=spared.exhaustion)
    else:
        spared, hp = _as_before_the_drop(creature, context), 1
        context.tell(Line.SPARED)
    return replace(
        outcomes.get_up(spared, hp, rules), owed=spared.owed, falls=max(0, spared.falls - 1)
    )


def ignore(creature: Creature, context: Context) -> Creature:
    context.tell(Line.IGNORED)
    if creature.status != "dead":
        alive = outcomes.lift_death(creature, context)
        creature = replace(
            outcomes.get_up(alive, creature.hp, context.rules), owed=(), afflictions=()
        )
    decoy = creature.decoy and replace(creature.decoy, owed=())
    return replace(creature, tracking="ignored", decoy=decoy)


def track(creature: Creature, context: Context) -> Creature:
    context.tell(Line.TRACKED)
    is_reprieved = might_have_saved(creature, context.rules) and not creature.left_alone
    creature = replace(creature, tracking="tracked")
    if is_reprieved:
        return drop_again(creature, context)
    return creature if creature.left_alone else adopt(creature, context)


def untrack(creature: Creature, context: Context) -> Creature:
    if not creature.tracking:
        raise AgainstRules(t("{name} is neither tracked nor ignored.", name=creature.profile.label))
    context.tell(Line.UNTRACKED)
    creature = replace(creature, tracking=None)
    if creature.status == "dying" and not creature.makes_saves(context.rules):
        context.tell(Line.STAYS_DYING)  # To kill it here would be a guess.
    return creature if creature.left_alone else adopt(creature, context)


def grant(creature: Creature, context: Context, key: str, number: int | None) -> Creature:
    context.whisper(Line.GRANTED, feature=catalogue(context.rules).features[key].title)
    granted = dict(creature.granted) | {key: number}
    spent = tuple(other for other in creature.spent if other != key)
    return replace(creature, granted=tuple(granted.items()), spent=spent)


def revoke(creature: Creature, context: Context, key: str) -> Creature:
    feature = catalogue(context.rules).features.get(key)
    name, granted = feature.title if feature else key, dict(creature.granted)
    if key not in granted:
        fault = t("{name} was not granted {feature}.", name=creature.profile.label, feature=name)
        hint = t("It comes from the sheet, so take it off there.")
        raise AgainstRules(joined([fault, hint]) if key in creature.features else fault)
    context.whisper(Line.REVOKED, feature=name)
    del granted[key]
    spent = (other for other in creature.spent if other != key or key in creature.profile.features)
    return replace(creature, granted=tuple(granted.items()), spent=tuple(spent))


def mend(creature: Creature, context: Context, number: int | None = None) -> Creature:
    name, injuries = creature.profile.label, creature.injuries
    if number is None:
        creature, was = cured(creature, context), creature
        if creature != was and not injuries:
            return creature
    if not injuries:
        raise AgainstRules(t("{name} has no injuries.", name=name))
    if number is not None and not 1 <= number <= len(injuries):
        raise AgainstRules(
            t(
                "{name} has no injury {number}. Choose from 1 to {last}.",
                name=name,
                number=number,
                last=len(injuries),
            )
        )
    for injury in injuries if number is None else [injuries[number - 1]]:
        context.tell(Line.MENDED, text=entry_text(injury))
    left = () if number is None else injuries[: number - 1] + injuries[number:]
    if (before := creature.before_drop) and (number or 0) <= before.injury_count:
        count = before.injury_count - 1 if number else 0
        creature = replace(creature, before_drop=replace(before, injury_count=count))
    return replace(creature, injuries=left)


def _require_alive(creature: Creature) -> None:
    if creature.status == "dead":
        raise AgainstRules(t("{name} is already dead.", name=creature.profile.label))


def _as_before_the_drop(creature: Creature, context: Context) -> Creature:
    """Refund what its latest drop has cost."""
    if creature.status == "up":
        name = creature.profile.label
        raise AgainstRules(t("{name} is up, so has no drop to replace. Try undo.", name=name))
    return outcomes.short_of_death(refunded(creature), context.rules)
