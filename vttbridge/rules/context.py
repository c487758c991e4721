"""What a transition is given besides the creature, and where it leaves its story."""

from typing import Any

from msgspec import Struct

from vttbridge.language import Text
from vttbridge.rules.creature import Prompt
from vttbridge.rules.dice import Dice
from vttbridge.rules.lines import Fact, Line
from vttbridge.rules.rulesets.ruleset import RuleSet


class AgainstRules(Exception):
    """The rules do not allow this now. The message is for the person who asked."""


class Context(Struct):
    """One creature's part in one event: what the rules are given, and what they have to say."""

    rules: RuleSet
    dice: Dice
    seq: int = 0
    now: float | None = None
    late: bool = False  # Old news: nothing is rolled, and no PC dies without the GM's word.
    in_combat: bool = False
    turn: str = ""  # Names the table's latest turn, whoever's it is.

    told: list[Fact] = []
    whispered: list[Fact] = []
    feigned: list[Fact] = []
    asked: list[Prompt] = []
    has_risen: bool = False  # From 0 HP. Until its features have reacted, as is the next.
    has_died: bool = False
    revealed: bool = False  # The GM has told everyone the truth.
    is_die_private: bool = False
    secret: bool = False  # What was told happened behind a decoy.

    @property
    def has_story(self) -> bool:
        return bool(self.told or self.whispered or self.feigned)

    def tell(self, line: Line, **values: int | Text) -> None:
        """Tell the table, or only the GM while the creature's saves are hidden."""
        self.told.append((line, values))

    def has_told(self, line: Line) -> bool:
        return any(told is line for told, _ in self.told)

    def whisper(self, line: Line, **values: int | Text) -> None:
        """Tell only the GM."""
        self.whispered.append((line, values))

    def feign(self, line: Line, **values: int | Text) -> None:
        """Tell players this in place of the truth. It must not depend on a hidden die."""
        self.feigned.append((line, values))

    def ask(self, reason: str, **details: Any) -> Prompt:
        """Make a prompt with an id that this creature has never had."""
        suffix = f".{len(self.asked)}" if self.asked else ""
        prompt = Prompt(id=f"{reason}-{self.seq}{suffix}", reason=reason, **details)
        self.asked.append(prompt)
        return prompt
