"""The events that carry sheets: `hp`, `sync` and `rest`."""

from attrs import evolve

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Healing, Hit, Profile
from vttbridge.rules.play.recovery import finish_rest, rest_off_exhaustion
from vttbridge.tables.crossing.readings import (
    HpChange,
    read_counters,
    read_exhaustion,
    read_hp_change,
    read_hp_standing,
)
from vttbridge.tables.crossing.writes import Report
from vttbridge.tables.draft import Draft
from vttbridge.tables.events.edits import Edits, apply_edits, with_profile
from vttbridge.tables.table import Record
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import Hp, Rest, Sheet, Sync
from vttbridge.wire.limits import MAX_CREATURES


def on_hp(draft: Draft, event: Hp) -> None:
    sheet, context = event.creature, draft.context()
    record = draft.table.records.get(sheet.id)
    is_new = record is None
    if record is None:
        require_room(draft, 1)
        record = introduce(draft, sheet, event.previous_hp, event.previous_exhaustion)
    before, report = record.creature, _report(draft, record, sheet, event.seen, is_snapshot=False)
    hp = read_hp_change(before.hp, report, event.previous_hp, event.damage)
    if hp.start and not before.hp and not hp.end and _raced_with_last_change(event, record):
        hp = HpChange(0, 0, hp.damage)  # Two hits taken from the same HP, with no healing between.
    if is_new and event.previous_hp is None:
        hp = HpChange(before.hp, before.hp, 0)  # Whether that damage dropped it is unknown.
    edits = Edits(
        hp,
        _cause(hp, event, before),
        read_exhaustion(before, report, event.previous_exhaustion, late=context.late),
        read_counters(before, report),
    )
    after = apply_edits(draft, before, report.sheet, edits, context, is_new=is_new)
    nothing_to_undo = is_new and not hp.damage and hp.start == hp.end and edits.exhaustion is None
    draft.revise(record, after, context, report=report, last_change=0 if nothing_to_undo else None)


def on_sync(draft: Draft, event: Sync) -> None:
    sheets = {sheet.id: sheet for sheet in event.creatures}
    require_room(draft, sum(creature_id not in draft.table.records for creature_id in sheets))
    for sheet in sheets.values():
        known, context = draft.table.records.get(sheet.id), draft.context(late=True)
        record = known or introduce(draft, sheet)
        report = _report(draft, record, sheet, event.seen if sheet.seen is None else sheet.seen)
        edits = _standing(record.creature, report, None, context, is_new=not known)
        draft.revise(
            record,
            apply_edits(draft, record.creature, report.sheet, edits, context, is_new=not known),
            context,
            report=report,
            last_change=None if known else 0,
            resend=sheet.seen is not None,
        )


def on_rest(draft: Draft, event: Rest) -> None:
    sheet, context = event.creature, draft.context()
    known = draft.table.records.get(sheet.id)
    require_room(draft, not known)
    record = known or introduce(draft, sheet)
    creature, report = record.creature, _report(draft, record, sheet, event.seen)
    previous = report.expected("exhaustion") if report.crossed("exhaustion") else None
    edits = _standing(creature, report, previous, context, is_new=not known)
    is_long = event.kind == "long"
    lifts_a_level = is_long and draft.rules.rest_lifts_exhaustion and draft.rules_apply_to(creature)
    has_new_level = report.sheet.exhaustion is not None and not report.is_stale("exhaustion")
    if lifts_a_level and not has_new_level:
        creature = rest_off_exhaustion(creature, context)
    creature = apply_edits(draft, creature, report.sheet, edits, context, is_new=not known)
    creature = finish_rest(record.creature, creature, context, long=is_long)
    draft.revise(
        record,
        creature,
        context,
        report=report,
        last_change=None if known else 0,
        deliberate=(creature.spent, creature.marks)
        != (record.creature.spent, record.creature.marks),
    )


def _report(
    draft: Draft, record: Record, sheet: Sheet, seen: int | None, *, is_snapshot: bool = True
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
    if draft.rules.counts_exhaustion_apart(immune):
        sheet = evolve(sheet, exhaustion=None)
    return Report(sheet, seen, record.trails, is_snapshot)


def _raced_with_last_change(event: Hp, record: Record) -> bool:
    return not event.late and event.seen is not None and event.seen < record.last_change


def _standing(
    creature: Creature,
    report: Report,
    previous_level: int | None,
    context: Context,
    *,
    is_new: bool,
) -> Edits:
    """The edits that a sheet implies when it comes with no account of what happened."""
    if is_new:
        return Edits(HpChange(creature.hp, creature.hp, 0), None, None, {})
    hp = read_hp_standing(creature.hp, report)
    return Edits(
        hp,
        Hit(hp.damage, inferred=True) if hp.damage else None,
        read_exhaustion(creature, report, previous_level, late=context.late),
        read_counters(creature, report),
    )


def introduce(
    draft: Draft, sheet: Sheet, hp: int | None = None, exhaustion: int | None = None
) -> Record:
    creature = Creature(
        Profile(id=sheet.id, name=sheet.name, kind=sheet.kind, max_hp=sheet.max_hp),
        hp=max(0, sheet.hp if hp is None else hp),
        successes=sheet.successes or 0,
        failures=sheet.failures or 0,
        exhaustion=(sheet.exhaustion or 0) if exhaustion is None else exhaustion,
    )
    return Record(with_profile(creature, sheet, draft.rules))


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
        inferred=is_cut,
        clamped=event.damage is None and event.creature.hp == 0,
    )


def require_room(draft: Draft, newcomers: int) -> None:
    if len(draft.table.records) + newcomers > MAX_CREATURES:
        message = f"A table holds at most {MAX_CREATURES} creatures. Remove some first."
        raise Refusal("too_many_creatures", message)
