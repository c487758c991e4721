"""A tabletop that keeps sheets, hears updates when it gets round to them, and makes up play."""

import re
from contextlib import suppress

from tests.support.frames import command, hp, rest, roll, sheet, sync, turn
from tests.support.game import SAM
from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.rulesets.cookbook import cookbook
from vttbridge.rules.rulesets.option import BadRules, spell
from vttbridge.rules.rulesets.option_table import OPTIONS
from vttbridge.rules.rulesets.options import with_options
from vttbridge.rules.rulesets.presets import PRESETS
from vttbridge.tables.commands.verbs import VERBS

NUMBERS = ("hp", "exhaustion", "successes", "failures")
KINDS = {"aria": "pc", "orc": "npc"}
WEIGHTS = {"hit": 6, "turn": 6, "command": 5, "heal": 2, "edit": 2} | dict.fromkeys(
    ("rest", "time", "medicine", "combat_end"), 1
)
OTHER_WORDS = """
[features.shaken]
name = "Shaken"
held_by = "everyone"
reactions = [
    { on = "hit", when = { at_zero = false }, then = { conditions = ["frightened"] } },
    { on = "dropped", then = { conditions = ["poisoned"], until = "short_rest" } },
    { on = "save", when = { roll = ["natural_1"] }, then = { conditions = ["blinded"] } },
    { on = "save", when = { roll = ["success"] }, then = { successes = 1, exhaustion = -1 } },
    { on = "up", save = 12, otherwise = { exhaustion = 1, conditions = ["stunned"] } },
    { on = "raise", ask = "gm", then = { exhaustion = 1 }, otherwise = { status = "dead" } },
]
"""
OWN_FEATURES = [
    OTHER_WORDS,
    *(each.text[each.text.index("\n[") :] for each in cookbook().values() if "\n[" in each.text),
]


def any_rules(random):
    """A preset and options, perhaps with the cookbook's features, as `Game` takes them."""
    preset = random.choice(list(PRESETS.values()))
    options = {"hidden_saves": random.random() < 0.4}
    for option in OPTIONS.values():
        more = {option.name: random.choice([*option.choices])} | options
        with suppress(BadRules):
            if random.random() < 0.15 and with_options(preset, more):
                options = more
    if random.random() < 0.5:
        features = "".join(random.sample(OWN_FEATURES, 3))
        return {"rules": f'preset = "{preset.preset}"\n{features}', **options}
    return {"rules": preset.preset, **options}


class Tabletop:
    """Each method makes the frame for one thing that could happen now, and edits the sheet."""

    def __init__(self, game, random):
        self.game = game
        self.random = random
        self.sheets = {
            key: sheet(8, key, kind=kind, owners=["sam"], features=self._features())
            | dict.fromkeys(NUMBERS[1:], 0)
            for key, kind in KINDS.items()
        }
        self.verbs = [n for n, verb in VERBS.items() if not verb.stands_in_for and n != "tracker"]
        self.unheard = []
        self.seen = 0
        self._turns = 0
        self._clock = 0

    def hear(self):
        for update in self.unheard:
            self.seen = update["seq"]
            for state in update["creatures"]:
                mine, shown = self.sheets[state["id"]], state.get("shown", state)
                mine.update({name: shown[name] for name in state["write"]})
        self.unheard.clear()

    def someone(self):
        return self.random.choice(["aria", "aria", "orc"])

    def anything(self, key):
        if self.game.state(key).status == "dying" and self.random.random() < 0.4:
            return self.turn(key)
        (name,) = self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        return getattr(self, name)(key)

    def sync(self):
        return sync(*({**mine, "seen": self.seen} for mine in self.sheets.values()))

    def hit(self, key):
        at = self.sheets[key]["hp"]
        damage = self.random.choice([at or 1, at or 3, at + 3, at + 1, 1, 12, 12, 45])
        details = self._sometimes(
            critical=True,
            attack="melee",
            distance=5,
            damage_types=[self.random.choice(["radiant", "fire"])],
            effects=[self._feature("hit")],
            doubts={"fang": "Strange Fang"},
            late=True,
        )
        return self._report(key, {"hp": max(0, at - damage)}, damage=damage, **details)

    def heal(self, key):
        mine = self.sheets[key]
        healed = min(mine["hp"] + 6, max(mine["max_hp"] or 0, mine["hp"]))
        return self._report(key, {"hp": healed}, **self._sometimes(effects=[self._feature("hit")]))

    def edit(self, key):
        edits = {
            "exhaustion": self.random.randint(0, 6),
            "successes": self.random.randint(0, 3),
            "failures": self.random.randint(0, 3),
            "features": self._features(),
            "max_hp": self.random.choice([20, 20, 31, 31, 0, None]),
            "temp_hp": 3,
            "death_save": {"bonus": 2, "dice": [4], "roll": "advantage"},
            "reminders": ["Lucky Charm"],
            "doubts": self.random.choice([{}, {"odd": "Undying"}]),
        }
        name = self.random.choice(list(edits))
        return self._report(key, {name: edits[name]}, **self._sometimes(late=True))

    def rest(self, key):
        self.sheets[key]["hp"] = self.random.choice([self.sheets[key]["hp"], 20])
        return rest(self._as_sent(key), self.random.choice(["short", "long"]), seen=self.seen)

    def turn(self, key):
        self._turns += 1
        return turn(self._turns, key, **self._sometimes(late=True, creatures=[*KINDS]))

    def time(self, _):
        self._clock += self.random.choice([6, 600, 20_000, -60])
        return {"type": "time", "seconds": self._clock}

    def combat_end(self, key):
        return {"type": "combat_end", **self._sometimes(creatures=[key])}

    def medicine(self, key):
        return roll(self.random.randint(1, 20), "medicine", key, user=SAM)

    def answer(self, key):
        """Whatever players see that it owes, or else what the GM does."""
        state = self.game.state(key)
        awaiting = (state.shown and state.shown.awaiting) or state.awaiting
        if awaiting is None:
            return None
        if awaiting.dc is None:
            verb = self.random.choice(["confirm", "deny"])
            # A prompt that only the truth has would be closed in a game whose dice fell otherwise.
            is_secret = state.shown and not state.shown.awaiting
            return command(verb, selected=[key], prompt=None if is_secret else awaiting.prompt)
        if state.shown or self.random.random() < 0.3:
            return command("roll", selected=[key], prompt=awaiting.prompt, user=SAM)
        die, bonus = self.random.randint(1, 20), self.random.choice([0, 0, 4])
        return roll(die, awaiting.check, key, total=die + bonus, prompt=awaiting.prompt, user=SAM)

    def command(self, key):
        name = self.random.choice(self.verbs)
        option = self.random.choice(list(OPTIONS.values()))
        words = {
            "NAME": key,
            "FIELD": self.random.choice(NUMBERS[1:]),
            "N": str(self.random.randint(0, 3)),
            "ID": self._feature("sheet"),
            "EFFECT": self._feature("hit"),
            "TYPE": "fire",
            "hp=N": "hp=5",
            "melee/ranged": "melee",
            "crit": "crit",
            "D20": str(self.random.randint(1, 20)),
            "+BONUS": "+2",
            "extra": "extra",
            "PRESET": self.random.choice(list(PRESETS)),
            "OPTION=VALUE": f"{option.name}={spell(self.random.choice([*option.choices]))}",
        }
        typed = [
            words[re.sub(r"\[=N|[][]", "", word)]
            for word in VERBS[name].takes.split()
            if word[0] != "[" or self.random.random() < 0.5
        ]
        return command(" ".join([name, *typed]), **self._sometimes(user=SAM))

    def _features(self):
        return [self._feature("sheet") for _ in range(self.random.randint(0, 3))]

    def _feature(self, held_by):
        features = catalogue(self.game.table.header.rules).features
        return self.random.choice([key for key in features if features[key].held_by == held_by])

    def _sometimes(self, **fields):
        return {name: value for name, value in fields.items() if self.random.random() < 0.15}

    def _report(self, key, changes, **details):
        mine = self.sheets[key]
        previous, level = mine["hp"], mine["exhaustion"]
        mine.update(changes)
        after = self._as_sent(key) | changes
        return hp(after, previous, previous_exhaustion=level, seen=self.seen, **details)

    def _as_sent(self, key):
        """Counters go only when they were edited."""
        return {name: value for name, value in self.sheets[key].items() if name not in NUMBERS[1:]}
