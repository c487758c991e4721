"""A creature as the rules see it."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Annotated, Literal

from attrs import frozen
from msgspec.structs import replace

from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.features.words import Ability, Ailment, Feature, Until
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.rules.value import Value
from vttbridge.strict import Between

Kind = Literal["pc", "npc"]
Status = Literal["up", "dying", "stable", "knocked_out", "dead"]
Condition = Literal[Ailment, "dying", "stable", "dead"]
Attack = Literal["melee", "ranged"]
Check = Literal["death", "constitution", "confirm"]
Cause = Literal[
    "failures", "exhaustion", "overflow", "constitution", "max_hp", "zero_hp", "gm", "feature"
]
Doubt = Literal["damage", "type", "mark"]
Numbers = tuple[tuple[str, int], ...]
Items = tuple[tuple[str, str], ...]  # A tabletop's key for each, and its name.
Afflictions = tuple[tuple[Ailment, Until], ...]

OWN_REASONS = ("death", "massive_damage", "confirm")
HELPLESS = frozenset({"dead", "incapacitated", "paralyzed", "petrified", "stunned", "unconscious"})


class Hit(Value, frozen=True, tag=True):
    """One application of damage: after resistances and temporary HP, before the clamp at 0."""

    damage: int
    critical: bool = False
    attack: Attack | None = None
    distance: float | None = None
    types: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()
    doubts: Items = ()  # What dealt it, if nobody is sure what that does at 0 HP.
    inferred: bool = False  # A fall in HP that nobody saw, which may have been several hits.
    clamped: bool = False  # Only the fall to 0 HP is known, so the damage may have been more.
    at_zero: bool = False  # It found the creature at 0 HP.


class Healing(Value, frozen=True, tag=True):
    hp: int
    effects: tuple[str, ...] = ()


class TurnStart(Value, frozen=True, tag=True):
    pass


Happening = Hit | Healing | TurnStart


class Prompt(Value, frozen=True):
    """A roll or a choice that a creature owes."""

    id: str
    reason: str  # One of OWN_REASONS, or the id of the feature that asks.
    dc: int | None = None
    cause: Cause | None = None  # Of a death that waits for the GM.
    drop: Hit | None = None  # The hit that a feature may keep from dropping it.
    since: tuple[Happening, ...] = ()  # What waits until that, or this death save, is settled.
    overflow: int = 0
    reaction: int = 0  # Which of its feature's.
    killer: str | None = None  # The feature behind a death that waits.
    damage: int = 0  # Of the hit that its feature reacts to, or the HP that a revival would give.
    ability: Ability = "con"
    for_gm: bool = False  # A choice that is not the player's, or a save that outlived its fight.
    doubt: Doubt | None = None  # What nobody reported, so that the GM must say if it applies.
    hit: Hit | None = None  # The one in doubt, unless that is the `drop`.
    is_for_doubts: bool = False  # A death that waits only because of items in doubt.
    due_at: float | None = None  # The time of a death save that waits for a check.

    @property
    def feature(self) -> str | None:
        return self.killer if self.reason in OWN_REASONS else self.reason

    @property
    def is_roll(self) -> bool:
        return self.check in ("death", "constitution")

    @property
    def check(self) -> Check:
        if self.reason == "death":
            return "death"
        return "confirm" if self.dc is None else "constitution"

    @property
    def is_choice(self) -> bool:
        """Whether to use a feature, as against whether to die."""
        return self.check == "confirm" and self.reason != "confirm"


class Timer(Value, frozen=True):
    seconds: int
    started: float | None  # On the world's clock; None until the table first hears the time.

    @property
    def ends(self) -> float | None:
        return None if self.started is None else self.started + self.seconds


class BeforeDrop(Value, frozen=True):
    """What a drop can cost, as it stood before the drop."""

    failures: int
    exhaustion: int
    marks: tuple[str, ...] = ()
    injury_count: int = 0
    exhaustion_due: int = 0
    was_knocked_out: bool = False
    owed: tuple[str, ...] = ()
    hp: int = 0
    afflictions: Afflictions = ()
    turn: str | None = None  # The table's, as in `Context`.
    hit: Hit | None = None  # Kept while the drop may have to be played again.


class Decoy(Value, frozen=True):
    """What players go on seeing while a creature's saves are hidden."""

    successes: int
    failures: int
    exhaustion: int
    owed: tuple[Prompt, ...] = ()
    marks: tuple[str, ...] = ()
    injuries: tuple[str, ...] = ()
    afflictions: Afflictions = ()


@frozen
class DeathSave:
    """What a sheet adds to its death saves, leaving exhaustion out."""

    bonus: Annotated[int, Between(-100, 100)] = 0
    dice: Annotated[tuple[Annotated[int, Between(-100, 100)], ...], Between(0, 8)] = ()
    roll: Literal["normal", "advantage", "disadvantage"] = "normal"


class Profile(Value, frozen=True):
    """The parts of a sheet that the rules only read, and the temporary HP that a hit takes."""

    id: str
    name: str
    kind: Kind
    max_hp: int | None
    temp_hp: int = 0
    con_save: int = 0
    features: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    makes_saves: bool = False
    owners: tuple[str, ...] = ()
    hidden: bool = False
    feature_numbers: Numbers = ()
    death_save: DeathSave | None = None
    saves: Numbers = ()
    reminders: tuple[str, ...] = ()
    doubts: Items = ()
    initiative: float | None = None
    tag: str = ""  # Tells it from its namesakes.
    met: bool = False

    @property
    def is_unmet(self) -> bool:
        """Whether it is an NPC of the GM's that has not yet come into play."""
        return self.kind == "npc" and not (self.met or self.owners)

    @property
    def is_known(self) -> bool:
        """Whether players may hear of it."""
        return not (self.hidden or self.is_unmet)

    @property
    def label(self) -> str:
        return f"{self.name} #{self.tag}" if self.tag else self.name

    def save_bonus(self, ability: Ability) -> int:
        return self.con_save if ability == "con" else dict(self.saves).get(ability, 0)


class Creature(Value, frozen=True):
    profile: Profile
    hp: int
    status: Status = "up"
    successes: int = 0
    failures: int = 0
    exhaustion: int = 0
    owed: tuple[Prompt, ...] = ()
    timer: Timer | None = None
    spent: tuple[str, ...] = ()
    before_drop: BeforeDrop | None = None
    decoy: Decoy | None = None
    tracking: Literal["tracked", "ignored"] | None = None
    marks: tuple[str, ...] = ()  # A feature's id, once for each that it has counted.
    granted: tuple[tuple[str, int | None], ...] = ()  # By the GM, each with its number.
    injuries: tuple[str, ...] = ()
    afflictions: Afflictions = ()  # The conditions that features have given it.
    exhaustion_due: int = 0  # When combat ends.
    down_by: str | None = None  # The feature that holds it at 0 HP, where it makes no saves.
    awake: bool = False  # At 0 HP, by a feature.
    died_at: float | None = None
    destroyed: bool = False  # There is no body.
    hit_doubts: Items = ()  # Of the hits that it has taken since it dropped.
    falls: int = 0  # Taking one back lowers this, which tells a tabletop to restore what it ended.

    @property
    def is_well(self) -> bool:
        """Up, with nothing that the rules count or wait for. Most creatures are, in most events."""
        counts = self.successes or self.failures or self.exhaustion
        return self.status == "up" and not (counts or self.owed or self.decoy or self.afflictions)

    def owes(self, *reasons: str) -> Prompt | None:
        return next((prompt for prompt in self.owed if prompt.reason in reasons), None)

    def owed_except(self, *reasons: str) -> tuple[Prompt, ...]:
        return tuple(prompt for prompt in self.owed if prompt.reason not in reasons)

    def asked(self, rules: RuleSet) -> tuple[Prompt, ...]:
        """What it owes, but for death saves that wait until someone checks on it."""
        return self.owed if rules.death_saves == "turn" else self.owed_except("death")

    @property
    def features(self) -> tuple[str, ...]:
        """Those that its sheet lists or the GM has granted, known to the table or not."""
        return (*self.profile.features, *dict(self.granted))

    @property
    def doubts(self) -> dict[str, str]:
        """The items that may change what becomes of it. While there are any, its death waits."""
        return dict((*self.profile.doubts, *self.hit_doubts))

    @property
    def question(self) -> Prompt | None:
        """What `confirm` and `deny` would answer."""
        choices = (prompt for prompt in self.open_prompts if prompt.is_choice)
        return self.owes("confirm") or self.pending_feature or next(choices, None)

    @property
    def vitals(self) -> tuple[Status, int, int, int, int]:
        return (self.status, self.hp, self.successes, self.failures, self.exhaustion)

    @property
    def open_prompts(self) -> tuple[Prompt, ...]:
        """All that may be answered: what players believe is owed, then what is."""
        return (*self.decoy.owed, *self.owed) if self.decoy else self.owed

    @property
    def pending_feature(self) -> Prompt | None:
        """The roll or choice that decides whether it has dropped at all."""
        return next((prompt for prompt in self.owed if prompt.drop), None)

    def blocker_of(self, prompt: Prompt) -> Prompt | None:
        """A decision that must come before this roll."""
        ahead = takewhile(lambda other: other.id != prompt.id, self.owed)
        doubt = next((other for other in ahead if other.doubt), None)
        first = self.owes("confirm") or self.pending_feature or doubt
        return first if first and first.id != prompt.id else None

    @property
    def is_lost(self) -> bool:
        """Dead, or waiting for the GM to say so."""
        return self.status == "dead" or self.owes("confirm") is not None

    @property
    def left_alone(self) -> bool:
        """Whether no rule applies: the GM said so, or its sheet is unfinished."""
        return self.tracking == "ignored" or not self.profile.max_hp

    @property
    def temp_hp(self) -> int:
        return self.profile.temp_hp

    def with_temp_hp(self, amount: int) -> "Creature":
        if amount == self.profile.temp_hp:
            return self
        return replace(self, profile=replace(self.profile, temp_hp=amount))

    @property
    def is_of_the_party(self) -> bool:
        profile = self.profile
        return not profile.hidden and (profile.kind == "pc" or bool(profile.owners))

    def is_conscious(self, rules: RuleSet) -> bool:
        is_out = {"unconscious", "dead"}.intersection(self.conditions(rules))
        return not (is_out or self.pending_feature)

    @property
    def is_tracked(self) -> bool:
        """Whether the GM has singled it out to make saves, by command or on its sheet."""
        return self.profile.makes_saves or self.tracking == "tracked"

    def makes_saves(self, rules: RuleSet) -> bool:
        return self.profile.kind == "pc" or self.is_tracked or rules.npc_at_zero == "makes_saves"

    def highest_hp(self, rules: RuleSet) -> int:
        return self.hp_limit(rules) or self.profile.max_hp or max(1, self.hp)

    def hp_limit(self, rules: RuleSet) -> int | None:
        """The bloodied value, while exhaustion limits it to that."""
        if rules.hp_limit_from is None or self.exhaustion < rules.hp_limit_from or self.left_alone:
            return None
        return max(1, (self.profile.max_hp or 0) // 2)

    def conditions(self, rules: RuleSet) -> tuple[Condition, ...]:
        if self.is_well:
            return ()
        if self.status == "dead":
            return ("dead",)
        conditions: list[Condition] = [name for name, _ in self.afflictions]
        if self.status != "up" and not self.pending_feature:
            if not self.awake and (rules.unconscious_at_zero or self.status != "dying"):
                conditions += ("unconscious", "prone")
            if self.status == "dying":
                conditions += self._while_dying(rules)
            if self.status != "knocked_out":
                conditions.append(self.status)
        return tuple(name for name in dict.fromkeys(conditions) if name not in self.profile.immune)

    def can_act(self, rules: RuleSet) -> bool:
        return HELPLESS.isdisjoint(self.conditions(rules))

    def has_ready(self, key: str, feature: Feature) -> bool:
        return (feature.held_by == "everyone" or key in self.features) and key not in self.spent

    def _while_dying(self, rules: RuleSet) -> Iterator[Ailment]:
        for key, feature in catalogue(rules).own.features.items():
            if feature.passive and self.has_ready(key, feature):
                yield from feature.passive.conditions

    def as_shown(self) -> "Creature":
        """The creature that players see, which under hidden saves is a decoy."""
        decoy = self.decoy
        if decoy is None:
            return self
        return Creature(
            profile=self.profile,
            hp=self.hp,
            status="dying",
            successes=decoy.successes,
            failures=decoy.failures,
            exhaustion=decoy.exhaustion,
            owed=decoy.owed,
            tracking=self.tracking,
            marks=decoy.marks,
            granted=self.granted,
            injuries=decoy.injuries,
            afflictions=decoy.afflictions,
        )
