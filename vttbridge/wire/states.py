"""What an update is made of: the states of creatures, and cards."""

from typing import Literal

from attrs import frozen

from vttbridge.rules.creature import Check, Condition, Kind, Status

Number = Literal["hp", "temp_hp", "exhaustion", "successes", "failures"]
Audience = Literal["all", "gm"]


@frozen(kw_only=True)
class Awaiting:
    """A roll or a choice that is owed."""

    prompt: str
    check: Check
    dc: int | None
    feature: str | None = None
    ability: str | None = None
    bonus: int = 0
    choice: bool = False
    hidden: bool = False


@frozen(kw_only=True)
class HeldFeature:
    """A feature that a creature has."""

    id: str
    number: int | None = None
    spent: bool = False
    granted: bool = False
    count: int = 0


@frozen
class State:
    """A creature as the sidecar has it, and what its sheet must do about that."""

    id: str
    name: str
    kind: Kind
    status: Status
    hp: int
    max_hp: int | None
    successes: int
    failures: int
    exhaustion: int
    conditions: tuple[Condition, ...]
    awaiting: Awaiting | None
    write: tuple[Number, ...]
    hp_limit: int | None = None
    true_max_hp: int | None = None
    owed: int = 0
    remove: tuple[Condition, ...] = ()
    wakes_in: int | None = None
    wakes_at: float | None = None
    hidden: bool = False
    ignored: bool = False
    shown: "State | None" = None
    secret: bool = False
    label: str | None = None
    features: tuple[HeldFeature, ...] = ()
    spent_features: tuple[str, ...] = ()
    restored_features: tuple[str, ...] = ()
    doubts: dict[str, str] | None = None
    falls: int = 0
    down_by: str | None = None
    injuries: tuple[str, ...] = ()
    died_at: float | None = None
    hp_hidden: bool = False
    pips_hidden: bool = False
    unmet: bool = False
    buttons: "tuple[Button, ...]" = ()
    verbs: tuple[str, ...] = ()
    temp_hp: int | None = None
    initiative: float | None = None


@frozen
class Button:
    """A likely next step. Pressing it sends a `command` with its text, selection and prompt."""

    kind: str
    label: str
    command: str
    selected: tuple[str, ...] = ()
    prompt: str | None = None
    who: Literal["gm", "owner"] = "gm"


@frozen(kw_only=True)
class Group:
    """Cards that share a group are one chat message, which shows the latest group text."""

    id: str
    text: str


@frozen
class Card:
    """What happened, why, and what is now at stake."""

    id: str
    audience: Audience
    kind: str
    text: str
    creatures: tuple[str, ...] = ()
    name: str | None = None
    facts: tuple[dict[str, int | str], ...] = ()
    buttons: tuple[Button, ...] = ()
    asks: Awaiting | None = None
    to: str | None = None
    group: Group | None = None
    parts: "tuple[Card, ...]" = ()
    hint: str = ""
