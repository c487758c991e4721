"""The second stage: from a decision to the entry that is stored."""

from collections.abc import Sequence
from typing import Any

from attrs import define, evolve
from msgspec.structs import replace

from vttbridge.rules.context import Context
from vttbridge.rules.lines import Line
from vttbridge.rules.play.conclusion import conclude
from vttbridge.rules.rulesets.options import label
from vttbridge.tables.crossing.writes import missed_reversals, plan_writes
from vttbridge.tables.namesakes import new_tags, with_tag
from vttbridge.tables.scene import Decision, Revision, Scene
from vttbridge.tables.steps import is_worth_undoing, joined, what_it_is
from vttbridge.tables.table import Diff, Entry, EntryKind, Header, Record, Step
from vttbridge.wire.events import Command, Event
from vttbridge.wire.replies import Number

NO_STEP = {"step", "undo", "redo", "has_hinted", "lacks", "criticals"}
# Undo cannot move these without the tracker, so they are no step then.
THE_TABLETOPS = {"clock", "rests", "turn", "tracker"}


@define
class News:
    """What became of one creature, for the stage that presents it."""

    before: Record
    after: Record
    context: Context
    write: tuple[Number, ...]
    reversals: tuple[str, ...]
    is_asked_for: bool  # Its sheet wants its state, changed or not.


def record(scene: Scene, decision: Decision, at: float) -> tuple[Entry, Header, list[News]]:
    """The entry, the header as it leaves it, and the news of each creature."""
    stored, old, header = scene.table.records, scene.table.header, scene.header
    revisions = (
        decision.revisions
        if decision.rewinds
        else [_met(scene, each) for each in decision.revisions]
    )
    news = [_revised(scene, revision) for revision in _tagged(scene, revisions)]
    header = _hinting_once(header, news)
    diffs = {key: Diff(stored[key]) for key in decision.removed}
    for each in news:
        key = each.after.creature.profile.id
        if each.after != stored.get(key):
            diffs[key] = _diff(scene, each, can_be_removed=bool(decision.rewinds or header.tracker))
    kind: EntryKind = decision.rewinds or "note"
    if not decision.rewinds:
        if decision.removed or _is_step(old, header):
            header = replace(header, step=scene.seq)
        steps = [diff for diff in diffs.values() if not diff.after or diff.after.step == scene.seq]
        if steps or header.step == scene.seq:
            kind, step = "step", _step(scene, decision, steps)
            header = replace(header, undo=joined(header.undo, step), redo=None)
        else:
            diffs = {key: _noted(stored.get(key), diff.after) for key, diff in diffs.items()}
    entry = Entry(
        at=at,
        by=scene.event.user.name,
        action=_action(scene.event),
        rules_label=label(header.rules),
        kind=kind,
        records=diffs,
        header=_differences(old, header),
        takes_back=decision.takes_back,
    )
    return entry, header, news


def _met(scene: Scene, revision: Revision) -> Revision:
    """Players meet an NPC at its turn, at a blow, at any fall in combat, or when it is revealed."""
    record, creature, context = revision.record, revision.creature, revision.context
    profile = creature.profile
    if not profile.is_unmet or profile.hidden:
        return revision
    has_turn = record.turns and record.turns != scene.table.records.get(profile.id, record).turns
    has_fallen = context.in_combat and creature.hp < record.creature.hp
    if not (has_turn or has_fallen or revision.is_struck or context.revealed):
        return revision
    return evolve(revision, creature=replace(creature, profile=replace(profile, met=True)))


def _revised(scene: Scene, revision: Revision) -> News:
    record, context, report = revision.record, revision.context, revision.report
    before, rules, seq = record.creature, context.rules, context.seq
    after = conclude(before, revision.creature, context)
    is_step = revision.is_step
    if is_step is None:
        is_step = is_worth_undoing(before, after, context)
    write, trails = plan_writes(
        before.as_shown(), after.as_shown(), record.trails, report, seq, rules
    )
    reversals, told = revision.reversals, record.reversals
    if reversals:
        told = told | dict.fromkeys(reversals, seq)
    elif told and report:
        reversals = missed_reversals(told, report, after, rules)
    revised = replace(
        record, creature=after, step=seq if is_step else record.step, trails=trails, reversals=told
    )
    was = scene.table.records.get(before.profile.id, record)
    is_asked_for = report is not None and report.sheet.seen is not None
    return News(was, revised, context, write, reversals, is_asked_for)


def _diff(scene: Scene, news: News, *, can_be_removed: bool) -> Diff:
    """A tabletop's newcomer stays through an undo, as it was before its first hit."""
    creature = news.after.creature
    is_added = can_be_removed and creature.profile.id not in scene.table.records
    before = None if is_added else news.before
    # The sheet may have dropped a spent feature, which a redo must spend again.
    if before and (features := [key for key in news.reversals if key in creature.features]):
        spent = tuple(dict.fromkeys((*before.creature.spent, *features)))
        before = replace(before, creature=replace(before.creature, spent=spent))
    return Diff(before, news.after, "prone" in creature.as_shown().conditions(scene.rules))


def _noted(before: Record | None, after: Record | None) -> Diff:
    """No undo reads a note, but history says what changed on a sheet."""
    is_edit = before and after and before.creature.profile != after.creature.profile
    return Diff(before if is_edit else None, after)


def _is_step(old: Header, new: Header) -> bool:
    changed = _differences(old, new).keys() - NO_STEP
    return bool(changed if old.tracker and new.tracker else changed - THE_TABLETOPS)


def _step(scene: Scene, decision: Decision, steps: list[Diff]) -> Step:
    records = filter(None, (diff.before or diff.after for diff in steps))
    names = tuple(each.creature.profile.label for each in records)
    is_adding = any(diff.before is None for diff in steps)
    what = decision.what or what_it_is(scene.event, is_adding)
    return Step(scene.seq, what, names, scene.event.batch)


def _differences(old: Header, new: Header) -> dict[str, tuple[Any, Any]]:
    if old is new:
        return {}
    pairs = ((name, getattr(old, name), getattr(new, name)) for name in Header.__struct_fields__)
    return {name: (was, now) for name, was, now in pairs if was is not now and was != now}


def _action(event: Event) -> str:
    if not isinstance(event, Command):
        return event.type
    text = event.text.strip()
    return text if text.startswith("/") else f"/dying {text}"


def _tagged(scene: Scene, revisions: Sequence[Revision]) -> Sequence[Revision]:
    """A newcomer may need a tag, and so may whoever had its name alone until now."""
    records = scene.table.records
    tags = new_tags(records, [revision.creature.profile for revision in revisions])
    if not tags:
        return revisions
    by_id = {revision.creature.profile.id: revision for revision in revisions}
    for key, tag in tags.items():
        revision = by_id.get(key) or Revision(
            records[key], records[key].creature, scene.context(), is_step=False
        )
        by_id[key] = evolve(revision, creature=with_tag(revision.creature, tag))
    return list(by_id.values())


def _hinting_once(header: Header, news: list[News]) -> Header:
    for context in [each.context for each in news if each.context.whispered]:
        others = [fact for fact in context.whispered if fact[0] is not Line.BONUS_IGNORED]
        if others != context.whispered:
            context.whispered = others if header.has_hinted else [*others, (Line.BONUS_IGNORED, {})]
            header = replace(header, has_hinted=True)
    return header
