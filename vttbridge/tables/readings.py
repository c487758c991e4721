"""What a reported sheet says has changed, once crossed messages are allowed for."""

from attrs import define

from vttbridge.rules.creature import Creature
from vttbridge.rules.sheet import Counter
from vttbridge.tables.mirror import Report

COUNTERS: tuple[Counter, ...] = ("successes", "failures")


@define
class HpChange:
    start: int  # Differs from our HP if the tabletop failed to report an earlier change.
    end: int
    damage: int


def read_hp(
    creature: Creature, report: Report, previous: int | None, damage: int | None, *, is_change: bool
) -> HpChange:
    """`is_change` marks an `hp` event. A sync or a rest says only where the sheet now stands."""
    ours, theirs, crossed = creature.hp, report.sheet.hp, report.crossed("hp")
    if previous is None:
        if crossed and (is_change or report.is_stale("hp")):
            previous = theirs
        elif (last := report.last_reported("hp") or 0) < 0 and (crossed or theirs == last):
            previous = last
        else:
            previous, crossed = ours, False
    if crossed or previous < 0:
        change = -damage if damage else theirs - previous
        ceiling = max(ours, theirs, report.sheet.max_hp or 0)
        return HpChange(ours, min(max(0, ours + change), ceiling), max(0, -change))
    # A fall that we missed is not charged apart from this hit: that would be a guess.
    start = previous or ours
    return HpChange(start, max(0, theirs), damage or max(0, start - theirs))


def read_exhaustion(
    creature: Creature, report: Report, previous: int | None, *, late: bool
) -> int | None:
    """The level that a hand edit gives, or None if there was none."""
    theirs = report.sheet.exhaustion
    if theirs is None:
        return None
    if not report.crossed("exhaustion"):
        previous = creature.as_shown().exhaustion
    elif previous is None:
        return theirs if late and not report.is_stale("exhaustion") else None
    if theirs == previous:
        return None
    return theirs if late else max(0, creature.exhaustion + theirs - previous)


def read_counters(creature: Creature, report: Report) -> dict[Counter, int]:
    """The counters that were edited by hand."""
    sheet = report.sheet
    if sheet.successes is None and sheet.failures is None:
        return {}
    shown = creature.as_shown()
    return {
        counter: count
        for counter in COUNTERS
        if (count := getattr(sheet, counter)) not in (None, getattr(shown, counter))
        and not report.is_stale(counter)
    }
