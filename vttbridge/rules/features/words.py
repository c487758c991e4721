"""The words that a feature is written in. docs/rule-files.md explains each."""

from typing import Annotated, Literal

from attrs import frozen

from vttbridge.strict import Between

Trigger = Literal["drop", "fall", "down", "dropped", "hit", "turn", "combat_end", "slay", "revive"]
Quantity = Literal["number", "damage", "mark", "max_hp", "half_max_hp"]
Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Standing = Literal["up", "dying", "stable", "knocked_out", "down"]
Reset = Literal["turn", "short_rest", "long_rest"]
TableName = Literal["injuries", "shock"]

Whole = Annotated[int, Between(-1_000_000, 1_000_000)]
Name = Annotated[str, Between(1, 60)]
Sentence = Annotated[str, Between(0, 400)]
Names = Annotated[tuple[Name, ...], Between(0, 16)]

ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
BEFORE_THE_FALL: tuple[Trigger, ...] = ("drop", "fall")
"""Until these are settled, nobody knows whether it has dropped at all."""


@frozen(kw_only=True)
class Amount:
    """The only arithmetic: `base`, and `plus` for each of one quantity."""

    base: Whole = 0
    plus: Whole = 1
    per: Quantity | None = None


@frozen(kw_only=True)
class Match:
    """All that must be so for a reaction to apply."""

    types: Names = ()
    not_types: Names = ()
    critical: bool | None = None
    at_least: Amount | None = None
    at_most: Amount | None = None
    status: Annotated[tuple[Standing, ...], Between(0, 5)] = ()
    marked: bool | None = None
    makes_saves: bool | None = None
    tracked: bool | None = None
    within_seconds: Annotated[int, Between(0, 2**40)] | None = None
    body: bool | None = None


@frozen(kw_only=True)
class Outcome:
    hp: Amount | None = None
    status: Literal["stable", "knocked_out", "down", "awake", "dead", "destroyed"] | None = None
    failures: Annotated[int, Between(0, 10)] = 0
    exhaustion: Annotated[int, Between(0, 10)] = 0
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
    spends: bool = False
    marks: bool = False
    then: Outcome = Outcome()
    otherwise: Outcome = Outcome()

    @property
    def is_waiting_death(self) -> bool:
        return self.ask == "gm" and self.then.kills


@frozen(kw_only=True)
class Passive:
    """What holds for as long as a feature is held."""

    advantage: bool = False
    reroll_ones: bool = False
    lowest: Annotated[int, Between(0, 30)] = 0
    twenty_from: Annotated[int, Between(2, 20)] = 20
    rising_dc: Amount | None = None
    no_healing: bool = False
    no_stable: bool = False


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


@frozen(kw_only=True)
class HouseRule(Feature):
    """Everyone holds it while each of `options` has one of the values given.

    `on` is any value but off. An option that holds a number gives the feature its own.
    """

    options: dict[str, Names]
