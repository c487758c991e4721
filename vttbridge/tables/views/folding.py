"""Folds cards together, so that many creatures falling at once do not bury the chat."""

from collections import Counter
from collections.abc import Iterable

from attrs import evolve

from vttbridge.language import Text, joined, render, t, tn
from vttbridge.rules.creature import Status
from vttbridge.tables.table import FallGroup
from vttbridge.tables.views.buttons import undo_button
from vttbridge.tables.views.cards import Deck
from vttbridge.wire.limits import MOST_SELECTED
from vttbridge.wire.states import Audience, Button, Card, Group

GROUP_SECONDS = 5
LARGEST_GROUP = 100
NAMES_IN_A_SUMMARY = 8
MOST_CARDS_APART = 4

Fallen = dict[str, tuple[Status, str]]


def fold(
    deck: Deck, groups: dict[Audience, FallGroup], at: float
) -> tuple[tuple[Card, ...], dict[Audience, FallGroup]]:
    """The cards to send, and the groups that later falls may join."""
    cards, step = deck.cards, deck.step
    if not (cards or deck.risen):
        return (), groups
    groups = {key: _without(deck.risen, group) for key, group in groups.items()}
    for audience in ("all", "gm"):
        falls = [card for card in cards if card.id in deck.falls and card.audience == audience]
        if falls := [card for card in falls if not _offers_saves(card)]:
            fallen = {card.creatures[0]: deck.falls[card.id] for card in falls}
            group = groups[audience] = _added_to(groups.get(audience), fallen, falls[0].id, at)
            card = falls[0] if len(falls) == 1 else _folded(deck, falls, _summary(deck, fallen))
            if step and step.first < deck.seq:  # The message stands for the whole batch.
                others = (each for each in card.buttons if each.kind != "undo")
                earlier = (name for key, (_, name) in group.fallen.items() if key not in fallen)
                card = evolve(card, buttons=(*_undo(deck, audience, earlier), *others))
            text = card.text if len(group.fallen) == 1 else _summary(deck, group.fallen)
            cards = _replaced(cards, falls, evolve(card, group=Group(id=group.card_id, text=text)))
        rest = [card for card in cards if card.audience == audience and _can_fold(card)]
        if len(rest) > MOST_CARDS_APART:
            text = "\n".join(card.text for card in rest)
            cards = _replaced(cards, rest, _folded(deck, rest, text))
    return tuple(cards), groups


def _undo(deck: Deck, audience: Audience, others: Iterable[str] = ()) -> tuple[Button, ...]:
    """For the whole step. With a selection, it goes on working while others fight on."""
    if (step := deck.step) is None:
        return ()
    stepped = [each for each in deck.stepped if each.is_known or audience == "gm"]
    is_selectable = not (step.batch or deck.is_of_table) and len(stepped) <= MOST_SELECTED
    selected = tuple(each.id for each in stepped) if is_selectable else ()
    words = deck.undo_words((*others, *(each.label for each in stepped)))
    return (undo_button(words, selected, step.first, deck.rules.language),)


def _folded(deck: Deck, cards: list[Card], text: str) -> Card:
    """Its `parts` keep each creature's own story, with its dice."""
    return evolve(
        cards[0],
        text=text,
        creatures=tuple(creature for card in cards for creature in card.creatures),
        name=None,
        facts=(),
        buttons=_undo(deck, cards[0].audience),
        parts=tuple(evolve(card, buttons=()) for card in cards),
    )


def _can_fold(card: Card) -> bool:
    return bool(card.creatures) and not (card.asks or card.group or _offers_saves(card))


def _offers_saves(card: Card) -> bool:
    """A player's mount keeps its own card, or the GM would lose that button."""
    return any(button.kind == "track" for button in card.buttons)


def _replaced(cards: list[Card], parts: list[Card], folded: Card) -> list[Card]:
    gone = {card.id for card in parts[1:]}
    return [folded if card.id == folded.id else card for card in cards if card.id not in gone]


def _without(risen: set[str], group: FallGroup) -> FallGroup:
    return evolve(
        group, fallen={key: fall for key, fall in group.fallen.items() if key not in risen}
    )


def _added_to(group: FallGroup | None, fallen: Fallen, card_id: str, at: float) -> FallGroup:
    if group and at - group.started <= GROUP_SECONDS and 0 < len(group.fallen) < LARGEST_GROUP:
        return evolve(group, fallen=group.fallen | fallen)
    return FallGroup(card_id, at, fallen)


def _summary(deck: Deck, fallen: Fallen) -> str:
    """Such as `Dead: Goblin (7), Orc.`"""
    parts = []
    for status in dict.fromkeys(status for status, _ in fallen.values()):
        counts = Counter(name for outcome, name in fallen.values() if outcome == status)
        named = counts.most_common(NAMES_IN_A_SUMMARY)
        names: Text = ", ".join(
            name if count == 1 else f"{name} ({count})" for name, count in named
        )
        if others := counts.total() - sum(count for _, count in named):
            names = tn(
                "{names} and {count} more", "{names} and {count} more", count=others, names=names
            )
        parts.append(_fallen(status, names))
    return render(joined(parts), deck.rules.language)


def _fallen(status: Status, names: Text) -> Text:
    if status == "dead":
        return t("Dead: {names}.", names=names)
    if status == "dying":
        return t("Dying: {names}.", names=names)
    return t("Knocked out: {names}.", names=names)
