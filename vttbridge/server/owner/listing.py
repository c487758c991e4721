"""The tables, a page at a time, with who is connected and who is down."""

import asyncio

from vttbridge.rules.rulesets.options import label
from vttbridge.store.contract import Headcount, Store, StoreError, TableInfo
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.table import Table
from vttbridge.wire.codec import Frame

PAGE = 20
MOST_DOWN = 8


class Listing:
    """The page asks again every few seconds, so the tables that it shows are kept loaded."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._loaded: dict[int, tuple[Journal, Table]] = {}
        self._turn = asyncio.Lock()

    async def page(self, search: str, only_in_play: bool, number: int, also: str) -> Frame:
        """`also` names a table to describe whether or not it is on the page."""
        async with self._turn:
            everything, headcounts = await self._store.tables(), await self._store.headcounts()
            words = search.casefold().split()
            matches = [
                info
                for info in sorted(everything, key=lambda info: info.name.casefold())
                if all(word in info.name.casefold() for word in words)
                and (info.id in headcounts or not only_in_play)
            ]
            pages = max(1, -(-len(matches) // PAGE))
            number = max(0, min(number, pages - 1))
            shown = matches[number * PAGE :][:PAGE]
            named = [info for info in everything if info.name == also]
            rows = {i.id: await self._row(i, headcounts.get(i.id)) for i in shown + named}
            self._loaded = {key: kept for key, kept in self._loaded.items() if key in rows}
        return {
            "total": len(everything),
            "in_play": len(headcounts),
            "matches": len(matches),
            "page": number,
            "pages": pages,
            "tables": [rows[info.id] for info in shown],
            "also": rows[named[0].id] if named else None,
        }

    async def _row(self, info: TableInfo, headcount: Headcount | None) -> Frame:
        row = {
            "id": info.id,
            "name": info.name,
            "world": info.world,
            "suspended": info.suspended,
            "connected": (headcount or Headcount())._asdict(),
        }
        try:
            return row | _game_at(await self._table(info.id))
        except StoreError as error:  # One damaged table must not hide the others.
            return row | {"rules": "", "down": [], "more_down": 0, "problem": str(error)}

    async def _table(self, table_id: int) -> Table:
        if table_id in self._loaded:
            journal, table = self._loaded[table_id]
            await journal.catch_up(table)
        else:
            journal = Journal(self._store, table_id)
            table = await journal.load()
            self._loaded[table_id] = journal, table
        return table


def _game_at(table: Table) -> Frame:
    """Dead NPCs are left out: a world keeps them by the hundred."""
    down = [
        c
        for record in table.records.values()
        if (c := record.creature).status != "up" and (c.status != "dead" or c.profile.kind == "pc")
    ]
    down.sort(key=lambda c: (c.status == "dead", c.profile.kind != "pc", c.status != "dying"))
    return {
        "rules": label(table.header.rules),
        "npc_hp": table.header.rules.npc_hp,
        "has_creatures": bool(table.records),
        "down": [{"name": c.profile.name, "status": c.status} for c in down[:MOST_DOWN]],
        "more_down": len(down[MOST_DOWN:]),
    }
