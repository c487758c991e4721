"""The viewer key that a GM gets, and revokes, over a table's own socket."""

from collections.abc import Sequence

from attrs import field, frozen

from vttbridge.language import t
from vttbridge.server.network import is_on_this_computer
from vttbridge.server.seat import Seat
from vttbridge.store.contract import Fenced, Store, TableInfo
from vttbridge.tables.keys import TooManyKeys, add_keys, rotate_keys
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import GetViewerKey, Hello
from vttbridge.wire.replies import ViewerKey

TOO_MANY = t(
    "This table has too many viewer links in use. "
    "Revoking them makes room, and disconnects everyone who uses one."
)


@frozen
class ViewerKeys:
    """One GM key always gets the same viewer key, though the store holds neither."""

    store: Store
    nearby: Sequence[str]
    seat: Seat
    hello: Hello = field(repr=False)

    async def answer(self, query: GetViewerKey) -> ViewerKey:
        try:
            if query.revoke:
                await rotate_keys(self.store, await self._table(), ["viewer"])
            keys = await add_keys(self.store, await self._table(), ["viewer"], self.hello.key)
        except TooManyKeys:
            raise Refusal("forbidden", TOO_MANY) from None
        except Fenced as error:
            raise Refusal("forbidden", str(error)) from None
        nearby = tuple(self.nearby) if is_on_this_computer(self.seat.socket) else ()
        return ViewerKey(cause=query.id, key=keys["viewer"], nearby=nearby)

    async def _table(self) -> TableInfo:
        """Read afresh, since a GM whose key was revoked stays connected for a moment."""
        info = self.seat.access == "gm" and await self.store.find_table(self.hello.table)
        if not info or self.seat.objection(info):
            raise Refusal("forbidden", t("Only the GM hands out viewer links."))
        return info
