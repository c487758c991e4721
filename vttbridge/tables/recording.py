"""The second stage: from a decision to the entry that is stored."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from vttbridge.rules.context import Context
from vttbridge.rules.lines import Line
from vttbridge.rules.play.conclusion import conclude
from vttbridge.rules.rulesets.options import label
from vttbridge.tables.crossing.writes import missed_reversals, plan_writes
from vttbridge.tables.namesakes import new_tags, with_tag
from vttbridge.tables.scene import Decision, Revision, Scene
from vttbridge.tables.steps import is_worth_undoing, joined, what_it_is
from vttbridge.tables.table import Diff, Entry, EntryKind, Header, Record
from vttbridge.wire.events import Command
from vttbridge.wire.states import Number

NO_STEP = {"step", "undo", "redo", "has_hinted", "lacks", "criticals"}
# Undo cannot move these without the tracker, so they are no step then.
THE_TABLETOPS = {"clock", "rests", "turn", "tracker"}


class News(Struct, frozen=True):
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
    revisions = _tagged(scene, decision.revisions)
    news = [_revised(scene, each, may_meet=not decision.rewinds) for each in revisions]
    diffs = {key: Diff(stored[key]) for key in decision.removed}
    for each in news:
        if each.after != stored.get(key := each.after.creature.profile.id):
            diffs[key] = _diff(scene, each, can_be_removed=bool(decision.rewinds or header.tracker))
        if each.context.whispered:
            header = _hinting_once(header, each.context)
    changes = {} if header is old else _differences(old, header)
    kind: EntryKind = decision.rewinds or "note"
    if not decision.rewinds and (marks := _as_a_step(scene, decision, diffs, changes)):
        kind, header = "step", replace(header, **marks)
        changes |= {name: (getattr(old, name), now) for name, now in marks.items()}
    if kind == "note":
        diffs = {key: _noted(stored.get(key), diff.after) for key, diff in diffs.items()}
    event = scene.event
    entry = Entry(
        at=at,
        by=event.user.name,
        action=_as_typed(event) if isinstance(event, Command) else event.type,
        rules_label=label(header.rules, header.rules.language),
        kind=kind,
        records=diffs,
        header=changes,
        takes_back=decision.takes_back,
    )
    return entry, header, news


def _is_met(revision: Revision, was: Record) -> bool:
    """Players meet an NPC at its turn, at a blow, at any fall in combat, or when it is revealed."""
    record, creature, context = revision.record, revision.creature, revision.context
    has_turn = bool(record.turns) and record.turns != was.turns
    has_fallen = context.in_combat and creature.hp < record.creature.hp
    is_in_play = has_turn or has_fallen or revision.is_struck or context.revealed
    return is_in_play and not creature.profile.hidden


def _revised(scene: Scene, revision: Revision, *, may_meet: bool) -> News:
    record, context, report = revision.record, revision.context, revision.report
    before, rules, seq = record.creature, context.rules, context.seq
    was = scene.table.records.get(before.profile.id, record)
    after = conclude(before, revision.creature, context)
    if may_meet and after.profile.is_unmet and _is_met(revision, was):
        after = replace(after, profile=replace(after.profile, met=True))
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


def _as_a_step(
    scene: Scene, decision: Decision, diffs: dict[str, Diff], changes: dict[str, tuple[Any, Any]]
) -> dict[str, Any]:
    """The header's fields that make the entry the latest step, if it is one."""
    header, seq = scene.header, scene.seq
    is_own = header.tracker and scene.table.header.tracker
    no_step = NO_STEP if is_own else NO_STEP | THE_TABLETOPS
    is_of_table = header.step == seq or decision.removed or changes.keys() - no_step
    steps = [diff for diff in diffs.values() if not diff.after or diff.after.step == seq]
    if not (steps or is_of_table):
        return {}
    names = [each.creature.profile.label for diff in steps if (each := diff.before or diff.after)]
    what = decision.what or what_it_is(scene.event, any(not diff.before for diff in steps))
    marks: dict[str, Any] = {"undo": joined(header.undo, seq, what, names, scene.event.batch)}
    if header.redo:
        marks["redo"] = None
    if is_of_table:
        marks["step"] = seq
    return marks


def _differences(old: Header, new: Header) -> dict[str, tuple[Any, Any]]:
    fields = zip(Header.__struct_fields__, astuple(old), astuple(new), strict=True)
    return {name: (was, now) for name, was, now in fields if was is not now and was != now}


def _as_typed(command: Command) -> str:
    text = command.text.strip()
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
        by_id[key] = replace(revision, creature=with_tag(revision.creature, tag))
    return list(by_id.values())


def _hinting_once(header: Header, context: Context) -> Header:
    others = [fact for fact in context.whispered if fact[0] is not Line.BONUS_IGNORED]
    if others == context.whispered:
        return header
    context.whispered = others if header.has_hinted else [*others, (Line.BONUS_IGNORED, {})]
    return replace(header, has_hinted=True)
