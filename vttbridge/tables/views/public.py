"""What a viewer key may see: what any player at the table could.

It is judged by the table as it now stands, so whatever is hidden is hidden in the past too.
"""

from collections.abc import Iterable

from attrs import evolve

from vttbridge.tables.table import Table
from vttbridge.tables.views.features import public_features
from vttbridge.tables.views.history import unfolded
from vttbridge.tables.views.sentences import card_without_numbers, card_without_tags
from vttbridge.tables.views.states import for_players, hides_hp
from vttbridge.wire.replies import Moment, Update, Welcome
from vttbridge.wire.states import Card, State


def public_welcome(welcome: Welcome, table: Table) -> Welcome:
    return evolve(
        welcome,
        creatures=_states(welcome.creatures, table),
        cards=_past_cards(welcome.cards, table),
        features=public_features(table),
        tracker=None,
        undo=None,
        redo=None,
    )


def public_update(update: Update, table: Table) -> Update:
    return Update(
        seq=update.seq,
        cause="",  # A tabletop may name an event after a hidden creature.
        creatures=_states(update.creatures, table),
        cards=tuple(_card(card, table) for card in update.cards if _is_public(card)),
        rules=update.rules,
        paused=update.paused,
        clock=update.clock,
        removed=update.withdrawn,
        features=update.features and public_features(table),
    )


def public_moment(moment: Moment, table: Table) -> Moment:
    pcs = {state.id for state in moment.creatures if state.kind == "pc"}
    return Moment(
        seq=moment.seq,
        at=moment.at,
        by=moment.by,
        # The words of a command, such as `set Aria failures 2`, can hold a secret.
        action="command" if moment.action.startswith("/") else moment.action,
        rules=moment.rules,
        creatures=_states(moment.creatures, table),
        cards=_past_cards(moment.cards, table, pcs),
        step=moment.step,
        takes_back=moment.takes_back,
    )


def _is_known(key: str, table: Table) -> bool:
    if record := table.records.get(key):
        return record.creature.profile.is_known
    return any(each.id == key and each.was_known for each in table.header.gone)


def _hides_hp(key: str, table: Table, *, was_pc: bool) -> bool:
    rules, record = table.header.rules, table.records.get(key)
    return hides_hp(record.creature, rules) if record else rules.npc_hp == "hidden" and not was_pc


def _states(states: Iterable[State], table: Table) -> tuple[State, ...]:
    return tuple(
        _state(state, table)
        for state in states
        if not (state.hidden or state.unmet or state.secret) and _is_known(state.id, table)
    )


def _state(state: State, table: Table) -> State:
    public = for_players(state)
    if not (state.hp_hidden or _hides_hp(state.id, table, was_pc=state.kind == "pc")):
        return public
    return evolve(
        public,
        hp=min(public.hp, 1),
        max_hp=None,
        temp_hp=None,
        hp_limit=None,
        true_max_hp=None,
        hp_hidden=True,
        awaiting=public.awaiting and evolve(public.awaiting, dc=None),
    )


def _is_public(card: Card) -> bool:
    return card.audience == "all" and card.to is None


def _card(card: Card, table: Table) -> Card:
    return card_without_tags(evolve(card, buttons=()), table)


def _past_cards(cards: Iterable[Card], table: Table, pcs: Iterable[str] = ()) -> tuple[Card, ...]:
    """Each creature's own, since a summary may name one that has been hidden since."""
    public = []
    for card in unfolded(filter(_is_public, cards)):
        if all(_is_known(key, table) for key in card.creatures):
            if any(_hides_hp(key, table, was_pc=key in pcs) for key in card.creatures):
                card = card_without_numbers(card, table.header.rules.language)
            public += [_card(evolve(card, group=None), table)] if card.text else []
    return tuple(public)
