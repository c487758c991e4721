"""What a viewer key may see: what any player at the table could."""

from collections.abc import Iterable

from attrs import evolve

from vttbridge.tables.views.history import unfolded
from vttbridge.tables.views.sentences import card_without_numbers
from vttbridge.tables.views.states import for_players
from vttbridge.wire.replies import Card, Moment, State, Update


def public_states(states: Iterable[State]) -> tuple[State, ...]:
    public = (for_players(state) for state in states if not state.hidden and not state.secret)
    return tuple(_without_hp(state) if state.hp_hidden else state for state in public)


def public_cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(evolve(c, buttons=()) for c in cards if c.audience == "all" and c.to is None)


def public_update(update: Update) -> Update:
    return evolve(
        update,
        cause="",  # A tabletop may name an event after a hidden creature.
        creatures=public_states(update.creatures),
        cards=public_cards(update.cards),
        removed=update.withdrawn,
        withdrawn=(),
        undo=None,
        redo=None,
    )


def public_moment(moment: Moment, hides_npc_hp: bool = False) -> Moment:
    """Hiding NPCs' HP hides it in the past too, or a monster's history would give it away."""
    states, cards = public_states(moment.creatures), public_cards(moment.cards)
    if hides_npc_hp:
        pcs = {state.id for state in moment.creatures if state.kind == "pc"}
        states = tuple(state if state.id in pcs else _without_hp(state) for state in states)
        cards = _with_numbers_only_for(pcs, cards)
    # The words of a command, such as `set Aria failures 2`, can hold a secret.
    action = "command" if moment.action.startswith("/") else moment.action
    return evolve(
        moment, removed=(), removed_names=(), action=action, creatures=states, cards=cards, cause=""
    )


def public_backlog(cards: Iterable[Card], states: Iterable[State]) -> tuple[Card, ...]:
    """For a welcome, whose cards may be from before NPCs' HP was hidden."""
    hides = {state.id: state.hp_hidden for state in states}
    if not any(hides.values()):
        return public_cards(cards)
    return _with_numbers_only_for({key for key in hides if not hides[key]}, public_cards(cards))


def _with_numbers_only_for(ids: set[str], cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(
        card if ids.issuperset(card.creatures) else card_without_numbers(card)
        for card in unfolded(cards)
    )


def _without_hp(state: State) -> State:
    return evolve(
        state,
        hp=min(state.hp, 1),
        temp_hp=None,
        max_hp=None,
        hp_limit=None,
        true_max_hp=None,
        hp_hidden=True,
        awaiting=state.awaiting and evolve(state.awaiting, dc=None),
    )
