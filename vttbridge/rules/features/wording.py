"""A feature's data in plain words, so that a table's own features explain themselves."""

import re
from collections.abc import Iterator

from vttbridge.rules.features.words import ABILITIES, Amount, Feature, Outcome, Passive, Reaction

TRIGGERS = {
    "drop": "When a hit would drop you",
    "fall": "When a hit would drop you and not kill you outright",
    "down": "When a hit leaves you at 0 HP",
    "dropped": "When you drop and start dying",
    "hit": "When you take damage",
    "turn": "When your turn starts",
    "combat_end": "When combat ends",
    "slay": "When something would kill you with no damage",
    "revive": "When you are healed while dead",
}
QUANTITIES = {
    "damage": "the damage",
    "mark": "the number of earlier times",
    "max_hp": "maximum HP",
    "half_max_hp": "half of maximum HP",
}
STATUSES = {
    "stable": "stable",
    "knocked_out": "knocked out",
    "down": "unconscious at 0 HP with no saves",
    "awake": "awake at 0 HP with no saves",
    "dead": "death",
    "destroyed": "death with no body left",
}
DRAWS = {"injuries": "a lasting injury", "shock": "shock"}
RESETS = {
    None: "It is not regained by resting.",
    "turn": "It resets when your turn starts.",
    "short_rest": "It resets on a short or long rest.",
    "long_rest": "It resets on a long rest.",
}


def summary(feature: Feature, number: int | None) -> str:
    """Its author's words if it has any, with its number in place of N."""
    if not feature.text:
        return in_words(feature, number)
    return feature.text if number is None else re.sub(r"\bN\b", str(number), feature.text)


def in_words(feature: Feature, number: int | None) -> str:
    sentences = [_reaction(reaction, number) for reaction in feature.reactions]
    sentences += _passive(feature.passive or Passive(), number)
    if any(reaction.spends or reaction.marks for reaction in feature.reactions):
        sentences.append(RESETS[feature.reset])
    return " ".join(sentences)


def stakes(reaction: Reaction, number: int | None) -> str:
    """What hangs on its save or its question."""
    sides = ("Pass", "Fail") if reaction.save else ("Yes", "No")
    results = _outcome(reaction.then, number), _outcome(reaction.otherwise, number)
    return " ".join(f"{side}: {text}" for side, text in zip(sides, results, strict=True) if text)


def _reaction(reaction: Reaction, number: int | None) -> str:
    conditions = ", ".join(_conditions(reaction, number))
    start = TRIGGERS[reaction.on] + (f" ({conditions})" if conditions else "")
    start += ", once" if reaction.spends else ""
    if reaction.save:
        save = f"{ABILITIES[reaction.ability]} save, DC {_amount(reaction.save, number)}"
        return f"{start}: {save}. {stakes(reaction, number)}"
    if reaction.ask:
        chooser = "you choose" if reaction.ask == "player" else "the GM decides"
        return f"{start}: {chooser}. {stakes(reaction, number)}"
    if reaction.on == "slay" and reaction.then.hp:
        return f"{start}: it does not."
    return f"{start}: {_outcome(reaction.then, number) or 'it is counted.'}"


def _conditions(reaction: Reaction, number: int | None) -> Iterator[str]:
    match = reaction.when
    if match.types:
        yield f"{' or '.join(match.types)} damage"
    if match.not_types:
        yield f"no {' or '.join(match.not_types)} damage"
    if match.at_least:
        yield f"damage of at least {_amount(match.at_least, number)}"
    if match.at_most:
        yield f"damage of at most {_amount(match.at_most, number)}"
    if match.status:
        statuses = " or ".join(match.status).replace("_", " ")
        yield f"leaving you {statuses}" if reaction.on == "hit" else f"while {statuses}"
    if match.within_seconds is not None:
        yield f"within {match.within_seconds} seconds of the death"
    for wanted, yes, no in (
        (match.critical, "a critical hit", "no critical hit"),
        (match.marked, "already counted", "not yet counted"),
        (match.makes_saves, "if you make death saves", "if you make no death saves"),
        (match.tracked, "if the GM tracks you", "unless the GM tracks you"),
        (match.body, "with a body", "with no body"),
    ):
        if wanted is not None:
            yield yes if wanted else no


def _outcome(outcome: Outcome, number: int | None) -> str:
    parts = [
        outcome.hp and f"up with HP equal to {_amount(outcome.hp, number)}",
        outcome.status and STATUSES[outcome.status],
        outcome.failures and counted(outcome.failures, "failure"),
        outcome.exhaustion and counted(outcome.exhaustion, "exhaustion level"),
        outcome.draw and DRAWS[outcome.draw],
    ]
    text = " and ".join(str(part) for part in parts if part)
    text = re.sub(r"HP equal to (\d+)\b(?! plus| minus| times)", r"\1 HP", text)
    return " ".join(filter(None, [text and f"{text}.", outcome.say]))


def _passive(part: Passive, number: int | None) -> Iterator[str]:
    if part.advantage:
        yield "Death saves have advantage."
    if part.reroll_ones:
        yield "A d20 that shows 1 is rolled again."
    if part.lowest:
        yield f"A death save counts as at least {part.lowest}."
    if part.twenty_from < 20:
        yield f"A die of {part.twenty_from} or more counts as 20."
    if part.rising_dc:
        yield f"Each earlier time adds {_amount(part.rising_dc, number)} to the death save's DC."
    if part.no_healing:
        yield "At 0 HP you regain nothing."
    if part.no_stable:
        yield "Nothing makes you stable."


def _amount(amount: Amount, number: int | None) -> str:
    if amount.per in (None, "number"):
        return str(amount.base + (amount.plus * (number or 0) if amount.per else 0))
    times = "" if abs(amount.plus) == 1 else f"{abs(amount.plus)} times "
    term = times + QUANTITIES[amount.per or ""]
    if not amount.base and amount.plus > 0:
        return term
    return f"{amount.base} {'minus' if amount.plus < 0 else 'plus'} {term}"


def counted(count: int, unit: str) -> str:
    return f"1 {unit}" if count == 1 else f"{count} {unit}s"
