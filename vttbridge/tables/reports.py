"""The events that carry sheets: `hp`, `sync` and `rest`."""

from typing import Any

from attrs import define, fields

from vttbridge.rules.creature import Creature, Hit, Profile
from vttbridge.rules.damage import drain
from vttbridge.rules.fate import settle
from vttbridge.rules.recovery import finish_rest, rest_off_exhaustion
from vttbridge.rules.scene import Scene
from vttbridge.rules.sheet import Counter, adopt, change_hp, follow_hp, set_counter, set_exhaustion
from vttbridge.rules.values import evolve, field_values
from vttbridge.tables.draft import Draft
from vttbridge.tables.mirror import Report
from vttbridge.tables.readings import (
    HpChange,
    read_counters,
    read_exhaustion,
    read_hp_change,
    read_hp_standing,
)
from vttbridge.tables.table import Record
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import Hp, Rest, Sheet, Sync
from vttbridge.wire.limits import MAX_CREATURES

PROFILE_FIELDS = tuple(field.name for field in fields(Profile))
_profile_of = field_values(Profile)  # A sheet has the same fields.


@define
class Edits:
    hp: HpChange
    hit: Hit | None
    exhaustion: int | None
    counters: dict[Counter, int]


def on_hp(draft: Draft, event: Hp) -> None:
    sheet, scene = event.creature, draft.scene()
    record = draft.table.records.get(sheet.id)
    is_new = record is None
    if record is None:
        _require_room(draft, 1)
        record = _introduce(sheet, event.previous_hp, event.previous_exhaustion)
    before, report = record.creature, Report(sheet, event.seen, record.trails, is_snapshot=False)
    hp = read_hp_change(before.hp, report, event.previous_hp, event.damage)
    if hp.start and not before.hp and not hp.end and _raced_with_last_change(event, record):
        hp = HpChange(0, 0, hp.damage)  # Two hits taken from the same HP, with no healing between.
    if is_new and event.previous_hp is None:
        hp = HpChange(before.hp, before.hp, 0)  # Whether that damage dropped it is unknown.
    edits = Edits(
        hp,
        _hit(hp.damage, event) if hp.damage and not hp.end else None,
        read_exhaustion(before, report, event.previous_exhaustion, late=scene.late),
        read_counters(before, report),
    )
    after = _apply(draft, before, sheet, edits, scene, is_new=is_new)
    nothing_to_undo = is_new and not hp.damage and hp.start == hp.end and edits.exhaustion is None
    draft.revise(record, after, scene, report=report, last_change=0 if nothing_to_undo else None)


def on_sync(draft: Draft, event: Sync) -> None:
    sheets = {sheet.id: sheet for sheet in event.creatures}
    _require_room(draft, sum(creature_id not in draft.table.records for creature_id in sheets))
    for sheet in sheets.values():
        known, scene = draft.table.records.get(sheet.id), draft.scene(late=True)
        record = known or _introduce(sheet)
        report = Report(sheet, event.seen if sheet.seen is None else sheet.seen, record.trails)
        edits = _standing(record.creature, report, None, scene, is_new=not known)
        draft.revise(
            record,
            _apply(draft, record.creature, sheet, edits, scene, is_new=not known),
            scene,
            report=report,
            last_change=None if known else 0,
            resend=sheet.seen is not None,
        )


def on_rest(draft: Draft, event: Rest) -> None:
    sheet, scene = event.creature, draft.scene()
    known = draft.table.records.get(sheet.id)
    _require_room(draft, not known)
    record = known or _introduce(sheet)
    creature, report = record.creature, Report(sheet, event.seen, record.trails)
    previous = report.expected("exhaustion") if report.crossed("exhaustion") else None
    edits = _standing(creature, report, previous, scene, is_new=not known)
    is_long = event.kind == "long"
    lifts_a_level = is_long and draft.rules.rest_lifts_exhaustion and draft.rules_apply_to(creature)
    has_new_level = sheet.exhaustion is not None and not report.is_stale("exhaustion")
    if lifts_a_level and not has_new_level:
        creature = rest_off_exhaustion(creature, scene)
    creature = _apply(draft, creature, sheet, edits, scene, is_new=not known)
    creature = finish_rest(creature, scene, long=is_long)
    draft.revise(record, creature, scene, report=report, last_change=None if known else 0)


def _raced_with_last_change(event: Hp, record: Record) -> bool:
    return not event.late and event.seen is not None and event.seen < record.last_change


def _standing(
    creature: Creature, report: Report, previous_level: int | None, scene: Scene, *, is_new: bool
) -> Edits:
    """The edits that a sheet implies when it comes with no account of what happened."""
    if is_new:
        return Edits(HpChange(creature.hp, creature.hp, 0), None, None, {})
    hp = read_hp_standing(creature.hp, report)
    return Edits(
        hp,
        Hit(hp.damage) if hp.damage else None,
        read_exhaustion(creature, report, previous_level, late=scene.late),
        read_counters(creature, report),
    )


def _apply(
    draft: Draft, before: Creature, sheet: Sheet, edits: Edits, scene: Scene, *, is_new: bool
) -> Creature:
    creature = _with_profile(before, sheet)
    if edits.counters and not draft.rules.counts_failures:
        edits.counters.pop("failures", None)
    if creature.veil:
        creature = _with_shown_edits(creature, edits)
    if sheet.max_hp == 0 and draft.rules_apply_to(before):
        return drain(creature, scene)
    if not draft.rules_apply_to(creature):
        return _follow(creature, edits, scene)
    if before.left_alone:  # Its sheet has just been finished.
        return adopt(_follow(creature, edits, scene), scene)
    creature = _rule_on(adopt(creature, scene) if is_new else creature, edits, scene)
    return creature if sheet.max_hp == before.profile.max_hp else settle(creature, scene)


def _rule_on(creature: Creature, edits: Edits, scene: Scene) -> Creature:
    hp, level, was = edits.hp, edits.exhaustion, creature
    # A level raised by hand while we were away may be the GM's own count of this very drop.
    level_first = level is not None and (not scene.late or level < creature.exhaustion)
    if level is not None and level_first:
        creature = set_exhaustion(creature, level, scene)
        if creature.status == "dead" and was.status != "dead":
            return creature
    if hp.start != was.hp:
        creature = change_hp(creature, hp.start, None, scene)
    if hp.end != hp.start or edits.hit:
        creature = change_hp(creature, hp.end, edits.hit, scene)
    if level is not None and not level_first:
        creature = set_exhaustion(creature, level, scene)
    if was.hp or not creature.hp:  # A tabletop that clears the pips on healing has made no edit.
        for counter, count in edits.counters.items():
            creature = set_counter(creature, counter, count, scene)
    return creature


def _follow(creature: Creature, edits: Edits, scene: Scene) -> Creature:
    """Take the sheet's numbers with no rule firing."""
    creature = follow_hp(creature, edits.hp.end, scene)
    return evolve(
        creature,
        exhaustion=creature.exhaustion if edits.exhaustion is None else edits.exhaustion,
        successes=edits.counters.get("successes", creature.successes),
        failures=edits.counters.get("failures", creature.failures),
    )


def _with_shown_edits(creature: Creature, edits: Edits) -> Creature:
    """A hand edit is made in plain sight, so the decoy takes it too."""
    seen_by_all: dict[Any, Any] = dict(edits.counters)
    if edits.exhaustion is not None:
        seen_by_all["exhaustion"] = edits.exhaustion
    return evolve(creature, veil=creature.veil and evolve(creature.veil, **seen_by_all))


def _with_profile(creature: Creature, sheet: Sheet) -> Creature:
    profile = creature.profile
    changes = {
        name: new
        for name, new, old in zip(
            PROFILE_FIELDS, _profile_of(sheet), _profile_of(profile), strict=True
        )
        if (new is not None or name == "max_hp") and new != old
    }
    if not changes:
        return creature
    profile = evolve(profile, **changes)
    # A spent Death Ward that has left the sheet is gone; the next to appear is a new casting.
    spent = tuple(f for f in creature.spent if f != "death_ward" or f in profile.features)
    return evolve(creature, profile=profile, spent=spent)


def _introduce(sheet: Sheet, hp: int | None = None, exhaustion: int | None = None) -> Record:
    creature = Creature(
        Profile(sheet.id, sheet.name, sheet.kind, sheet.max_hp),
        hp=max(0, sheet.hp if hp is None else hp),
        successes=sheet.successes or 0,
        failures=sheet.failures or 0,
        exhaustion=(sheet.exhaustion or 0) if exhaustion is None else exhaustion,
    )
    return Record(_with_profile(creature, sheet))


def _hit(damage: int, event: Hp) -> Hit:
    radiant = "radiant" in map(str.lower, event.damage_types)
    return Hit(damage, event.critical, event.attack, event.distance, radiant)


def _require_room(draft: Draft, newcomers: int) -> None:
    if len(draft.table.records) + newcomers > MAX_CREATURES:
        message = f"A table holds at most {MAX_CREATURES} creatures. Remove some first."
        raise Refusal("too_many_creatures", message)
