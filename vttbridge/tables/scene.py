"""What a handler is given, and the outcomes that it returns. It changes nothing itself."""

from collections.abc import Sequence
from typing import Any, Literal

from attrs import define, evolve
from msgspec.structs import replace

from vttbridge.language import Phrase, Text, t
from vttbridge.rules.context import AgainstRules, Context
from vttbridge.rules.creature import Creature
from vttbridge.rules.dice import Dice
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.crossing.writes import Report
from vttbridge.tables.table import Header, Record, Table
from vttbridge.wire.events import Event


@define
class Scene:
    table: Table
    header: Header  # The table's, with whatever this event has changed so far.
    event: Event
    dice: Dice

    @property
    def seq(self) -> int:
        return self.table.seq + 1

    @property
    def rules(self) -> RuleSet:
        return self.header.rules

    def where(self, **fields: Any) -> "Scene":
        """The same, with these fields of the header changed."""
        return evolve(self, header=replace(self.header, **fields))

    def context(self, *, late: bool = False) -> Context:
        header = self.header
        return Context(
            header.rules,
            self.dice,
            seq=self.seq,
            now=header.clock,
            late=late or self.event.late,
            in_combat=bool(header.turn.creature),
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


@define
class Revision:
    """What an event makes of one creature."""

    record: Record  # With the creature as it was, and the rest as it is to be.
    creature: Creature
    context: Context
    report: Report | None = None  # The sheet that came with the event.
    is_step: bool | None = None  # None: only if it changes what matters.
    # Conditions to take off and features to give back, which a state alone would not ask for.
    reversals: tuple[str, ...] = ()


@define
class Notice:
    """A card that is about no one creature."""

    text: Text
    kind: str = "info"
    to: Literal["sender", "gm", "table"] = "sender"


@define
class Decision:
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
