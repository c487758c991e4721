"""Frames from a client: the greeting, the events of a game, and queries that change nothing."""

from typing import Annotated, ClassVar, Literal

from attrs import frozen

from vttbridge.rules.creature import Attack, DeathSave, Kind, Status
from vttbridge.strict import Between
from vttbridge.wire.limits import (
    D20,
    MAX_CREATURES,
    MOST_SELECTED,
    Count,
    FileName,
    Id,
    Items,
    Name,
    Names,
    Numbers,
    RuleFile,
    Text,
    Whole,
)

Role = Literal["tabletop", "console"]
Lack = Literal["dice", "criticals", "rests", "clock"]
Ids = Annotated[tuple[Id, ...], Between(0, MAX_CREATURES)]


@frozen(kw_only=True)
class Hello:
    """The first frame of every connection."""

    type: ClassVar = "hello"
    table: Name
    key: Name
    role: Role = "tabletop"
    since: Count | None = None
    world: Id | None = None
    heartbeat: Annotated[int, Between(1, 3600)] | None = None
    active_until: Count | None = None


@frozen(kw_only=True)
class Sheet:
    """A creature as the tabletop has it. An optional field that is absent is unchanged."""

    id: Id
    name: Name
    kind: Kind
    hp: Whole
    max_hp: Count | None
    exhaustion: Count | None = None
    successes: Count | None = None
    failures: Count | None = None
    temp_hp: Count | None = None
    con_save: Whole | None = None
    features: Names | None = None
    immune: Names | None = None
    makes_saves: bool | None = None
    owners: Names | None = None
    hidden: bool | None = None
    seen: Count | None = None
    status: Status | None = None
    feature_numbers: Numbers | None = None
    death_save: DeathSave | None = None
    saves: Numbers | None = None
    reminders: Names | None = None
    doubts: Items | None = None
    initiative: float | None = None


@frozen(kw_only=True)
class User:
    """Who did it, as the tabletop vouches."""

    id: Id | None = None
    name: Name
    gm: bool


GM = User(name="GM", gm=True)


@frozen(kw_only=True)
class Event:
    """Something that happened at the table. It is stored, and answered with one update."""

    type: ClassVar[str]
    id: Id
    seen: Count | None = None
    late: bool = False
    user: User = GM
    prompt: Id | None = None
    batch: Id | None = None
    rehearsal: bool = False


@frozen(kw_only=True)
class Sync(Event):
    """Introduces or reconciles the creatures listed, and says nothing of others."""

    type: ClassVar = "sync"
    creatures: Annotated[tuple[Sheet, ...], Between(0, MAX_CREATURES)]
    baseline: bool = False
    lacks: Annotated[tuple[Lack, ...], Between(0, 4)] = ()


@frozen(kw_only=True)
class Hp(Event):
    """A sheet after any change to it, with what is known of the change."""

    type: ClassVar = "hp"
    creature: Sheet
    previous_hp: Whole | None = None
    previous_exhaustion: Count | None = None
    damage: Count | None = None
    critical: bool = False
    attack: Attack | None = None
    distance: float | None = None
    damage_types: Names = ()
    effects: Names = ()
    doubts: Items | None = None


@frozen(kw_only=True)
class Turn(Event):
    """A creature's turn starts. `creatures` are all who are in that combat."""

    type: ClassVar = "turn"
    creature: Id
    turn: Id
    creatures: Ids | None = None


@frozen(kw_only=True)
class Roll(Event):
    """A d20 rolled on the tabletop. For Medicine, `creature` is the patient."""

    type: ClassVar = "roll"
    creature: Id
    check: Literal["death", "constitution", "medicine"]
    die: D20
    total: Whole | None = None
    private: bool = False


@frozen(kw_only=True)
class Time(Event):
    """The world's clock, absolute."""

    type: ClassVar = "time"
    seconds: float


@frozen(kw_only=True)
class Rest(Event):
    """A sheet after a rest."""

    type: ClassVar = "rest"
    creature: Sheet
    kind: Literal["short", "long"]
    seconds: Count | None = None


@frozen(kw_only=True)
class CombatEnd(Event):
    """The fight is over for `creatures`, or else for everyone."""

    type: ClassVar = "combat_end"
    creatures: Ids | None = None


@frozen(kw_only=True)
class Remove(Event):
    """A creature was deleted."""

    type: ClassVar = "remove"
    creature: Id


@frozen(kw_only=True)
class Discarded(Event):
    """The tabletop has dropped a backlog about these, which another may have reported too."""

    type: ClassVar = "discarded"
    creatures: Annotated[tuple[Id, ...], Between(0, MAX_CREATURES)]


@frozen(kw_only=True)
class Command(Event):
    """A typed command, or a card's button."""

    type: ClassVar = "command"
    text: Text
    selected: Annotated[tuple[Id, ...], Between(0, MOST_SELECTED)] = ()
    file: RuleFile | None = None
    file_name: FileName = ""


@frozen(kw_only=True)
class Query:
    """A question for the sidecar. Nothing is stored, and only the asker is answered."""

    type: ClassVar[str]
    id: Id


@frozen(kw_only=True)
class Ping(Query):
    """Checks the link, for clients that cannot send WebSocket pings."""

    type: ClassVar = "ping"


@frozen(kw_only=True)
class GetHistory(Query):
    """Asks for a page of the journal, newest first."""

    type: ClassVar = "get_history"
    creature: Id | None = None
    before: Count | None = None
    limit: Annotated[int, Between(1, 200)] = 50


@frozen(kw_only=True)
class GetOdds(Query):
    """Asks for the chances of every creature in danger."""

    type: ClassVar = "get_odds"


@frozen(kw_only=True)
class GetRules(Query):
    """Asks what the rules would be after the command `rules` with these words."""

    type: ClassVar = "get_rules"
    change: Text = ""
    file: RuleFile | None = None
    file_name: FileName = ""


@frozen(kw_only=True)
class GetViewerKey(Query):
    """Asks for a key to share. With `revoke`, every earlier viewer key stops working."""

    type: ClassVar = "get_viewer_key"
    revoke: bool = False


@frozen(kw_only=True)
class GetSheets(Query):
    """Asks for every sheet."""

    type: ClassVar = "get_sheets"


Request = Hello | Event | Query
EVENTS = (Sync, Hp, Turn, Roll, Time, Rest, CombatEnd, Remove, Command, Discarded)
REQUESTS = (Hello, *EVENTS, Ping, GetHistory, GetOdds, GetRules, GetViewerKey, GetSheets)
