"""An empty table with a real one's rules, to try a tabletop out on. Nothing of it is stored."""

import time
from collections.abc import Sequence
from typing import cast

from vttbridge.rules.dice import Dice
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.store.contract import Row, Store
from vttbridge.tables.decide import consider
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.journal.stored import update_in
from vttbridge.tables.table import Header, Table
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import Event, Sync
from vttbridge.wire.replies import Update

MOST_EVENTS = 100
MOST_CREATURES = 8


class Rehearsal:
    def __init__(self, rules: RuleSet, dice: Dice) -> None:
        self._table = Table(Header(rules))
        self._journal = Journal(cast(Store, _Rows()), 0)
        self._dice = dice

    async def play(self, event: Event) -> Update:
        if self._table.seq >= MOST_EVENTS:
            raise Refusal("forbidden", f"A rehearsal has at most {MOST_EVENTS} events.")
        full = Refusal("too_many_creatures", f"A rehearsal has at most {MOST_CREATURES} creatures.")
        if isinstance(event, Sync) and len(event.creatures) > MOST_CREATURES:
            raise full
        decided = await consider(self._table, event, self._journal, self._dice, time.time())
        if len(self._table.records | decided.entry.records) > MOST_CREATURES:
            raise full
        await self._journal.append(self._table, decided)
        return update_in(decided.sent)


class _Rows:
    """As much of a store as the journal needs for play."""

    def __init__(self) -> None:
        self._rows: dict[int, Row] = {}

    async def append(self, _table_id: int, row: Row, *_: object) -> None:
        self._rows[row.seq] = row

    async def rows_at(self, _table_id: int, seqs: Sequence[int]) -> list[Row]:
        return [self._rows[seq] for seq in sorted(seqs)]

    async def seqs_about(self, *_: object) -> list[int]:
        return []
