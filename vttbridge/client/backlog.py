"""The events that have no answer yet, and what it takes for each to count exactly once."""

import uuid
from collections.abc import Callable, Iterable

from attrs import Factory, asdict, define, evolve

from vttbridge.wire.events import (
    CombatEnd,
    Command,
    Discarded,
    Event,
    Hp,
    Remove,
    Rest,
    Roll,
    Sheet,
    Sync,
    Time,
    Turn,
)
from vttbridge.wire.limits import MAX_CREATURES
from vttbridge.wire.replies import Update, Welcome
from vttbridge.wire.states import State

SHEETS_IN_A_BASELINE = 2_000  # Few enough to fit a frame, whatever their names.
LONGEST_ID = 256
RULED_ON = ("hp", "exhaustion", "successes", "failures", "status", "seen")


def new_id() -> str:
    return uuid.uuid4().hex


def sheets_in(event: Event) -> tuple[Sheet, ...]:
    if isinstance(event, Sync):
        return event.creatures
    return (event.creature,) if isinstance(event, Hp | Rest) else ()


def subjects_of(event: Event) -> set[str]:
    """The ids of the creatures that an event names."""
    if isinstance(event, Turn | Roll | Remove):
        return {event.creature}
    if isinstance(event, Command):
        return set(event.selected)
    if isinstance(event, Discarded | CombatEnd):
        return set(event.creatures or ())
    return {sheet.id for sheet in sheets_in(event)}


@define
class Backlog:
    """Plain data with no I/O, so that a connector can keep it across its own restart."""

    events: dict[str, Event] = Factory(dict)
    epoch: str | None = None
    # Up to this `seq`, no other tabletop can have reported what is queued here.
    checked_until: int | None = None
    # Each creature whose sheet we have sent, as the sidecar last had that sheet show it.
    standings: dict[str, Sheet | None] = Factory(dict)
    # Whom the events were about that were dropped, until the GM can be told.
    discarded: list[str] | None = None

    def add(self, event: Event) -> None:
        self.events[event.id] = event
        for sheet in sheets_in(event):
            self.standings.setdefault(sheet.id, None)

    def note_answer(self, cause: str) -> None:
        """States leave out most of a sheet, such as its owners, and a baseline needs that too."""
        event = self.events.pop(cause, None)
        for sheet in sheets_in(event) if event else ():
            if sheet.id in self.standings:
                earlier = self.standings[sheet.id] or evolve(sheet, seen=None)
                self.standings[sheet.id] = _with_details(earlier, sheet)

    def mark_late(self) -> None:
        self.events = {key: evolve(event, late=True) for key, event in self.events.items()}

    def take(self, matches: Callable[[Event], bool]) -> list[Event]:
        return [self.events.pop(key) for key, event in list(self.events.items()) if matches(event)]

    def reported_by_others(self, welcome: Welcome) -> set[str]:
        """The creatures that another tabletop has reported since we were last the active one."""
        return {
            creature
            for report in (welcome.reported if welcome.epoch == self.epoch else ())
            if report.seq > (self.checked_until or 0) and report.cause not in self.events
            for creature in report.creatures
        }

    def take_superseded(self, reported: set[str]) -> list[Event]:
        """Those about the same creatures, and those about none, such as an old time."""

        def is_superseded(event: Event) -> bool:
            subjects = subjects_of(event)
            return not subjects or not subjects.isdisjoint(reported)

        superseded = self.take(is_superseded) if reported else []
        self.note_discarded(superseded)
        return superseded

    def note_discarded(self, events: Iterable[Event]) -> None:
        """A sheet or a time is no loss, since the next says it again."""
        for event in events:
            if not isinstance(event, Sync | Time):
                self.discarded = sorted({*(self.discarded or ()), *subjects_of(event)})

    def tell_of_discarded(self) -> None:
        if self.discarded is not None:
            self.add(Discarded(id=new_id(), creatures=tuple(self.discarded[:MAX_CREATURES])))
            self.discarded = None

    def is_behind(self, welcome: Welcome) -> bool:
        """Whether the store has been restored or replaced since the last welcome."""
        return self.epoch not in (None, welcome.epoch)

    def enter_epoch(self, welcome: Welcome) -> None:
        """Numbers and prompts from the old epoch mean nothing in the new one."""
        self.checked_until = welcome.seq
        for key, event in self.events.items():
            if isinstance(event, Sync):
                event = evolve(
                    event, creatures=tuple(evolve(s, seen=None) for s in event.creatures)
                )
            self.events[key] = evolve(event, seen=welcome.seq, prompt=None)

    def rebase(self, epoch: str) -> dict[str, str]:
        """Put a baseline ahead of the events, and give the new id of each by its old one.

        The baseline takes back any event that the store already has, so each must count afresh.
        """
        sheets = tuple(sheet for sheet in self.standings.values() if sheet)
        if not sheets:
            return {}
        self.take(_is_baseline)
        ids = {key: f"{key}@{epoch}"[-LONGEST_ID:] for key in self.events}
        baselines = [
            Sync(id=new_id(), baseline=True, creatures=sheets[at : at + SHEETS_IN_A_BASELINE])
            for at in range(0, len(sheets), SHEETS_IN_A_BASELINE)
        ]
        renamed = [evolve(event, id=ids[key]) for key, event in self.events.items()]
        self.events = {event.id: event for event in (*baselines, *renamed)}
        return ids

    def follow(self, frame: Welcome | Update, *, active: bool) -> None:
        if active or self.checked_until is None:
            self.checked_until = frame.seq
        if isinstance(frame, Welcome):
            self.epoch = frame.epoch
            if any(map(_is_baseline, self.events.values())):
                return  # Its states are the past that the baseline replaces.
        else:
            for creature_id in frame.removed:
                self.standings.pop(creature_id, None)
        for state in frame.creatures:
            if state.id in self.standings:
                self.standings[state.id] = _standing(state, self.standings[state.id])


def _is_baseline(event: Event) -> bool:
    return isinstance(event, Sync) and event.baseline


def _with_details(standing: Sheet, sheet: Sheet) -> Sheet:
    given = asdict(sheet, recurse=False).items()
    return evolve(standing, **{k: v for k, v in given if v is not None and k not in RULED_ON})


def _standing(state: State, earlier: Sheet | None) -> Sheet:
    shown = state.shown or state
    return evolve(
        earlier or Sheet(id=state.id, name=state.name, kind=state.kind, hp=0, max_hp=None),
        hp=shown.hp,
        max_hp=state.true_max_hp or state.max_hp,
        exhaustion=shown.exhaustion,
        successes=shown.successes,
        failures=shown.failures,
        status=shown.status,
        hidden=state.hidden,
    )
