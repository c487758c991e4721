"""Turns the story that a scene holds into cards."""

from collections import Counter
from collections.abc import Iterable

from attrs import Factory, define, evolve

from vttbridge.rules.creature import Creature, Prompt, Status
from vttbridge.rules.ending import announced
from vttbridge.rules.lines import Fact, Line
from vttbridge.rules.scene import Scene
from vttbridge.tables import buttons
from vttbridge.tables.states import awaiting
from vttbridge.tables.table import Pile
from vttbridge.wire.replies import Audience, Button, Card, Group

PILE_SECONDS = 5
LARGEST_PILE = 100
NAMES_IN_A_SUMMARY = 8
MOST_CARDS_APART = 4


def sentences(facts: Iterable[Fact], name: str) -> str:
    return " ".join([line.template.format(name=name, **values) for line, values in facts])


@define
class Deck:
    """The cards of one update."""

    seq: int
    _cards: list[Card] = Factory(list)
    _counts: dict[Audience, int] = Factory(dict)
    _falls: dict[str, Status] = Factory(dict)  # By the id of a card that tells of an NPC's fall.

    def say(self, audience: Audience, kind: str, text: str, to: str | None = None) -> None:
        card = Card(id=self._next_id(audience), audience=audience, kind=kind, text=text, to=to)
        self._cards.append(card)

    def narrate(
        self, before: Creature, after: Creature, scene: Scene, last_change: int, kind: str | None
    ) -> None:
        """Add a creature's cards: the table's, the GM's, and under a veil the decoy."""
        is_private = scene.secret or after.profile.hidden
        is_change, first = last_change == self.seq, len(self._cards)
        if scene.told:
            prompt = announced(before.owed, after.owed, scene)
            steps = buttons.overrides(
                before, after, scene.rules, last_change, undo=is_change, secret=scene.secret
            )
            # Under a veil, the decoy's card carries the prompt for a death save.
            asks = None if scene.secret and prompt and prompt.reason == "death" else prompt
            kind = kind or ("prompt" if prompt and not is_change else after.status)
            facts = scene.told + scene.whispered if is_private else scene.told
            self._add("gm" if is_private else "all", kind, after, facts, scene, asks, steps)
        if scene.whispered and not (scene.told and is_private):
            self._warn(after, scene, last_change)
        if after.profile.kind == "npc" and before.status == "up" != after.status and not after.owed:
            self._falls.update((card.id, after.status) for card in self._cards[first:])
        if scene.secret and scene.feigned and before.veil and after.veil:
            prompt = announced(before.veil.owed, after.veil.owed, scene)
            audience: Audience = "gm" if after.profile.hidden else "all"
            self._add(
                audience, "prompt" if prompt else "secret", after, scene.feigned, scene, prompt
            )

    def deal(
        self, piles: dict[Audience, Pile], at: float, undoable: bool
    ) -> tuple[tuple[Card, ...], dict[Audience, Pile]]:
        """The cards to send, with crowds folded together, and the piles that are still open."""
        cards = self._cards
        if not self._falls and len(cards) <= MOST_CARDS_APART:
            return tuple(cards), piles
        piles = dict(piles)
        for audience in ("all", "gm"):
            if falls := [c for c in cards if c.id in self._falls and c.audience == audience]:
                fallen = tuple((self._falls[card.id], card.name or "") for card in falls)
                pile = piles[audience] = _added_to(piles.get(audience), fallen, falls[0].id, at)
                card = self._folded(falls, _summary(fallen), undoable)
                text = card.text if len(pile.fallen) == 1 else _summary(pile.fallen)
                cards = _replaced(
                    cards, falls, evolve(card, group=Group(id=pile.card_id, text=text))
                )
            rest = [c for c in cards if c.audience == audience and _can_fold(c)]
            if len(rest) > MOST_CARDS_APART:
                text = "\n".join(card.text for card in rest)
                cards = _replaced(cards, rest, self._folded(rest, text, undoable))
        return tuple(cards), piles

    def _warn(self, creature: Creature, scene: Scene, last_change: int) -> None:
        lines = [line for line, _ in scene.whispered]
        steps: tuple[Button, ...] = ()
        if Line.STAYS_DEAD in lines or Line.STILL_DYING in lines:
            steps = buttons.overrides(
                creature,
                creature,
                scene.rules,
                last_change,
                undo=Line.STAYS_DEAD in lines,
                secret=scene.secret,
            )
        elif Line.SAVES_PILE_UP in lines:
            steps = buttons.answers_to(creature.owed[0], creature)
        kind = "warning" if steps or Line.STILL_DYING in lines else "info"
        self._add("gm", kind, creature, scene.whispered, scene, None, steps)

    def _add(
        self,
        audience: Audience,
        kind: str,
        creature: Creature,
        facts: list[Fact],
        scene: Scene,
        prompt: Prompt | None,
        steps: tuple[Button, ...] = (),
    ) -> None:
        profile = creature.profile
        card = Card(
            id=self._next_id(audience),
            audience=audience,
            kind=kind,
            text=sentences(facts, profile.name),
            creatures=(profile.id,),
            name=profile.name,
            facts=tuple([{"kind": line.kind, **values} for line, values in facts]),
            buttons=buttons.answers_to(prompt, creature) + steps if prompt else steps,
            asks=awaiting(prompt, scene.rules) if prompt else None,
        )
        self._cards.append(card)

    def _next_id(self, audience: Audience) -> str:
        # Counted by audience, so that a public id says nothing of the GM's cards.
        self._counts[audience] = count = self._counts.get(audience, 0) + 1
        return f"{self.seq}-{audience}-{count}"

    def _folded(self, cards: list[Card], text: str, undoable: bool) -> Card:
        if len(cards) == 1:
            return cards[0]
        undo = buttons.button("undo", (), buttons.entry_prompt(self.seq))
        return evolve(
            cards[0],
            text=text,
            creatures=tuple(creature for card in cards for creature in card.creatures),
            name=None,
            facts=(),
            buttons=(undo,) if undoable else (),
        )


def _can_fold(card: Card) -> bool:
    return bool(card.creatures) and not card.asks and not card.group


def _replaced(cards: list[Card], crowd: list[Card], folded: Card) -> list[Card]:
    gone = {card.id for card in crowd[1:]}
    return [folded if card.id == folded.id else card for card in cards if card.id not in gone]


def _added_to(
    pile: Pile | None, fallen: tuple[tuple[Status, str], ...], card_id: str, at: float
) -> Pile:
    if pile and at - pile.started <= PILE_SECONDS and len(pile.fallen) < LARGEST_PILE:
        return evolve(pile, fallen=pile.fallen + fallen)
    return Pile(card_id, at, fallen)


def _summary(fallen: tuple[tuple[Status, str], ...]) -> str:
    """Such as `Dead: Goblin (7), Orc.`"""
    parts = []
    for status in dict.fromkeys(status for status, _ in fallen):
        counts = Counter(name for outcome, name in fallen if outcome == status)
        named = counts.most_common(NAMES_IN_A_SUMMARY)
        names = ", ".join(name if count == 1 else f"{name} ({count})" for name, count in named)
        others = counts.total() - sum(count for _, count in named)
        heading = "Knocked out" if status in ("stable", "knocked_out") else status.capitalize()
        parts.append(f"{heading}: {names}{f' and {others} more' if others else ''}.")
    return " ".join(parts)
