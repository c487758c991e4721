"""An entry in the making. The table is untouched until the store has the finished one."""

from msgspec.structs import replace

from vttbridge.rules.context import AgainstRules, Context
from vttbridge.rules.creature import Condition, Creature
from vttbridge.rules.dice import Dice
from vttbridge.rules.lines import Line
from vttbridge.rules.play.conclusion import conclude
from vttbridge.rules.rulesets.options import label
from vttbridge.tables.bulk import MANY_CREATURES
from vttbridge.tables.crossing.writes import Report, missed_reversals, plan_writes
from vttbridge.tables.journal.stored import row_of
from vttbridge.tables.namesakes import Namesakes
from vttbridge.tables.steps import in_words, is_worth_undoing, joined, undoable, what_it_is
from vttbridge.tables.table import Change, Earlier, Entry, Record, Step, Steps, Table
from vttbridge.tables.views.cards import Deck
from vttbridge.tables.views.features import catalogue_of
from vttbridge.tables.views.folding import fold
from vttbridge.tables.views.states import relabelled, state_of
from vttbridge.wire.events import Command, Event, Sync
from vttbridge.wire.replies import State, Update


class Draft:
    def __init__(self, table: Table, event: Event, dice: Dice) -> None:
        header = table.header
        self.table = table
        self.event = event
        self.dice = dice
        self.seq = table.seq + 1
        self.rules = header.rules
        self.paused = header.paused
        self.clock = header.clock
        self.turn = header.turn
        self.steps = header.steps
        self.what = what_it_is(event)  # As a step.
        self.takes_back: tuple[int, ...] = ()  # An undo or a redo is no step itself.
        self.tracker = event.tracker  # For an undo, that of the step which it takes back.
        self.deck = Deck(self.seq)
        self._records: dict[str, Record] = {}
        self._states: list[State] = []
        self._earlier: list[Earlier] = []
        self._removed: list[str] = []
        self._withdrawn: list[str] = []
        self._hints = False
        self._namesakes: Namesakes | None = None  # Made only when a name is new.

    @property
    def is_bulky(self) -> bool:
        return len(self._records) > MANY_CREATURES or len(self._states) > MANY_CREATURES

    @property
    def _moves_turn(self) -> bool:
        """A tabletop's own turn order cannot be undone."""
        return self.tracker and self.turn != self.table.header.turn

    def context(self, *, late: bool = False) -> Context:
        return Context(
            self.rules,
            self.dice,
            seq=self.seq,
            now=self.clock,
            late=late or self.event.late,
            in_combat=bool(self.turn.creature),
        )

    def rules_apply_to(self, creature: Creature) -> bool:
        return not self.paused and not creature.left_alone

    def require_rules_for(self, creature: Creature) -> None:
        if not self.rules_apply_to(creature):
            why = "are paused" if self.paused else f"leave {creature.profile.label} alone"
            raise AgainstRules(f"The dying rules {why}, so no roll counts.")

    def revise(
        self,
        record: Record,
        creature: Creature,
        context: Context,
        *,
        report: Report | None = None,
        last_change: int | None = None,
        remove: tuple[Condition, ...] = (),
        restore: tuple[str, ...] = (),
        resend: bool = False,
        deliberate: bool = False,
    ) -> None:
        """Finish a creature's transition, and note its record, its state and its cards.

        It is a step for undo if it changes what matters, or is `deliberate`, unless `last_change`
        is given. `resend` sends even an unchanged state.
        """
        before, stored = record.creature, self.table.records.get(record.creature.profile.id)
        after = conclude(before, self._tagged(creature, stored), context)
        self._hint_only_once(context)
        was_shown, shown = before.as_shown(), after.as_shown()
        deliberate = deliberate or (self.tracker and after != before)
        is_step = last_change is None and (deliberate or is_worth_undoing(before, after, context))
        is_put_back = self.takes_back and stored and (last_change is not None or after != before)
        if is_step or is_put_back:
            self._remember(record, shown, restore)
        if last_change is None:
            last_change = self.seq if is_step and not self.takes_back else record.last_change
        write, trails = plan_writes(was_shown, shown, record.trails, report, self.seq, self.rules)
        reversals = record.reversals
        if remove or restore:
            reversals = reversals | dict.fromkeys((*remove, *restore), self.seq)
        elif reversals and report:
            remove, restore = missed_reversals(reversals, report, after, self.rules)
            resend = resend or bool(remove or restore)
        is_news = last_change == self.seq or stored is None or bool(write) or after != before
        revised = replace(
            record, creature=after, trails=trails, last_change=last_change, reversals=reversals
        )
        if revised != stored:
            self.keep(revised)
        if is_news or resend:
            secret = context.secret and was_shown == shown and not (write or resend)
            self._states.append(
                state_of(
                    after, self.rules, write=write, remove=remove, restore=restore, secret=secret
                )
            )
        if after.profile.hidden and not before.profile.hidden:
            self._withdrawn.append(after.profile.id)
        undo = in_words(Step(last_change, self.what, (after.profile.label,)))
        kind = "undo" if self.takes_back else None
        self.deck.narrate(before, after, context, last_change, undo, kind)

    def keep(self, record: Record) -> None:
        """Store a record whose state nobody needs to hear of."""
        self._records[record.creature.profile.id] = record

    def remove(self, record: Record) -> None:
        creature = record.creature
        self._earlier.append(Earlier(creature, record.last_change, turns=record.turns))
        self._removed.append(creature.profile.id)
        if not creature.profile.hidden:
            self._withdrawn.append(creature.profile.id)

    def reply(self, text: str) -> None:
        """Tell only whoever sent the event."""
        user = self.event.user
        if user.gm:
            self.deck.say("gm", "info", text)
        else:
            self.deck.say("all", "info", text, to=user.id or user.name)

    def finish(self, at: float) -> Entry:
        self._tag_the_first_of_each_name()
        event, old = self.event, self.table.header
        rules = None if self.rules == old.rules else self.rules
        paused = None if self.paused == old.paused else self.paused
        clock = None if self.clock == old.clock else self.clock
        removed = tuple(self._removed)
        is_new = (key for key in self._records if key not in self.table.records)
        added = tuple(is_new) if self.tracker or self.takes_back else ()
        earlier_clock = (old.clock or 0.0) if self.tracker and clock is not None else None
        is_of_table = bool(removed or added or self._moves_turn) or any(
            value is not None for value in (rules, paused, earlier_clock)
        )
        is_step = not self.takes_back and (is_of_table or bool(self._earlier))
        steps = self._steps_with_this(is_of_table, added) if is_step else self.steps
        # A command may have undone a fall, so an older summary must not be added to.
        groups = {} if isinstance(event, Command) else self.table.groups
        cards, groups = fold(self.deck, groups, at, steps.undo if is_step else None)
        update = Update(
            seq=self.seq,
            cause=event.id,
            creatures=tuple(self._states),
            cards=cards,
            rules=rules,
            paused=paused,
            clock=clock,
            removed=removed,
            withdrawn=tuple(self._withdrawn),
            features=catalogue_of(rules) if rules else None,
            undo=undoable(steps.undo),
            redo=undoable(steps.redo),
        )
        change = Change(
            at=at,
            by=event.user.name,
            action=_as_typed(event) if isinstance(event, Command) else event.type,
            rules_label=label(self.rules),
            records=tuple(self._records.values()),
            removed=removed,
            earlier=tuple(self._earlier),
            rules=rules,
            earlier_rules=old.rules if rules else None,
            paused=paused,
            clock=clock,
            steps=steps if is_step or steps != old.steps else None,
            earlier_steps=old.steps if is_of_table or self.takes_back else None,
            turn=None if self.turn == old.turn else self.turn,
            earlier_turn=old.turn if self._moves_turn else None,
            hints=self._hints,
            takes_back=self.takes_back,
            added=added,
            tracker=self.tracker,
            earlier_clock=earlier_clock,
        )
        return Entry(row_of(update, change), change, groups)

    def _remember(self, record: Record, now_shown: Creature, restore: tuple[str, ...]) -> None:
        """Keep what an undo of this entry would need."""
        before, stored = record.creature, self.table.records.get(record.creature.profile.id)
        # The sheet may have dropped a spent feature, which a redo must spend again.
        old = replace(before, spent=tuple(dict.fromkeys((*before.spent, *restore))))
        fell_prone = "prone" in now_shown.conditions(self.rules)
        has_turns = stored and self._moves_turn and stored.turns != record.turns
        turns = stored.turns if stored and has_turns else None
        self._earlier.append(Earlier(old, record.last_change, fell_prone, turns))

    def _steps_with_this(self, is_of_table: bool, added: tuple[str, ...]) -> Steps:
        changed = [self._records[key].creature for key in added]
        changed += [earlier.creature for earlier in self._earlier]
        names = tuple(creature.profile.label for creature in changed)
        what = "adding {}" if added else self.what
        return Steps(
            undo=joined(self.steps.undo, Step(self.seq, what, names, self.event.batch)),
            last_change=self.seq if is_of_table else self.steps.last_change,
        )

    def _tagged(self, creature: Creature, stored: Record | None) -> Creature:
        new, old = creature.profile, stored and stored.creature.profile
        is_as_before = old and (old.name, old.hidden) == (new.name, new.hidden)
        if is_as_before and not isinstance(self.event, Sync):  # A sync tags those of format 1.
            return creature
        profiles = (record.creature.profile for record in self.table.records.values())
        self._namesakes = self._namesakes or Namesakes(profiles)
        return replace(creature, profile=self._namesakes.tagged(new))

    def _tag_the_first_of_each_name(self) -> None:
        tags = self._namesakes.no_longer_alone if self._namesakes else {}
        places = {state.id: place for place, state in enumerate(self._states) if state.id in tags}
        for key, tag in tags.items():
            record = self._records.get(key) or self.table.records[key]
            profile = replace(record.creature.profile, tag=tag)
            self.keep(record := replace(record, creature=replace(record.creature, profile=profile)))
            if key in places:
                self._states[places[key]] = relabelled(self._states[places[key]], profile.label)
            else:
                self._states.append(state_of(record.creature, self.rules))

    def _hint_only_once(self, context: Context) -> None:
        others = [fact for fact in context.whispered if fact[0] is not Line.BONUS_IGNORED]
        if others != context.whispered:
            is_first = not (self._hints or self.table.header.has_hinted)
            context.whispered = [*others, (Line.BONUS_IGNORED, {})] if is_first else others
            self._hints |= is_first


def _as_typed(command: Command) -> str:
    text = command.text.strip()
    return text if text.startswith("/") else f"/dying {text}"
