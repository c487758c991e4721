"""Reads the journal backwards, to find what an undo or a redo takes back.

Each record, and the header, has the `step` that last changed it, and that entry has it as it was,
with the step before. The table's latest step is the highest of them.
"""

from collections import defaultdict
from collections.abc import Collection

from msgspec.structs import replace

from vttbridge.language import t
from vttbridge.rules.context import AgainstRules
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.steps import LATEST, first_names
from vttbridge.tables.table import Diff, Entry, Step, Table

OF_EVERYONE = {"rules", "paused"}
"""What these did to one creature cannot be taken back while they stand."""


class Rewind:
    def __init__(self, table: Table, journal: Journal) -> None:
        self._journal = journal
        self._steps = {key: record.step for key, record in table.records.items()}
        self.header = table.header  # As it was before what has been gone back over.
        self.diffs: dict[str, list[Diff]] = defaultdict(list)  # Each creature's, newest first.
        self.seqs: list[int] = []
        self._step = Step(0, LATEST)
        self._names: list[str] = []

    @property
    def step(self) -> Step:
        """What has been gone back over."""
        return replace(self._step, names=first_names(self._names or self._step.names))

    @property
    def _latest(self) -> int:
        return max(self.header.step, *self._steps.values(), 0)

    async def latest_step(self) -> None:
        """Go back over the latest entry, and the rest of its batch."""
        await self.entry(self._latest)
        while self._latest >= self._step.first:
            await self.entry(self._latest)

    async def entry(self, seq: int, only: Collection[str] = ()) -> None:
        """With `only`, the others that it changed stay as they are."""
        if not seq:
            raise AgainstRules(t("There is nothing to undo."))
        entry = await self._journal.entry(seq)
        if not self.seqs:
            self._step = _step_of(entry, seq)
        self.seqs.append(seq)
        if only and OF_EVERYONE.isdisjoint(entry.header):
            self._go_back({key: entry.records[key] for key in only if self._steps[key] == seq})
            return
        steps = (self._steps.get(key, 0) for key, diff in entry.records.items() if diff.is_step)
        if only and max(self.header.step, *steps, 0) > seq:
            raise AgainstRules(
                t("Others in that change have changed again since. Undo those first.")
            )
        is_of_table = "step" in entry.header
        standing = (
            (key, self._still_standing(key, diff, seq)) for key, diff in entry.records.items()
        )
        # A newcomer brings a tag for whoever had its name alone.
        is_whole = is_of_table or any(diff.before is None for diff in entry.records.values())
        self._go_back({key: d for key, d in standing if d and (d.is_step or is_whole)})
        if is_of_table:
            self._go_back_in_header(entry)

    async def finish(self, seq: int) -> None:
        """Leave the header as the undo at `seq` is to have it."""
        latest = self._latest
        undo = _step_of(await self._journal.entry(latest), latest) if latest else None
        self.header = replace(self.header, undo=undo, redo=replace(self.step, first=seq))

    async def undo(self, step: Step) -> None:
        """Go back over an undo, which is a redo."""
        entry = await self._journal.entry(step.first)
        self.seqs.append(step.first)
        self._go_back(entry.records)
        self._go_back_in_header(entry)
        self._step = step

    def _still_standing(self, key: str, diff: Diff, seq: int) -> Diff | None:
        if not diff.after:  # The tabletop may have brought it back already.
            return None if key in self._steps else diff
        if key not in self._steps:
            return None
        if diff.before and diff.is_step and self._steps[key] < seq:  # It has been undone alone.
            return Diff(replace(diff.after, turns=diff.before.turns), diff.after)
        return diff

    def _go_back(self, diffs: dict[str, Diff]) -> None:
        names = []
        for key, diff in diffs.items():
            self.diffs[key].append(diff)
            if not diff.is_step:
                continue
            if diff.before:
                self._steps[key] = diff.before.step
            else:
                self._steps.pop(key, None)
            names += [each.creature.profile.label for each in (diff.before or diff.after,) if each]
        self._names[:0] = names

    def _go_back_in_header(self, entry: Entry) -> None:
        self.header = replace(self.header, **{name: was for name, (was, _) in entry.header.items()})


def _step_of(entry: Entry, seq: int) -> Step:
    _, step = entry.header.get("undo", (None, None))
    return step or Step(seq, LATEST)
