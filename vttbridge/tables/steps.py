"""Steps, which are what an undo takes back: which changes are one, and what each is called."""

from collections.abc import Iterable

from msgspec.structs import replace

from vttbridge.language import Phrase, Text, all_of, render, t
from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature
from vttbridge.rules.lines import Line
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.table import Step
from vttbridge.wire.events import Event, Hp
from vttbridge.wire.replies import Undoable

NAMES_SAID = 3
PROMPTING = (Line.OWES_DEATH_SAVE, Line.HOW_TO_ROLL)
HIT, HEALING = t("the hit on {names}"), t("the healing of {names}")
ADDING, OTHER = t("adding {names}"), t("the change to {names}")
LATEST = t("the latest change")
WHAT = {
    "roll": t("the roll for {names}"),
    "rest": t("the rest for {names}"),
    "turn": t("the start of a turn"),
    "time": t("the passing of time"),
    "combat_end": t("the end of combat"),
    "remove": t("the removal of {names}"),
}


def is_worth_undoing(before: Creature, after: Creature, context: Context) -> bool:
    def essence(creature: Creature) -> tuple[object, ...]:
        # A mistyped hit may so far have done nothing but ask for a save, or wait behind one.
        asked = [replace(p, for_gm=False) for p in creature.owed if p.reason != "death" or p.since]
        profile = creature.profile
        lasting = (
            creature.falls,
            creature.status != "up" and (creature.before_drop, creature.hit_doubts),
            creature.injuries,
            creature.afflictions,
            creature.exhaustion_due,
            profile.max_hp,
            profile.temp_hp,
        )
        return creature.vitals, creature.decoy and creature.as_shown().vitals, asked, lasting

    if before.hp != after.hp or (before is not after and essence(before) != essence(after)):
        return True
    has_used_more = len(after.spent) > len(before.spent) or len(after.marks) > len(before.marks)
    # What only seemed to matter counts too, or an undo would tell on it.
    seems_to = context.secret and any(line not in PROMPTING for line, _ in context.feigned)
    return has_used_more or seems_to


def joined(
    latest: Step | None, seq: int, what: Phrase, names: list[str], batch: str | None
) -> Step:
    """The latest step, once this entry has come. Within a batch it grows."""
    if not (latest and batch and latest.batch == batch):
        return Step(seq, what, first_names(names), batch)
    what = what if names or not latest.names else latest.what
    return Step(latest.first, what, first_names((*latest.names, *names)), batch, latest.entries + 1)


def what_it_is(event: Event, is_adding: bool) -> Phrase:
    if is_adding:
        return ADDING
    if isinstance(event, Hp):
        change = 0 if event.previous_hp is None else event.creature.hp - event.previous_hp
        if event.damage or change:
            return HIT if event.damage or change < 0 else HEALING
    return WHAT.get(event.type, OTHER)


def first_names(names: Iterable[str]) -> tuple[str, ...]:
    """With one more than is said, to know that there are others."""
    return tuple(dict.fromkeys(names))[: NAMES_SAID + 1]


def in_words(step: Step) -> Phrase:
    names: list[Text] = [*step.names[:NAMES_SAID]] or [t("nobody")]
    names += [t("others")] if step.names[NAMES_SAID:] else []
    return replace(
        step.what, values={**step.what.values, "names": all_of(names) if names[1:] else names[0]}
    )


def entry_prompt(seq: int) -> str:
    """It is open while that entry is the latest step of those selected, or else of the table."""
    return f"entry-{seq}"


def undoable(step: Step | None, rules: RuleSet) -> Undoable | None:
    if step is None:
        return None
    return Undoable(prompt=entry_prompt(step.first), text=render(in_words(step), rules.language))
