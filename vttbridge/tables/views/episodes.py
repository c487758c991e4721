"""What a moment was: the HP that it moved, its marks on a chart, and a line if it has no card."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from vttbridge.language import Text, all_of, joined, render, t, tn
from vttbridge.rules.creature import Creature
from vttbridge.rules.lines import Line
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.table import Entry, Table
from vttbridge.tables.views.history import about, is_eventful, unfolded
from vttbridge.tables.views.public import public_moment
from vttbridge.wire.replies import Access, Episode, Mark, MarkKind, Moment
from vttbridge.wire.states import Card, State

Passage = tuple[Creature, Creature]
"""A creature before a moment, and after it."""

MOST_NAMED = 3
MARKS: dict[MarkKind, tuple[Line, ...]] = {
    "save_made": (
        Line.SAVE_PASSES,
        Line.SAVE_COUNTS_AS,
        Line.NATURAL_20,
        Line.CONSTITUTION_PASSES,
        Line.ABILITY_PASSES,
        Line.ROLL_PASSES,
    ),
    "save_failed": (
        Line.SAVE_FAILS,
        Line.NATURAL_1,
        Line.CONSTITUTION_FAILS,
        Line.ABILITY_FAILS,
        Line.ROLL_FAILS,
    ),
    "save_hidden": (Line.SECRET_SAVE, Line.SECRET_ROLL),
    "medicine_made": (Line.MEDICINE_PASSES,),
    "medicine_failed": (Line.MEDICINE_FAILS,),
    "hit": (Line.HIT_AT_ZERO,),
}
STANDINGS = {
    "up": Line.UP_PLAINLY,
    "dying": Line.IS_DYING,
    "stable": Line.STABLE,
    "knocked_out": Line.IS_KNOCKED_OUT,
    "dead": Line.IS_DEAD,
}
MARK_OF_FACT = {line.kind: kind for kind, lines in MARKS.items() for line in lines}


async def latest_moments(
    table: Table,
    journal: Journal,
    access: Access,
    creature: str | None,
    limit: int,
    before: int | None = None,
) -> list[Moment]:
    """Newest first, as that audience may know them, and as far as they concern that creature."""
    found = []
    async for whole, entry in journal.moments_before(before, creature):
        moment = about(whole if access == "gm" else public_moment(whole, table), creature)
        if is_eventful(moment) and (access == "gm" or _is_news_to_players(moment, entry)):
            found.append(explained(moment, entry, access, table.header.rules.language))
            if len(found) == limit:
                break
    return found


def _is_news_to_players(moment: Moment, entry: Entry) -> bool:
    """A change that only the GM can see, such as an initiative, is no line of theirs."""

    def face(creature: Creature, state: State) -> tuple[object, ...]:
        shown, profile = creature.as_shown(), creature.profile
        numbers = None if state.hp_hidden else (shown.hp, profile.temp_hp, profile.max_hp)
        return profile.is_known, profile.name, shown.status, numbers

    def has_changed(state: State) -> bool:
        diff = entry.records.get(state.id)
        if not (diff and diff.before and diff.after):
            return True
        return face(diff.before.creature, state) != face(diff.after.creature, state)

    is_told = moment.cards or moment.action == "rest" or _of_the_combat(moment, entry)
    return bool(is_told) or any(map(has_changed, moment.creatures))


def explained(moment: Moment, entry: Entry, access: Access, language: str) -> Moment:
    passages = dict(_passages(moment, entry, access))
    episodes = tuple(_episodes(moment, passages))
    if moment.cards:
        return evolve(moment, episodes=episodes)
    text = _of_the_combat(moment, entry) or _plainly(moment, passages, access)
    return evolve(moment, episodes=episodes, text=render(text, language))


def _passages(moment: Moment, entry: Entry, access: Access) -> Iterator[tuple[str, Passage]]:
    for state in moment.creatures:
        diff = entry.records.get(state.id)
        if diff and diff.before and diff.after:
            before, after = diff.before.creature, diff.after.creature
            if access == "gm":
                yield state.id, (before, after)
            elif before.profile.is_known and not state.hp_hidden:
                yield state.id, (before.as_shown(), after.as_shown())


def _episodes(moment: Moment, passages: Mapping[str, Passage]) -> Iterator[Episode]:
    stories: dict[str, list[list[Mark]]] = {}
    for card in unfolded(moment.cards):
        for key in card.creatures:
            stories.setdefault(key, []).append([*_marks_on(card)])
    for key in dict.fromkeys((*(state.id for state in moment.creatures), *stories)):
        # The GM may have the table's version too, which never has more dice.
        marks = max(stories.get(key, [[]]), key=lambda each: (_dice_in(each), len(each)))
        gain = 0
        if passage := passages.get(key):
            gain = passage[1].hp - passage[0].hp
            marks += () if moment.step else _falls(*passage)
        if gain or marks:
            yield Episode(creature=key, gain=gain, marks=tuple(marks))


def _marks_on(card: Card) -> Iterator[Mark]:
    """A die is never left out, whatever it was rolled for."""
    for fact in card.facts:
        kind, die = MARK_OF_FACT.get(str(fact["kind"])), fact.get("die")
        if kind or die:
            yield Mark(kind=kind or "roll", die=int(die) if die else None)


def _dice_in(marks: list[Mark]) -> int:
    return sum(mark.die is not None for mark in marks)


def _falls(before: Creature, after: Creature) -> Iterator[Mark]:
    if _is_down(after) and not _is_down(before):
        yield Mark(kind="drop")
    if before.status != "dead" == after.status:
        yield Mark(kind="death")


def _is_down(creature: Creature) -> bool:
    return creature.status != "up" and not creature.pending_feature


def _of_the_combat(moment: Moment, entry: Entry) -> Text | None:
    turn = entry.header["turn"][1] if "turn" in entry.header and not moment.step else None
    if moment.action == "combat_end" or (turn and not turn.creature):
        return t("The combat ends.")
    for state in moment.creatures:
        if state.id == turn.creature if turn else moment.action == "turn":
            return t("{name}'s turn starts.", name=state.label or state.name)
    return None


def _plainly(moment: Moment, passages: Mapping[str, Passage], access: Access) -> Text:
    states = moment.creatures
    lines: list[Text] = []
    for state in states[:MOST_NAMED]:
        name, passage = state.label or state.name, passages.get(state.id)
        own: list[Text] = [t("{name} has rested.", name=name)] if moment.action == "rest" else []
        own += _public_changes(name, *passage) if passage else ()
        own += _gms_changes(name, *passage) if passage and access == "gm" else ()
        lines += own or [_standing(name, state)]
    if others := len(states[MOST_NAMED:]):
        lines.append(tn("And {count} other.", "And {count} others.", count=others))
    if moment.removed_names:
        lines.append(t("Removed from the table: {names}.", names=all_of(moment.removed_names)))
    return joined(lines)


def _public_changes(name: str, before: Creature, after: Creature) -> Iterator[Text]:
    old, new = before.profile, after.profile
    if old.name != new.name:
        yield t("{was} is now called {name}.", name=name, was=old.name)
    if old.temp_hp != new.temp_hp:
        yield t(
            "{name}'s temporary HP go from {was} to {now}.",
            name=name,
            was=old.temp_hp,
            now=new.temp_hp,
        )
    if before.hp != after.hp:
        yield t("{name} goes from {was} to {now} HP.", name=name, was=before.hp, now=after.hp)
    if old.max_hp != new.max_hp and new.max_hp:
        yield t("{name}'s maximum is now {max_hp} HP.", name=name, max_hp=new.max_hp)


def _gms_changes(name: str, before: Creature, after: Creature) -> Iterator[Text]:
    old, new = before.profile, after.profile
    if old.initiative != new.initiative:
        if new.initiative is None:
            yield t("{name} has no initiative now.", name=name)
        else:
            yield t("{name}'s initiative is {count}.", name=name, count=f"{new.initiative:g}")
    if old.hidden != new.hidden:
        if new.hidden:
            yield t("{name} is now hidden from players.", name=name)
        else:
            yield t("{name} is no longer hidden.", name=name)
    if old.features != new.features:
        yield t("The features on {name}'s sheet have changed.", name=name)


def _standing(name: str, state: State) -> Text:
    if state.status == "up" and not (state.hp_hidden and state.max_hp is None):
        return t("{name} is at {hp} HP.", name=name, hp=state.hp)
    return STANDINGS[state.status].phrase(name=name)
