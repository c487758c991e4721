"""`next` and `end`: the turns of a fight."""

from msgspec.structs import replace

from vttbridge.language import t
from vttbridge.rules.context import AgainstRules
from vttbridge.tables.commands.call import Call
from vttbridge.tables.events.clock import waited
from vttbridge.tables.events.play import on_combat_end, turn_started
from vttbridge.tables.scene import Decision, Notice, Revision, Scene
from vttbridge.tables.table import CombatTurn, Record, checksum
from vttbridge.tables.turn_order import in_turn_order, round_name, round_of
from vttbridge.wire.events import CombatEnd

ROUND_SECONDS = 6


def next_turn(call: Call) -> Decision:
    """The first who has not had a turn this round, so no edit of the order skips or repeats one."""
    if call.words.lower() not in ("", "turn"):
        raise call.mistyped()
    scene, number = call.scene, round_of(call.scene.header.turn)
    # One that died in secret still takes turns, or players could tell.
    living = in_turn_order(
        each for each in scene.table.records.values() if each.creature.as_shown().status != "dead"
    )
    if not living:
        raise AgainstRules(t("Nobody is alive to take a turn."))
    taken, revisions = checksum(round_name(number)), {}
    record = next((each for each in living if taken not in each.turns), None) if number else None
    if record is None:
        if number:
            scene = scene.where(clock=(scene.header.clock or 0) + ROUND_SECONDS)
        record, number = living[0], number + 1
        revisions = _with_none_taken(scene, checksum(round_name(number)))
    profile = record.creature.profile
    record = revisions[profile.id].record if profile.id in revisions else record
    scene, revisions[profile.id] = turn_started(
        scene, record, CombatTurn(profile.id, round_name(number))
    )
    text = t("Round {number}: it is the turn of {name}.", number=number, name=profile.label)
    what = t("the start of the turn for {name}", name=profile.label)
    return replace(waited(scene, revisions), notices=[Notice(text, "turn")], what=what)


def end(call: Call) -> Decision:
    if call.words.lower() not in ("", "combat"):
        raise call.mistyped()
    if not call.scene.table.in_combat:
        raise AgainstRules(t("There is no combat to end."))
    decision = on_combat_end(call.scene, CombatEnd(id=call.event.id))
    notice = Notice(t("The combat is over."), "turn")
    return replace(decision, notices=[notice], what=t("the end of combat"))


def _with_none_taken(scene: Scene, turn: int) -> dict[str, Revision]:
    """A record that an undo brought back from an earlier fight may remember this round."""

    def without_it(record: Record) -> Revision:
        turns = tuple(each for each in record.turns if each != turn)
        return Revision(replace(record, turns=turns), record.creature, scene.context(record))

    return {key: without_it(r) for key, r in scene.table.records.items() if turn in r.turns}
