"""The bytes that a table's values have in the store.

An update is kept exactly as it was sent, and everything else by field name.
"""

from types import GenericAlias
from typing import TypeVar

import msgpack
import msgspec
from attrs import evolve
from msgspec.structs import fields, replace

from vttbridge.store.contract import Row
from vttbridge.tables.journal import formats
from vttbridge.tables.table import Entry, Header
from vttbridge.wire.codec import converter, to_msgpack
from vttbridge.wire.replies import Moment, Update
from vttbridge.wire.states import Card

T = TypeVar("T")

PAIRS = {field.name: GenericAlias(tuple, (field.type,) * 2) for field in fields(Header)}

pack = msgspec.msgpack.encode


def unpack(data: bytes, cls: type[T]) -> T:
    if formats.is_older(data):
        return msgspec.convert(formats.by_name(msgpack.unpackb(data), cls.__name__), cls)
    return msgspec.msgpack.decode(data, type=cls)


def row_of(update: Update, entry: Entry) -> Row:
    return Row(update.seq, update.cause, to_msgpack(update), pack(entry))


def sendable(row: Row) -> Row:
    """With its update in today's words."""
    if not formats.is_older(row.change):
        return row
    return evolve(row, update=to_msgpack(formats.upgrade_update(msgpack.unpackb(row.update))))


def entry_in(row: Row) -> Entry:
    entry = unpack(row.change, Entry)
    header = {name: msgspec.convert(pair, PAIRS[name]) for name, pair in entry.header.items()}
    return replace(entry, header=header)


def update_in(row: Row) -> Update:
    return converter.structure(msgpack.unpackb(sendable(row).update), Update)


def cards_in(row: Row) -> list[Card]:
    cards = msgpack.unpackb(sendable(row).update)["cards"]
    return [converter.structure(card, Card) for card in cards]


def moment_in(row: Row) -> Moment:
    return moment_and_entry_in(row)[0]


def moment_and_entry_in(row: Row) -> tuple[Moment, Entry]:
    update, entry = update_in(row), entry_in(row)
    removed = ((key, entry.records[key].before) for key in update.removed)
    moment = Moment(
        seq=row.seq,
        at=entry.at,
        by=entry.by,
        action=entry.action,
        rules=entry.rules_label,
        creatures=update.creatures,
        cards=update.cards,
        removed=update.removed,
        cause=update.cause,
        step=entry.kind if entry.kind in ("undo", "redo") else None,
        takes_back=entry.takes_back,
        removed_names=tuple(was.creature.profile.label if was else key for key, was in removed),
    )
    return moment, entry
