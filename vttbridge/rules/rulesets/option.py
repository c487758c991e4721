"""What an option is, and how its values are written."""

from typing import Any

from attrs import frozen

from vttbridge.language import Text, t, tn
from vttbridge.rules.dice import HOUR, Duration
from vttbridge.rules.rulesets.ruleset import RuleSet

Choice = bool | int | str
OFF = "off"
SYNONYMS = {"on": "true", "yes": "true", "off": "false", "no": "false"}


class BadRules(ValueError):
    """A preset, option, value or file that cannot be used. The message says what can."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message


@frozen
class Need:
    """An option means nothing while this other one has that value."""

    option: str
    is_not: Choice
    reason: Text


@frozen(kw_only=True)
class Option:
    name: str
    label: Text
    help: Text
    choices: dict[Choice, Text]  # Each with the words for a form.
    needs: Need | None = None
    is_time: bool = False  # It takes any length of time, besides its choices.
    is_fine_print: bool = False  # A printed file has it only when it is changed, or asked for.
    table_setting: bool = False  # It is no dying rule, so a preset or a file leaves it alone.

    def unused_in(self, rules: RuleSet) -> Text | None:
        """Why this option means nothing under these rules, if it does not."""
        need = self.needs
        return need.reason if need and getattr(rules, need.option) == need.is_not else None

    def value_in(self, rules: RuleSet) -> Choice:
        value = getattr(rules, self.name)
        return value if isinstance(value, Choice) else str(value or OFF)

    def choices_in(self, rules: RuleSet) -> dict[Choice, Text]:
        time = getattr(rules, self.name)
        return self.choices | (times(str(time)) if isinstance(time, Duration) else {})

    def read(self, value: object) -> Any:
        """What a rule set holds for a value as a GM wrote it."""
        typed = spell(value).strip().lower()
        if self.is_time and (time := Duration.read(typed)):
            return time
        for choice in self.choices:
            spelling = spell(choice).lower()
            if SYNONYMS.get(spelling, spelling) == SYNONYMS.get(typed, typed):
                return None if choice == OFF and (self._numbers or self.is_time) else choice
        raise BadRules(
            t(
                "{option} cannot be {value}. Choose from {choices}.",
                option=self.name,
                value=repr(spell(value)[:60]),
                choices=self.range,
            )
        )

    @property
    def range(self) -> Text:
        words = ", ".join(spell(choice) for choice in self.choices if type(choice) is not int)
        if self.is_time:
            return t("{choices}, or any other such time", choices=words)
        if not (numbers := self._numbers):
            return words
        return t("{low} to {high}", low=f"{words}, {numbers[0]}".lstrip(", "), high=numbers[-1])

    @property
    def _numbers(self) -> list[int]:
        return [choice for choice in self.choices if type(choice) is int]


def spell(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def numbers(low: int, high: int) -> dict[Choice, Text]:
    return {number: str(number) for number in range(low, high + 1)}


def times(*written: str) -> dict[Choice, Text]:
    return {str(time): time_in_words(time) for time in map(Duration.read, written) if time}


def time_in_words(time: Duration) -> Text:
    is_hours = time.unit_seconds == HOUR
    if time.sides > 1:
        dice = time.dice
        return t("{dice} hours", dice=dice) if is_hours else t("{dice} minutes", dice=dice)
    if is_hours:
        return tn("{count} hour", "{count} hours", count=time.count)
    return tn("{count} minute", "{count} minutes", count=time.count)
