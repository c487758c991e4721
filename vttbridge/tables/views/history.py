"""The journal as a story."""

from collections.abc import Iterable
from datetime import UTC, datetime

from attrs import evolve

from vttbridge.language import Text, joined, t
from vttbridge.wire.replies import Moment
from vttbridge.wire.states import Card


def about(moment: Moment, creature_id: str | None) -> Moment:
    """Only what concerns one creature, if one is given."""
    if creature_id is None:
        return moment
    removed = zip(moment.removed, moment.removed_names, strict=True)
    return evolve(
        moment,
        creatures=tuple(state for state in moment.creatures if state.id == creature_id),
        cards=tuple(
            card
            for card in unfolded(moment.cards)
            if creature_id in card.creatures or card.kind == "rules"
        ),
        removed=tuple(key for key in moment.removed if key == creature_id),
        removed_names=tuple(name for key, name in removed if key == creature_id),
    )


def unfolded(cards: Iterable[Card]) -> list[Card]:
    return [part for card in cards for part in card.parts or (card,)]


def is_eventful(moment: Moment) -> bool:
    """Whether it changed a creature or told the table something. Answers to questions do not."""
    is_told = any(card.kind != "info" or card.creatures for card in moment.cards)
    return is_told or bool(moment.creatures or moment.removed)


def when(moment: Moment) -> str:
    return datetime.fromtimestamp(moment.at, UTC).strftime("%Y-%m-%d %H:%M:%S UTC")


def what_happened(moment: Moment) -> str:
    if moment.cards:
        return " ".join(card.text.replace("\n", " ") for card in unfolded(moment.cards))
    return moment.text


def dice(moment: Moment) -> list[int | str]:
    """The face of each d20."""
    facts = (fact for card in unfolded(moment.cards) for fact in card.facts)
    return [fact["die"] for fact in facts if "die" in fact]


def as_line(moment: Moment) -> Text:
    taken_back = ", ".join(f"#{seq}" for seq in sorted(moment.takes_back))
    action: Text = moment.action
    if taken_back:
        action = t("{action} (of {entries})", action=action, entries=taken_back)
    return joined(
        [f"#{moment.seq} {moment.by},", action, f"[{moment.rules}]:", what_happened(moment)]
    )
