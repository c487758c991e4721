"""Runs a connector: reports and frames go into its memory, and one task delivers from that.

Nothing on the way in waits, so the memory is always whole.
"""

import asyncio
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path

from attrs import evolve

from vttbridge.client import (
    Client,
    Closed,
    CombatEnd,
    Command,
    Event,
    Lack,
    LinkStatus,
    Refused,
    Roll,
    RuleSet,
    Time,
    Turn,
    Update,
    Welcome,
    new_id,
)
from vttbridge.client.pairing import Pairing
from vttbridge.connector.author import Author
from vttbridge.connector.delivery import Delivery
from vttbridge.connector.memory import load, save
from vttbridge.connector.messages import Message, message_for, reply
from vttbridge.connector.reports import Reports
from vttbridge.language import ENGLISH, Text, render, t

# Until then, the active tabletop may be our own dead connection, which the sidecar soon dismisses.
STANDBY_SECONDS = 30
UNANSWERED = t("The sidecar did not answer that command. It may or may not have arrived.")
OFFLINE = t("The sidecar is offline, so that was not sent.")


class Session:
    def __init__(
        self,
        author: Author,
        code: str,
        file: Path | None,
        world: str | None,
        lacks: tuple[Lack, ...],
    ) -> None:
        self.memory = load(file, Pairing.parse(code).table)
        self.reports = Reports(self.memory, self.send, self._warn, lacks)
        self.batch: str | None = None
        self.rules: RuleSet | None = None
        self.client = Client(
            code,
            world=world,
            since=self.memory.since,
            on_frame=self._on_frame,
            on_status=self._on_status,
            wait=False,
            _backlog=self.memory.backlog,
        )
        self._author = author
        self._file = file
        self._epoch = self.memory.backlog.epoch
        self._resync: str | None = None
        self._refused: list[tuple[Event, Refused]] = []
        self._standby_timer: asyncio.TimerHandle | None = None
        self._is_spare = False
        self._has_work = asyncio.Event()
        self._is_idle = asyncio.Event()
        self._stack = AsyncExitStack()
        self._tasks: list[asyncio.Task[None]] = []

    async def start(self) -> None:
        self._save()  # A file that cannot be written should fail now, and not in mid-fight.
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(self.client)
            for event in list(self.memory.backlog.events.values()):
                self._follow(event)
            self._give_up_commands()
            self.reports.sync(self._author.sheets(), only_news=True)
            self._stack = stack.pop_all()
        self._tasks = [asyncio.create_task(job) for job in (self._work(), self._watch_link())]
        self._wake()

    async def stop(self) -> None:
        """Raises whatever had already stopped it."""
        for task in self._tasks:
            task.cancel()
        endings = await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._stack.aclose()
        self._save()
        for ending in endings:
            if isinstance(ending, Exception):
                raise ending

    async def wait_closed(self) -> None:
        await self._until_closed_or(asyncio.Event())

    async def idle(self) -> None:
        await self._until_closed_or(self._is_idle)

    def send(self, event: Event) -> None:
        """It is saved before it leaves, so that no restart can report it under a second id."""
        if self._is_spare:
            self.memory.backlog.note_discarded([event])
        else:
            # A batch on a turn would say that undo may move it back, but turns are the tabletop's.
            is_turn = isinstance(event, Turn | CombatEnd)
            self._follow(evolve(event, batch=None if is_turn else self.batch))
            self._save()
        self._wake()

    def command(self, command: Command) -> None:
        """Never queued, since nobody can know what `undo` would do later."""
        if self.client.status == "connected":
            self.send(command)
        elif self.client.status != "standby":
            self.tell(reply(command.user, self.in_words(OFFLINE)))

    def in_words(self, text: Text) -> str:
        return render(text, self.rules.language if self.rules else ENGLISH)

    def tell_time(self, time: Time) -> None:
        """A clock may tick every second, so a backlog keeps only the last of a run."""
        last = next(reversed(self.memory.backlog.events.values()), None)
        if isinstance(last, Time) and self.client.status != "connected":
            self.client.withdraw(lambda event: event is last)
        self.memory.clock = time.seconds
        self.send(time)

    def tell(self, message: Message) -> None:
        self.memory.unsaid.append(message)
        self._wake()

    def name_of(self, creature: str) -> str:
        if state := self.client.states.get(creature):
            return state.label or state.name
        ledger = self.memory.records.get(creature)
        return ledger.sheet.name if ledger else creature

    def _follow(self, event: Event) -> None:
        self.client.send(event).add_done_callback(partial(self._on_answer, event))

    def _on_answer(self, event: Event, answer: asyncio.Future[Update]) -> None:
        """The event loop would only log a failure here, so all the work is left to `_work`."""
        if isinstance(refusal := answer.exception(), Refused):
            self._refused.append((event, refusal))
        self._wake()

    def _explain(self, event: Event, refusal: Refused) -> None:
        match refusal:
            case Refused(code="withdrawn") if isinstance(event, Command):
                self.tell(reply(event.user, self.in_words(UNANSWERED)))
            case Refused(code="superseded" | "withdrawn"):
                pass  # The client tells the GM of whatever was lost.
            case _ if isinstance(event, Command | Roll):
                self.tell(reply(event.user, str(refusal)))
            case _:
                self._warn(
                    t(
                        "The sidecar refused a report ({type}): {why}",
                        type=event.type,
                        why=str(refusal),
                    )
                )

    def _warn(self, text: Text) -> None:
        self.tell(Message(text=self.in_words(text), audience="gm"))

    def _on_status(self, status: LinkStatus) -> None:
        self._is_spare = False
        if self._standby_timer:
            self._standby_timer.cancel()
        if status == "offline":
            self._give_up_commands()
        elif status == "standby":
            loop = asyncio.get_running_loop()
            self._standby_timer = loop.call_later(STANDBY_SECONDS, self._stand_down)
        self._wake()
        self._author.on_status(status, self.client.reason)

    def _give_up_commands(self) -> None:
        self.client.withdraw(lambda event: isinstance(event, Command))

    def _stand_down(self) -> None:
        """Another tabletop is running the game, and reports all that we see."""
        self._is_spare = True
        self.memory.overheard.clear()
        self.memory.backlog.note_discarded(self.memory.backlog.events.values())
        self.client.withdraw(lambda _: True)

    def _on_frame(self, frame: Welcome | Update) -> None:
        self.memory.since, self.rules = frame.seq, frame.rules or self.rules
        messages = [message_for(card, self.client.welcome.epoch) for card in frame.cards]
        if isinstance(frame, Welcome):
            self._on_welcome(frame, messages)
        elif self.client.status == "connected":
            self.memory.unsaid += messages
            for state in frame.creatures:
                if state.id in self.reports.in_play:
                    self.memory.records[state.id].hear(state, frame.seq)
        elif not self._is_spare:
            self.memory.overheard += messages
        self._wake()

    def _on_welcome(self, welcome: Welcome, messages: list[Message]) -> None:
        if welcome.access == "viewer":
            raise Closed("viewer_key: a connector needs the pairing code, not the viewer's link.")
        memory, is_new_epoch, self._epoch = self.memory, welcome.epoch != self._epoch, welcome.epoch
        if is_new_epoch:
            memory.overheard.clear()
        else:
            memory.overheard += messages
        for ledger in memory.records.values():
            # The answer to the sync says again whatever a sheet has not seen.
            ledger.due = ledger.applied = ledger.rolled_for = None
            if is_new_epoch:
                ledger.seen = welcome.seq
        if not welcome.active:
            return
        if not self.client.overtaken:
            memory.unsaid += memory.overheard
        memory.overheard.clear()
        self.client.withdraw(lambda event: event.id == self._resync)
        if memory.clock is not None:
            self.tell_time(Time(id=new_id(), seconds=memory.clock))
        self._resync = self.reports.sync(self._author.sheets())
        for state in welcome.creatures:
            if state.id in memory.records:
                memory.records[state.id].presume_applied(state)

    def _wake(self) -> None:
        self._is_idle.clear()
        self._has_work.set()

    async def _work(self) -> None:
        delivery = Delivery(self._author, self.client, self.memory, self.reports)
        while await self._has_work.wait():
            self._has_work.clear()
            while self._refused:
                self._explain(*self._refused.pop(0))
            self._save()
            if await delivery.step():
                self._has_work.set()
            elif self.client.status == "connected" and not self.memory.backlog.events:
                self._is_idle.set()

    def _save(self) -> None:
        if self._file:
            save(self.memory, self._file)

    async def _watch_link(self) -> None:
        await self.client.wait_closed()

    async def _until_closed_or(self, event: asyncio.Event) -> None:
        if not self._tasks:
            raise Closed("The connector is not running. Start it with async with, or run().")
        waiting = asyncio.create_task(event.wait())
        try:
            await asyncio.wait([waiting, *self._tasks], return_when=asyncio.FIRST_COMPLETED)
        finally:
            waiting.cancel()
        for task in self._tasks:
            with suppress(asyncio.InvalidStateError, asyncio.CancelledError):
                task.result()
