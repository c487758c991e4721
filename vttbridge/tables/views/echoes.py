"""The answer to a reconnect's `sync` repeats every state, though it changed almost none.

Those echoes are sent but not stored, since in a large world they would be most of the store and of
each creature's history. Whoever must send the entry again fills them in from the table as it is.
"""

import msgpack
from attrs import evolve

from vttbridge.store.contract import Row
from vttbridge.tables.table import Entry, Table
from vttbridge.tables.views.states import state_of
from vttbridge.wire.codec import as_map, to_msgpack
from vttbridge.wire.replies import Update

FEW_ECHOES = 200  # These are simply stored.
MARK = "echoes_all_but"  # In a stored update: the creatures that it did not mention.


def without_echoes(row: Row, update: Update, entry: Entry, table: Table) -> Row:
    """The row to store. `table` is as it was before the entry."""
    states = update.creatures
    if len(states) <= FEW_ECHOES or entry.action != "sync":
        return row
    # One at least is kept, so that the history shows the `sync`.
    kept = states[:1] + tuple(
        state
        for state in states[1:]
        if state.id in entry.records or state.write or state.remove or state.restored_features
    )
    unmentioned = list(table.records.keys() - {state.id for state in states})
    if len(states) - len(kept) <= max(FEW_ECHOES, len(unmentioned)):
        return row
    return evolve(row, update=to_msgpack(as_map(update) | {"creatures": kept, MARK: unmentioned}))


def with_echoes(row: Row, table: Table) -> Row:
    update = msgpack.unpackb(row.update)
    if MARK not in update:
        return row
    covered = {*update.pop(MARK), *(state["id"] for state in update["creatures"])}
    update["creatures"] += [
        as_map(state_of(record.creature, table.header.rules))
        for key, record in table.records.items()
        if key not in covered
    ]
    return evolve(row, update=to_msgpack(update))
