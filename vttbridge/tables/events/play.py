"""The events of play that carry no sheet: turns, rolls, the end of combat and deletions."""

from collections.abc import Callable

from msgspec.structs import replace

from vttbridge.language import all_of, joined, t
from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature
from vttbridge.rules.play import rolls
from vttbridge.rules.play.conclusion import with_decoy
from vttbridge.rules.play.recovery import medicine
from vttbridge.rules.play.saves import apply_roll, save_due
from vttbridge.rules.play.turns import end_combat, start_turn
from vttbridge.tables.permissions import record_for, require_open, require_owner
from vttbridge.tables.scene import Decision, Notice, Revision, Scene
from vttbridge.tables.table import CombatTurn, Record, checksum
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import CombatEnd, Discarded, Remove, Roll, Turn

TURNS_REMEMBERED = 32


def on_turn(scene: Scene, event: Turn) -> Decision:
    record = scene.table.record(event.creature)
    if checksum(event.turn) in record.turns:
        return Decision()
    members = None if event.creatures is None else tuple(map(checksum, event.creatures))
    scene, revision = turn_started(scene, record, CombatTurn(event.creature, event.turn, members))
    return Decision([revision], header=scene.header)


def turn_started(scene: Scene, record: Record, turn: CombatTurn) -> tuple[Scene, Revision]:
    rests = scene.header.rests.ended() if record.creature.is_of_the_party else scene.header.rests
    scene = scene.where(turn=turn, rests=rests, criticals=())
    record = replace(record, turns=(*record.turns[1 - TURNS_REMEMBERED :], checksum(turn.turn)))
    return scene, played(scene, record, start_turn)


def on_roll(scene: Scene, event: Roll) -> Decision:
    user = event.user
    record = record_for(user, scene.table, event.creature)
    context = scene.context(record)
    context.is_die_private = event.private
    creature, total = record.creature, event.die if event.total is None else event.total
    if event.check != "medicine":
        require_owner(user, creature)
        require_open_dice(scene, creature)
    require_open(event.prompt, record, user)
    scene.require_rules_for(creature)
    if event.check == "medicine":
        scene.require_a_helper()
        after = medicine(creature, user.name, event.die, total, context)
    else:
        if event.private:
            record = replace(record, creature=(creature := with_decoy(creature)))
        may_volunteer = not scene.is_in_combat(record)
        prompt = save_due(
            creature, scene.rules, event.check, event.prompt, may_volunteer=may_volunteer
        )
        after = apply_roll(creature, prompt, rolls.Roll(event.die, total), context)
    return Decision([Revision(record, after, context, is_step=True)])


def require_open_dice(scene: Scene, creature: Creature) -> None:
    if (scene.rules.hidden_saves or creature.decoy) and not scene.event.user.gm:
        text = t("Saves are hidden, so the sidecar rolls: use the roll command.")
        raise Refusal("forbidden", text)


def on_combat_end(scene: Scene, event: CombatEnd) -> Decision:
    records, ids = scene.table.records, event.creatures
    scene = scene.where(turn=CombatTurn() if ids is None else _without(scene.header.turn, ids))
    leaving = (
        records.values() if ids is None else filter(None, map(records.get, dict.fromkeys(ids)))
    )
    revisions = [
        played(scene, replace(record, turns=()), end_combat)
        for record in leaving
        if record.turns or _has_unfinished_business(record.creature)
    ]
    return Decision(revisions, header=scene.header)


def on_remove(scene: Scene, event: Remove) -> Decision:
    return Decision(removed=[event.creature] if event.creature in scene.table.records else [])


def on_discarded(scene: Scene, event: Discarded) -> Decision:
    records = filter(None, map(scene.table.records.get, event.creatures))
    names = sorted({record.creature.profile.label for record in records})
    why = t("Another tabletop ran the game meanwhile, so what waited in this one was dropped.")
    check = t("Check {names}.", names=all_of(names)) if names else ""
    return Decision(notices=[Notice(joined([why, check]), "warning", "gm")])


def played(
    scene: Scene, record: Record, moment: Callable[[Creature, Context], Creature]
) -> Revision:
    creature, context = record.creature, scene.context(record)
    after = moment(creature, context) if scene.rules_apply_to(creature) else creature
    return Revision(record, after, context)


def _without(turn: CombatTurn, leaving: tuple[str, ...]) -> CombatTurn:
    """The latest turn's combat goes on for as long as anyone is left in it."""
    if turn.members is None:
        return CombatTurn() if turn.creature in leaving else turn
    gone = set(map(checksum, leaving))
    left = tuple(member for member in turn.members if member not in gone)
    return replace(turn, members=left) if left else CombatTurn()


def _has_unfinished_business(creature: Creature) -> bool:
    return creature.hp == 0 or bool(creature.exhaustion_due or creature.owed)
