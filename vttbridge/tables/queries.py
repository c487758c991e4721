"""Answers to the frames that ask and change nothing."""

from contextlib import suppress

from msgspec.structs import asdict

from vttbridge.rules.creature import Creature
from vttbridge.rules.odds.chances import odds_of
from vttbridge.rules.odds.markov import TooManyStates
from vttbridge.tables.events.edits import PROFILE_FIELDS
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.table import Table
from vttbridge.tables.views.chances import chances
from vttbridge.tables.views.episodes import latest_moments
from vttbridge.wire.events import GetHistory, GetOdds, GetSheets, Sheet
from vttbridge.wire.replies import Access, History, OddsReport, Sheets


async def history(table: Table, journal: Journal, query: GetHistory, access: Access) -> History:
    moments = await latest_moments(
        table, journal, access, query.creature, query.limit, query.before
    )
    before = moments[-1].seq if len(moments) == query.limit else None
    return History(cause=query.id, moments=tuple(moments), before=before)


def odds(table: Table, query: GetOdds) -> OddsReport:
    found, rules = {}, table.header.rules
    for key, record in table.records.items():
        creature = record.creature
        if creature.status == "dying" or creature.owed or creature.down_by:
            with suppress(TooManyStates):
                found[key] = chances(odds_of(creature, rules, in_combat=table.in_combat))
    return OddsReport(cause=query.id, creatures=found)


def sheets(table: Table, query: GetSheets) -> Sheets:
    creatures = tuple(_sheet_of(record.creature) for record in table.records.values())
    return Sheets(cause=query.id, creatures=creatures)


def _sheet_of(creature: Creature) -> Sheet:
    shown, fields = creature.as_shown(), asdict(creature.profile)
    fields |= {name: dict(fields[name]) for name in ("feature_numbers", "saves", "doubts")}
    return Sheet(
        **{name: fields[name] for name in PROFILE_FIELDS},
        hp=shown.hp,
        exhaustion=shown.exhaustion,
        successes=shown.successes,
        failures=shown.failures,
    )
