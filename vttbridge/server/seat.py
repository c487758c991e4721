"""One admitted connection: what it may do, and how frames look to it."""

import msgpack
from attrs import define

from vttbridge.server.rehearsal import Rehearsal
from vttbridge.server.socket import Socket
from vttbridge.store.contract import Row, TableInfo
from vttbridge.tables.journal.stored import update_in
from vttbridge.tables.table import Table
from vttbridge.tables.views.public import public_update
from vttbridge.wire.codec import Codec
from vttbridge.wire.errors import CloseCode, Dismissal
from vttbridge.wire.events import EVENTS, Role
from vttbridge.wire.replies import Access, Reply

TABLETOP_EVENTS = tuple(event.type for event in EVENTS)
CONSOLE_EVENTS = ("command", "roll", "sync")


@define(eq=False)
class Seat:
    socket: Socket
    codec: Codec
    access: Access
    role: Role
    key_hash: str
    world: str | None
    active_until: int | None = None
    frames_heard: int = 0
    rehearsal: Rehearsal | None = None

    @property
    def is_tabletop(self) -> bool:
        return self.access == "gm" and self.role == "tabletop"

    @property
    def kind(self) -> str:
        return self.role if self.access == "gm" else "viewer"

    @property
    def may_send(self) -> tuple[str, ...]:
        if self.access == "viewer":
            return ()
        return TABLETOP_EVENTS if self.role == "tabletop" else CONSOLE_EVENTS

    def objection(self, info: TableInfo | None) -> Dismissal | None:
        """Why the table, as it now is, has no place for this connection."""
        if info is None:
            return Dismissal(CloseCode.KEY_REVOKED, "the table was deleted")
        if self.key_hash not in info.keys:
            return Dismissal(CloseCode.KEY_REVOKED, "the key was rotated")
        if info.suspended:
            return Dismissal(CloseCode.SUSPENDED, "the host has suspended this table")
        # A tabletop binds a table as it joins, so one that finds it unbound was let go.
        if self.world not in (None, info.world) and (info.world or self.is_tabletop):
            return Dismissal(CloseCode.WRONG_WORLD, "this table belongs to another world")
        return None

    def render(self, reply: Reply) -> str | bytes:
        return self.codec.dumps(reply)

    def render_update(self, row: Row, table: Table) -> str | bytes:
        if self.access == "viewer":
            return self.render(public_update(update_in(row), table))
        return self.codec.dumps(msgpack.unpackb(row.update))
