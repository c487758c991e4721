"""Frames from the sidecar."""

from typing import ClassVar, Literal

from attrs import Factory, frozen

from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.wire.errors import ErrorCode
from vttbridge.wire.events import Sheet
from vttbridge.wire.states import (
    Card,
    State,
)

Access = Literal["gm", "viewer"]


@frozen(kw_only=True)
class FeatureInfo:
    """An entry of the table's catalogue."""

    id: str
    name: str
    text: str
    held_by: Literal["sheet", "hit", "everyone"]
    number: int | None = None
    dnd5e_item: str | None = None
    dnd5e_effect: str | None = None
    advantage: bool = False
    reroll_ones: bool = False
    minds: Literal["hit", "drop"] | None = None
    marked_by: tuple[str, ...] = ()


@frozen(kw_only=True)
class Undoable:
    """What `undo` or `redo` would take back now."""

    prompt: str
    text: str


@frozen(kw_only=True)
class Tracker:
    """The fight, where the table keeps its own. `round` is 0 out of combat."""

    on: bool
    round: int
    order: tuple[str, ...]
    current: str | None = None


@frozen(kw_only=True)
class Reported:
    """The creatures whose latest report by a tabletop was this event."""

    seq: int
    cause: str
    creatures: tuple[str, ...]


@frozen(kw_only=True)
class Welcome:
    """The whole table: the answer to `hello`, and the news that a standby is now active."""

    type: ClassVar = "welcome"
    seq: int
    epoch: str
    active: bool
    access: Access
    rules: RuleSet
    paused: bool
    subscribe: tuple[str, ...]
    creatures: tuple[State, ...]
    cards: tuple[Card, ...]
    max_rate: int
    world: str | None = None
    clock: float | None = None
    features: tuple[FeatureInfo, ...] = ()
    undo: Undoable | None = None
    redo: Undoable | None = None
    reported: tuple[Reported, ...] = ()
    tracker: Tracker | None = None
    version: str | None = None


@frozen
class Update:
    """The stored result of one event."""

    type: ClassVar = "update"
    seq: int
    cause: str
    creatures: tuple[State, ...]
    cards: tuple[Card, ...]
    rules: RuleSet | None = None
    paused: bool | None = None
    clock: float | None = None
    removed: tuple[str, ...] = ()
    withdrawn: tuple[str, ...] = ()
    features: tuple[FeatureInfo, ...] | None = None
    undo: Undoable | None = None
    redo: Undoable | None = None
    tracker: Tracker | None = None


@frozen(kw_only=True)
class Error:
    """A frame was not accepted. Without `retry`, nothing changed."""

    type: ClassVar = "error"
    cause: str | None
    code: ErrorCode
    message: str
    retry: bool = False


@frozen(kw_only=True)
class Pong:
    """The link is alive. `tabletop` says whether the table has an active one."""

    type: ClassVar = "pong"
    cause: str
    tabletop: bool


MarkKind = Literal[
    "drop", "death", "hit", "roll",
    "save_made", "save_failed", "save_hidden", "medicine_made", "medicine_failed",
]  # fmt: skip


@frozen(kw_only=True)
class Mark:
    """Something to show on a chart of HP."""

    kind: MarkKind
    die: int | None = None


@frozen(kw_only=True)
class Episode:
    """What a moment was for one creature. `gain` is the change in its HP."""

    creature: str
    gain: int = 0
    marks: tuple[Mark, ...] = ()


@frozen(kw_only=True)
class Moment:
    """One entry of the journal."""

    seq: int
    at: float
    by: str
    action: str
    rules: str
    creatures: tuple[State, ...]
    cards: tuple[Card, ...]
    cause: str = ""
    removed: tuple[str, ...] = ()
    step: Literal["undo", "redo"] | None = None
    takes_back: tuple[int, ...] = ()
    removed_names: tuple[str, ...] = ()
    episodes: tuple[Episode, ...] = ()
    text: str = ""


@frozen(kw_only=True)
class History:
    """A page of the journal. `before` asks for the next page, and is null after the last."""

    type: ClassVar = "history"
    cause: str
    moments: tuple[Moment, ...]
    before: int | None


@frozen(kw_only=True)
class Chances:
    """How dying ends, unaided and unhurt, and how many rounds that takes on average."""

    death: float
    stable: float
    up: float
    rounds: float
    undecided: float = 0


@frozen(kw_only=True)
class OddsReport:
    """The chances of each creature in danger, by id."""

    type: ClassVar = "odds"
    cause: str
    creatures: dict[str, Chances]


@frozen(kw_only=True)
class OptionForm:
    """One option, as a form needs it. `unused` says why it means nothing under these rules.

    That is so whenever the option that it `needs` has the value `unused_with`.
    """

    name: str
    help: str
    choices: tuple[bool | int | str, ...]
    value: bool | int | str
    unused: str | None = None
    needs: str | None = None
    unused_with: bool | int | str | None = None
    group: str = ""
    label: str = ""
    labels: tuple[str, ...] = ()


@frozen(kw_only=True)
class RecipeInfo:
    """A file of the cookbook, and how often it kills at a day's first and third drops."""

    name: str
    summary: str
    first_drop: float
    third_drop: float


@frozen(kw_only=True)
class Consequence:
    """What a change of rules would do to one creature."""

    creature: str
    text: str


@frozen(kw_only=True)
class RulesReport:
    """A rule set, explained. `odds` are by label, from a fresh drop to the last chance."""

    type: ClassVar = "rules"
    cause: str
    rules: RuleSet
    presets: tuple[str, ...]
    options: tuple[OptionForm, ...]
    handout: tuple[str, ...]
    file: str
    odds: dict[str, Chances]
    label: str = ""
    house_rules: tuple[str, ...] = ()
    features: tuple[FeatureInfo, ...] = ()
    day: dict[str, Chances] = Factory(dict)
    effects: tuple[Consequence, ...] = ()
    file_name: str = ""
    tables: dict[str, tuple[str, ...]] = Factory(dict)
    in_force: bool = False
    cookbook: tuple[RecipeInfo, ...] = ()


@frozen(kw_only=True)
class Rehearsed:
    """The answer to an event with `rehearsal`, which only its sender gets."""

    type: ClassVar = "rehearsed"
    cause: str
    update: Update


@frozen(kw_only=True)
class ViewerKey:
    """A key to share. `nearby` is where the local network reaches the sidecar."""

    type: ClassVar = "viewer_key"
    cause: str
    key: str
    nearby: tuple[str, ...] = ()


@frozen(kw_only=True)
class Sheets:
    """Every sheet as the sidecar has it, for a client that keeps none of its own."""

    type: ClassVar = "sheets"
    cause: str
    creatures: tuple[Sheet, ...]


Reply = (
    Welcome
    | Update
    | Error
    | Rehearsed
    | Pong
    | History
    | OddsReport
    | RulesReport
    | ViewerKey
    | Sheets
)
