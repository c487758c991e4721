"""An async client that reconnects, resends what was not answered, and skips what it has applied."""

import asyncio
import random
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any, Literal, Self, overload

from attrs import evolve
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus
from websockets.typing import Subprotocol

from vttbridge.client.backlog import Backlog
from vttbridge.client.errors import Closed, Refused
from vttbridge.client.handlers import Handlers
from vttbridge.client.pairing import Pairing
from vttbridge.wire.codec import JSON, MSGPACK, to_reply
from vttbridge.wire.errors import FINAL_CLOSE_CODES
from vttbridge.wire.events import (
    Command,
    Event,
    GetHistory,
    GetOdds,
    GetRules,
    GetSheets,
    GetViewerKey,
    Hello,
    Ping,
    Query,
    Role,
)
from vttbridge.wire.limits import MAX_FRAME_BYTES
from vttbridge.wire.replies import (
    Error,
    History,
    OddsReport,
    Pong,
    Rehearsed,
    RulesReport,
    Sheets,
    Update,
    ViewerKey,
    Welcome,
)
from vttbridge.wire.states import State
from vttbridge.wire.strict import usable_id

FIRST_DELAY_SECONDS = 0.1
LONGEST_DELAY_SECONDS = 15
BURST_SECONDS = 10  # Half of what the sidecar allows, since the table's other clients share it.
NO_SOCKET_HERE = (HTTPStatus.OK, HTTPStatus.NOT_FOUND)

LinkStatus = Literal["connecting", "connected", "standby", "offline", "closed"]


class Client:
    """Use it with `async with`, which waits for the first `welcome` unless `wait` is false.

    `on_frame` is called with each `welcome`, and once with each new `update`. `on_status` is called
    with each new `status`. Either may be async: those are awaited one at a time, in order.
    """

    def __init__(
        self,
        url: str,
        *,
        table: str | None = None,
        key: str | None = None,
        role: Role = "tabletop",
        world: str | None = None,
        since: int | None = None,
        encoding: Literal["msgpack", "json"] = "msgpack",
        on_frame: Callable[[Welcome | Update], object] = lambda _: None,
        on_status: Callable[[LinkStatus], object] = lambda _: None,
        wait: bool = True,
        _backlog: Backlog | None = None,
    ) -> None:
        pairing = Pairing.parse(url) if table is None or key is None else Pairing(url, table, key)
        self.seq = since
        self.states: dict[str, State] = {}
        self.status: LinkStatus = "connecting"
        self.reason = ""
        self.overtaken = False
        self.welcome: Welcome
        self._url = pairing.url
        self._hello = Hello(table=pairing.table, key=pairing.key, role=role, world=world)
        self._codec = {"msgpack": MSGPACK, "json": JSON}[encoding]
        self._on_frame = on_frame
        self._on_status = on_status
        self._waits = wait
        self._backlog = _backlog or Backlog()
        self._answers: dict[str, asyncio.Future[Update]] = {}
        self._queries: dict[str, asyncio.Future[Any]] = {}
        self._unsent: deque[str] = deque()
        self._has_work = asyncio.Event()
        self._welcomed = asyncio.Event()
        self._delay = FIRST_DELAY_SECONDS
        self._socket: ClientConnection
        self._link: asyncio.Task[None] | None = None
        self._handlers = Handlers(on_failure=lambda: self._link and self._link.cancel())

    async def __aenter__(self) -> Self:
        self._link = asyncio.create_task(self._stay_linked())
        self._link.add_done_callback(lambda _: self._welcomed.set())
        try:
            await (self._welcomed.wait() if self._waits else asyncio.sleep(0))
        except asyncio.CancelledError:
            self._link.cancel()
            raise
        if self._link.done() and not self._link.cancelled():
            self._link.result()
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._link:
            self._link.cancel()
            with suppress(asyncio.CancelledError, Closed):
                await self._link
        await self._handlers.join()

    async def wait_closed(self) -> None:
        """Wait until the client stops, and raise `Closed` if the sidecar sent it away."""
        if self._link:
            await asyncio.wait([self._link])
            if not self._link.cancelled():
                self._link.result()

    def send(self, event: Event) -> asyncio.Future[Update]:
        """Queue an event. Await the result for its update, `Refused` or `Closed`."""
        self._require_running()
        data = self._codec.dumps(event)
        size = len(data.encode() if isinstance(data, str) else data)
        room = MAX_FRAME_BYTES - 128  # To be marked late, or moved to a new epoch.
        if size > room or usable_id(event.id) is None:
            raise ValueError("An event needs an id of 1 to 256 characters, and must fit in 8 MiB.")
        if event.id not in self._backlog.events:
            self._backlog.add(event if self.status == "connected" else evolve(event, late=True))
            self._unsent.append(event.id)
            self._has_work.set()
        return self._answers.setdefault(event.id, asyncio.get_running_loop().create_future())

    def withdraw(self, matches: Callable[[Event], bool]) -> None:
        """Stop sending some unanswered events. Each is refused with the code `withdrawn`."""
        self._refuse(self._backlog.take(matches), "withdrawn", "It was withdrawn.")

    @overload
    async def ask(self, query: Ping) -> Pong: ...
    @overload
    async def ask(self, query: GetHistory) -> History: ...
    @overload
    async def ask(self, query: GetOdds) -> OddsReport: ...
    @overload
    async def ask(self, query: GetRules) -> RulesReport: ...
    @overload
    async def ask(self, query: GetSheets) -> Sheets: ...
    @overload
    async def ask(self, query: GetViewerKey) -> ViewerKey: ...
    async def ask(self, query: Query) -> Any:
        """A query is never queued: while the link is down, it is refused as `unavailable`."""
        self._require_running()
        if self.status not in ("connected", "standby"):
            raise _link_is_down()
        answer = self._queries.setdefault(query.id, asyncio.get_running_loop().create_future())
        with suppress(ConnectionClosed):
            await self._socket.send(self._codec.dumps(query))
        return await answer

    def _require_running(self) -> None:
        if self._link is None or self._link.done():
            raise Closed(self.reason or "The client is not running.")

    async def _stay_linked(self) -> None:
        ending = Closed("The client was closed.")
        try:
            while True:
                self._go_down("offline", await self._connect_once())
                await asyncio.sleep(self._delay * random.uniform(0.5, 1))
                self._delay = min(self._delay * 2, LONGEST_DELAY_SECONDS)
        except Closed as final:
            ending = final
            raise
        finally:
            for answer in self._answers.values():
                _fail(answer, ending)
            self._go_down("closed", str(ending))

    async def _connect_once(self) -> str:
        """Says why the connection ended, or raises `Closed` if another could not help."""
        subprotocols = [Subprotocol(self._codec.subprotocol)]
        try:
            self._socket = await connect(
                self._url, subprotocols=subprotocols, compression=None, max_size=None
            )
        except InvalidStatus as error:
            # Once the address has worked, this is more likely a proxy that is being set up anew.
            if error.response.status_code in NO_SOCKET_HERE and not self._welcomed.is_set():
                raise Closed(
                    "wrong_address: there is no WebSocket there. A sidecar's address ends in /ws."
                ) from None
            return f"unreachable: {error}"
        except (OSError, InvalidHandshake) as error:
            return f"unreachable: {error}"
        try:  # From here on, an OSError is a handler's own.
            async with self._socket:
                return await self._converse()
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code in FINAL_CLOSE_CODES:
                raise Closed(closed.rcvd.reason) from None
            return (closed.rcvd and closed.rcvd.reason) or "unreachable: the link was cut"

    async def _converse(self) -> str:
        """Returns when a frame must be retried: a new connection resends all, in order."""
        hello = evolve(self._hello, since=self.seq, active_until=self._backlog.checked_until)
        await self._socket.send(self._codec.dumps(hello))
        sender = asyncio.create_task(self._send_queued())
        try:
            while True:
                match to_reply(self._codec.read(await self._socket.recv())):
                    case Welcome() as welcome:
                        self._take_welcome(welcome)
                    case Update() as update:
                        self._take_update(update)
                    case Rehearsed(cause=cause, update=update):
                        self._backlog.events.pop(cause, None)
                        _succeed(self._answers.pop(cause, None), update)
                    case Error(retry=True) as error if error.cause not in self._queries:
                        return f"{error.code}: {error.message}"
                    case Error() as error:
                        self._take_refusal(error)
                    case answer if answer is not None:
                        _succeed(self._queries.pop(answer.cause, None), answer)
        finally:
            sender.cancel()

    async def _send_queued(self) -> None:
        clock, due = asyncio.get_running_loop().time, 0.0
        with suppress(ConnectionClosed):
            while await self._has_work.wait():
                self._has_work.clear()
                while self.status == "connected" and self._unsent:
                    if rate := self.welcome.max_rate:
                        due = max(due, clock() - BURST_SECONDS) + 1 / rate
                        await asyncio.sleep(max(0, due - clock()))
                    if event := self._backlog.events.get(self._unsent.popleft()):
                        await self._socket.send(self._codec.dumps(event))

    def _is_active(self, welcome: Welcome) -> bool:
        return self._hello.role == "tabletop" and welcome.active

    def _take_welcome(self, welcome: Welcome) -> None:
        backlog, is_active = self._backlog, self._is_active(welcome)
        reported = backlog.reported_by_others(welcome)
        message = "Another tabletop has reported since, so this would count twice."
        self._refuse(backlog.take_superseded(reported), "superseded", message)
        if backlog.is_behind(welcome):
            self._enter_epoch(welcome)
        backlog.follow(welcome, active=is_active)
        if is_active:
            backlog.tell_of_discarded()
        self.welcome, self.seq, self.overtaken = welcome, welcome.seq, bool(reported)
        self.states = {state.id: state for state in welcome.creatures}
        self._unsent = deque(backlog.events)
        self._has_work.set()
        self._welcomed.set()
        if not backlog.events:
            self._delay = FIRST_DELAY_SECONDS
        # A viewer's events are sent, and refused.
        self._set_status("connected" if welcome.active or welcome.access == "viewer" else "standby")
        self._handlers.finish(self._on_frame(welcome))

    def _enter_epoch(self, welcome: Welcome) -> None:
        backlog, message = self._backlog, "The table was restored, so that prompt is closed."
        presses = backlog.take(lambda event: isinstance(event, Command) and bool(event.prompt))
        self._refuse(presses, "prompt_closed", message)
        backlog.enter_epoch(welcome)
        if self._is_active(welcome):
            ids = backlog.rebase(welcome.epoch)
            self._answers = {ids.get(key, key): answer for key, answer in self._answers.items()}

    def _take_update(self, update: Update) -> None:
        self._delay = FIRST_DELAY_SECONDS
        self._backlog.note_answer(update.cause)
        if self.seq is None or update.seq > self.seq:
            self.seq = update.seq
            self.states.update({state.id: state for state in update.creatures})
            for creature_id in update.removed:
                self.states.pop(creature_id, None)
            # Ids that two tabletops share are how they agree that one report is enough.
            is_ours = self._is_active(self.welcome) or update.cause in self._answers
            self._backlog.follow(update, active=is_ours)
            self._handlers.finish(self._on_frame(update))
        _succeed(self._answers.pop(update.cause, None), update)

    def _take_refusal(self, error: Error) -> None:
        cause = error.cause or ""
        self._backlog.events.pop(cause, None)
        answer = self._queries.pop(cause, None) or self._answers.pop(cause, None)
        _fail(answer, Refused(error.code, error.message))

    def _refuse(self, events: list[Event], code: str, message: str) -> None:
        for event in events:
            _fail(self._answers.pop(event.id, None), Refused(code, message))

    def _go_down(self, status: LinkStatus, reason: str) -> None:
        self._backlog.mark_late()
        while self._queries:
            _fail(self._queries.popitem()[1], _link_is_down())
        self._set_status(status, reason)

    def _set_status(self, status: LinkStatus, reason: str = "") -> None:
        was, self.status, self.reason = self.status, status, reason
        if status != was:
            self._handlers.finish(self._on_status(status))


def _succeed(answer: asyncio.Future[Any] | None, result: object) -> None:
    if answer and not answer.done():
        answer.set_result(result)


def _fail(answer: asyncio.Future[Any] | None, error: Exception) -> None:
    if answer and not answer.done():
        answer.set_exception(error)


def _link_is_down() -> Refused:
    return Refused("unavailable", "The link to the sidecar is down.")
