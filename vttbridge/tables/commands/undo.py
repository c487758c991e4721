"""Undo and redo: one more entry, which puts things back as they were before earlier ones."""

from collections.abc import Collection

from msgspec.structs import replace

from vttbridge.rules.context import AgainstRules
from vttbridge.rules.lines import Line
from vttbridge.tables.bulk import MANY_CREATURES, aside_if
from vttbridge.tables.commands.call import Call
from vttbridge.tables.commands.restoring import restore
from vttbridge.tables.commands.rewind import Rewind
from vttbridge.tables.commands.table_rules import change_rules, reconcile
from vttbridge.tables.draft import Draft
from vttbridge.tables.permissions import closed_prompt
from vttbridge.tables.steps import in_words, step_prompt
from vttbridge.tables.table import Step, Steps
from vttbridge.tables.views.buttons import entry_prompt
from vttbridge.wire.errors import Refusal
from vttbridge.wire.replies import Audience


async def undo(call: Call) -> None:
    draft, prompt, latest = call.draft, call.event.prompt, call.draft.steps.undo
    rewind = Rewind(draft.table, call.journal)
    if prompt and latest and prompt == step_prompt(latest):
        await rewind.step()
    # A token that merely happens to be selected must not change what a typed undo takes back.
    elif call.words or (prompt and call.event.selected):
        only = {record.creature.profile.id for record in call.targets()}
        await rewind.entry(_entry_of(rewind, only, prompt), only)
    elif prompt:
        await rewind.entry(_entry_of(rewind, draft.table.records, prompt))
    else:
        await rewind.step()
    undone = rewind.as_step()
    await _put_back(draft, rewind, undone, Line.UNDONE)
    draft.steps = Steps(
        await rewind.next_step(), replace(undone, first=draft.seq), rewind.last_change
    )


async def redo(call: Call) -> None:
    draft, step = call.draft, call.draft.steps.redo
    if call.words:
        raise Refusal("bad_command", "redo takes no name. It takes back the latest undo.")
    if call.event.prompt and not (step and call.event.prompt == step_prompt(step)):
        raise closed_prompt()
    if step is None:
        raise AgainstRules("There is nothing to redo. An undo can be redone until the next step.")
    rewind = Rewind(draft.table, call.journal)
    steps = await rewind.undo_entry(step.first)
    await _put_back(draft, rewind, step, Line.REDONE)
    draft.steps = steps


def _entry_of(rewind: Rewind, creatures: Collection[str], prompt: str | None) -> int:
    seqs = {rewind.last_changes[key] for key in creatures}
    if prompt:
        seqs = {seq for seq in seqs if seq and entry_prompt(seq) == prompt}
        if not seqs:
            raise closed_prompt()
    return max(seqs)


async def _put_back(draft: Draft, rewind: Rewind, step: Step, line: Line) -> None:
    await aside_if(len(rewind.creatures) > MANY_CREATURES, _apply, draft, rewind, step, line)


def _apply(draft: Draft, rewind: Rewind, step: Step, line: Line) -> None:
    draft.takes_back, draft.tracker = tuple(rewind.seqs), rewind.tracker
    is_of_table = rewind.rules or rewind.paused is not None
    if is_of_table or rewind.to_remove or (rewind.turn, rewind.clock) != (draft.turn, draft.clock):
        audience: Audience = "all" if is_of_table else "gm"
        draft.deck.say(
            audience, "undo", line.template.format(by=draft.event.user.name, what=in_words(step))
        )
    draft.turn, draft.clock = rewind.turn, rewind.clock
    if rewind.rules:
        change_rules(draft, rewind.rules)
    if rewind.paused is not None:
        draft.paused = rewind.paused
        draft.deck.say(
            "all", "rules", f"The dying rules are {'paused' if draft.paused else 'running'}."
        )
    for earlier, result in rewind.creatures.values():
        restore(draft, earlier, result, step, line)
    for key in rewind.to_remove:
        draft.remove(draft.table.records[key])
    if is_of_table:
        reconcile(draft, skip=rewind.creatures)
