"""From an event to its entry and its update. Nothing here changes the table or the store."""

from collections.abc import Callable
from typing import Any

from attrs import evolve
from msgspec.structs import replace

from vttbridge.bulk import BULKY, CREATURE, by_size
from vttbridge.language import render, t
from vttbridge.rules.context import AgainstRules
from vttbridge.rules.dice import Dice
from vttbridge.tables.commands import dispatch
from vttbridge.tables.events import clock, play, reports
from vttbridge.tables.events.baseline import on_baseline
from vttbridge.tables.journal.journal import Decided, Journal
from vttbridge.tables.journal.stored import row_of
from vttbridge.tables.presenting import present, refusal_for
from vttbridge.tables.recording import record
from vttbridge.tables.scene import Decision, Scene
from vttbridge.tables.table import CombatTurn, Table
from vttbridge.tables.views.echoes import without_echoes
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import GM, CombatEnd, Command, Event, Rest, Sync, Time, User

Handler = Callable[[Scene, Any], Decision]

HANDLERS: dict[str, Handler] = {
    "sync": lambda scene, event: (on_baseline if event.baseline else reports.on_sync)(scene, event),
    "hp": reports.on_hp,
    "rest": clock.on_rest,
    "turn": play.on_turn,
    "roll": play.on_roll,
    "time": clock.on_time,
    "combat_end": play.on_combat_end,
    "remove": play.on_remove,
    "discarded": play.on_discarded,
}


async def consider(
    table: Table, event: Event, journal: Journal, dice: Dice, at: float, *, is_paired: bool = False
) -> Decided:
    """Read whatever the event looks back on, and then decide it, in a thread if it is bulky."""
    if isinstance(event, Command) and event.user == GM:  # Nobody is named, as from a console.
        event = evolve(event, user=User(name=render(t("GM"), table.header.rules.language), gm=True))
    scene = Scene(table, table.header, event, dice, is_paired)
    if is_paired and table.header.tracker:
        scene = scene.where(tracker=False, turn=CombatTurn())
    try:
        if isinstance(event, Command):
            handler, is_slow = await dispatch.handler_for(scene, event, journal)
        else:
            handler, is_slow = HANDLERS[event.type], False
        return await by_size(
            BULKY if is_slow else CREATURE * _reach(scene), decide, scene, handler, at
        )
    except AgainstRules as objection:
        raise refusal_for(scene, Refusal("against_rules", objection.args[0])) from None
    except Refusal as refusal:
        raise refusal_for(scene, refusal) from None


def decide(scene: Scene, handler: Handler, at: float) -> Decided:
    decision = handler(scene, scene.event)
    scene = replace(scene, header=decision.header or scene.header)
    entry, header, news = record(scene, decision, at)
    update, groups = present(scene, decision, entry, header, news)
    row = row_of(update, entry)
    return Decided(entry, row, without_echoes(row, update, entry, scene.table), groups)


def _reach(scene: Scene) -> int:
    """How many creatures it may have to look at."""
    if isinstance(scene.event, Sync):
        return len(scene.event.creatures)
    is_of_all = isinstance(scene.event, Command | Time | Rest | CombatEnd)
    return len(scene.table.records) if is_of_all else 1
