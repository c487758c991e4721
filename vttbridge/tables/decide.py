"""From an event to the entry that records it. Nothing here changes the table or the store."""

from collections.abc import Callable
from typing import Any

from vttbridge.rules.dice import Dice
from vttbridge.rules.scene import AgainstRules
from vttbridge.tables import play, reports
from vttbridge.tables.commands.dispatch import on_command
from vttbridge.tables.draft import Draft
from vttbridge.tables.journal import Journal
from vttbridge.tables.table import Entry, Table
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import Command, Event

HANDLERS: dict[str, Callable[[Draft, Any], None]] = {
    "hp": reports.on_hp,
    "sync": reports.on_sync,
    "rest": reports.on_rest,
    "turn": play.on_turn,
    "roll": play.on_roll,
    "time": play.on_time,
    "combat_end": play.on_combat_end,
    "remove": play.on_remove,
}


async def decide(table: Table, event: Event, journal: Journal, dice: Dice, at: float) -> Entry:
    """Only the commands that look back, `undo` and `history`, wait for the journal."""
    draft = Draft(table, event, dice)
    try:
        if isinstance(event, Command):
            await on_command(draft, event, journal)
        else:
            HANDLERS[event.type](draft, event)
    except AgainstRules as objection:
        raise Refusal("against_rules", str(objection)) from None
    return draft.finish(at)
