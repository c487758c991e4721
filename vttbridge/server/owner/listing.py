"""The tables, a page at a time, with who is connected and who is down."""

import asyncio
import re
from collections.abc import Sequence
from functools import lru_cache

from vttbridge.admin.keeper import Keeper
from vttbridge.rules.rulesets.options import label
from vttbridge.server.owner.frames import (
    Connected,
    Fallen,
    ListTables,
    Play,
    Shelved,
    TablePage,
    TableRow,
)
from vttbridge.store.contract import Damaged, Fenced, Headcount, Store, TableInfo
from vttbridge.store.shelf import Backup
from vttbridge.tables.commands.names import unaccented
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.table import Table

PAGE = 20
MOST_DOWN = 8
NAMES_REMEMBERED = 50_000


class Listing:
    """The page asks again every few seconds, so the tables that it shows are kept loaded."""

    def __init__(self, store: Store, keeper: Keeper, language: str) -> None:
        self._language = language
        self._store = store
        self._keeper = keeper
        self._loaded: dict[int, tuple[Journal, Table]] = {}
        self._turn = asyncio.Lock()

    async def page(self, wanted: ListTables, phones: bool, nearby: Sequence[str]) -> TablePage:
        async with self._turn:
            everything, headcounts = await self._store.tables(), await self._store.headcounts()
            damaged = await self._keeper.damaged_tables()
            eligible = [info for info in everything if info.id in headcounts or not wanted.in_play]
            matches = sorted(matching(eligible, wanted.search), key=lambda i: i.id not in damaged)
            pages = max(1, -(-len(matches) // PAGE))
            number = min(wanted.page, pages - 1)
            shown = matches[number * PAGE :][:PAGE]
            named = [info for info in everything if info.name == wanted.also]
            rows = {i.id: await self._row(i, headcounts.get(i.id), damaged) for i in shown + named}
            self._loaded = {key: kept for key, kept in self._loaded.items() if key in rows}
        return TablePage(
            total=len(everything),
            in_play=len(headcounts),
            matches=len(matches),
            page=number,
            pages=pages,
            tables=tuple(rows[info.id] for info in shown),
            also=rows[named[0].id] if named else None,
            phones=phones,
            nearby=tuple(nearby),
            backup_failure=self._keeper.failure,
        )

    async def _row(
        self, info: TableInfo, headcount: Headcount | None, damaged: dict[int, Backup | None]
    ) -> TableRow:
        play, is_damaged, sound = None, info.id in damaged, damaged.get(info.id)
        try:
            play = _play_at(await self._table(info.id), self._language)
        except Damaged:  # One damaged table must not hide the others.
            is_damaged = True
        except Fenced:  # It has just been deleted.
            pass
        return TableRow(
            id=info.id,
            name=info.name,
            world=info.world,
            former_world=info.former_world,
            paired=info.is_paired,
            suspended=info.suspended,
            connected=Connected(*(headcount or Headcount())),
            play=play,
            damaged=is_damaged,
            last_sound=shelved(sound, info.name) if sound else None,
        )

    async def _table(self, table_id: int) -> Table:
        if table_id in self._loaded:
            journal, table = self._loaded[table_id]
            await journal.catch_up(table)
        else:
            journal = Journal(self._store, table_id)
            table = await journal.load()
            self._loaded[table_id] = journal, table
        return table


def matching(tables: list[TableInfo], search: str) -> list[TableInfo]:
    """In the order that people count in, so Table 2 comes before Table 10."""
    words = _plain(search).split()
    found = (info for info in tables if all(word in _plain(info.name) for word in words))
    return sorted(found, key=lambda info: _counting_order(info.name))


def shelved(backup: Backup, table: str | None) -> Shelved:
    return Shelved(backup.file, backup.reason, backup.taken.isoformat(), table)


@lru_cache(NAMES_REMEMBERED)
def _plain(text: str) -> str:
    return unaccented(text).replace("'", "")


@lru_cache(NAMES_REMEMBERED)
def _counting_order(name: str) -> list[str | int]:
    pieces = re.split(r"(\d+)", _plain(name))
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]


def _play_at(table: Table, language: str) -> Play:
    """Dead NPCs are left out: a world keeps them by the hundred."""
    down = [
        c
        for record in table.records.values()
        if (c := record.creature).status != "up" and (c.status != "dead" or c.profile.kind == "pc")
    ]
    down.sort(key=lambda c: (c.status == "dead", c.profile.kind != "pc", c.status != "dying"))
    return Play(
        rules=label(table.header.rules, language),
        npc_hp=table.header.rules.npc_hp,
        has_creatures=bool(table.records),
        down=tuple(Fallen(c.profile.name, c.status) for c in down[:MOST_DOWN]),
        more_down=len(down[MOST_DOWN:]),
    )
