"""The demo's fight: a tiny tabletop that reports facts and leaves the rules to the sidecar."""

from attrs import evolve
from rich import box
from rich.padding import Padding
from rich.table import Table

from vttbridge.cli.shell.terminal import console
from vttbridge.client import (
    Client,
    CombatEnd,
    Command,
    Hp,
    Roll,
    Sheet,
    Sync,
    Time,
    Turn,
    Update,
    Welcome,
    new_id,
)
from vttbridge.rules.creature import Attack
from vttbridge.rules.dice import HOUR, Dice

PARTY = (
    Sheet(id="aria", name="Aria", kind="pc", hp=9, max_hp=24),
    Sheet(id="borin", name="Borin", kind="pc", hp=12, max_hp=31),
    Sheet(id="cleo", name="Cleo", kind="pc", hp=20, max_hp=22),
)
GOBLINS = tuple(Sheet(id=f"goblin{n}", name="Goblin", kind="npc", hp=7, max_hp=7) for n in range(4))
SHEETS = {sheet.id: sheet for sheet in PARTY + GOBLINS}
LAST_ROUND = 8
STYLES = {"dead": "red", "dying": "yellow", "up": "green", "stable": "cyan", "undo": "magenta"}


def show(frame: Welcome | Update) -> None:
    for card in frame.cards:
        text = f"(GM only) {card.text}" if card.audience == "gm" else card.text
        console.print(Padding(f"> {text}", (0, 0, 0, 4), expand=False), style=STYLES.get(card.kind))


class Fight:
    def __init__(self, client: Client, dice: Dice) -> None:
        self._client = client
        self._dice = dice
        self._round = 0

    async def play(self) -> None:
        await self._client.send(Sync(id=new_id(), creatures=PARTY + GOBLINS))
        await self._client.send(Time(id=new_id(), seconds=0))

        await self._next_round()
        await self._hit("An ogre clubs Aria.", "aria", 10 + self._dice(6), "melee")
        _narrate("Cleo's fireball catches four goblins.")
        burnt = tuple(evolve(goblin, hp=0) for goblin in GOBLINS)
        await self._client.send(Sync(id=new_id(), creatures=burnt))

        await self._next_round()
        await self._hit("The GM types 71 for an arrow's 17.", "borin", 71, "ranged")
        await self._command("undo")
        await self._hit("The arrow again, for 17.", "borin", 17, "ranged")

        await self._next_round()
        await self._hit("A stray stone hits Borin.", "borin", self._dice(4), "ranged")
        if self._client.states["aria"].status != "dead":
            _narrate("Cleo speaks a healing word to Aria, and the ogre flees.")
            await self._report("aria", 3 + self._dice(4))

        while self._round < LAST_ROUND and self._anyone_is("dying"):
            await self._next_round()
        await self._client.send(CombatEnd(id=new_id()))
        if self._anyone_is("stable"):
            _narrate("Four hours pass.")
            await self._client.send(Time(id=new_id(), seconds=4 * HOUR))
        console.print(self._party())

    async def _next_round(self) -> None:
        self._round += 1
        console.print(f"\nRound {self._round}", style="bold")
        for sheet in PARTY:
            turn = f"{self._round}:{sheet.id}"
            await self._client.send(Turn(id=new_id(), creature=sheet.id, turn=turn))
            await self._answer_prompts(sheet.id)

    async def _answer_prompts(self, creature_id: str) -> None:
        while owed := self._client.states[creature_id].awaiting:
            if owed.check == "death" or owed.check == "constitution":
                die = self._dice(20)
                await self._client.send(
                    Roll(id=new_id(), creature=creature_id, check=owed.check, die=die)
                )
            else:
                await self._command(f"confirm {creature_id}")

    async def _hit(self, story: str, creature_id: str, damage: int, attack: Attack) -> None:
        _narrate(story)
        await self._report(creature_id, -damage, attack)

    async def _report(self, creature_id: str, change: int, attack: Attack | None = None) -> None:
        before = self._client.states[creature_id].hp
        sheet = evolve(SHEETS[creature_id], hp=max(0, before + change))
        damage = max(0, -change)
        await self._client.send(
            Hp(id=new_id(), creature=sheet, previous_hp=before, damage=damage, attack=attack)
        )

    async def _command(self, text: str) -> None:
        _narrate(f"/dying {text}")
        await self._client.send(Command(id=new_id(), text=text))

    def _anyone_is(self, status: str) -> bool:
        return any(self._client.states[sheet.id].status == status for sheet in PARTY)

    def _party(self) -> Table:
        table = Table("The party", "HP", "Status", "Exhaustion", "Conditions", box=box.SIMPLE_HEAD)
        for sheet in PARTY:
            state = self._client.states[sheet.id]
            hp, conditions = f"{state.hp}/{state.max_hp}", ", ".join(state.conditions)
            table.add_row(state.name, hp, state.status, str(state.exhaustion), conditions)
        return table


def _narrate(text: str) -> None:
    console.print(f"  {text}")
