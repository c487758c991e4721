"""The third stage: from an entry to the update that is sent. `views/` says who may see what."""

from vttbridge.language import render
from vttbridge.tables.namesakes import untagger
from vttbridge.tables.recording import News
from vttbridge.tables.scene import Decision, Scene
from vttbridge.tables.steps import undoable
from vttbridge.tables.table import Entry, FallGroup, Header, Record, Table
from vttbridge.tables.turn_order import place_of, tracker_of
from vttbridge.tables.views.cards import Deck
from vttbridge.tables.views.features import catalogue_of
from vttbridge.tables.views.folding import fold
from vttbridge.tables.views.sentences import card_without_tags
from vttbridge.tables.views.states import state_of
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import Command
from vttbridge.wire.replies import Tracker, Update
from vttbridge.wire.states import Audience, Card, State


def present(
    scene: Scene, decision: Decision, entry: Entry, header: Header, news: list[News]
) -> tuple[Update, dict[Audience, FallGroup]]:
    """The update, and the groups that later falls may join."""
    changed, stored = entry.header, scene.table.records
    cards: tuple[Card, ...] = ()
    groups = scene.table.groups
    was_down = (each.before.creature.status != "up" for each in news)  # It may leave its group.
    if decision.notices or any(each.context.has_story for each in news) or any(was_down):
        cards, groups = _cards(scene, decision, entry, header, news)
    withdrawn = [
        key for key, diff in entry.records.items() if _is_lost(stored.get(key), diff.after)
    ]
    update = Update(
        seq=scene.seq,
        cause=scene.event.id,
        creatures=tuple(filter(None, [_state(scene, each) for each in news])),
        cards=cards,
        rules=header.rules if "rules" in changed else None,
        features=catalogue_of(header.rules) if "rules" in changed else None,
        paused=header.paused if "paused" in changed else None,
        clock=header.clock if "clock" in changed else None,
        removed=tuple(decision.removed),
        tracker=_tracker(scene.table, entry, header),
        withdrawn=tuple(withdrawn),
        undo=undoable(header.undo, header.rules),
        redo=undoable(header.redo, header.rules),
    )
    return update, groups


def refusal_for(scene: Scene, refusal: Refusal) -> Refusal:
    """As the event's sender may read it."""
    if scene.event.user.gm:
        return refusal
    message = render(refusal.message, scene.rules.language)
    return Refusal(refusal.code, untagger(scene.table.records)(message))


def _tracker(table: Table, entry: Entry, header: Header) -> Tracker | None:
    """None if it has not changed."""
    if not (header.tracker or table.header.tracker):
        return None
    moved = (
        _place(table.records.get(k)) != _place(diff.after) for k, diff in entry.records.items()
    )
    if not ({"tracker", "turn"} & entry.header.keys() or any(moved)):
        return None
    records = table.records | {key: diff.after for key, diff in entry.records.items()}
    return tracker_of(header, {key: record for key, record in records.items() if record})


def _place(record: Record | None) -> object:
    return record and place_of(record.creature.profile)


def _is_lost(before: Record | None, after: Record | None) -> bool:
    """Whether players could see it, and no longer may."""
    is_known = after is not None and after.creature.profile.is_known
    return before is not None and before.creature.profile.is_known and not is_known


def _state(scene: Scene, news: News) -> State | None:
    """None if nobody needs to hear of it."""
    before, after, rules = news.before.creature, news.after.creature, scene.rules
    is_wanted = bool(news.write or news.reversals) or news.is_asked_for
    if rules is not (old := scene.table.header.rules):
        is_wanted |= state_of(before.as_shown(), old) != state_of(before.as_shown(), rules)
    is_new = after.profile.id not in scene.table.records
    if not (is_wanted or is_new or after != before or news.after.step == scene.seq):
        return None
    secret = news.context.secret and not is_wanted and before.as_shown() == after.as_shown()
    return state_of(after, rules, write=news.write, reversals=news.reversals, secret=secret)


def _cards(
    scene: Scene, decision: Decision, entry: Entry, header: Header, news: list[News]
) -> tuple[tuple[Card, ...], dict[Audience, FallGroup]]:
    step = header.undo if entry.kind == "step" else None
    deck = Deck(scene.seq, header.rules, step, decision.rewinds is not None, "step" in entry.header)
    for notice in decision.notices:
        deck.announce(notice, scene.event.user)
    for each in news:
        deck.narrate(each.before, each.after, each.context)
    # A command may have undone a fall, so an older summary must not be added to.
    groups = {} if isinstance(scene.event, Command) else scene.table.groups
    cards, groups = fold(deck, groups, entry.at)
    if not header.tracker:  # A tabletop posts these where its players read them.
        cards = tuple(
            card_without_tags(each, scene.table) if each.audience == "all" else each
            for each in cards
        )
    return cards, groups
