"""What a reported sheet says has changed, once crossed messages are allowed for."""

from msgspec import Struct

from vttbridge.rules.creature import Creature
from vttbridge.rules.play.sheet import Counter
from vttbridge.tables.crossing.writes import Report

COUNTERS: tuple[Counter, ...] = ("successes", "failures")


class HpChange(Struct, frozen=True):
    start: int  # Differs from our HP if the tabletop failed to report an earlier change.
    end: int
    damage: int


def read_hp_change(ours: int, report: Report, previous: int | None, damage: int | None) -> HpChange:
    """For an `hp` event, which gives an account of what happened."""
    theirs, crossed = report.sheet.hp, report.crossed("hp")
    if previous is None:
        is_old_overflow = theirs < 0 and theirs == report.last_reported("hp")
        previous = theirs if crossed or is_old_overflow else ours
    if crossed or previous < 0:
        # The sheet did not start from our number, so only its change counts.
        change = -damage if damage else theirs - previous
        ceiling = max(ours, theirs, report.sheet.max_hp or 0)
        return HpChange(ours, min(max(0, ours + change), ceiling), max(0, -change))
    # A fall that we missed is not charged apart from this hit: that would be a guess.
    start = previous or ours
    return HpChange(start, max(0, theirs), damage or max(0, start - theirs))


def read_hp_standing(ours: int, report: Report) -> HpChange:
    """For a sync or a rest, which says only where the sheet now stands."""
    if report.is_stale("hp"):
        return HpChange(ours, ours, 0)
    theirs, old_overflow = report.sheet.hp, min(0, report.last_reported("hp") or 0)
    return HpChange(ours, max(0, theirs), max(0, (ours or old_overflow) - theirs))


def read_temp_hp(ours: int, report: Report, damage: int | None) -> tuple[int, int | None]:
    """Its temporary HP, and the damage that really gets past them."""
    theirs = report.sheet.temp_hp
    if theirs is None or not report.crossed("temp_hp"):
        return ours if theirs is None else theirs, damage
    expected = report.expected("temp_hp")
    if damage:  # The sheet took this hit from a number that we had changed.
        whole = damage + max(0, (expected or 0) - theirs)
        return max(0, ours - whole), max(0, whole - ours)
    if expected is None or report.is_stale("temp_hp"):
        return ours, damage
    # They do not add up, so a gain is a new total. A loss may be an expiry, so it harms nobody.
    return theirs if theirs > expected else max(0, ours - (expected - theirs)), damage


def read_exhaustion(
    creature: Creature, report: Report, previous: int | None, *, late: bool
) -> int | None:
    """The level that a hand edit gives, or None if there was none."""
    theirs = report.sheet.exhaustion
    if theirs is None:
        return None
    shown = creature.as_shown().exhaustion
    if not report.crossed("exhaustion"):
        return None if theirs == shown else theirs
    if previous is None:
        return theirs if late and not report.is_stale("exhaustion") else None
    if theirs == previous:
        return None
    return theirs if late else max(0, shown + theirs - previous)


def read_counters(creature: Creature, report: Report) -> dict[Counter, int]:
    """The counters that were edited by hand."""
    sheet = report.sheet
    shown = creature.as_shown()
    return {
        counter: count
        for counter in COUNTERS
        if (count := getattr(sheet, counter)) not in (None, getattr(shown, counter))
        and not report.is_stale(counter)
    }
