"""One admitted connection, and an update in each form that a connection may need."""

import msgpack
from attrs import define
from websockets.asyncio.server import ServerConnection, broadcast

from vttbridge.tables.audience import public_update
from vttbridge.tables.journal import unpack
from vttbridge.wire.codec import MSGPACK, Codec, to_frame
from vttbridge.wire.events import EVENTS, Role
from vttbridge.wire.replies import Access, Reply, Update

TABLETOP_EVENTS = tuple(event.type for event in EVENTS)
CONSOLE_EVENTS = ("command", "roll")


@define(eq=False)
class Seat:
    socket: ServerConnection
    codec: Codec
    access: Access
    role: Role

    @property
    def is_tabletop(self) -> bool:
        return self.access == "gm" and self.role == "tabletop"

    @property
    def may_send(self) -> tuple[str, ...]:
        if self.access == "viewer":
            return ()
        return TABLETOP_EVENTS if self.role == "tabletop" else CONSOLE_EVENTS

    def send(self, reply: Reply) -> None:
        self._write(self.codec.dumps(to_frame(reply)))

    def send_update(self, stored: bytes) -> None:
        """Send an update as the journal has it, which is the GM's view in MessagePack."""
        if self.access == "viewer":
            self.send(public_update(unpack(stored, Update)))
        else:
            self._write(
                stored if self.codec is MSGPACK else self.codec.dumps(msgpack.unpackb(stored))
            )

    def _write(self, data: str | bytes) -> None:
        # This never waits, so frames keep their order and no reader can hold up its table.
        broadcast((self.socket,), data)
