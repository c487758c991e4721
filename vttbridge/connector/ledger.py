"""One sheet's bookkeeping: what it last said, what it has seen, and what it has yet to take."""

from typing import Any

from attrs import define, evolve

from vttbridge.client import Condition, Sheet, State
from vttbridge.connector.changes import Change, change_for, without

COUNTS = ("exhaustion", "successes", "failures")


@define
class Ledger:
    sheet: Sheet  # As last reported or written. Its HP may be below 0.
    seen: int | None = None
    ours: tuple[Condition, ...] = ()
    applied: Change | None = None
    due: Change | None = None
    due_seq: int = 0
    must_clamp: bool = False
    rolled_for: str | None = None

    def report(self, sheet: Sheet, *, is_new: bool = False) -> Sheet:
        """Note a sheet, and give it as it goes on the wire: with only the counts that are news."""
        was, self.sheet = self.sheet, sheet
        self.must_clamp |= sheet.hp < 0
        old: dict[str, Any] = {
            name: None for name in COUNTS if getattr(sheet, name) == getattr(was, name)
        }
        return evolve(sheet, hp=max(0, sheet.hp), **({} if is_new else old))

    def hear(self, state: State, seq: int) -> None:
        if not state.secret:
            self.due, self.due_seq = change_for(state, self.due), seq

    def presume_applied(self, state: State) -> None:
        """An earlier run, or another tabletop, may have put on a welcome's conditions."""
        self.ours = without((*self.ours, *(state.shown or state).conditions), ())

    def take_prompt(self, check: str) -> str | None:
        """The prompt that a roll answers: the one that the sheet shows, and only once."""
        awaiting = self.applied and self.applied.awaiting
        if not awaiting or awaiting.check != check or awaiting.prompt == self.rolled_for:
            return None
        self.rolled_for = awaiting.prompt
        return awaiting.prompt

    def next_change(self, *, may_take_due: bool) -> Change | None:
        """HP below 0 is clamped without waiting for the sidecar, so that the next hit is plain."""
        if self.due and may_take_due:
            ended = without(self.ours, (*self.due.add, "prone"))
            change = evolve(self.due, remove=without((*self.due.remove, *ended), ()))
        elif self.applied and self.must_clamp:
            change = self.applied
        else:
            return None
        if self.must_clamp:
            change = evolve(change, numbers={"hp": max(0, self.sheet.hp), **change.numbers})
        return change

    def note_applied(self, change: Change, before: "Ledger", *, was_due: bool) -> None:
        """`before` is a copy from when the change began. Reports and states may have come since."""
        if self.sheet is before.sheet:
            numbers: dict[Any, Any] = change.numbers
            self.sheet, self.must_clamp = evolve(self.sheet, **numbers), False
        self.applied = change.lasting
        if was_due:
            self.ours, self.seen = change.add, before.due_seq
            if self.due is before.due:
                self.due = None
