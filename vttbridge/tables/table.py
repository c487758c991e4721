"""A table in memory, and the entries that move it on."""

from attrs import Factory, define, field, frozen
from msgspec.structs import replace

from vttbridge.rules.creature import Creature, Status
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.rules.value import Value
from vttbridge.store.contract import Row
from vttbridge.tables.crossing.writes import Trails
from vttbridge.wire.errors import Refusal
from vttbridge.wire.replies import Audience

GONE_NAMES = 64


class Record(Value, frozen=True):
    """A creature, and what the table must remember about it that no undo takes back."""

    creature: Creature
    trails: Trails = {}
    turns: tuple[int, ...] = ()  # Checksums of its latest turns in this combat.
    last_change: int = 0  # The entry that an undo would take back; 0 if there is none.
    # When a sheet was last told to `remove` each condition or `restore` each feature, by name.
    reversals: dict[str, int] = {}


class Step(Value, frozen=True):
    """What one undo takes back: an entry, or all the entries of a batch."""

    first: int
    what: str  # Such as "the hit on {}", where the names go.
    names: tuple[str, ...] = ()  # The first few.
    batch: str | None = None


class Steps(Value, frozen=True):
    undo: Step | None = None
    redo: Step | None = None  # Its `first` is the entry of the undo.
    last_change: int = 0  # As a record's, for rules, pauses and removals.


class CombatTurn(Value, frozen=True):
    creature: str = ""  # Nobody's, out of combat.
    turn: str = ""


class Header(Value, frozen=True):
    """What holds for the whole table."""

    rules: RuleSet
    paused: bool = False
    clock: float | None = None
    steps: Steps = Steps()
    turn: CombatTurn = CombatTurn()
    has_hinted: bool = False  # That another preset would have counted a bonus.
    gone: tuple[str, ...] = ()  # Names of creatures lately removed, which must find no other.


class Earlier(Value, frozen=True):
    """A creature as it was before an entry, for undo."""

    creature: Creature
    last_change: int = 0
    fell_prone: bool = False
    turns: tuple[int, ...] | None = None  # Its record's, if they go back too.


class Change(Value, frozen=True):
    """The outcome of one event. Replaying it runs no rule and rolls no die."""

    at: float
    by: str
    action: str
    rules_label: str
    records: tuple[Record, ...] = ()
    removed: tuple[str, ...] = ()
    earlier: tuple[Earlier, ...] = ()
    rules: RuleSet | None = None
    earlier_rules: RuleSet | None = None
    paused: bool | None = None
    clock: float | None = None
    steps: Steps | None = None
    earlier_steps: Steps | None = None  # Only if the entry changed more than their `undo`.
    turn: CombatTurn | None = None
    earlier_turn: CombatTurn | None = None  # Only if the turn goes back with it.
    hints: bool = False
    takes_back: tuple[int, ...] = ()
    added: tuple[str, ...] = ()  # Creatures that taking it back would remove.
    tracker: bool = False  # The store has the only sheet, clock and turn, so they go back too.
    earlier_clock: float | None = None


@frozen
class FallGroup:
    """NPCs that fell within moments of each other, and so share a chat message."""

    card_id: str
    started: float
    fallen: dict[str, tuple[Status, str]]  # By id, with its name.


@frozen
class Entry:
    """One event's place in the journal."""

    row: Row
    change: Change
    # Never stored: a reload starts a new message.
    groups: dict[Audience, FallGroup] = Factory(dict)


@define
class Table:
    header: Header
    seq: int = 0
    records: dict[str, Record] = Factory(dict)
    groups: dict[Audience, FallGroup] = field(factory=dict, eq=False)

    @property
    def in_combat(self) -> bool:
        return bool(self.header.turn.creature)

    def record(self, creature_id: str) -> Record:
        try:
            return self.records[creature_id]
        except KeyError:
            message = f"creature {creature_id!r} is unknown. Send its sheet in a sync first."
            raise Refusal("unknown_creature", message) from None

    def apply(self, change: Change) -> None:
        self.seq += 1
        for record in change.records:
            self.records[record.creature.profile.id] = record
        gone = tuple(self.records.pop(key).creature.profile.name for key in change.removed)
        old = self.header
        self.header = Header(
            rules=change.rules or old.rules,
            paused=old.paused if change.paused is None else change.paused,
            clock=old.clock if change.clock is None else change.clock,
            steps=change.steps or old.steps,
            turn=change.turn or old.turn,
            has_hinted=old.has_hinted or change.hints,
            gone=(*old.gone, *gone)[-GONE_NAMES:],
        )

    def find_undo_step(self) -> None:
        """Format 1 kept each creature's steps, but not which was the table's latest."""
        steps = self.header.steps
        latest = max((record.last_change for record in self.records.values()), default=0)
        if latest and not steps.undo:
            undo = Step(latest, "the latest change")
            self.header = replace(self.header, steps=replace(steps, undo=undo))
