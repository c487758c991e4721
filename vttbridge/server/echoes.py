"""The answer to a reconnect's `sync` repeats every state, though it changed almost none.

Those echoes are sent but not stored, since in a large world they would be most of the store and of
each creature's history. Whoever must send the entry again fills them in from the table as it is.
"""

import msgpack
from attrs import evolve

from vttbridge.store.contract import Row
from vttbridge.tables.bulk import MANY_CREATURES
from vttbridge.tables.table import Entry, Table
from vttbridge.tables.views.states import state_of
from vttbridge.wire.codec import as_map, to_msgpack

MARK = "echoes_all_but"  # In a stored update: the creatures that it did not mention.
INSTRUCTIONS = ("write", "remove", "restored_features")


def without_echoes(entry: Entry, table: Table) -> Entry:
    """`table` is as it was before the entry."""
    update = msgpack.unpackb(entry.row.update)
    states, changed = update["creatures"], {r.creature.profile.id for r in entry.change.records}
    # One at least is kept, because other tabletops look for the `sync` in the history.
    kept = states[:1] + [
        state for state in states[1:] if state["id"] in changed or any(map(state.get, INSTRUCTIONS))
    ]
    unmentioned = list(table.records.keys() - {state["id"] for state in states})
    if len(states) - len(kept) <= max(MANY_CREATURES, len(unmentioned)):
        return entry
    stored = to_msgpack(update | {"creatures": kept, MARK: unmentioned})
    return evolve(entry, row=evolve(entry.row, update=stored))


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
