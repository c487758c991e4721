"""A table in memory, and the entries that move it on."""

from functools import cached_property

from attrs import Factory, define, field, frozen

from vttbridge.rules.creature import Creature, Status
from vttbridge.rules.options import label
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.values import transient
from vttbridge.store.contract import Row
from vttbridge.tables.mirror import Trails
from vttbridge.wire.errors import Refusal
from vttbridge.wire.replies import Audience


@transient
class Record:
    """A creature, and what the table must remember about it that no undo takes back."""

    creature: Creature
    trails: Trails = Factory(dict)
    turns: tuple[int, ...] = ()  # Checksums of its latest turns in this combat.
    last_change: int = 0  # The entry that an undo would take back; 0 if there is none.
    # When a sheet was last told to `remove` each condition or `restore` each feature, by name.
    reversals: dict[str, int] = Factory(dict)


@frozen
class Setting:
    rules: RuleSet
    paused: bool = False
    clock: float | None = None

    @cached_property
    def rules_label(self) -> str:
        return label(self.rules)


@transient
class Earlier:
    """A creature as it was before an entry, for undo."""

    creature: Creature
    last_change: int = 0


@transient
class Change:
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


@transient
class Pile:
    """NPCs that fell within moments of each other, and so share a chat message."""

    card_id: str
    started: float
    fallen: tuple[tuple[Status, str], ...]


@transient
class Entry:
    """One event's place in the journal."""

    row: Row
    change: Change
    piles: dict[Audience, Pile] = Factory(dict)  # Never stored: a reload starts a new message.


@define
class Table:
    setting: Setting
    seq: int = 0
    records: dict[str, Record] = Factory(dict)
    piles: dict[Audience, Pile] = field(factory=dict, eq=False)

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
        for creature_id in change.removed:
            del self.records[creature_id]
        if change.rules or change.paused is not None or change.clock is not None:
            old = self.setting
            self.setting = Setting(
                change.rules or old.rules,
                old.paused if change.paused is None else change.paused,
                old.clock if change.clock is None else change.clock,
            )
