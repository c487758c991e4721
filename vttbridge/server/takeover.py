"""What a tabletop must know on becoming active: whom others have reported while it was not."""

from vttbridge.tables.journal.journal import UPDATES_IN_A_WELCOME, Journal
from vttbridge.tables.table import Table
from vttbridge.wire.replies import Reported

REPORTS = ("sync", "hp", "rest", "turn", "remove")


async def reported_after(seq: int, table: Table, journal: Journal) -> tuple[Reported, ...]:
    """Each creature's latest report. After a very long absence, all count as reported."""
    if table.seq <= seq:
        return ()
    if table.seq - seq > UPDATES_IN_A_WELCOME:
        return (Reported(seq=table.seq, cause="", creatures=tuple(table.records)),)
    reports, listed = [], set[str]()
    async for moment, _ in journal.moments_before(None, None):
        if moment.seq <= seq:
            break
        named = (*(state.id for state in moment.creatures), *moment.removed)
        creatures = tuple(key for key in named if key not in listed)
        if creatures and moment.action in REPORTS:
            listed.update(creatures)
            reports.append(Reported(seq=moment.seq, cause=moment.cause, creatures=creatures))
    return tuple(reports)
