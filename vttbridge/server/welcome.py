"""The whole table, as one seat may see it, in one frame."""

from attrs import evolve

from vttbridge import __version__
from vttbridge.server.seat import Seat
from vttbridge.store.contract import TableInfo
from vttbridge.tables.keys import is_paired
from vttbridge.tables.steps import undoable
from vttbridge.tables.table import Table
from vttbridge.tables.turn_order import tracker_of
from vttbridge.tables.views.features import catalogue_of
from vttbridge.tables.views.public import public_welcome
from vttbridge.tables.views.states import state_of
from vttbridge.wire.limits import MAX_FRAME_BYTES
from vttbridge.wire.replies import Reported, Welcome
from vttbridge.wire.states import Card


def render_welcome(
    seat: Seat,
    info: TableInfo,
    table: Table,
    cards: tuple[Card, ...],
    *,
    is_active: bool,
    max_rate: int,
    reported: tuple[Reported, ...],
) -> str | bytes:
    """The oldest cards are left out, if it would not fit."""
    header, is_gm = table.header, seat.access == "gm"
    states = tuple(state_of(record.creature, header.rules) for record in table.records.values())
    welcome = Welcome(
        seq=table.seq,
        epoch=info.epoch,
        active=is_active if seat.is_tabletop else is_gm,
        access=seat.access,
        rules=header.rules,
        paused=header.paused,
        subscribe=seat.may_send,
        creatures=states,
        cards=cards,
        max_rate=max_rate,
        reported=reported,
        tracker=tracker_of(header, table.records)
        if header.tracker and not is_paired(info)
        else None,
        world=info.world,
        clock=header.clock,
        features=catalogue_of(header.rules),
        undo=undoable(header.undo, header.rules),
        redo=undoable(header.redo, header.rules),
        version=__version__,
    )
    welcome = welcome if is_gm else public_welcome(welcome, table)
    rendered = seat.render(welcome)
    while welcome.cards and _bytes_in(rendered) > MAX_FRAME_BYTES:
        welcome = evolve(welcome, cards=welcome.cards[(len(welcome.cards) + 1) // 2 :])
        rendered = seat.render(welcome)
    return rendered


def _bytes_in(frame: str | bytes) -> int:
    return len(frame.encode() if isinstance(frame, str) else frame)
