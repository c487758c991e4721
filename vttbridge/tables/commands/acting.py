"""Carries a command out on each of its targets."""

from collections.abc import Callable

from msgspec.structs import replace

from vttbridge.rules.context import AgainstRules, Context
from vttbridge.rules.creature import Condition, Creature
from vttbridge.rules.lines import Line
from vttbridge.tables.commands.call import Call
from vttbridge.tables.table import Record

Act = Callable[[Record, Context], Creature]


def on_each(call: Call, act: Act, *, stands: bool = False, rolls_saves: bool = False) -> None:
    """Act on every target that the rules allow. If they allow none, the command is refused.

    With `stands`, it never fell. With `rolls_saves`, the command stands in for those owed.
    """
    draft, records, objections = call.draft, call.targets(), []
    for record in records:
        creature, context = record.creature, draft.context()
        # Viewers see an update only for a command that is accepted, so a refusal would tell.
        is_secret = creature.decoy is not None and call.event.user.gm
        try:
            after = act(record, context)
        except AgainstRules as objection:
            if not is_secret:
                objections.append(str(objection))
                continue
            after, context = creature, draft.context()
            context.whisper(Line.REFUSED, text=str(objection))
        if rolls_saves and after.decoy:
            after = replace(after, decoy=replace(after.decoy, owed=()))
        fell = draft.rules.unconscious_at_zero or creature.status == "knocked_out"
        remove: tuple[Condition, ...] = ("prone",) if stands and fell else ()
        draft.revise(record, after, context, remove=remove, deliberate=True)
    if len(objections) == len(records):
        raise AgainstRules(" ".join(dict.fromkeys(objections)))
    if objections:
        draft.reply("Left as they were: " + " ".join(dict.fromkeys(objections)))
