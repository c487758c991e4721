"""Facts as they go on a card, and the same without the numbers that `npc_hp` hides."""

from collections.abc import Iterable
from string import Formatter

from attrs import evolve

from vttbridge.language import Text, render
from vttbridge.rules.lines import Fact, Line
from vttbridge.tables.namesakes import untagger
from vttbridge.tables.table import Table
from vttbridge.wire.states import Card

NUMBERS = {"hp", "max_hp", "limit", "damage", "overflow", "amount", "dc", "face", "dice", "stakes"}
DICE = {"die", "face", "dice"}
PLAINLY = {
    Line.DROPS_PLAINLY: (Line.DROPS,),
    Line.HIT_PLAINLY: (Line.TAKES, Line.HIT_AT_ZERO),
    Line.HOLDS_PLAINLY: (Line.FEATURE_HOLDS,),
    Line.NO_HELP_PLAINLY: (Line.FEATURE_NO_HELP,),
    Line.UP_PLAINLY: (Line.GETS_UP, Line.HEALED, Line.IS_UP, Line.SPARED),
    Line.REVIVED_PLAINLY: (Line.REVIVED, Line.REVIVED_WITH),
    Line.PASSES_PLAINLY: (Line.SAVE_PASSES, Line.CONSTITUTION_PASSES, Line.ABILITY_PASSES),
    Line.FAILS_PLAINLY: (Line.SAVE_FAILS, Line.CONSTITUTION_FAILS, Line.ABILITY_FAILS),
    Line.OWES_PLAINLY: (
        Line.OWES_DEATH_SAVE,
        Line.OWES_CONSTITUTION,
        Line.OWES_SAVE_TO_STAY_UP,
        Line.OWES_SAVE,
    ),
    Line.MAY_PLAINLY: (Line.MAY_STAY_UP, Line.OWES_CHOICE),
    Line.FEATURE_PLAINLY: (Line.FEATURE,),
}
MASKS = {line: mask for mask, lines in PLAINLY.items() for line in lines}
PLAYERS_OWN = (Line.MEDICINE_PASSES, Line.MEDICINE_FAILS)
LINES = {line.kind: line for line in Line}


def sentences(facts: Iterable[Fact], name: str, language: str) -> str:
    return " ".join(render(line.phrase(name=name, **values), language) for line, values in facts)


def hint_in(facts: Iterable[Fact], name: str, language: str) -> str:
    return sentences((fact for fact in facts if is_hint(fact)), name, language)


def is_hint(fact: Fact) -> bool:
    """Whether it only says what to type."""
    return "/dying " in fact[0].template


def on_the_wire(facts: Iterable[Fact], language: str) -> tuple[dict[str, int | str], ...]:
    return tuple(
        {"kind": line.kind}
        | {
            name: each if isinstance(each, int) else render(each, language)
            for name, each in values.items()
        }
        for line, values in facts
    )


def without_dice(facts: Iterable[Fact]) -> list[Fact]:
    return [(line, values) for line, values in facts if DICE.isdisjoint(values)]


def without_numbers(facts: Iterable[Fact]) -> list[Fact]:
    kept: list[Fact] = []
    for line, values in facts:
        if mask := MASKS.get(line):
            named = {field for _, field, _, _ in Formatter().parse(mask.template)}
            kept.append((mask, {key: values[key] for key in values.keys() & named}))
        elif line in PLAYERS_OWN or NUMBERS.isdisjoint(values):
            kept.append((line, values))
    return kept


def card_without_numbers(card: Card, language: str) -> Card:
    """For one that was made while they were shown."""
    facts: list[Fact] = []
    for fact in card.facts:
        values: dict[str, int | Text] = dict(fact)
        if line := LINES.get(str(values.pop("kind"))):
            facts.append((line, values))
    facts = without_numbers(facts)
    return evolve(
        card,
        text=sentences(facts, card.name or "", language),
        hint=hint_in(facts, card.name or "", language),
        facts=on_the_wire(facts, language),
        asks=None,
        group=None,
    )


def card_without_tags(card: Card, table: Table) -> Card:
    if not card.parts and "#" not in f"{card.name}{card.text}":
        return card
    untagged = untagger(table.records)
    return evolve(
        card,
        text=untagged(card.text),
        hint=untagged(card.hint),
        name=card.name and untagged(card.name),
        facts=tuple(
            {name: each if isinstance(each, int) else untagged(each) for name, each in fact.items()}
            for fact in card.facts
        ),
        buttons=tuple(evolve(each, label=untagged(each.label)) for each in card.buttons),
        group=card.group and evolve(card.group, text=untagged(card.group.text)),
        parts=tuple(card_without_tags(part, table) for part in card.parts),
    )
