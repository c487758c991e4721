"""Turns the story that a context holds into cards."""

from attrs import Factory, define
from msgspec.structs import replace

from vttbridge.language import render, t
from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Profile, Prompt, Status
from vttbridge.rules.lines import Fact, Line
from vttbridge.rules.play.conclusion import announced
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.scene import Notice
from vttbridge.tables.steps import entry_prompt, first_names, in_words
from vttbridge.tables.table import Record, Step
from vttbridge.tables.views import buttons
from vttbridge.tables.views.sentences import (
    hint_in,
    is_hint,
    on_the_wire,
    sentences,
    without_dice,
    without_numbers,
)
from vttbridge.tables.views.states import awaiting, hides_hp
from vttbridge.wire.events import User
from vttbridge.wire.states import Audience, Button, Card

# The whispers that the GM may want to act on.
WARNINGS = {
    Line.NEEDS_HELP,
    Line.SAVES_WAIT_FOR_A_CHECK,
    Line.STAYS_DEAD,
    Line.STILL_DYING,
    Line.REMINDERS,
    Line.DOUBTS,
    Line.RESTED_WHILE_DYING,
}


@define
class Deck:
    """The cards of one update."""

    seq: int
    rules: RuleSet
    step: Step | None  # If the update is one, or part of one.
    is_undo: bool
    is_of_table: bool  # It changed more than creatures.
    cards: list[Card] = Factory(list)
    falls: dict[str, tuple[Status, str]] = Factory(dict)  # NPCs' new status and name, by card.
    risen: set[str] = Factory(set)  # The ids of those who are up again.
    stepped: list[Profile] = Factory(list)  # Those for whom it is a step.
    _counts: dict[Audience, int] = Factory(dict)

    def announce(self, notice: Notice, sender: User) -> None:
        to = (sender.id or sender.name) if notice.to == "sender" and not sender.gm else None
        audience: Audience = "all" if to or notice.to == "table" else "gm"
        text = render(notice.text, self.rules.language)
        key = self._next_id(audience)
        self.cards.append(Card(key, audience, notice.kind, text, buttons=notice.buttons, to=to))

    def narrate(self, was: Record, record: Record, context: Context) -> None:
        """Add a creature's cards: the table's, the GM's, and under a decoy the decoy's."""
        before, after, step = was.creature, record.creature, record.step
        if step == self.seq:
            self.stepped.append(after.profile)
        if before.status != "up" == after.status:
            self.risen.add(after.profile.id)
        if not context.has_story:
            return
        # Players hear of no hit that leaves an NPC standing, so they hear of no undo of one.
        is_aside = (
            self.is_undo and after.profile.kind == "npc" and before.status == "up" == after.status
        )
        is_private = context.secret or not after.profile.is_known or is_aside
        is_step, first = step == self.seq, len(self.cards)
        undo = self.undo_words((after.profile.label,)) if is_step else ""
        just_fell = before.hp > 0 or before.pending_feature is not None
        steps = buttons.overrides(after, context.rules, step, undo=undo, just_fell=just_fell)
        if context.told:
            prompt = announced(before.owed, after.owed, context)
            # Under a decoy, the decoy's card carries a prompt that players know of.
            is_known = context.secret and after.decoy and prompt in after.decoy.owed
            asks = (
                None
                if is_known or (context.secret and prompt and prompt.reason == "death")
                else prompt
            )
            kind = "undo" if self.is_undo else "prompt" if prompt and not is_step else after.status
            facts = _together(context.told, context.whispered) if is_private else context.told
            self._add("gm" if is_private else "all", kind, after, facts, context, asks, steps)
        if after.profile.kind == "npc" and before.status == "up" != after.status and not after.owed:
            fall = after.status, after.profile.name
            self.falls.update((card.id, fall) for card in self.cards[first:] if not after.down_by)
        if context.whispered and not (context.told and is_private):
            self._warn(after, context, step, steps)
        if context.secret and context.feigned and not before.hp and after.decoy:
            prompt = announced(before.as_shown().owed, after.decoy.owed, context)
            audience: Audience = "all" if after.profile.is_known else "gm"
            feint, shown = "prompt" if prompt else "secret", after.as_shown()
            self._add(audience, feint, shown, context.feigned, context, prompt, (), True)

    def undo_words(self, names: tuple[str, ...]) -> str:
        """What an Undo for these creatures would take back."""
        if self.step is None:
            return ""
        return render(in_words(replace(self.step, names=first_names(names))), self.rules.language)

    def _warn(
        self, creature: Creature, context: Context, step: int, steps: tuple[Button, ...]
    ) -> None:
        lines, selected = {line for line, _ in context.whispered}, (creature.profile.id,)
        if Line.SAVES_PILE_UP in lines:
            steps = buttons.answers_to(creature.owed[0], creature, context.rules)
        elif lines & {Line.STILL_WAITS, Line.DOUBTS} and creature.question:
            steps = (*buttons.answers_to(creature.question, creature, context.rules), *steps)
        elif Line.DEBT_WAITS in lines:
            steps = (*buttons.answers_to(creature.owed[0], creature, context.rules), *steps)
        elif lines & {Line.STILL_DYING, Line.DYING_THROUGH_REST}:
            steps = (
                buttons.button("settle", selected, entry_prompt(step), context.rules.language),
                *steps,
            )
        elif Line.STAYS_DEAD in lines and step != self.seq:
            # The healing changed nothing, so the latest change is the death.
            steps = buttons.overrides(
                creature, context.rules, step, undo=t("their latest change"), just_fell=False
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
        if audience == "all":
            plain = without_dice(facts) if context.is_die_private else facts
            plain = without_numbers(plain) if hides_hp(creature, rules) else plain
            # The GM needs no second card only to hear again how hard an ordinary fall was.
            ordinary = (Line.DROPS,) if creature.makes_saves(rules) else (Line.DROPS, Line.OVERFLOW)
            if any(fact not in plain and fact[0] not in ordinary for fact in facts):
                self._add("gm", kind, creature, facts, context, prompt, steps, is_decoy)
                answers, steps, asks = tuple(b for b in answers if b.who == "owner"), (), None
            facts = plain
        if facts:
            card = Card(
                id=self._next_id(audience),
                audience=audience,
                kind=kind,
                text=sentences(facts, label, rules.language),
                creatures=(creature.profile.id,),
                name=label,
                hint=hint_in(facts, label, rules.language),
                facts=on_the_wire(facts, rules.language),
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
    return sorted(facts, key=is_hint)
