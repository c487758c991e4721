"""The events that report sheets: `hp` and `sync`."""

from attrs import evolve

from vttbridge.language import t
from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Healing, Hit, Profile
from vttbridge.rules.lines import Line
from vttbridge.tables.crossing.readings import (
    HpChange,
    read_counters,
    read_exhaustion,
    read_hp_change,
    read_hp_standing,
    read_temp_hp,
)
from vttbridge.tables.crossing.writes import Report
from vttbridge.tables.events.edits import Edits, apply_edits, with_profile
from vttbridge.tables.scene import Decision, Revision, Scene
from vttbridge.tables.table import Record
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import Hp, Sheet, Sync
from vttbridge.wire.limits import MAX_CREATURES


def on_hp(scene: Scene, event: Hp) -> Decision:
    sheet = event.creature
    record = scene.table.records.get(sheet.id)
    is_new = record is None
    if record is None:
        require_room(scene, 1)
        record = introduce(scene, sheet, event.previous_hp, event.previous_exhaustion)
    before, context = record.creature, scene.context(record)
    report = report_of(scene, record, sheet, event.seen, is_snapshot=False)
    temp_hp, damage = read_temp_hp(before.temp_hp, report, event.damage)
    if damage == event.damage:
        hp = read_hp_change(before.hp, report, event.previous_hp, damage)
    else:
        hp = HpChange(before.hp, max(0, before.hp - (damage or 0)), damage or 0)
    if hp.start and not before.hp and not hp.end and _raced_with_last_change(event, record):
        hp = HpChange(0, 0, hp.damage)  # Two hits taken from the same HP, with no healing between.
    if is_new and event.previous_hp is None:
        hp = HpChange(before.hp, before.hp, 0)  # Whether that damage dropped it is unknown.
    if hp.damage and sheet.id in (called := scene.header.criticals):
        event = evolve(event, critical=True)
        scene = scene.where(criticals=tuple(key for key in called if key != sheet.id))
    edits = Edits(
        hp,
        _cause(hp, event, before),
        read_exhaustion(before, report, event.previous_exhaustion, late=context.late),
        read_counters(before, report),
        temp_hp,
    )
    after = apply_edits(scene, before, report.sheet, edits, context, is_new=is_new)
    if not event.user.gm and _has_edited_counts(edits, before, after):
        context.told.insert(0, (Line.EDITED_BY, {"by": event.user.name}))
    is_unchanged = not hp.damage and hp.start == hp.end and edits.exhaustion is None
    is_step = _is_step(scene, before, after, is_new=is_new and is_unchanged)
    is_struck = event.damage is not None
    return Decision(
        [Revision(record, after, context, report, is_step, is_struck=is_struck)],
        header=scene.header,
    )


def on_sync(scene: Scene, event: Sync) -> Decision:
    sheets = {sheet.id: sheet for sheet in event.creatures}
    require_room(scene, sum(creature_id not in scene.table.records for creature_id in sheets))
    scene = scene.where(lacks=event.lacks)
    revisions = [_synced(scene, sheet, event.seen) for sheet in sheets.values()]
    return Decision(revisions, header=scene.header)


def _synced(scene: Scene, sheet: Sheet, seen: int | None) -> Revision:
    known = scene.table.records.get(sheet.id)
    record = known or introduce(scene, sheet)
    context = scene.context(record, late=True)
    report = report_of(scene, record, sheet, seen if sheet.seen is None else sheet.seen)
    edits = standing_edits(record.creature, report, None, context, is_new=not known)
    after = apply_edits(scene, record.creature, report.sheet, edits, context, is_new=not known)
    is_step = _is_step(scene, record.creature, after, is_new=not known)
    return Revision(record, after, context, report, is_step)


def _has_edited_counts(edits: Edits, before: Creature, after: Creature) -> bool:
    """Pips that a tabletop clears on healing, or that count for nothing, are no edit."""
    has_pips = before.hp == after.hp and any(
        getattr(before, counter) != getattr(after, counter) for counter in edits.counters
    )
    return edits.exhaustion is not None or has_pips


def _is_step(scene: Scene, before: Creature, after: Creature, *, is_new: bool) -> bool | None:
    """Undo can add, remove and rename only where the table keeps its own sheets."""
    if scene.header.tracker:
        return is_new or after != before or None
    return False if is_new else None


def report_of(
    scene: Scene, record: Record, sheet: Sheet, seen: int | None, *, is_snapshot: bool = True
) -> Report:
    """Its sheet has what an undo has given back since, and no level that is not the sheet's."""
    creature = record.creature
    given_back = [
        key
        for key, seq in record.reversals.items()
        if seen is not None and seq > seen and key in creature.profile.features
    ]
    if given_back and sheet.features is not None:
        sheet = evolve(sheet, features=tuple(dict.fromkeys((*sheet.features, *given_back))))
    immune = creature.profile.immune if sheet.immune is None else sheet.immune
    if scene.rules.counts_exhaustion_apart(immune):
        sheet = evolve(sheet, exhaustion=None)
    return Report(sheet, seen, record.trails, is_snapshot)


def _raced_with_last_change(event: Hp, record: Record) -> bool:
    return not event.late and event.seen is not None and event.seen < record.step


def standing_edits(
    creature: Creature,
    report: Report,
    previous_level: int | None,
    context: Context,
    *,
    is_new: bool,
) -> Edits:
    """The edits that a sheet implies when it comes with no account of what happened."""
    if is_new:
        return Edits(HpChange(creature.hp, creature.hp, 0), None, None, {}, creature.temp_hp)
    hp = read_hp_standing(creature.hp, report)
    return Edits(
        hp,
        Hit(hp.damage, inferred=True) if hp.damage else None,
        read_exhaustion(creature, report, previous_level, late=context.late),
        read_counters(creature, report),
        read_temp_hp(creature.temp_hp, report, None)[0],
    )


def introduce(
    scene: Scene, sheet: Sheet, hp: int | None = None, exhaustion: int | None = None
) -> Record:
    creature = Creature(
        Profile(id=sheet.id, name=sheet.name, kind=sheet.kind, max_hp=sheet.max_hp),
        hp=max(0, sheet.hp if hp is None else hp),
        successes=sheet.successes or 0,
        failures=sheet.failures or 0,
        exhaustion=(sheet.exhaustion or 0) if exhaustion is None else exhaustion,
    )
    return Record(with_profile(creature, sheet, scene.rules))


def _cause(hp: HpChange, event: Hp, creature: Creature) -> Hit | Healing | None:
    if not hp.damage:
        return Healing(hp.end - hp.start, event.effects) if hp.end > hp.start else None
    # HP that went down with its maximum was no blow.
    is_cut = event.damage is None and event.creature.max_hp != creature.profile.max_hp
    return Hit(
        hp.damage,
        critical=event.critical,
        attack=event.attack,
        distance=event.distance,
        types=tuple(map(str.lower, event.damage_types)),
        effects=event.effects,
        doubts=tuple((event.doubts or {}).items()),
        inferred=is_cut,
        clamped=event.damage is None and event.creature.hp == 0,
    )


def require_room(scene: Scene, newcomers: int) -> None:
    if len(scene.table.records) + newcomers > MAX_CREATURES:
        message = t(
            "A table holds at most {limit} creatures. Remove some first.", limit=MAX_CREATURES
        )
        raise Refusal("too_many_creatures", message)
