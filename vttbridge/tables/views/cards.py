"""Turns the story that a context holds into cards."""

from attrs import Factory, define

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Prompt, Status
from vttbridge.rules.lines import Fact, Line
from vttbridge.rules.play.conclusion import announced
from vttbridge.tables.views import buttons
from vttbridge.tables.views.sentences import on_the_wire, sentences, without_numbers
from vttbridge.tables.views.states import awaiting, hides_hp
from vttbridge.wire.replies import Audience, Button, Card

# The whispers that the GM may want to act on.
WARNINGS = {Line.STAYS_DEAD, Line.STILL_DYING, Line.REMINDERS, Line.RESTED_WHILE_DYING}


@define
class Deck:
    """The cards of one update."""

    seq: int
    cards: list[Card] = Factory(list)
    falls: dict[str, tuple[Status, str]] = Factory(dict)  # NPCs' new status and name, by card.
    risen: set[str] = Factory(set)  # The ids of those who are up again.
    _counts: dict[Audience, int] = Factory(dict)

    def say(self, audience: Audience, kind: str, text: str, to: str | None = None) -> None:
        card = Card(id=self._next_id(audience), audience=audience, kind=kind, text=text, to=to)
        self.cards.append(card)

    def narrate(
        self,
        before: Creature,
        after: Creature,
        context: Context,
        last_change: int,
        undo: str,
        kind: str | None,
    ) -> None:
        """Add a creature's cards: the table's, the GM's, and under a decoy the decoy's.

        `undo` is what an Undo would take back, if this update is a step for the creature.
        """
        is_private = context.secret or after.profile.hidden
        is_step, first = last_change == self.seq, len(self.cards)
        if before.status != "up" == after.status:
            self.risen.add(after.profile.id)
        if not (context.told or context.whispered or context.feigned):
            return
        just_fell = before.hp > 0 or before.pending_feature is not None
        steps = buttons.overrides(
            after, context.rules, last_change, undo=undo if is_step else "", just_fell=just_fell
        )
        if context.told:
            prompt = announced(before.owed, after.owed, context)
            # Under a decoy, the decoy's card carries a prompt that players know of.
            is_known = (
                context.secret and before.decoy and after.decoy and prompt in after.decoy.owed
            )
            asks = (
                None
                if is_known or (context.secret and prompt and prompt.reason == "death")
                else prompt
            )
            kind = kind or ("prompt" if prompt and not is_step else after.status)
            facts = _together(context.told, context.whispered) if is_private else context.told
            self._add("gm" if is_private else "all", kind, after, facts, context, asks, steps)
        if after.profile.kind == "npc" and before.status == "up" != after.status and not after.owed:
            fall = after.status, after.profile.name
            self.falls.update((card.id, fall) for card in self.cards[first:] if not after.down_by)
        if context.whispered and not (context.told and is_private):
            self._warn(after, context, last_change, steps)
        if context.secret and context.feigned and before.decoy and after.decoy:
            prompt = announced(before.decoy.owed, after.decoy.owed, context)
            audience: Audience = "gm" if after.profile.hidden else "all"
            kind = "prompt" if prompt else "secret"
            self._add(audience, kind, after.as_shown(), context.feigned, context, prompt, (), True)

    def _warn(
        self, creature: Creature, context: Context, last_change: int, steps: tuple[Button, ...]
    ) -> None:
        lines, selected = {line for line, _ in context.whispered}, (creature.profile.id,)
        if Line.SAVES_PILE_UP in lines:
            steps = buttons.answers_to(creature.owed[0], creature, context.rules)
        elif Line.STILL_WAITS in lines and creature.question:
            steps = (*buttons.answers_to(creature.question, creature, context.rules), *steps)
        elif Line.STILL_DYING in lines:
            steps = (buttons.button("settle", selected, buttons.entry_prompt(last_change)), *steps)
        elif Line.STAYS_DEAD in lines and last_change != self.seq:
            # The healing changed nothing, so the latest change is the death.
            steps = buttons.overrides(
                creature, context.rules, last_change, undo="their latest change", just_fell=False
            )
        elif not lines & WARNINGS:
            steps = ()
        kind = "warning" if steps or lines & {*WARNINGS, Line.REFUSED} else "info"
        self._add("gm", kind, creature, context.whispered, context, None, steps)

    def _add(
        self,
        audience: Audience,
        kind: str,
        creature: Creature,
        facts: list[Fact],
        context: Context,
        prompt: Prompt | None,
        steps: tuple[Button, ...],
        is_decoy: bool = False,
    ) -> None:
        rules, label = context.rules, creature.profile.label
        answers = buttons.answers_to(prompt, creature, rules) if prompt else ()
        asks = awaiting(prompt, creature, rules, is_decoy) if prompt else None
        if audience == "all" and hides_hp(creature, rules):
            plain = without_numbers(facts)
            # The GM needs no second card only to hear again how hard an ordinary fall was.
            if any(fact not in plain and fact[0] is not Line.DROPS for fact in facts):
                self._add("gm", kind, creature, facts, context, prompt, steps, is_decoy)
                answers, steps, asks = tuple(b for b in answers if b.who == "owner"), (), None
            facts = plain
        if facts:
            card = Card(
                id=self._next_id(audience),
                audience=audience,
                kind=kind,
                text=sentences(facts, label),
                creatures=(creature.profile.id,),
                name=label,
                facts=on_the_wire(facts),
                buttons=answers + steps,
                asks=asks,
            )
            self.cards.append(card)

    def _next_id(self, audience: Audience) -> str:
        # Counted by audience, so that a public id says nothing of the GM's cards.
        self._counts[audience] = count = self._counts.get(audience, 0) + 1
        return f"{self.seq}-{audience}-{count}"


def _together(told: list[Fact], whispered: list[Fact]) -> list[Fact]:
    """Each once, and ending with what to type."""
    facts = told + [fact for fact in whispered if fact not in told]
    return sorted(facts, key=lambda fact: fact[0] in (Line.HOW_TO_ROLL, Line.HOW_TO_ANSWER))
