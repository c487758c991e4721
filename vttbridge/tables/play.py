"""The events of play that carry no sheet: turns, rolls, time, the end of combat and deletions."""

from zlib import crc32

from attrs import evolve

from vttbridge.rules.lines import Line
from vttbridge.rules.recovery import pass_time, tend
from vttbridge.rules.saves import apply_roll, save_due, start_turn
from vttbridge.tables.draft import Draft
from vttbridge.tables.permissions import require_open, require_owner
from vttbridge.tables.table import Record
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import CombatEnd, Remove, Roll, Time, Turn

TURNS_REMEMBERED = 32


def on_turn(draft: Draft, event: Turn) -> None:
    record, turn = draft.table.record(event.creature), crc32(event.turn.encode())
    if turn in record.turns:
        return
    creature, turns = record.creature, (*record.turns[1 - TURNS_REMEMBERED :], turn)
    record = Record(creature, record.trails, turns, record.last_change, record.reversals)
    if (creature.status == "dying" or creature.veil) and draft.rules_apply_to(creature):
        scene = draft.scene()
        draft.revise(record, start_turn(creature, scene), scene)
    else:
        draft.keep(record)


def on_roll(draft: Draft, event: Roll) -> None:
    record, scene, user = draft.table.record(event.creature), draft.scene(), event.user
    creature, total = record.creature, event.die if event.total is None else event.total
    if event.check != "medicine" or creature.profile.hidden:
        require_owner(user, creature)
    if event.check != "medicine" and draft.rules.hidden_saves and not user.gm:
        raise Refusal("forbidden", "Saves are hidden, so the sidecar rolls: use the roll command.")
    require_open(event.prompt, record, user)
    draft.require_rules_for(creature)
    if event.check == "medicine":
        after = tend(creature, user.name, total, scene)
    else:
        prompt = save_due(creature, event.check, event.prompt, may_volunteer=not record.turns)
        after = apply_roll(creature, prompt, event.die, total, scene)
    draft.revise(record, after, scene)


def on_time(draft: Draft, event: Time) -> None:
    draft.clock = event.seconds
    for record in draft.table.records.values():
        if record.creature.timer and draft.rules_apply_to(record.creature):
            scene = draft.scene()
            draft.revise(record, pass_time(record.creature, scene), scene)


def on_combat_end(draft: Draft, _: CombatEnd) -> None:
    for record in draft.table.records.values():
        creature = record.creature
        if creature.status == "dying" and draft.rules_apply_to(creature):
            scene = draft.scene()
            scene.whisper(Line.STILL_DYING)
            draft.revise(evolve(record, turns=()), creature, scene)
        elif record.turns:
            draft.keep(evolve(record, turns=()))


def on_remove(draft: Draft, event: Remove) -> None:
    if record := draft.table.records.get(event.creature):
        draft.remove(record.creature)
