"""A copy of a location's floors, which events name sometimes by name and sometimes by index."""

from typing import Any

from attrs import define


@define(eq=False)
class Floor:
    name: str
    index: int
    is_listed: bool  # Players may go there by themselves. The ground floor starts without this.


class Floors:
    def __init__(self) -> None:
        self._floors: list[Floor] = []

    @property
    def listed(self) -> set[Floor]:
        return {floor for floor in self._floors if floor.is_listed}

    @property
    def lowest(self) -> Floor | None:
        return min(self._floors, key=lambda floor: floor.index, default=None)

    def named(self, name: str | None) -> Floor | None:
        return next((floor for floor in self._floors if floor.name == name), None)

    def follow(self, event: str, data: Any) -> None:
        match event:
            case "Board.Floor.Set":
                self._floors.append(Floor(data["name"], data["index"], data["player_visible"]))
            case "Floor.Create":
                self.follow("Board.Floor.Set", data["floor"])
            case "Floor.Remove":
                self._floors = [floor for floor in self._floors if floor.name != data]
            case "Floor.Visible.Set" if floor := self.named(data["name"]):
                floor.is_listed = data["visible"]
            case "Floor.Rename":
                for floor in self._floors:
                    floor.name = data["name"] if floor.index == data["index"] else floor.name
            case "Floors.Reorder":
                for floor in self._floors:
                    floor.index = data.index(floor.name) if floor.name in data else floor.index
