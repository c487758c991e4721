"""PlanarAlly as a tabletop: its events become reports, and changes become its events."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, get_args

from attrs import field, frozen

from vttbridge.client import GM, Lack, LinkStatus, Number
from vttbridge.client.pairing import Pairing
from vttbridge.connector import Change, Connector, Message, Sheet
from vttbridge.language import ENGLISH, Text, render, t
from vttbridge.planarally import post
from vttbridge.planarally.board import Board, Data
from vttbridge.planarally.chat import UNTRUSTED, Chat
from vttbridge.planarally.game import (
    TRIED_VERSION,
    Account,
    Address,
    Game,
    Unreachable,
    Unusable,
    joined,
)
from vttbridge.planarally.initiative import FORWARD
from vttbridge.planarally.tokens import Token, Write

logger = logging.getLogger(__name__)

RETRY_SECONDS = 3
SETTLE_SECONDS = 1
ARRIVALS = ("Shape.Add", "Shapes.Add")
RELOAD = ("CLEAR", "Location.Set", "Board.Floor.Set", "Location.Loaded")


@frozen(kw_only=True)
class Settings:
    address: Address
    account: Account
    code: str = field(repr=False)
    memory: Path
    hp_tracker: str = "HP"
    trusts_chat: bool = False


async def keep_connected(settings: Settings) -> None:
    """While PlanarAlly is away the table is given up, so that no change goes unwritten."""
    last_fault = None
    while True:
        try:
            async with joined(settings.address, settings.account) as game:
                last_fault = None
                await PlanarAlly(game, settings).play()
        except Unreachable as fault:
            if str(fault) != last_fault:
                logger.warning("PlanarAlly is out of reach, and will be tried again: %s", fault)
            last_fault = str(fault)
        await asyncio.sleep(RETRY_SECONDS)


class PlanarAlly(Connector):
    """Lasts for one connection to PlanarAlly."""

    def __init__(self, game: Game, settings: Settings) -> None:
        world = f"planarally/{game.address}"
        super().__init__(settings.code, memory=settings.memory, world=world, lacks=get_args(Lack))
        self.game = game
        self.board = Board()
        self.chat = Chat(self.board, settings.trusts_chat)
        self._notes = post.Notes(game, Pairing.parse(settings.code).key, self._in_words)
        self._hp_name = settings.hp_tracker
        self._in_play: dict[str, Sheet] = {}
        self._found: Text = ""
        self._is_loaded = False
        self._is_playing = False
        self._is_counting_heads = False
        self._may_have_moved = asyncio.Event()

    async def play(self) -> None:
        self.game.listener = self._hear
        await self.game.call("Location.Load")
        if self.game.account.casefold() not in map(str.casefold, self.board.people(dm=True)):
            raise Unusable(f"{self.game.account} must be a DM of {self.game.address}.")
        async with self:
            self._is_playing = True
            if self.clock is None:  # It has no clock, so the table's starts here.
                self.time_is(0)
            work = self.wait_closed(), self._follow_players()
            jobs = [asyncio.create_task(job) for job in work]
            try:
                ending: list[asyncio.Future[Any]] = [self.game.ended, *jobs]
                done, _ = await asyncio.wait(ending, return_when=asyncio.FIRST_COMPLETED)
            finally:
                self._is_playing = False
                for job in jobs:
                    job.cancel()
                await asyncio.gather(*jobs, return_exceptions=True)
            raise done.pop().result()

    def sheets(self) -> Iterable[Sheet]:
        sheets = (self.token(key).sheet() for key in self.board.shapes if self._is_loaded)
        self._in_play = {sheet.id: sheet for sheet in sheets if sheet}
        return self._in_play.values()

    async def apply(self, change: Change) -> None:
        ends: dict[Number, int] = {}
        if rules := self.rules:
            ends = {
                "successes": rules.successes,
                "failures": rules.failures,
                "exhaustion": rules.fatal_exhaustion,
            }
        await self._write(change.creature, self.token(change.creature).writes(change, ends))

    async def say(self, message: Message) -> None:
        name = self.name_of(message.creatures[0]) if message.creatures else ""
        text = f"{message.text}\n{self._in_words(self.chat.advice(message, name))}"
        if message.audience == "all":
            await post.tell_all(self.game, text)
        elif message.audience == "gm":
            await self._notes.tell_dms(text, self.board.people(dm=True))
        elif message.user:
            await self._notes.tell_player(text, message.user)

    def on_status(self, status: LinkStatus, reason: str) -> None:
        super().on_status(status, reason)
        if status == "connected":  # So the DM's note is there to open before it is needed.
            self.tell(self._in_words(self._found), to=GM)

    @property
    def creatures(self) -> list[Sheet]:
        return list(self._in_play.values())

    def token(self, shape: str) -> Token:
        return Token(self.board, self.board.shapes[shape], self._hp_name)

    async def _write(self, shape: str, writes: Iterator[Write]) -> None:
        """One may land on top of an edit. That was reported first, so the kit writes again."""
        for event, data in writes:
            if shape not in self._in_play:
                return
            await self.game.call(event, data, then=partial(self._take_own, shape, event, data))

    def _take_own(self, shape: str, event: str, data: Any) -> None:
        """A sender gets no echo, so the copy takes each write as the server acknowledges it."""
        self.board.follow(event, data)
        if shape in self._in_play:
            self._in_play[shape] = self.token(shape).sheet() or self._in_play[shape]

    async def _follow_players(self) -> None:
        """PlanarAlly says where the players are only as it loads a location, so ask for ours again.

        The rest of that answer is passed over, so that no edit made meanwhile is missed.
        """
        while await self._may_have_moved.wait():
            await asyncio.sleep(SETTLE_SECONDS)
            self._may_have_moved.clear()
            self._is_counting_heads = self._is_loaded
            await self.game.call("Location.Load")
            if not self._is_counting_heads:  # We were moved, and the two maps may have mingled.
                await self.game.call("Location.Load")
            self._is_counting_heads = False

    def _hear(self, event: str, data: Any) -> None:
        if event == "Client.Viewport.Set":  # As every page sends on reaching a location.
            self._may_have_moved.set()
        elif event == "PARTIAL-CLEAR":
            self._is_counting_heads = False
        elif event in RELOAD and self._is_counting_heads:
            return
        try:
            touched = self.board.follow(event, data)
        except (LookupError, TypeError) as error:
            raise Unusable(
                f"PlanarAlly sent {event} in a form that {TRIED_VERSION} does not use ({error!r})."
            ) from error
        if event in ("CLEAR", "PARTIAL-CLEAR", "Location.Loaded"):
            self._enter_location(is_loaded=event == "Location.Loaded")
        elif self._is_playing and event == "Chat.Add":
            self._obey(data["author"], "".join(data["data"]))
        elif self._is_playing and self._is_loaded:
            for shape in touched:
                self._report_shape(shape, event)
            self._report_initiative(event, data)

    def _obey(self, author: str, text: str) -> None:
        user = self.chat.commander(author, text)
        if user is None or self.status == "standby":
            return
        if user.gm and not self.chat.trusts_dms:
            self.tell(self._in_words(UNTRUSTED))
        else:
            self.typed(text, user=user)

    def _in_words(self, text: Text) -> str:
        return render(text, self.rules.language if self.rules else ENGLISH)

    def _enter_location(self, *, is_loaded: bool) -> None:
        self._is_loaded = is_loaded
        if self._is_playing:
            self.resync()
        if is_loaded:
            sheets = list(self.sheets())
            pcs = ", ".join(sheet.name for sheet in sheets if sheet.kind == "pc") or "0"
            npcs = sum(sheet.kind == "npc" for sheet in sheets)
            self._found = t(
                "Following the tracker {name}. PCs: {pcs}. NPCs: {npcs}.",
                name=self._hp_name,
                pcs=pcs,
                npcs=npcs,
            )
            logger.info("%s", self._found)

    def _report_shape(self, shape: str, event: str) -> None:
        was = self._in_play.get(shape)
        sheet = self.token(shape).sheet() if shape in self.board.shapes else None
        if sheet is None:
            if was and was.kind == "npc" and event in ("Shapes.Remove", "Floor.Remove"):
                del self._in_play[shape]
                self.removed(shape)
            elif was:  # A character who leaves this map keeps their history.
                self.resync()
        elif was:
            self._in_play[shape] = sheet
            self.changed(sheet, previous_hp=was.hp)
        elif sheet.hp > 0 or event in ARRIVALS:  # A tracker is born at 0, which is no drop.
            self._in_play[shape] = sheet
            self.changed(sheet)

    def _report_initiative(self, event: str, data: Any) -> None:
        match event.removeprefix("Initiative."), data:
            case ("Turn.Update", {"direction": direction}) if direction == FORWARD:
                self._start_turn()
            case ("Active.Set", True):
                self._start_turn()
            case ("Remove", _) if self.board.initiative.is_active:  # The next may have moved up.
                self._start_turn()
            case ("Active.Set" | "Wipe" | "Clear", _) | ("Round.Update", {"direction": 0}):
                self.combat_ended()

    def _start_turn(self) -> None:
        initiative = self.board.initiative
        among = [key for entry in initiative.entries for key in self._acting(entry)]
        for key in self._acting(initiative.current) if initiative.current else ():
            self.turn_started(key, f"round {initiative.round}", among=among)

    def _acting(self, entry: Data) -> list[str]:
        """A line of the initiative list may stand for a whole group."""
        shapes, own = self.board.shapes, entry["shape"]
        group = shapes[own]["group"] if entry["isGroup"] and own in shapes else None
        return [k for k in self._in_play if k == own or (group and shapes[k]["group"] == group)]
