"""What each number on a sheet shows, given that reports and updates cross on the wire."""

from msgspec import Struct

from vttbridge.rules.creature import Creature
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.wire.events import Sheet
from vttbridge.wire.states import Number

NUMBERS: tuple[Number, ...] = ("hp", "temp_hp", "exhaustion", "successes", "failures")
KEPT_AT_EACH_END = 8

Trail = tuple[tuple[int, int | None], ...]
"""Pairs of (seq, value): the number as last reported, then each write of ours since.

A long one has a None in place of its middle.
"""

Trails = dict[Number, Trail]
"""Only numbers that we have ever written have a trail."""


class Report(Struct, frozen=True):
    """A sheet, read against the writes that its tabletop had or had not yet applied."""

    sheet: Sheet
    seen: int | None
    trails: Trails
    is_snapshot: bool = True  # A sync or a rest, as against an account of one change.

    def crossed(self, number: Number) -> bool:
        """Whether we wrote this number in an update that the sheet had not seen."""
        trail = self.trails.get(number)
        return trail is not None and self.seen is not None and trail[-1][0] > self.seen

    def last_reported(self, number: Number) -> int | None:
        trail = self.trails.get(number)
        return trail[0][1] if trail else None

    def expected(self, number: Number) -> int | None:
        """What a crossed number shows if nobody has touched it, if that is known."""
        trail = self.trails[number]
        return trail[self._position(trail)][1]

    def is_stale(self, number: Number) -> bool:
        """Whether the sheet differs from us only because our write has not reached it."""
        if not self.crossed(number):
            return False
        value: int | None = getattr(self.sheet, number)
        is_as_reported = self.is_snapshot and value == self.last_reported(number)
        return is_as_reported or self.expected(number) in (value, None)

    def updated_trails(self) -> Trails:
        """The trails with this report in place of the writes that it has overtaken."""
        trails = dict(self.trails)
        for number, trail in self.trails.items():
            value = getattr(self.sheet, number)
            if value is not None:
                at = self._position(trail)
                trails[number] = ((trail[at][0], value), *trail[at + 1 :])
        return trails

    def _position(self, trail: Trail) -> int:
        """Where the sheet was on a trail: at the latest write that it had seen, or the start."""
        at = len(trail) - 1
        while at and self.seen is not None and trail[at][0] > self.seen:
            at -= 1
        return at


def plan_writes(
    was_shown: Creature,
    shown: Creature,
    trails: Trails,
    report: Report | None,
    seq: int,
    rules: RuleSet,
) -> tuple[tuple[Number, ...], Trails]:
    """Which numbers the sheet must take so as to match `shown`, and the trails after that."""
    if report:
        trails = report.updated_trails()
    write = []
    for number in NUMBERS:
        if number == "exhaustion" and rules.counts_exhaustion_apart(shown.profile.immune):
            continue
        reported = getattr(report.sheet, number) if report else None
        on_sheet = getattr(was_shown, number) if reported is None else reported
        ours = getattr(shown, number)
        # A write still on its way will land on the sheet, or was lost: follow it either way.
        if ours != on_sheet or (report and report.crossed(number)):
            write.append(number)
            trail = (*trails.get(number, ((0, on_sheet),)), (seq, ours))
            trails = {**trails, number: _shortened(trail)}
    return tuple(write), trails


def _shortened(trail: Trail) -> Trail:
    head, middle = trail[:KEPT_AT_EACH_END], trail[KEPT_AT_EACH_END:-KEPT_AT_EACH_END]
    return (*head, (middle[0][0], None), *trail[-KEPT_AT_EACH_END:]) if middle[1:] else trail


def missed_reversals(
    reversals: dict[str, int], report: Report, creature: Creature, rules: RuleSet
) -> tuple[str, ...]:
    """Those that the sheet has not seen, and that still hold."""
    missed = {
        name for name, seq in reversals.items() if report.seen is not None and seq > report.seen
    }
    return tuple(sorted(missed - {*creature.as_shown().conditions(rules), *creature.spent}))
