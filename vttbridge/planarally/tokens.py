"""A shape with an HP tracker, read as a sheet, and the events that put a change on it."""

import uuid
from collections.abc import Iterator, Mapping

from attrs import frozen

from vttbridge.client import Condition, Number
from vttbridge.connector import Change, Sheet
from vttbridge.planarally.board import Board, Data

Write = tuple[str, Data]

COUNTS: dict[Number, str] = {
    "successes": "Death save successes",
    "failures": "Death save failures",
    "exhaustion": "Exhaustion",
}
TEMPORARY = ("Temp HP", "Temporary HP", "THP")
FULL_MAXIMUM = "Full HP maximum"
COLOURS = {"successes": "#2e8b57", "failures": "#b22222", "exhaustion": "#b8860b"}
DIGITS = "0,1,2,3,4,5,6,7,8,9"


@frozen
class Token:
    board: Board
    shape: Data
    hp_name: str

    @property
    def id(self) -> str:
        return str(self.shape["uuid"])

    def tracker(self, name: str) -> Data | None:
        wanted, trackers = name.casefold(), self.shape["trackers"].values()
        return next((t for t in trackers if t["name"].strip().casefold() == wanted), None)

    def sheet(self) -> Sheet | None:
        shape, hp = self.shape, self.tracker(self.hp_name)
        if hp is None:
            return None
        owners = self.board.owners(shape)
        # A public card would give away a name that players see as "?", or HP that they cannot see.
        is_shown = shape["name_visible"] and hp["visible"] and not shape["is_invisible"]
        return Sheet(
            id=self.id,
            name=f"{shape['name']} {self._badge()}".strip(),
            kind="pc" if owners else "npc",
            hp=hp["value"],
            max_hp=self._count(FULL_MAXIMUM) or max(0, hp["maxvalue"]) or None,
            temp_hp=self._count(self._temporary()),
            exhaustion=self._count(COUNTS["exhaustion"]),
            successes=self._count(COUNTS["successes"]),
            failures=self._count(COUNTS["failures"]),
            owners=tuple(owners),
            hidden=not (self.board.is_in_sight(shape) and (owners or is_shown)),
        )

    def writes(self, change: Change, ends: Mapping[Number, int]) -> Iterator[Write]:
        """Each is worked out once the one before has landed. `ends` are where the counts stop."""
        yield from self._limit(change.hp_limit)
        if "hp" in change.numbers:
            yield from self._set_hp(value=change.numbers["hp"])
        if "temp_hp" in change.numbers:
            tracker = self.tracker(name := self._temporary())
            yield from self._set(
                name, change.numbers["temp_hp"], tracker["maxvalue"] if tracker else 0
            )
        for number, name in COUNTS.items():
            value = change.numbers.get(number)
            if value == 0 and number != "exhaustion":
                yield from self._remove(name)
            elif value is not None:
                yield from self._set(name, value, ends.get(number, 0), COLOURS[number])
        for condition in change.remove:
            yield from self._mark(condition, is_on=False)
        for condition in change.add:
            yield from self._mark(condition, is_on=True)

    def _set_hp(self, **fields: int) -> Iterator[Write]:
        if hp := self.tracker(self.hp_name):
            yield "Shape.Options.Tracker.Update", {"shape": self.id, "uuid": hp["uuid"], **fields}

    def _badge(self) -> str:
        characters, badge = self.board.badges.get(self.shape["group"]), self.shape["badge"]
        if not characters or not self.shape["show_badge"]:
            return ""
        return str(badge + 1) if characters == DIGITS else _lettered(badge, characters.split(","))

    def _temporary(self) -> str:
        return next(filter(self.tracker, TEMPORARY), TEMPORARY[0])

    def _count(self, name: str) -> int:
        tracker = self.tracker(name)
        return max(0, tracker["value"]) if tracker else 0

    def _limit(self, limit: int | None) -> Iterator[Write]:
        """The full maximum is on the token for as long as it is lowered, so no crash loses it."""
        hp, full = self.tracker(self.hp_name), self._count(FULL_MAXIMUM)
        if hp and limit and not full:
            yield from self._set(FULL_MAXIMUM, hp["maxvalue"])
        if hp and (limit or full) and hp["maxvalue"] != (limit or full):
            yield from self._set_hp(maxvalue=limit or full)
        if not limit:
            yield from self._remove(FULL_MAXIMUM)

    def _mark(self, condition: Condition, *, is_on: bool) -> Iterator[Write]:
        """An effect needs a line of its own in initiative. Without one, a tracker stands in."""
        if condition == "dead":
            if self.shape["is_defeated"] != is_on:
                yield "Shape.Options.Defeated.Set", {"shape": self.id, "value": is_on}
            return
        name, entry = condition.capitalize(), self.board.initiative.entry(self.id)
        effects = [effect["name"] for effect in entry["effects"]] if entry else []
        if not is_on:
            if name in effects:
                yield "Initiative.Effect.Remove", {"shape": self.id, "index": effects.index(name)}
            yield from self._remove(name)
        elif name in effects or self.tracker(name):
            return
        elif entry and not entry["isGroup"]:
            effect = {"name": name, "turns": None, "highlightsActor": False}
            yield "Initiative.Effect.New", {"actor": self.id, "effect": effect}
        else:
            yield from self._set(name, 1)

    def _set(self, name: str, value: int, end: int = 0, colour: str = "#808080") -> Iterator[Write]:
        fields = {"shape": self.id, "value": value, "maxvalue": end}
        if tracker := self.tracker(name):
            yield "Shape.Options.Tracker.Update", {**fields, "uuid": tracker["uuid"]}
        elif value:
            hp = self.tracker(self.hp_name)
            looks = {"draw": end > 0, "primary_color": colour, "secondary_color": "#dddddd"}
            named = {"uuid": str(uuid.uuid4()), "name": name, "visible": bool(hp and hp["visible"])}
            yield "Shape.Options.Tracker.Create", fields | named | looks

    def _remove(self, name: str) -> Iterator[Write]:
        if tracker := self.tracker(name):
            yield "Shape.Options.Tracker.Remove", {"shape": self.id, "value": tracker["uuid"]}


def _lettered(number: int, letters: list[str]) -> str:
    """As columns are named: A to Z, then AA."""
    text = ""
    while number >= 0:
        number, last = divmod(number, len(letters))
        number, text = number - 1, letters[last] + text
    return text
