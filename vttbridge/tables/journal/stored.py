"""The bytes that a table's values have in the store.

An update is kept exactly as it was sent, and everything else by field name.
"""

from typing import TypeVar

import msgpack
import msgspec
from attrs import evolve

from vttbridge.store.contract import Row
from vttbridge.tables.journal import formats
from vttbridge.tables.table import Change
from vttbridge.wire.codec import converter, to_msgpack
from vttbridge.wire.replies import Card, Moment, Update

T = TypeVar("T")

pack = msgspec.msgpack.encode


def unpack(data: bytes, cls: type[T]) -> T:
    if formats.is_older(data):
        return msgspec.convert(formats.by_name(msgpack.unpackb(data), cls.__name__), cls)
    return msgspec.msgpack.decode(data, type=cls)


def row_of(update: Update, change: Change) -> Row:
    return Row(update.seq, update.cause, to_msgpack(update), pack(change))


def sendable(row: Row) -> Row:
    """With its update in today's words."""
    if not formats.is_older(row.change):
        return row
    return evolve(row, update=to_msgpack(formats.upgrade_update(msgpack.unpackb(row.update))))


def change_in(row: Row) -> Change:
    return unpack(row.change, Change)


def update_in(row: Row) -> Update:
    return converter.structure(msgpack.unpackb(sendable(row).update), Update)


def cards_in(row: Row) -> list[Card]:
    cards = msgpack.unpackb(sendable(row).update)["cards"]
    return [converter.structure(card, Card) for card in cards]


def moment_in(row: Row) -> Moment:
    update, change = update_in(row), change_in(row)
    takes_back = change.takes_back
    is_redo = "redo" in change.action.lower().split()[:2]
    earlier = change.earlier if update.removed else ()
    names = {each.creature.profile.id: each.creature.profile.label for each in earlier}
    return Moment(
        seq=row.seq,
        at=change.at,
        by=change.by,
        action=change.action,
        rules=change.rules_label,
        creatures=update.creatures,
        cards=update.cards,
        removed=update.removed,
        cause=update.cause,
        step=("redo" if is_redo else "undo") if takes_back else None,
        takes_back=takes_back,
        removed_names=tuple(names.get(key, key) for key in update.removed),
    )
