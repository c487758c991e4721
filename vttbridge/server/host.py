"""Commands that whoever runs the server gives a table, with no connection to it."""

import uuid

from attrs import evolve

from vttbridge.language import render, t
from vttbridge.rules.dice import system_dice
from vttbridge.server.game import Game
from vttbridge.store.contract import Row, Store, TableInfo
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.table import Table
from vttbridge.wire.events import Command, User


async def command_as_host(store: Store, info: TableInfo, command: Command | str) -> Table:
    """It gets a card and an undo, like a GM's. Returns the table as the command left it."""
    journal = Journal(store, info.id)
    game = Game(journal, await journal.load(), system_dice, _leave_it_to_the_rooms)
    order = Command(id=uuid.uuid4().hex, text=command) if isinstance(command, str) else command
    host = User(name=render(t("The host"), game.table.header.rules.language), gm=True)
    await game.play(evolve(order, user=host), needs_lease=False)
    return game.table


async def _leave_it_to_the_rooms(_: Row) -> None:
    """They read the new entry from the store, and tell their own connections."""
