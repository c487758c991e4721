"""A table in memory, and the entries that move it on."""

from typing import Any, Literal
from zlib import crc32

from attrs import Factory, define, field, frozen
from msgspec.structs import replace

from vttbridge.language import Phrase
from vttbridge.rules.creature import Creature, Status
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.rules.value import Value
from vttbridge.tables.crossing.writes import Trails
from vttbridge.tables.timekeeping import Rests
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import Lack
from vttbridge.wire.states import Audience

GONE_REMEMBERED = 128

EntryKind = Literal["note", "step", "undo", "redo"]
"""A step is what an undo takes back. It passes over a note, such as a rename or a question."""


class Record(Value, frozen=True):
    """A creature, and what the table remembers about it."""

    creature: Creature
    step: int = 0  # The latest step that changed it and still stands; 0 if there is none.
    turns: tuple[int, ...] = ()  # Checksums of its latest turns in this combat.
    trails: Trails = {}
    reversals: dict[str, int] = {}  # When its sheet was last told of each. See `Revision`.


class Step(Value, frozen=True):
    """What one undo takes back: an entry, or all the entries of a batch."""

    first: int
    what: Phrase  # Such as "the hit on {names}".
    names: tuple[str, ...] = ()  # The first few.
    batch: str | None = None
    entries: int = 1


class CombatTurn(Value, frozen=True):
    creature: str = ""  # Nobody's, out of combat.
    turn: str = ""
    members: tuple[int, ...] | None = None  # Checksums of all in that combat, if they are known.


class Gone(Value, frozen=True):
    """A creature lately removed. Its name must find no other, and its story keeps its audience."""

    name: str
    id: str = ""
    was_known: bool = False


class Header(Value, frozen=True):
    """What holds for the whole table."""

    rules: RuleSet
    paused: bool = False
    clock: float | None = None
    rests: Rests = Rests()
    turn: CombatTurn = CombatTurn()
    tracker: bool = False  # The table has the only sheets, clock and turns, so undo reaches them.
    lacks: tuple[Lack, ...] = ()  # What its tabletop cannot report, so that it is typed.
    criticals: tuple[str, ...] = ()  # Those whose next hit in this turn has been called one.

    step: int = 0  # As a record's, for the fields above and for removals.
    undo: Step | None = None
    redo: Step | None = None  # Its `first` is the entry of the undo.
    has_hinted: bool = False  # That another preset would have counted a bonus.
    gone: tuple[Gone, ...] = ()


class Diff(Value, frozen=True):
    """What an entry did to one creature."""

    before: Record | None = None  # None if the entry added it, or is a note that edits no sheet.
    after: Record | None = None  # None if the entry removed it.
    fell_prone: bool = False

    @property
    def is_step(self) -> bool:
        """Whether it is a step of that creature's own, and did not only come along with one."""
        return not (self.before and self.after and self.before.step == self.after.step)


class Entry(Value, frozen=True):
    """What one event changed. Replaying it runs no rule and rolls no die."""

    at: float
    by: str
    action: str
    rules_label: str
    kind: EntryKind = "note"
    records: dict[str, Diff] = {}
    header: dict[str, tuple[Any, Any]] = {}  # Each field that changed, before and after.
    takes_back: tuple[int, ...] = ()


@frozen
class FallGroup:
    """NPCs that fell within moments of each other, and so share a chat message."""

    card_id: str
    started: float
    fallen: dict[str, tuple[Status, str]]  # By id, with its name.


@define
class Table:
    header: Header
    seq: int = 0
    records: dict[str, Record] = Factory(dict)
    # Never stored: a reload starts a new message.
    groups: dict[Audience, FallGroup] = field(factory=dict, eq=False)

    @property
    def in_combat(self) -> bool:
        return bool(self.header.turn.creature)

    def record(self, creature_id: str) -> Record:
        try:
            return self.records[creature_id]
        except KeyError:
            raise unknown_creature(creature_id) from None

    def apply(self, entry: Entry) -> None:
        self.seq += 1
        fields = {name: after for name, (_, after) in entry.header.items()}
        gone = self.header.gone
        for key, diff in entry.records.items():
            if diff.after:
                self.records[key] = diff.after
            else:
                profile = self.records.pop(key).creature.profile
                others = [each for each in gone if each.id != key][1 - GONE_REMEMBERED :]
                gone = (*others, Gone(profile.name, key, profile.is_known))
        self.header = replace(self.header, **fields, gone=gone)


def checksum(name: str) -> int:
    return crc32(name.encode())


def unknown_creature(creature_id: str) -> Refusal:
    message = f"creature {creature_id!r} is unknown. Send its sheet in a sync first."
    return Refusal("unknown_creature", message)
