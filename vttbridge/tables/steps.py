"""Steps, which are what an undo takes back: which changes are one, and what each is called."""

from collections.abc import Iterable

from msgspec.structs import replace

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature
from vttbridge.rules.lines import Line
from vttbridge.tables.table import Step
from vttbridge.wire.events import Event, Hp
from vttbridge.wire.replies import Undoable

NAMES_SAID = 3
PROMPTING = (Line.OWES_DEATH_SAVE, Line.HOW_TO_ROLL)
WHAT = {
    "roll": "the roll for {}",
    "rest": "the rest for {}",
    "turn": "the start of the turn for {}",
    "time": "the passing of time",
    "combat_end": "the end of combat for {}",
    "remove": "the removal of {}",
}


def is_worth_undoing(before: Creature, after: Creature, context: Context) -> bool:
    def essence(creature: Creature) -> tuple[object, ...]:
        # A mistyped hit may so far have done nothing but ask for a Constitution save.
        asked = creature.owed_except("death")
        profile = creature.profile
        lasting = creature.injuries, creature.exhaustion_due, profile.max_hp, profile.temp_hp
        return creature.vitals, creature.decoy and creature.as_shown().vitals, asked, lasting

    has_used_more = len(after.spent) > len(before.spent) or len(after.marks) > len(before.marks)
    # What only seemed to matter counts too, or an undo would tell on it.
    seems_to = context.secret and any(line not in PROMPTING for line, _ in context.feigned)
    return essence(before) != essence(after) or has_used_more or seems_to


def joined(latest: Step | None, new: Step) -> Step:
    """The latest step, once `new` has come. Within a batch it grows."""
    if not (latest and new.batch and latest.batch == new.batch):
        return replace(new, names=first_names(new.names))
    what = new.what if new.names else latest.what
    return replace(latest, what=what, names=first_names((*latest.names, *new.names)))


def what_it_is(event: Event) -> str:
    if isinstance(event, Hp):
        change = 0 if event.previous_hp is None else event.creature.hp - event.previous_hp
        if event.damage or change:
            return "the hit on {}" if event.damage or change < 0 else "the healing of {}"
    return WHAT.get(event.type, "the change to {}")


def first_names(names: Iterable[str]) -> tuple[str, ...]:
    """With one more than is said, to know that there are others."""
    return tuple(dict.fromkeys(names))[: NAMES_SAID + 1]


def in_words(step: Step) -> str:
    names = [*step.names[:NAMES_SAID], *(["others"] if step.names[NAMES_SAID:] else [])]
    *rest, last = names or ["nobody"]
    return step.what.format(f"{', '.join(rest)} and {last}" if rest else last)


def step_prompt(step: Step) -> str:
    """It is open only while that step is the latest."""
    return f"step-{step.first}"


def undoable(step: Step | None) -> Undoable | None:
    return Undoable(prompt=step_prompt(step), text=in_words(step)) if step else None
