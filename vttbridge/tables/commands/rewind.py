"""Reads the journal backwards, to find how things stood before a step.

Each record, and the header, has the `last_change` that an undo would take back, and that entry has
the one before it. The table's latest step is the highest of them.
"""

from collections.abc import Collection

from msgspec.structs import replace

from vttbridge.rules.context import AgainstRules
from vttbridge.rules.creature import Creature
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.steps import first_names
from vttbridge.tables.table import Change, Earlier, Step, Steps, Table


class Rewind:
    def __init__(self, table: Table, journal: Journal) -> None:
        self._table = table
        self._journal = journal
        self._step: Step | None = None
        self.last_changes = {key: record.last_change for key, record in table.records.items()}
        self.last_change = table.header.steps.last_change
        self.seqs: list[int] = []
        # Each as it was before the entries, and just after them.
        self.creatures: dict[str, tuple[Earlier, Creature]] = {}
        self.to_remove: list[str] = []
        self.rules: RuleSet | None = None
        self.paused: bool | None = None
        self.turn = table.header.turn
        self.clock = table.header.clock
        self.tracker = False

    @property
    def _latest(self) -> int:
        return max(self.last_change, *self.last_changes.values(), 0)

    async def step(self) -> None:
        """Go back over the latest entry, and the rest of its batch."""
        await self.entry(self._latest)
        while self._step and self._latest >= self._step.first:
            await self.entry(self._latest)

    async def entry(self, seq: int, only: Collection[str] = ()) -> None:
        if not seq:
            raise AgainstRules("There is nothing to undo.")
        change = await self._journal.change(seq)
        self._step = self._step or _step_of(change, seq)
        is_whole = not only or change.action.startswith("/")  # A command is never undone in part.
        pending = [
            earlier
            for earlier in change.earlier
            if self._is_pending(key := earlier.creature.profile.id, change, seq)
            and (is_whole or key in only)
        ]
        pointers = [self.last_changes.get(earlier.creature.profile.id, seq) for earlier in pending]
        if change.earlier_steps and is_whole:
            pointers.append(self.last_change)
            self.last_change = change.earlier_steps.last_change
        if max(pointers, default=seq) > seq:
            raise AgainstRules("Others in that change have changed again since. Undo those first.")
        self._go_back(change, seq, pending, is_whole)

    async def undo_entry(self, seq: int) -> Steps:
        """Go back over an undo, and give the steps as they were before it."""
        change = await self._journal.change(seq)
        self._go_back(change, seq, change.earlier, is_whole=True)
        return change.earlier_steps or Steps()

    def as_step(self) -> Step:
        """What has been gone back over."""
        changed = [self._table.records[key].creature for key in self.to_remove]
        changed += [earlier.creature for earlier, _ in reversed(self.creatures.values())]
        names = (creature.profile.label for creature in changed)
        return replace(self._step or Step(0, ""), names=first_names(names))

    async def next_step(self) -> Step | None:
        """What would be the latest after this."""
        if not (seq := self._latest):
            return None
        return _step_of(await self._journal.change(seq), seq)

    def _is_pending(self, key: str, change: Change, seq: int) -> bool:
        if key in change.removed:
            return key not in self.last_changes  # Unless the tabletop has brought it back already.
        return self.last_changes.get(key, 0) >= seq

    def _go_back(
        self, change: Change, seq: int, pending: Collection[Earlier], is_whole: bool
    ) -> None:
        self.seqs.append(seq)
        self.tracker |= change.tracker
        results = {record.creature.profile.id: record.creature for record in change.records}
        for earlier in pending:
            key = earlier.creature.profile.id
            if later := self.creatures.get(key):
                fell_prone = earlier.fell_prone or later[0].fell_prone
                turns = later[0].turns if earlier.turns is None else earlier.turns
                earlier = replace(earlier, fell_prone=fell_prone, turns=turns)
            self.creatures[key] = earlier, later[1] if later else results.get(key, earlier.creature)
            self.last_changes[key] = earlier.last_change
        if not is_whole:
            return
        for key in change.added:
            if key in self._table.records:
                self.to_remove.insert(0, key)
                self.creatures.pop(key, None)
                self.last_changes.pop(key, None)
        if change.earlier_clock is not None:
            self.clock = change.earlier_clock
        if change.rules == (self.rules or self._table.header.rules):
            self.rules = change.earlier_rules
        self.turn = change.earlier_turn or self.turn
        if change.paused is not None:
            self.paused = not change.paused


def _step_of(change: Change, seq: int) -> Step:
    return (change.steps and change.steps.undo) or Step(seq, "the latest change")
