"""The class that a connector's author extends: three methods to write, and the reports to make."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, Self

from attrs import evolve

from vttbridge.client import (
    GM,
    Attack,
    Button,
    CombatEnd,
    Command,
    Hp,
    Lack,
    LinkStatus,
    Rest,
    Roll,
    RuleSet,
    Sheet,
    Sync,
    Time,
    Turn,
    User,
    new_id,
)
from vttbridge.connector.arguments import require, strings, valid
from vttbridge.connector.author import Author
from vttbridge.connector.messages import prompt_of, reply, well_formed
from vttbridge.connector.session import Session

# Stands in while a report's other arguments are checked. A bad sheet is the game's fault.
ANY_SHEET = Sheet(id="any", name="", kind="pc", hp=0, max_hp=None)


class Connector(Author):
    """Use it with `async with`, or await `run()`. Make every report from that event loop.

    `code` is the table's pairing code. `memory` is a file for what must outlast a restart.
    `lacks` says what the tabletop cannot report, so that typed commands may stand in for it.
    """

    def __init__(
        self,
        code: str,
        *,
        memory: str | Path | None = None,
        world: str | None = None,
        lacks: Iterable[Lack] = (),
    ) -> None:
        blank = valid(Sync(id="any", creatures=(), lacks=strings("lacks", lacks)))
        self.__session = Session(self, code, Path(memory) if memory else None, world, blank.lacks)

    # What an author reports. None of these waits, and all but commands outlast a broken link.

    def changed(
        self,
        sheet: Sheet,
        *,
        previous_hp: int | None = None,
        damage: int | None = None,
        critical: bool = False,
        attack: Attack | None = None,
        distance: float | None = None,
        damage_types: Iterable[str] = (),
        effects: Iterable[str] = (),
        user: User = GM,
    ) -> None:
        """A sheet is new or has changed, or it was hit at 0 HP. HP below 0 counts as damage."""
        details: dict[str, Any] = {
            "critical": critical,
            "attack": attack,
            "distance": distance,
            "damage_types": strings("damage_types", damage_types),
            "effects": strings("effects", effects),
            "user": user,
        }
        valid(Hp(id="any", creature=ANY_SHEET, previous_hp=previous_hp, damage=damage, **details))
        self.__session.reports.changed(sheet, previous_hp, damage, **details)

    def rested(self, sheet: Sheet, kind: Literal["short", "long"], *, user: User = GM) -> None:
        """A sheet after a rest. Do not also report it as changed."""
        valid(Rest(id="any", creature=ANY_SHEET, kind=kind, user=user))
        self.__session.reports.rested(sheet, kind, user)

    def removed(self, creature: str) -> None:
        """A creature was deleted."""
        self.__session.reports.removed(require(str, "creature", creature))

    def turn_started(self, creature: str, name: str, *, among: Iterable[str] | None = None) -> None:
        """`name` is the same whenever this turn comes up, so a rewind brings no second save.

        `among` has everyone in that combat.
        """
        creatures = None if among is None else strings("among", among)
        turn = valid(Turn(id=new_id(), creature=creature, turn=name, creatures=creatures))
        if creature in self.__session.reports.in_play:
            self.__session.send(turn)

    def combat_ended(self, creatures: Iterable[str] | None = None) -> None:
        """With `creatures`, only those leave combat."""
        leaving = None if creatures is None else strings("creatures", creatures)
        self.__session.send(valid(CombatEnd(id=new_id(), creatures=leaving)))

    def rolled(
        self,
        creature: str,
        check: Literal["death", "constitution", "medicine"],
        die: int,
        total: int | None = None,
        *,
        user: User = GM,
        private: bool = False,
    ) -> None:
        """A d20 as it fell, `private` if players may not see it. Medicine names the patient."""
        roll = Roll(
            id=new_id(),
            creature=creature,
            check=check,
            die=die,
            total=total,
            user=user,
            private=private,
        )
        ledger = self.__session.memory.records.get(valid(roll).creature)
        self.__session.send(evolve(roll, prompt=ledger.take_prompt(check) if ledger else None))

    def typed(self, text: str, *, selected: Iterable[str] = (), user: User = GM) -> None:
        """A command, with or without `/dying`. Give the `user` of any that is not the GM's."""
        blank = Command(id=new_id(), text="", selected=strings("selected", selected), user=user)
        # The text is a person's, so it is for the sidecar to refuse, and for them to hear why.
        self.__session.command(evolve(valid(blank), text=well_formed(text)))

    def pressed(self, button: Button, *, user: User = GM) -> None:
        """One of a message's buttons."""
        prompt = prompt_of(require(Button, "button", button), self.__session.memory.backlog.epoch)
        press = Command(
            id=new_id(), text=button.command, selected=button.selected, prompt=prompt, user=user
        )
        self.__session.command(valid(press))

    def time_is(self, seconds: float) -> None:
        """The world's clock, absolute."""
        self.__session.tell_time(valid(Time(id=new_id(), seconds=seconds)))

    def resync(self) -> None:
        """Read `sheets()` again, as after a change of scene."""
        self.__session.reports.sync(self.sheets())

    def tell(self, text: str, *, to: User | None = None) -> None:
        """Words of your own, for all or for one user. They go to `say` in turn with the cards."""
        user = None if to is None else require(User, "to", to)
        self.__session.tell(reply(user, well_formed(text), kind="info"))

    @contextmanager
    def together(self) -> Iterator[None]:
        """The reports made in this block, such as one fireball's, are one undo."""
        outer, self.__session.batch = self.__session.batch, self.__session.batch or new_id()
        try:
            yield
        finally:
            self.__session.batch = outer

    # What an author may ask.

    @property
    def status(self) -> LinkStatus:
        return self.__session.client.status

    @property
    def rules(self) -> RuleSet | None:
        """The table's rules, once the sidecar has answered."""
        return self.__session.rules

    @property
    def clock(self) -> float | None:
        """The last time that was reported, in this run or an earlier one."""
        return self.__session.memory.clock

    def name_of(self, creature: str) -> str:
        """What commands and cards call it, which tells namesakes apart."""
        return self.__session.name_of(creature)

    async def idle(self) -> None:
        """Wait until every report is answered, every change applied and every message said."""
        await self.__session.idle()

    async def wait_closed(self) -> None:
        """Wait until it cannot go on, and raise the cause, such as `Closed` for a rotated key."""
        await self.__session.wait_closed()

    async def run(self) -> None:
        async with self:
            await self.wait_closed()

    async def __aenter__(self) -> Self:
        """It does not wait for the sidecar: until that answers, reports are queued."""
        await self.__session.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.__session.stop()
