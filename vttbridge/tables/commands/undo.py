"""Undo and redo: one more entry, which puts things back as they were before earlier ones."""

from attrs import evolve
from msgspec.structs import replace

from vttbridge.language import t
from vttbridge.rules.context import AgainstRules
from vttbridge.rules.lines import Line
from vttbridge.tables.commands.call import Call
from vttbridge.tables.commands.restoring import restored
from vttbridge.tables.commands.rewind import Rewind
from vttbridge.tables.commands.table_rules import reconciled, rules_notice
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.permissions import closed_prompt
from vttbridge.tables.scene import Decision, Notice
from vttbridge.tables.steps import entry_prompt, in_words
from vttbridge.tables.table import Header, Step
from vttbridge.tables.timekeeping import Rests
from vttbridge.wire.errors import Refusal

PAUSED = {True: t("The dying rules are paused."), False: t("The dying rules are running.")}


async def read_undo(call: Call, journal: Journal) -> Rewind:
    _refuse_if_stale(call)
    scene, prompt = call.scene, call.event.prompt
    rewind = Rewind(scene.table, journal)
    # A token that merely happens to be selected must not change what a typed undo takes back.
    if call.words or (prompt and call.event.selected):
        records = evolve(call, event=evolve(call.event, prompt=None)).targets()
        steps = {record.creature.profile.id: record.step for record in records}
        seqs = [seq for seq in steps.values() if prompt in (None, entry_prompt(seq))]
        if not seqs:
            raise closed_prompt()
        await rewind.entry(max(seqs), only=steps)
    else:
        _require_latest(scene.header.undo, prompt)
        await rewind.latest_step()
    await rewind.finish(scene.seq)
    return rewind


async def read_redo(call: Call, journal: Journal) -> Rewind:
    _refuse_if_stale(call)
    step = call.scene.header.redo
    if call.words:
        raise Refusal("bad_command", t("redo takes no name. It takes back the latest undo."))
    _require_latest(step, call.event.prompt)
    if step is None:
        raise AgainstRules(
            t("There is nothing to redo. An undo can be redone until the next step.")
        )
    rewind = Rewind(call.scene.table, journal)
    await rewind.undo(step)
    return rewind


def put_back(call: Call) -> Decision:
    rewind: Rewind = call.past
    old, new = call.scene.header, _at_the_worlds_time(rewind.header, call.scene.header)
    scene, is_undo = replace(call.scene, header=new), call.verb == "undo"
    line = Line.UNDONE if is_undo else Line.REDONE
    removed = [key for key, diffs in rewind.diffs.items() if not diffs[-1].before]
    revisions = [
        restored(scene, key, diffs, rewind.step, line)
        for key, diffs in rewind.diffs.items()
        if diffs[-1].before
    ]
    notices = [rules_notice(old.rules, new.rules)] if new.rules != old.rules else []
    notices += [Notice(PAUSED[new.paused], "rules", "table")] if new.paused != old.paused else []
    is_told = any(each.context.told or each.context.whispered for each in revisions)
    if notices or removed or not is_told:
        text = line.phrase(by=call.event.user.name, what=in_words(rewind.step))
        if notices:
            others = reconciled(scene, skip=rewind.diffs)
            revisions += [replace(each, is_step=False) for each in others]
        notices.insert(0, Notice(text, "undo", "table" if notices else "gm"))
    return Decision(
        revisions=revisions,
        removed=[key for key in removed if key in scene.table.records],
        notices=notices,
        header=replace(new, has_hinted=old.has_hinted),
        rewinds="undo" if is_undo else "redo",
        takes_back=tuple(rewind.seqs),
    )


def _at_the_worlds_time(restored: Header, current: Header) -> Header:
    """A rest's hours go back, and whatever a tabletop's own clock has counted since stays."""
    if current.tracker or current.clock is None or current.rests.is_alone:
        return restored
    rests = Rests(current.rests.ahead) if restored.rests.is_alone else restored.rests
    return replace(restored, clock=current.clock + (rests.ahead - current.rests.ahead), rests=rests)


def _refuse_if_stale(call: Call) -> None:
    """One that waited in a queue, and names no step, may have meant an earlier one."""
    if call.event.late and not call.event.prompt:
        raise closed_prompt()


def _require_latest(step: Step | None, prompt: str | None) -> None:
    if prompt and not (step and prompt == entry_prompt(step.first)):
        raise closed_prompt()
