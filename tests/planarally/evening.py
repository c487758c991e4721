"""One evening of play, for both the real server and the replay of its traffic."""

import asyncio
import copy
from contextlib import suppress
from dataclasses import dataclass

from tests.support.waiting import eventually
from vttbridge.planarally import connector

DYING = ["Unconscious", "Prone", "Dying"]
STILL_FIGHTING = ["Prone", "Dying"]
UP = {"prone": 1, "exhaustion": 1}  # Under deadlier, after one drop.
DOWN = UP | {"dying": 1}
TRACKERS = {
    "failures": "Death save failures",
    "exhaustion": "Exhaustion",
    "full": "Full HP maximum",
}


@dataclass
class Step:
    """`does` is a method of `live.Party` and its arguments. `token` is how that one must end up."""

    name: str
    does: tuple = ()
    token: tuple = ()
    chat: str | None = None
    note: str | None = None
    without: str | None = None  # The connector, the sidecar, or its socket to PlanarAlly.


def token(name, hp, marks=(), **counts):
    trackers = {TRACKERS.get(key, key.capitalize()): value for key, value in counts.items()}
    return name, (hp, sorted(marks), trackers)


def aria(hp, marks, maximum=20, **counts):
    return token("Aria", f"{hp}/{maximum}", marks, **counts)


def hp(amount, name="Aria"):
    return "add_hp", name, amount


def dm(words):
    return "dm_types", f"/dying {words}"


def player(words):
    return "player_types", f"/dying {words}"


STEPS = [
    Step("it joins", note="PCs: Aria, Borin. NPCs: 2.", without="connector"),
    Step("a drop", hp(-15), aria(0, DYING), "takes 15"),
    Step("combat starts", ("start_combat",)),
    Step("her turn", ("next_turn",), chat="/dying roll Aria"),
    Step("a save", player("save 4"), aria(0, DYING, failures=1), "4"),
    Step("a rewind", ("previous_turn",)),
    Step("her turn again brings no save", ("next_turn",)),
    Step("a hit at 0 HP", hp(-2), aria(0, DYING, failures=2), "2"),
    Step("an undo", dm("undo"), aria(0, DYING, failures=1), "Aria"),
    Step("a critical is called", dm("crit ar"), chat="critical"),
    Step("it kills", hp(-1), aria(0, ["Prone", "defeated"], failures=3), "Aria"),
    Step("a death is undone", dm("UNDO"), aria(0, DYING, failures=1), "Aria"),
    Step("a critical that never lands", dm("crit Aria"), chat="critical"),
    Step("the next round", ("next_turn",)),
    Step("a hit with no sidecar", hp(-3), aria(0, DYING, failures=2), "3", without="sidecar"),
    Step("a new round brings a save", ("next_turn",), chat="/dying roll Aria"),
    Step("healing", hp(6), aria(6, ["Prone"]), "Aria"),
    Step("a player may not kill", player("kill Goblin"), note="GM"),
    Step("an NPC dies", hp(-9, "Goblin"), token("Goblin", "0/7", ["defeated"]), "Goblin"),
    Step("a hidden one", hp(-7, "Lurker"), token("Lurker", "0/7", ["defeated"]), note="Lurker"),
    Step(
        "a drop with no connector, outside initiative",
        hp(-14, "Borin"),
        token("Borin", "0/20", unconscious=1, prone=1, dying=1),
        "Borin",
        without="connector",
    ),
    Step(
        "healing with no socket",
        hp(4, "Borin"),
        token("Borin", "4/20", prone=1),
        "Borin",
        without="socket",
    ),
    Step("the goblin gets a badge", ("give_badge", "Goblin", 27)),
    Step("and is named by it", dm("revive Goblin AB"), token("Goblin", "1/7"), "Goblin AB"),
    Step("the goblin is deleted", ("delete", "Goblin")),
    Step("deadlier rules", dm("rules deadlier"), chat="deadlier"),
    Step("a drop exhausts", hp(-6), aria(0, STILL_FIGHTING, exhaustion=1), "Aria"),
    Step("she is healed", hp(2), aria(2, ["Prone"], exhaustion=1), "Aria"),
    Step("a second limits HP", hp(-2), aria(0, STILL_FIGHTING, 10, exhaustion=2, full=20), "Aria"),
    Step(
        "healing stops at the limit",
        hp(15),
        aria(10, ["Prone"], 10, exhaustion=2, full=20),
        "Aria",
        without="connector",
    ),
    Step("a long rest", dm("rest long"), aria(20, ["Prone"], exhaustion=1), "long rest is over"),
    Step("a typed hit", dm("hit Borin 25 melee"), token("Borin", "0/20", **DOWN), "25"),
    Step("typed healing", dm("heal Borin 3"), token("Borin", "3/20", **UP), "3"),
    Step("it is undone", dm("undo"), token("Borin", "0/20", **DOWN), "Borin"),
    Step("and redone", dm("redo"), token("Borin", "3/20", **UP), "Borin"),
    Step("a feature is granted", dm("grant Borin death_ward"), note="Borin"),
    Step("it keeps him up", hp(-5, "Borin"), token("Borin", "1/20", **UP), "Death Ward"),
    Step("one that asks for a save", dm("grant Borin undead_fortitude"), note="Borin"),
    Step("the save is owed", hp(-17, "Borin"), chat="/dying con TOTAL Borin"),
    Step("its total is typed", player("con 22"), token("Borin", "1/20", **UP), "22"),
    Step("the DM goes to another map", ("go_to_new_map",)),
    Step("a change to a token elsewhere waits", dm("kill Borin"), chat="Borin"),
    Step("until the DM is back", ("go_back",), token("Borin", "0/20", ["defeated"], **UP)),
]


class Evening:
    """Runs the connector in this process, and notes the traffic of each step."""

    def __init__(self, settings, cable, monkeypatch):
        self.settings, self.cable = settings, cable
        self.table = self.task = None
        self.heard, self.sent = [], []
        evening = self

        class Watched(connector.PlanarAlly):
            def __init__(self, game, settings):
                super().__init__(game, settings)
                evening.table, call = self, game.call

                async def noted_call(event, *data, **options):
                    answer = await call(event, *data, **options)
                    evening.sent.append([event, *data])
                    return answer

                game.call = noted_call

            def _hear(self, event, data):
                evening.heard.append(copy.deepcopy([event, data]))
                super()._hear(event, data)

        monkeypatch.setattr(connector, "PlanarAlly", Watched)
        monkeypatch.setattr(connector, "RETRY_SECONDS", 0)
        monkeypatch.setattr(connector, "SETTLE_SECONDS", 0)

    async def stop(self):
        if self.task:
            self.task.cancel()
            with suppress(asyncio.CancelledError):
                await self.task
        self.table = self.task = None

    async def play(self, step, act):
        """Gives the writes to the board, and checks the messages."""
        self.heard, self.sent, was = [], [], self.table
        if step.without == "connector":
            await self.stop()
        elif step.without == "sidecar":
            self.cable.cut()
            await self.until(lambda: was.status == "offline")
        elif step.without == "socket":
            await was.game.close()
        await act()
        self.task = self.task or asyncio.create_task(connector.keep_connected(self.settings))
        if step.without in ("connector", "socket"):
            await self.until(
                lambda: self.table not in (None, was) and self.table.status == "connected"
            )
        await self.settle()
        chat = self.said("Chat.Add")
        assert step.chat in chat if step.chat else not chat, step.name
        assert (step.note or "") in self.said("Note.New", "Note.Text.Set"), step.name
        return [call for call in self.sent if call[0].startswith(("Shape", "Initiative"))]

    async def settle(self):
        await self.table.game.call("Note.Get", "answered after all that was sent before")
        self.cable.mend()
        await self.table.idle()

    def said(self, *events):
        parts = [data for event, *rest in self.sent if event in events for data in rest]
        texts = [part.get("text") or part.get("value") or part["data"][0] for part in parts]
        return "\n".join(texts).replace("\\", "")

    async def until(self, check):
        await eventually(lambda: check() or (self.task.done() and self.task.result()))
