"""Carries a command out on each of its targets."""

from collections.abc import Callable

from msgspec.structs import replace

from vttbridge.language import Text, joined, t
from vttbridge.rules.context import AgainstRules, Context
from vttbridge.rules.creature import Creature
from vttbridge.rules.lines import Line
from vttbridge.tables.commands.call import Call
from vttbridge.tables.scene import Decision, Notice, Revision
from vttbridge.tables.table import Record
from vttbridge.wire.errors import Refusal

Act = Callable[[Record, Context], Creature]


def on_each(call: Call, act: Act, *, stands: bool = False, rolls_saves: bool = False) -> Decision:
    """Act on every target that the rules allow. If they allow none, the command is refused.

    With `stands`, it never fell. With `rolls_saves`, the command stands in for those owed.
    """
    scene, revisions, objections = call.scene, [], []
    for record in call.targets():
        creature, context = record.creature, scene.context(record)
        # Viewers see an update only for a command that is accepted, so a refusal would tell.
        is_secret = creature.decoy is not None and call.event.user.gm
        try:
            after = act(record, context)
        except AgainstRules as objection:
            if not is_secret:
                objections.append(objection.args[0])
                continue
            after, context = creature, scene.context()
            context.whisper(Line.REFUSED, text=objection.args[0])
        if rolls_saves and after.decoy:
            after = replace(after, decoy=replace(after.decoy, owed=()))
        fell = scene.rules.unconscious_at_zero or creature.status == "knocked_out"
        reversals = ("prone",) if stands and fell else ()
        revisions.append(
            Revision(
                record,
                after,
                context,
                is_step=True,
                reversals=reversals,
                is_struck=call.verb == "hit",
            )
        )
    return _partly(Decision(revisions), objections)


def in_clauses(run: Callable[[Call], Decision]) -> Callable[[Call], Decision]:
    """A command that may go on after a semicolon, as in `hit Aria 28 fire; Borin 14 fire`."""

    def run_each(call: Call) -> Decision:
        decisions, objections = [], []
        for clause in call.clauses():
            try:
                decisions.append(run(clause))
            except AgainstRules as objection:
                objections.append(objection.args[0])
        revisions: dict[str, Revision] = {}
        for revision in (each for decision in decisions for each in decision.revisions):
            profile = revision.creature.profile
            if revisions.setdefault(profile.id, revision) is not revision:
                raise Refusal("bad_command", t("{name} is named twice.", name=profile.label))
        notices = [notice for decision in decisions for notice in decision.notices]
        what = next((decision.what for decision in decisions), None)
        return _partly(Decision([*revisions.values()], notices=notices, what=what), objections)

    return run_each


def _partly(decision: Decision, objections: list[Text]) -> Decision:
    why = joined({str(objection): objection for objection in objections}.values())
    if not decision.revisions:
        raise AgainstRules(why)
    left = [Notice(t("Left as they were: {why}", why=why))] if objections else []
    return replace(decision, notices=[*decision.notices, *left])
