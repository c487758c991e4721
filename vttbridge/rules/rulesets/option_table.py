"""Every option that a table may change. The forms, the docs and the tests read this table."""

from attrs import frozen

from vttbridge.rules.rulesets.ruleset import RuleSet

Value = bool | int | str
OFF = "off"


@frozen
class Need:
    """What a field of the rule set must hold for an option to mean anything."""

    field: str
    value: Value
    otherwise: str


@frozen(kw_only=True)
class Option:
    name: str
    label: str
    help: str
    choices: dict[Value, str]  # Each with the words for a form.
    needs: Need | None = None

    def unused_in(self, rules: RuleSet) -> str | None:
        """Why this option means nothing under these rules, if it does not."""
        need = self.needs
        return need.otherwise if need and getattr(rules, need.field) != need.value else None

    def value_in(self, rules: RuleSet) -> Value:
        value: Value | None = getattr(rules, self.name)
        return OFF if value is None else value

    @property
    def numbers(self) -> list[Value]:
        return [choice for choice in self.choices if type(choice) is int]


def _numbers(low: int, high: int) -> dict[Value, str]:
    return {number: str(number) for number in range(low, high + 1)}


YES_OR_NO: dict[Value, str] = {True: "Yes", False: "No"}
FAILURES = Need(
    "failure_cost",
    "failure",
    "exhaustion is the only count there, and a hit costs one level, critical or not",
)
EXHAUSTION = Need(
    "failure_cost",
    "exhaustion",
    "hits at 0 HP cost failures there, and massive damage kills with no save",
)
COSTLY_DROPS = Need(
    "exhaustion_on_drop", True, "a drop costs no exhaustion until exhaustion_on_drop is true"
)

GROUPS = {
    "Dropping to 0 HP": (
        Option(
            name="unconscious_at_zero",
            label="The dying are unconscious",
            help="The dying fall unconscious. Otherwise they keep acting.",
            choices=YES_OR_NO,
        ),
        Option(
            name="overflow_kills",
            label="Massive damage kills outright",
            help="Damage beyond 0 HP that reaches the maximum kills at once.",
            choices=YES_OR_NO,
        ),
        Option(
            name="massive_damage_save",
            label="Big hits at 0 HP force a save",
            help="A hit of 10 or more while dying forces a Constitution save against death.",
            choices=YES_OR_NO,
            needs=EXHAUSTION,
        ),
        Option(
            name="auto_crit",
            label="Always critical on the unconscious",
            help="Which attacks on an unconscious creature are always critical.",
            choices={"melee": "Melee attacks", "within_5ft": "Within 5 feet", OFF: "None"},
            needs=FAILURES,
        ),
    ),
    "Death saves": (
        Option(
            name="save_dc",
            label="DC",
            help="The number that a death save must reach.",
            choices=_numbers(2, 20),
        ),
        Option(
            name="rising_dc",
            label="Added to the DC for each earlier drop",
            help="Each earlier drop since a long rest adds this to the death save's DC.",
            choices=_numbers(0, 5),
        ),
        Option(
            name="save_modifiers",
            label="Bonuses count",
            help="Bonuses and penalties count on death saves.",
            choices=YES_OR_NO,
        ),
        Option(
            name="successes",
            label="Successes needed",
            help="How many successes end dying.",
            choices=_numbers(1, 10),
        ),
        Option(
            name="failures",
            label="Failures that kill",
            help="How many failures kill.",
            choices=_numbers(1, 10),
            needs=FAILURES,
        ),
        Option(
            name="natural_1_failures",
            label="Failures for a natural 1",
            help="How many failures a natural 1 counts as.",
            choices=_numbers(1, 3),
        ),
    ),
    "Recovery": (
        Option(
            name="last_success",
            label="The last success",
            help="What the last success brings.",
            choices={"stable": "Makes them stable", "up": "Gets them up with 1 HP"},
        ),
        Option(
            name="medicine_dc",
            label="Medicine DC",
            help="The DC of the Medicine check that makes the dying stable.",
            choices={OFF: "No check helps", **_numbers(2, 30)},
        ),
        Option(
            name="keep_failures",
            label="Failures last until",
            help="Failures outlast healing and stabilising until this rest.",
            choices={OFF: "Dying ends", "short_rest": "A short rest", "long_rest": "A long rest"},
            needs=FAILURES,
        ),
    ),
    "Exhaustion and injuries": (
        Option(
            name="exhaustion_on_drop",
            label="A drop costs an exhaustion level",
            help="Each drop to 0 HP costs an exhaustion level.",
            choices=YES_OR_NO,
        ),
        Option(
            name="exhaustion_save_dc",
            label="DC of a save to avoid that level",
            help="A Constitution save at this DC avoids the level for a drop.",
            choices={OFF: "No save", **_numbers(2, 30)},
            needs=COSTLY_DROPS,
        ),
        Option(
            name="exhaustion_timing",
            label="That level arrives",
            help="When the levels for drops in a combat arrive.",
            choices={"at_once": "At once", "after_combat": "When combat ends"},
            needs=COSTLY_DROPS,
        ),
        Option(
            name="fatal_exhaustion",
            label="Exhaustion level that kills",
            help="The exhaustion level that kills.",
            choices=_numbers(2, 10),
        ),
        Option(
            name="injuries",
            label="Lasting injuries",
            help="What leaves a lasting injury on a creature that makes saves.",
            choices={
                OFF: "Never",
                "drop": "From a drop",
                "critical": "From a critical hit",
                "both": "From either",
            },
        ),
        Option(
            name="system_shock",
            label="System shock",
            help="A hit of half the maximum HP or more forces a Constitution save against shock.",
            choices=YES_OR_NO,
        ),
    ),
    "NPCs": (
        Option(
            name="npc_at_zero",
            label="At 0 HP an NPC",
            help="What 0 HP does to an NPC.",
            choices={"dies": "Dies", "knocked_out": "Is knocked out", "makes_saves": "Makes saves"},
        ),
        Option(
            name="npc_rolls",
            label="NPCs' saves are rolled by",
            help="Who rolls NPCs' saves: the GM, or the sidecar at once.",
            choices={"gm": "The GM", "sidecar": "The sidecar, at once"},
        ),
        Option(
            name="npc_hp",
            label="NPCs' hit points",
            help="Whether viewers and public cards get an NPC's HP, damage and DCs.",
            choices={"shown": "Shown to players", "hidden": "Hidden from players"},
        ),
    ),
    "At the table": (
        Option(
            name="rolls",
            label="Saves are rolled by",
            help="Who rolls saves: players, or the sidecar at once.",
            choices={"players": "The players", "sidecar": "The sidecar, at once"},
        ),
        Option(
            name="hidden_saves",
            label="Death saves are secret",
            help="Only the GM learns rolls, counters and the outcome.",
            choices=YES_OR_NO,
        ),
        Option(
            name="confirm_death",
            label="Ask me before a character dies",
            help="A player character's death waits for the GM.",
            choices=YES_OR_NO,
        ),
    ),
}
OPTIONS = {option.name: option for group in GROUPS.values() for option in group}
