"""A copy of one location and its players, kept up by the events that pass in either direction."""

from typing import Any

from vttbridge.planarally.floors import Floor, Floors
from vttbridge.planarally.initiative import Initiative

Data = dict[str, Any]

DM_ROLE = 1
DM_LAYERS = ("dm", "fow")
UNGROUPED = {"group": None, "show_badge": False}
OPTIONS = {
    "Shape.Options.Name.Set": "name",
    "Shape.Options.NameVisible.Set": "name_visible",
    "Shape.Options.Invisible.Set": "is_invisible",
    "Shape.Options.Defeated.Set": "is_defeated",
    "Shape.Options.ShowBadge.Set": "show_badge",
}


class Board:
    def __init__(self) -> None:
        self.shapes: dict[str, Data] = {}
        self.badges: dict[str, str] = {}  # Each group's characters, with commas between.
        self.initiative = Initiative()
        self._people: dict[int, Data] = {}
        self._location: int | None = None
        self._floors = Floors()
        self._in_sight: set[Floor | None] = set()

    def people(self, *, dm: bool) -> list[str]:
        return [p["name"] for p in self._people.values() if (p.get("role") == DM_ROLE) == dm]

    def owners(self, shape: Data) -> list[str]:
        """The players who may edit it."""
        players = self.people(dm=False)
        return [p for p in players if shape["default_edit_access"] or shape["owners"].get(p)]

    def is_in_sight(self, shape: Data) -> bool:
        """No map hides a player's token, but the DM's own layers do."""
        is_near = bool(self.owners(shape)) or shape["floor"] in self._in_sight
        return is_near and shape["layer"] not in DM_LAYERS

    def follow(self, event: str, data: Any) -> list[str]:
        """Gives the shapes that the event touched."""
        touched = self._take(event, data)
        if touched or event.startswith(("Floor", "Location.")):
            was, self._in_sight = self._in_sight, self._floors_in_sight()
            if was != self._in_sight:
                return list(dict.fromkeys([*touched, *self.shapes]))
        return touched

    def _floors_in_sight(self) -> set[Floor | None]:
        """Those that the party is on or may go to. With no token here, it is on the lowest."""
        players = [p for p in self._people.values() if p.get("role") != DM_ROLE]
        if all(player["location"] != self._location for player in players):
            return set()
        placed = (s for s in self.shapes.values() if s["trackers"] and s["layer"] not in DM_LAYERS)
        occupied = {shape["floor"] for shape in placed if self.owners(shape)}
        return {*(occupied or [self._floors.lowest]), *self._floors.listed}

    def _take(self, event: str, data: Any) -> list[str]:
        if event.startswith("Initiative."):
            self.initiative.follow(event, data)
        elif event.startswith(("Shape.Options.", "Shape.Owner.")):
            shape = self.shapes.get(data["shape"])
            return self._edit(shape, event, data) if shape else []
        elif event.startswith("Group."):
            return self._regroup(event, data)
        elif event.startswith(("Player", "Room.Info.Players")):
            return self._seat(event, data)
        else:
            return self._arrange(event, data)
        return []

    def _arrange(self, event: str, data: Any) -> list[str]:
        self._floors.follow(event, data)
        match event:
            case "CLEAR" | "PARTIAL-CLEAR":
                self.shapes, self.initiative, self._floors = {}, Initiative(), Floors()
            case "Location.Set":
                self._location = data["id"]
            case "Board.Floor.Set":
                for layer in data["layers"]:
                    self.badges |= {g["uuid"]: g["character_set"] for g in layer["groups"]}
                    place = {"floor": data["name"], "layer": layer["name"]}
                    self._place([{"shape": shape, **place} for shape in layer["shapes"]])
            case "Shape.Add" | "Shape.Set" if "layer" in data and not data.get("temporary"):
                return self._place([data])
            case "Shapes.Add":
                return self._place(data)
            case "Shapes.Layer.Change":
                return self._set([{"uuid": key, "layer": data["layer"]} for key in data["uuids"]])
            case "Shapes.Floor.Change":
                floor = self._floors.named(data["floor"])
                return self._set([{"uuid": key, "floor": floor} for key in data["uuids"]])
            case "Floor.Remove":
                lost = [k for k, s in self.shapes.items() if s["floor"] and s["floor"].name == data]
                return self._arrange("Shapes.Remove", lost)
            case "Shapes.Remove":
                return [key for key in data if self.shapes.pop(key, None)]
        return []

    def _edit(self, shape: Data, event: str, data: Data) -> list[str]:
        trackers = shape["trackers"]
        match event:
            case _ if event in OPTIONS:
                shape[OPTIONS[event]] = data["value"]
            case "Shape.Options.Tracker.Create":
                trackers[data["uuid"]] = data
            case "Shape.Options.Tracker.Update" if data["uuid"] in trackers:
                trackers[data["uuid"]] = trackers[data["uuid"]] | data
            case "Shape.Options.Tracker.Remove":
                trackers.pop(data["value"], None)
            case "Shape.Options.Tracker.Move" if data["new_shape"] in self.shapes:
                moved = trackers.pop(data["tracker"])
                self.shapes[data["new_shape"]]["trackers"][data["tracker"]] = moved
                return [data["shape"], data["new_shape"]]
            case "Shape.Owner.Add" | "Shape.Owner.Update" | "Shape.Owner.Delete":
                shape["owners"][data["user"]] = data.get("edit_access", False)
            case "Shape.Owner.Default.Update":
                shape["default_edit_access"] = data["edit_access"]
            case _:
                return []
        return [shape["uuid"]]

    def _regroup(self, event: str, data: Any) -> list[str]:
        match event:
            case "Group.Create" | "Group.Update":
                self.badges[data["uuid"]] = data["character_set"]
                return self._members(data["uuid"])
            case "Group.Remove":
                return self._set([{"uuid": key, **UNGROUPED} for key in self._members(data)])
            case "Group.Join":
                return self._set([{**m, "group": data["group_id"]} for m in data["members"]])
            case "Group.Members.Update":
                return self._set(data)
            case "Group.Leave":
                return self._set([{"uuid": member["uuid"], **UNGROUPED} for member in data])
        return []

    def _members(self, group: str) -> list[str]:
        return [key for key, shape in self.shapes.items() if shape["group"] == group]

    def _seat(self, event: str, data: Any) -> list[str]:
        match event:
            case "Players.Info.Set":
                self._people = {player["core"]["id"]: player["core"] for player in data}
            case "Room.Info.Players.Add":
                self._people[data["id"]] = data
            case "Player.Role.Set" if data["player"] in self._people:
                self._people[data["player"]]["role"] = data["role"]
            case _:
                return []
        return list(self.shapes)

    def _place(self, placed: list[Data]) -> list[str]:
        for entry in placed:
            shape = entry["shape"]
            self.shapes[shape["uuid"]] = shape | {
                "floor": self._floors.named(entry["floor"]),
                "layer": entry["layer"],
                "trackers": {tracker["uuid"]: tracker for tracker in shape["trackers"]},
                "owners": {owner["user"]: owner["edit_access"] for owner in shape["owners"]},
            }
        return [entry["shape"]["uuid"] for entry in placed]

    def _set(self, changes: list[Data]) -> list[str]:
        known = [change for change in changes if change["uuid"] in self.shapes]
        for change in known:
            self.shapes[change["uuid"]] |= change
        return [change["uuid"] for change in known]
