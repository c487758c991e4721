"""Saves that are still owed when their fight is over. They are the GM's, to roll or forgive."""

from msgspec.structs import replace

from vttbridge.language import t
from vttbridge.rules.context import AgainstRules, Context
from vttbridge.rules.creature import Creature, Prompt
from vttbridge.rules.lines import Line
from vttbridge.rules.play.outcomes import apply_counts


def hand_to_the_gm(creature: Creature) -> Creature:
    def handed(owed: tuple[Prompt, ...]) -> tuple[Prompt, ...]:
        return tuple(replace(each, for_gm=True) if _is_debt(each) else each for each in owed)

    decoy = creature.decoy and replace(creature.decoy, owed=handed(creature.decoy.owed))
    # A roll that the dead owe has nothing to do with the fight.
    owed = creature.owed if creature.status == "dead" else handed(creature.owed)
    return replace(creature, owed=owed, decoy=decoy)


def tell_of_debts(before: Creature, after: Creature, context: Context) -> None:
    """Once it is out of danger. Until then they are among the saves that `settle` rolls."""
    is_news = before.status == "dying" or not _overdue(before)
    if after.status != "dying" and is_news and (count := len(_overdue(after))):
        context.whisper(Line.DEBT_WAITS, count=count)
        context.whisper(Line.HOW_TO_PAY)


def written_off(creature: Creature, context: Context) -> Creature:
    """At a new drop, where an old fight's saves would be rolled for the wrong stakes."""
    if not (overdue := _overdue(creature)):
        return creature
    context.whisper(Line.DEBT_LAPSES, count=len(overdue))
    return replace(creature, owed=tuple(each for each in creature.owed if each not in overdue))


def forgive(creature: Creature, context: Context) -> Creature:
    left = tuple(prompt for prompt in creature.owed if not _is_debt(prompt))
    if left == creature.owed or creature.status == "dead":
        raise AgainstRules(t("{name} owes no save to forgive.", name=creature.profile.label))
    context.tell(Line.FORGIVEN)
    return apply_counts(replace(creature, owed=left), context)


def _is_debt(prompt: Prompt) -> bool:
    return prompt.is_roll and not (prompt.drop or prompt.since)


def _overdue(creature: Creature) -> list[Prompt]:
    return [prompt for prompt in creature.owed if prompt.for_gm and prompt.is_roll]
