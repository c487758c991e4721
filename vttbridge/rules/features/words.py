"""The words that a feature is written in. docs/rule-files.md explains each."""

import re
from typing import Annotated, Literal

from attrs import frozen

from vttbridge.language import Text, t
from vttbridge.strict import Between

Trigger = Literal[
    "drop", "fall", "down", "dropped", "hit", "turn", "save", "up", "combat_end",
    "slay", "death", "revive", "raise",
]  # fmt: skip
Quantity = Literal[
    "number", "damage", "mark", "max_hp", "half_max_hp", "successes", "failures", "exhaustion"
]
Ability = Literal["str", "dex", "con", "int", "wis", "cha", "none"]
Standing = Literal["up", "dying", "stable", "knocked_out", "down", "awake"]
Verdict = Literal["natural_1", "failure", "success", "natural_20"]
Reset = Literal["turn", "short_rest", "long_rest", "revival"]
Until = Literal["up", "turn", "short_rest", "long_rest"]
Ailment = Literal[
    "blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
]  # fmt: skip
"""The conditions of 5e, but for exhaustion, which has levels."""
TableName = Literal["injuries", "shock"]

Whole = Annotated[int, Between(-1_000_000, 1_000_000)]
Name = Annotated[str, Between(1, 60)]
Sentence = Annotated[str, Between(0, 400)]
Names = Annotated[tuple[Name, ...], Between(0, 16)]
Ailments = Annotated[tuple[Ailment, ...], Between(0, 14)]

ABILITIES = {
    "str": t("Strength"),
    "dex": t("Dexterity"),
    "con": t("Constitution"),
    "int": t("Intelligence"),
    "wis": t("Wisdom"),
    "cha": t("Charisma"),
}
BEFORE_THE_FALL: tuple[Trigger, ...] = ("drop", "fall")
"""Until these are settled, nobody knows whether it has dropped at all."""
OF_THE_DEAD: tuple[Trigger, ...] = ("death", "revive", "raise")


@frozen(kw_only=True)
class Amount:
    """The only arithmetic: `base`, and `plus` for each of one quantity."""

    base: Whole = 0
    plus: Whole = 1
    per: Quantity | None = None


NOTHING = Amount()


@frozen(kw_only=True)
class Match:
    """All that must be so for a reaction to apply."""

    types: Names = ()
    not_types: Names = ()
    critical: bool | None = None
    at_zero: bool | None = None
    of: Quantity = "damage"
    at_least: Amount | None = None
    at_most: Amount | None = None
    roll: Annotated[tuple[Verdict, ...], Between(0, 4)] = ()
    status: Annotated[tuple[Standing, ...], Between(0, 6)] = ()
    kind: Literal["pc", "npc"] | None = None
    marked: bool | None = None
    makes_saves: bool | None = None
    tracked: bool | None = None
    within_seconds: Annotated[int, Between(0, 2**40)] | None = None
    body: bool | None = None

    @property
    def least_damage(self) -> Amount | None:
        return self.at_least if self.of == "damage" else None

    @property
    def most_damage(self) -> Amount | None:
        return self.at_most if self.of == "damage" else None


@frozen(kw_only=True)
class Outcome:
    hp: Amount | None = None
    status: Literal["stable", "knocked_out", "down", "awake", "dead", "destroyed"] | None = None
    successes: Amount = NOTHING
    failures: Amount = NOTHING
    exhaustion: Amount = NOTHING
    conditions: Ailments = ()
    until: Until = "up"
    draw: TableName | None = None
    say: Sentence = ""

    @property
    def settles(self) -> bool:
        """Whether it takes the place of whatever would have come next."""
        return bool(self.hp or self.status)

    @property
    def kills(self) -> bool:
        return self.status in ("dead", "destroyed")


@frozen(kw_only=True)
class Reaction:
    on: Trigger
    when: Match = Match()
    save: Amount | None = None
    ability: Ability = "con"
    ask: Literal["player", "gm"] | None = None
    instead: bool = False
    spends: bool = False
    marks: bool = False
    then: Outcome = Outcome()
    otherwise: Outcome = Outcome()

    @property
    def is_waiting_death(self) -> bool:
        return self.ask == "gm" and self.then.kills and self.on not in OF_THE_DEAD

    @property
    def always_replaces(self) -> bool:
        """Whether the rolls that it names never have their usual effect."""
        return self.instead and not self.spends and self.when == Match(roll=self.when.roll)


@frozen(kw_only=True)
class Passive:
    """What holds for as long as a feature is held."""

    advantage: bool = False
    reroll_ones: bool = False
    lowest: Annotated[int, Between(0, 30)] = 0
    twenty_from: Annotated[int, Between(2, 20)] = 20
    dc: Amount = NOTHING
    rising_dc: Amount = NOTHING
    conditions: Ailments = ()
    no_healing: bool = False
    no_stable: bool = False
    no_criticals: bool = False


@frozen(kw_only=True)
class Feature:
    name: Name
    text: Sentence = ""
    held_by: Literal["sheet", "hit", "everyone"] = "sheet"
    number: Whole | None = None
    reset: Reset | None = None
    reactions: Annotated[tuple[Reaction, ...], Between(0, 8)] = ()
    passive: Passive | None = None
    dnd5e_item: Name | None = None
    dnd5e_effect: Name | None = None

    @property
    def title(self) -> Text:
        return self.worded(self.name)

    def worded(self, text: str, number: int | None = None) -> Text:
        """Some of its author's own words, with its number in place of N."""
        return text if number is None else re.sub(r"\bN\b", str(number), text)


@frozen(kw_only=True)
class BuiltIn(Feature):
    """Its words are translated."""

    def worded(self, text: str, number: int | None = None) -> Text:
        return t(text) if number is None else t(text, number=number)


@frozen(kw_only=True)
class HouseRule(BuiltIn):
    """Everyone holds it while each of `options` has one of the values given.

    `on` is any value but off. An option that holds a number gives the feature its own.
    """

    options: dict[str, Names]
