"""What a handler is given, and the outcomes that it returns. It changes nothing itself."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from vttbridge.language import Phrase, Text, t
from vttbridge.rules.context import AgainstRules, Context
from vttbridge.rules.creature import Creature
from vttbridge.rules.dice import Dice
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.crossing.writes import Report
from vttbridge.tables.table import Header, Record, Table, checksum
from vttbridge.wire.events import Event
from vttbridge.wire.states import Button


class Scene(Struct, frozen=True):
    table: Table
    header: Header  # The table's, with whatever this event has changed so far.
    event: Event
    dice: Dice
    is_paired: bool = False  # With a game, which has the sheets.

    @property
    def seq(self) -> int:
        return self.table.seq + 1

    @property
    def rules(self) -> RuleSet:
        return self.header.rules

    def where(self, **fields: Any) -> "Scene":
        """The same, with these fields of the header changed."""
        return replace(self, header=replace(self.header, **fields))

    def context(self, record: Record | None = None, *, late: bool = False) -> Context:
        """If the tabletop does not say who is in its combat, anyone may be."""
        header, turn = self.header, self.header.turn
        is_anyones = bool(turn.creature) and (turn.members is None or record is None)
        return Context(
            header.rules,
            self.dice,
            seq=self.seq,
            now=header.clock,
            late=late or self.event.late,
            in_combat=is_anyones or (record is not None and self.is_in_combat(record)),
            turn=turn.creature and f"{turn.turn} {turn.creature}",
        )

    def is_in_combat(self, record: Record) -> bool:
        """Whether it is known to be in one that has started. A world may have several."""
        turn = self.header.turn
        if record.turns or (self.header.tracker and turn.creature):
            return True
        return turn.members is not None and checksum(record.creature.profile.id) in turn.members

    def require_a_helper(self) -> None:
        """First aid takes someone who is awake. A player who owns nobody may be playing anyone."""
        user, records = self.event.user, self.table.records.values()
        own = (
            [] if user.gm else [r.creature for r in records if user.id in r.creature.profile.owners]
        )
        if own and not any(creature.as_shown().is_conscious(self.rules) for creature in own):
            raise AgainstRules(
                t("None of your characters is conscious, so none can give first aid.")
            )

    def rules_apply_to(self, creature: Creature) -> bool:
        return not self.header.paused and not creature.left_alone

    def require_rules_for(self, creature: Creature) -> None:
        if self.header.paused:
            raise AgainstRules(t("The dying rules are paused, so no roll counts."))
        if creature.left_alone:
            name = creature.profile.label
            raise AgainstRules(
                t("The dying rules leave {name} alone, so no roll counts.", name=name)
            )


class Revision(Struct):
    """What an event makes of one creature."""

    record: Record  # With the creature as it was, and the rest as it is to be.
    creature: Creature
    context: Context
    report: Report | None = None  # The sheet that came with the event.
    is_step: bool | None = None  # None: only if it changes what matters.
    # Conditions to take off and features to give back, which a state alone would not ask for.
    reversals: tuple[str, ...] = ()
    is_struck: bool = False  # By a blow in play, as against an edit of its HP.


class Notice(Struct, frozen=True):
    """A card that is about no one creature."""

    text: Text
    kind: str = "info"
    to: Literal["sender", "gm", "table"] = "sender"
    buttons: tuple[Button, ...] = ()


class Decision(Struct, frozen=True):
    """All the outcomes of one event. To change a creature twice, compose the two transitions."""

    revisions: Sequence[Revision] = ()
    removed: Sequence[str] = ()
    notices: Sequence[Notice] = ()
    header: Header | None = None
    what: Phrase | None = None  # What to call it as a step, in place of the event's usual words.
    rewinds: Literal["undo", "redo"] | None = None
    takes_back: tuple[int, ...] = ()


def reply(text: Text) -> Decision:
    """Tell only whoever sent the event, and change nothing."""
    return Decision(notices=[Notice(text)])
