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
from vttbridge.tables.permissions import require_open, require_owner
from vttbridge.tables.scene import Decision, Revision, Scene
from vttbridge.tables.table import CombatTurn, Record
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import CombatEnd, Remove, Roll, Time, Turn

TURNS_REMEMBERED = 32


def checksum(turn: str) -> int:
    return crc32(turn.encode())


def on_turn(scene: Scene, event: Turn) -> Decision:
    record, turn = scene.table.record(event.creature), checksum(event.turn)
    if turn in record.turns:
        return Decision()
    scene = scene.where(turn=CombatTurn(event.creature, event.turn))
    record = replace(record, turns=(*record.turns[1 - TURNS_REMEMBERED :], turn))
    return Decision([played(scene, record, start_turn)], header=scene.header)


def on_roll(scene: Scene, event: Roll) -> Decision:
    record, context, user = scene.table.record(event.creature), scene.context(), event.user
    creature, total = record.creature, event.die if event.total is None else event.total
    if event.check != "medicine" or creature.profile.hidden:
        require_owner(user, creature)
    if event.check != "medicine" and (scene.rules.hidden_saves or creature.decoy) and not user.gm:
        raise Refusal("forbidden", "Saves are hidden, so the sidecar rolls: use the roll command.")
    require_open(event.prompt, record, user)
    scene.require_rules_for(creature)
    if event.check == "medicine":
        after = medicine(creature, user.name, event.die, total, context)
    else:
        prompt = save_due(creature, event.check, event.prompt, may_volunteer=not record.turns)
        after = apply_roll(creature, prompt, rolls.Roll(event.die, total), context)
    return Decision([Revision(record, after, context, is_step=True)])


def on_time(scene: Scene, event: Time) -> Decision:
    scene = scene.where(clock=event.seconds)
    timed = (record for record in scene.table.records.values() if record.creature.timer)
    return Decision([played(scene, record, pass_time) for record in timed], header=scene.header)


def on_combat_end(scene: Scene, _: CombatEnd) -> Decision:
    scene = scene.where(turn=CombatTurn())
    revisions = [
        played(scene, replace(record, turns=()), end_combat)
        for record in scene.table.records.values()
        if record.turns or record.creature.hp == 0 or record.creature.exhaustion_due
    ]
    return Decision(revisions, header=scene.header)


def on_remove(scene: Scene, event: Remove) -> Decision:
    return Decision(removed=[event.creature] if event.creature in scene.table.records else [])


def played(
    scene: Scene, record: Record, moment: Callable[[Creature, Context], Creature]
) -> Revision:
    creature, context = record.creature, scene.context()
    after = moment(creature, context) if scene.rules_apply_to(creature) else creature
    return Revision(record, after, context)
