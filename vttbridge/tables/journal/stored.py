"""The bytes that a table's values have in the store.

An update is kept exactly as it was sent. Everything else is packed by position, so a stored class
may gain a field only at its end, and with a default.
"""

from functools import partial
from typing import Any, TypeVar

import msgpack
from attrs import astuple, fields_dict
from cattrs import Converter, UnstructureStrategy

from vttbridge.rules.creature import Hit
from vttbridge.rules.rulesets.ruleset import PRESETS, RuleSet
from vttbridge.store.contract import Row
from vttbridge.tables.table import Change
from vttbridge.wire.codec import converter, to_msgpack
from vttbridge.wire.replies import Card, Moment, Update

T = TypeVar("T")

_by_position = Converter(unstruct_strat=UnstructureStrategy.AS_TUPLE, detailed_validation=False)
_hit_by_position = _by_position.get_structure_hook(Hit)
_rules_by_position = _by_position.get_structure_hook(RuleSet)


@_by_position.register_structure_hook
def _hit(fields: Any, _: Any) -> Hit:
    if isinstance(is_radiant := fields[4], bool):  # All that format 1 kept of the damage's types.
        fields[4] = ["radiant"] if is_radiant else []
    hit: Hit = _hit_by_position(fields, Hit)
    return hit


@_by_position.register_structure_hook
def _rules(fields: Any, _: Any) -> RuleSet:
    """A field that has been added since is the preset's own."""
    added = astuple(PRESETS[fields[0]], recurse=False)[len(fields) :]
    rules: RuleSet = _rules_by_position([*fields, *added], RuleSet)
    return rules


def pack(value: object) -> bytes:
    return msgpack.packb(value, default=partial(astuple, recurse=False))


def unpack(data: bytes, cls: type[T]) -> T:
    return _by_position.structure(msgpack.unpackb(data), cls)


def row_of(update: Update, change: Change) -> Row:
    return Row(
        seq=update.seq, event_id=update.cause, update=to_msgpack(update), change=pack(change)
    )


def change_in(row: Row) -> Change:
    return unpack(row.change, Change)


def update_in(row: Row) -> Update:
    return converter.structure(msgpack.unpackb(row.update), Update)


def cards_in(row: Row) -> list[Card]:
    return [converter.structure(card, Card) for card in msgpack.unpackb(row.update)["cards"]]


def moment_in(row: Row) -> Moment:
    update = update_in(row)
    change = dict(zip(fields_dict(Change), msgpack.unpackb(row.change), strict=False))
    takes_back = tuple(change.get("takes_back", ()))
    is_redo = "redo" in change["action"].lower().split()[:2]
    earlier = change_in(row).earlier if update.removed else ()
    names = {each.creature.profile.id: each.creature.profile.label for each in earlier}
    return Moment(
        seq=row.seq,
        at=change["at"],
        by=change["by"],
        action=change["action"],
        rules=change["rules_label"],
        creatures=update.creatures,
        cards=update.cards,
        removed=update.removed,
        cause=update.cause,
        step=("redo" if is_redo else "undo") if takes_back else None,
        takes_back=takes_back,
        removed_names=tuple(names.get(key, key) for key in update.removed),
    )
