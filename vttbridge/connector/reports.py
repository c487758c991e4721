"""From an author's sheets to events: what each changed from, and what it had seen."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from attrs import evolve

from vttbridge.client import Event, Hp, Lack, Remove, Rest, Sheet, Sync, User, new_id
from vttbridge.connector.arguments import require, valid
from vttbridge.connector.ledger import Ledger
from vttbridge.connector.memory import Memory
from vttbridge.connector.messages import well_formed
from vttbridge.language import Text, t
from vttbridge.wire.limits import LONGEST_NAME


class Reports:
    def __init__(
        self,
        memory: Memory,
        send: Callable[[Event], None],
        warn: Callable[[Text], None],
        lacks: tuple[Lack, ...],
    ) -> None:
        self.in_play: set[str] = set()
        self._memory = memory
        self._send = send
        self._warn = warn
        self._lacks = lacks
        self._faults: set[str] = set()

    def changed(
        self, given: Sheet, previous_hp: int | None, damage: int | None, **details: Any
    ) -> None:
        is_in_play = require(Sheet, "sheet", given).id in self.in_play
        if not is_in_play and previous_hp is None and damage is None:
            self._sync([given])
        elif sheet := self._checked(given):
            ledger, is_new = self._ledger(sheet)
            was = ledger.sheet
            if previous_hp is None and not is_new:
                previous_hp = was.hp
            if previous_hp is not None and damage is None and sheet.hp < min(0, previous_hp):
                damage = previous_hp - sheet.hp
            if sheet == was and previous_hp == sheet.hp and not damage and not is_new:
                return
            event = Hp(
                id=new_id(),
                seen=ledger.seen,
                creature=ledger.report(sheet, is_new=is_new),
                previous_hp=previous_hp and max(0, previous_hp),
                previous_exhaustion=None if was.exhaustion == sheet.exhaustion else was.exhaustion,
                damage=damage or None,
                **details,
            )
            self._send(event)

    def rested(self, given: Sheet, kind: Literal["short", "long"], user: User) -> None:
        if sheet := self._checked(given):
            ledger, is_new = self._ledger(sheet)
            after = ledger.report(sheet, is_new=is_new)
            self._send(Rest(id=new_id(), seen=ledger.seen, creature=after, kind=kind, user=user))

    def removed(self, creature: str) -> None:
        self.in_play.discard(creature)
        if self._memory.records.pop(creature, None):
            self._send(Remove(id=new_id(), creature=creature))

    def sync(self, sheets: Iterable[Sheet], *, only_news: bool = False) -> str | None:
        """Take these as all that are in play. Gives the id of the `sync`, if one was needed."""
        sheets = [require(Sheet, "Each of sheets()", sheet) for sheet in sheets]
        records = self._memory.records
        self.in_play = {sheet.id for sheet in sheets if sheet.id in records}
        if only_news:
            sheets = [s for s in sheets if s.id not in records or records[s.id].sheet != s]
        return self._sync(sheets)

    def _sync(self, sheets: list[Sheet]) -> str | None:
        creatures = []
        for sheet in filter(None, map(self._checked, sheets)):
            ledger, is_new = self._ledger(sheet)
            if sheet.hp < min(0, ledger.sheet.hp):  # It was hit while nobody was listening.
                self.changed(sheet, None, None, late=True)
            creatures.append(evolve(ledger.report(sheet, is_new=is_new), seen=ledger.seen))
        if not creatures:
            return None
        event = Sync(id=new_id(), creatures=tuple(creatures), lacks=self._lacks)
        self._send(event)
        return event.id

    def _ledger(self, sheet: Sheet) -> tuple[Ledger, bool]:
        """A new sheet has had no write of ours, so it is taken to lack none."""
        records, is_new = self._memory.records, sheet.id not in self._memory.records
        if is_new:
            records[sheet.id] = Ledger(sheet, seen=self._memory.since)
        self.in_play.add(sheet.id)
        return records[sheet.id], is_new

    def _checked(self, sheet: Sheet) -> Sheet | None:
        """One that the sidecar would refuse is left out, so that it cannot stop the others."""
        name = well_formed(require(Sheet, "sheet", sheet).name[:LONGEST_NAME])
        sheet = evolve(sheet, name=name, seen=None)
        try:
            valid(Hp(id="check", creature=sheet))
        except ValueError as refusal:
            self.in_play.discard(sheet.id)
            fault = t("{name} is left out of the dying rules: {why}", name=name, why=str(refusal))
            if str(fault) not in self._faults:
                self._faults.add(str(fault))
                self._warn(fault)
            return None
        return sheet
