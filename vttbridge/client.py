"""An async client that reconnects, resends what was not answered, and skips what it has applied.

The names in `__all__` are vttbridge's whole public Python API.
"""

import asyncio
import random
import uuid
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, Self

from attrs import evolve
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.typing import Subprotocol

from vttbridge.wire.codec import JSON, MSGPACK, to_reply
from vttbridge.wire.errors import FINAL_CLOSE_CODES
from vttbridge.wire.events import (
    CombatEnd,
    Command,
    Event,
    Hello,
    Hp,
    Remove,
    Rest,
    Role,
    Roll,
    Sheet,
    Sync,
    Time,
    Turn,
    User,
)
from vttbridge.wire.limits import MAX_FRAME_BYTES
from vttbridge.wire.replies import Card, Error, State, Update, Welcome
from vttbridge.wire.strict import usable_id

__all__ = [
    "Card",
    "Client",
    "Closed",
    "CombatEnd",
    "Command",
    "Event",
    "Hp",
    "Refused",
    "Remove",
    "Rest",
    "Roll",
    "Sheet",
    "State",
    "Sync",
    "Time",
    "Turn",
    "Update",
    "User",
    "Welcome",
    "new_id",
]

FIRST_DELAY_SECONDS = 0.1
LONGEST_DELAY_SECONDS = 15
BURST_SECONDS = 10  # Half of what the sidecar allows, since the table's other clients share it.


class Refused(Exception):
    """The sidecar refused an event for good. Nothing changed."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Closed(Exception):
    """The client has stopped: it was closed, or told not to reconnect, as for a wrong key."""


def new_id() -> str:
    return uuid.uuid4().hex


class Client:
    """Use it with `async with`, which waits for the first `welcome`.

    `on_frame` is called with each `welcome`, and once with each new `update`.
    """

    def __init__(
        self,
        url: str,
        *,
        table: str,
        key: str,
        role: Role = "tabletop",
        world: str | None = None,
        since: int | None = None,
        encoding: Literal["msgpack", "json"] = "msgpack",
        on_frame: Callable[[Welcome | Update], None] = lambda _: None,
    ) -> None:
        self.seq = since
        self.states: dict[str, State] = {}
        self._url = url
        self._hello = Hello(table=table, key=key, role=role, world=world)
        self._codec = {"msgpack": MSGPACK, "json": JSON}[encoding]
        self._on_frame = on_frame
        self._unanswered: dict[str, tuple[Event, asyncio.Future[Update]]] = {}
        self._unsent: deque[str] = deque()
        self._has_work = asyncio.Event()
        self._welcomed = asyncio.Event()
        self._may_send = False
        self._delay = FIRST_DELAY_SECONDS
        self._link: asyncio.Task[None] | None = None
        self.welcome: Welcome

    async def __aenter__(self) -> Self:
        self._link = asyncio.create_task(self._stay_linked())
        self._link.add_done_callback(lambda _: self._welcomed.set())
        try:
            await self._welcomed.wait()
        except asyncio.CancelledError:
            self._link.cancel()
            raise
        if self._link.done():
            self._link.result()
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._link:
            self._link.cancel()
            with suppress(asyncio.CancelledError, Closed):
                await self._link

    def send(self, event: Event) -> asyncio.Future[Update]:
        """Queue an event. Await the result for its update, `Refused` or `Closed`."""
        if self._link is None or self._link.done():
            raise Closed("The client is not running.")
        data = self._codec.dumps(event)
        size = len(data.encode() if isinstance(data, str) else data)
        if (
            size > MAX_FRAME_BYTES - 64 or usable_id(event.id) is None
        ):  # With room to be marked late.
            raise ValueError("An event needs an id of 1 to 256 characters, and must fit in 8 MiB.")
        if event.id not in self._unanswered:
            queued = event if self._may_send else evolve(event, late=True)
            self._unanswered[event.id] = queued, asyncio.get_running_loop().create_future()
            self._unsent.append(event.id)
            self._has_work.set()
        return self._unanswered[event.id][1]

    async def _stay_linked(self) -> None:
        ending = Closed("The client was closed.")
        try:
            while True:
                try:
                    await self._converse()
                except ConnectionClosed as closed:
                    if closed.rcvd and closed.rcvd.code in FINAL_CLOSE_CODES:
                        ending = Closed(closed.rcvd.reason)
                        raise ending from None
                except (OSError, InvalidHandshake):
                    pass
                self._may_send = False
                self._amend_unanswered(lambda event: evolve(event, late=True))
                await asyncio.sleep(self._delay * random.uniform(0.5, 1))
                self._delay = min(self._delay * 2, LONGEST_DELAY_SECONDS)
        finally:
            for _, answer in self._unanswered.values():
                if not answer.done():
                    answer.set_exception(ending)

    async def _converse(self) -> None:
        """Returns when an event must be retried: a new connection resends all, in order."""
        subprotocols = [Subprotocol(self._codec.subprotocol)]
        async with connect(
            self._url, subprotocols=subprotocols, compression=None, max_size=None
        ) as socket:
            await socket.send(self._codec.dumps(evolve(self._hello, since=self.seq)))
            sender = asyncio.create_task(self._send_queued(socket))
            try:
                while True:
                    reply = to_reply(self._codec.read(await socket.recv()))
                    if isinstance(reply, Welcome):
                        self._take_welcome(reply)
                    elif isinstance(reply, Update):
                        self._take_update(reply)
                    elif isinstance(reply, Error):
                        if reply.retry:
                            return
                        if answer := self._answer_for(reply.cause):
                            answer.set_exception(Refused(reply.code, reply.message))
            finally:
                sender.cancel()

    async def _send_queued(self, socket: ClientConnection) -> None:
        clock, due = asyncio.get_running_loop().time, 0.0
        with suppress(ConnectionClosed):
            while await self._has_work.wait():
                self._has_work.clear()
                while self._may_send and self._unsent:
                    if rate := self.welcome.max_rate:
                        due = max(due, clock() - BURST_SECONDS) + 1 / rate
                        await asyncio.sleep(max(0, due - clock()))
                    if queued := self._unanswered.get(self._unsent.popleft()):
                        await socket.send(self._codec.dumps(queued[0]))

    def _take_welcome(self, welcome: Welcome) -> None:
        if self._welcomed.is_set() and welcome.epoch != self.welcome.epoch:
            self._amend_unanswered(lambda event: evolve(event, seen=welcome.seq))
        self.welcome, self.seq = welcome, welcome.seq
        self.states = {state.id: state for state in welcome.creatures}
        self._may_send = welcome.active or welcome.access == "viewer"  # A viewer's are refused.
        self._unsent = deque(self._unanswered)
        self._has_work.set()
        self._welcomed.set()
        if not self._unanswered:
            self._delay = FIRST_DELAY_SECONDS
        self._on_frame(welcome)

    def _take_update(self, update: Update) -> None:
        self._delay = FIRST_DELAY_SECONDS
        if self.seq is None or update.seq > self.seq:
            self.seq = update.seq
            self.states.update({state.id: state for state in update.creatures})
            for creature_id in update.removed:
                self.states.pop(creature_id, None)
            self._on_frame(update)
        if answer := self._answer_for(update.cause):
            answer.set_result(update)

    def _answer_for(self, cause: str | None) -> asyncio.Future[Update] | None:
        queued = self._unanswered.pop(cause or "", None)
        return queued[1] if queued and not queued[1].done() else None

    def _amend_unanswered(self, amend: Callable[[Event], Event]) -> None:
        self._unanswered = {
            key: (amend(event), answer) for key, (event, answer) in self._unanswered.items()
        }
