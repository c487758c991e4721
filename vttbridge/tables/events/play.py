"""The events of play that carry no sheet: turns, rolls, time, the end of combat and deletions."""

from collections.abc import Callable
from zlib import crc32

from msgspec.structs import replace

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature
from vttbridge.rules.play import rolls
from vttbridge.rules.play.recovery import medicine, pass_time
from vttbridge.rules.play.saves import apply_roll, save_due
from vttbridge.rules.play.turns import end_combat, start_turn
from vttbridge.tables.draft import Draft
from vttbridge.tables.permissions import require_open, require_owner
from vttbridge.tables.table import CombatTurn, Record
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import CombatEnd, Remove, Roll, Time, Turn

TURNS_REMEMBERED = 32


def checksum(turn: str) -> int:
    return crc32(turn.encode())


def on_turn(draft: Draft, event: Turn) -> None:
    record, turn = draft.table.record(event.creature), checksum(event.turn)
    if turn in record.turns:
        return
    draft.turn = CombatTurn(event.creature, event.turn)
    _play(draft, replace(record, turns=(*record.turns[1 - TURNS_REMEMBERED :], turn)), start_turn)


def on_roll(draft: Draft, event: Roll) -> None:
    record, context, user = draft.table.record(event.creature), draft.context(), event.user
    creature, total = record.creature, event.die if event.total is None else event.total
    if event.check != "medicine" or creature.profile.hidden:
        require_owner(user, creature)
    if event.check != "medicine" and (draft.rules.hidden_saves or creature.decoy) and not user.gm:
        raise Refusal("forbidden", "Saves are hidden, so the sidecar rolls: use the roll command.")
    require_open(event.prompt, record, user)
    draft.require_rules_for(creature)
    if event.check == "medicine":
        after = medicine(creature, user.name, event.die, total, context)
    else:
        prompt = save_due(creature, event.check, event.prompt, may_volunteer=not record.turns)
        after = apply_roll(creature, prompt, rolls.Roll(event.die, total), context)
    draft.revise(record, after, context, deliberate=True)


def on_time(draft: Draft, event: Time) -> None:
    draft.clock = event.seconds
    for record in draft.table.records.values():
        if record.creature.timer and draft.rules_apply_to(record.creature):
            context = draft.context()
            draft.revise(record, pass_time(record.creature, context), context)


def on_combat_end(draft: Draft, _: CombatEnd) -> None:
    draft.turn = CombatTurn()
    for record in draft.table.records.values():
        creature = record.creature
        is_in_fight = record.turns or creature.hp == 0 or creature.exhaustion_due
        if is_in_fight:
            _play(draft, replace(record, turns=()), end_combat)


def on_remove(draft: Draft, event: Remove) -> None:
    if record := draft.table.records.get(event.creature):
        draft.remove(record)


def _play(draft: Draft, record: Record, moment: Callable[[Creature, Context], Creature]) -> None:
    creature, context = record.creature, draft.context()
    after = moment(creature, context) if draft.rules_apply_to(creature) else creature
    has_new_turns = record != draft.table.records[creature.profile.id]
    is_step = has_new_turns and draft.tracker
    if is_step or after != creature or context.told or context.whispered:
        draft.revise(record, after, context, deliberate=is_step)
    elif has_new_turns:
        draft.keep(record)
