"""Commands that only tell the asker something."""

from vttbridge.language import Text, joined, percent, t, to_tenths
from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature
from vttbridge.rules.odds.chances import odds_if_dropped, odds_of
from vttbridge.rules.odds.markov import TooManyStates
from vttbridge.rules.play.conclusion import describe, what_is_owed
from vttbridge.tables.commands.call import Call
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.permissions import as_seen_by, owns
from vttbridge.tables.scene import Decision, Notice, reply
from vttbridge.tables.views import history as story
from vttbridge.tables.views.episodes import latest_moments
from vttbridge.tables.views.sentences import sentences
from vttbridge.wire.replies import Moment

MOMENTS_TOLD = 12
NOBODY = t("Nobody is down.")


def status(call: Call) -> Decision:
    user = call.event.user
    lines: list[Text] = []
    for creature in _named_or_down(call):
        if creature.profile.hidden and not user.gm:
            lines.append(t("Only the GM can say how a hidden creature stands."))
            continue
        seen, context = as_seen_by(user, creature), call.scene.context()
        describe(seen, context)
        if asked := seen.asked(context.rules):
            context.told += what_is_owed(asked[0], seen, context.rules)
        text: Text = sentences(context.told, seen.profile.label, context.rules.language)
        if user.gm and seen.timer:
            left = seen.timer.seconds
            if seen.timer.ends is not None and context.now is not None:
                left = round(min(max(0, seen.timer.ends - context.now), 2**31))
            hours, minutes = divmod(left // 60, 60)
            wakes = t(
                "Wakes in {hours} h {minutes} min of game time.", hours=hours, minutes=minutes
            )
            text = joined([text, wakes])
        lines.append(text)
    return reply(joined(lines, "\n") or NOBODY)


def odds(call: Call) -> Decision:
    lines = [_odds_in_words(creature, call.scene.context()) for creature in _named_or_down(call)]
    return reply(joined(lines, "\n") or NOBODY)


def _odds_in_words(creature: Creature, context: Context) -> Text:
    is_safe = creature.status == "up" and not creature.owed
    label = creature.profile.label
    name = t("{name}, after a drop now", name=label) if is_safe else label
    try:
        if is_safe:
            exact = odds_if_dropped(creature, context.rules)
        else:
            exact = odds_of(creature, context.rules, in_combat=context.in_combat)
    except TooManyStates:
        return t("{name}: their features together make too many cases to work out.", name=name)
    language = context.rules.language
    percents = {
        end: percent(float(getattr(exact, end)), language)
        for end in ("death", "stable", "up", "undecided")
    }
    if exact.undecided:
        return t(
            "{name}: dies {death}, stable {stable}, gets up {up}, "
            "stays down until helped {undecided}.",
            name=name,
            **percents,
        )
    return t(
        "{name}: dies {death}, stable {stable}, gets up {up}, in {rounds} rounds on average.",
        name=name,
        rounds=to_tenths(float(exact.rounds), language),
        **percents,
    )


async def read_history(call: Call, journal: Journal) -> list[list[Moment]]:
    """The latest moments of each creature named, or else of the table."""
    ids = [r.creature.profile.id for r in call.targets()] if call.names_someone else [None]
    return [await latest_moments(call.scene.table, journal, "gm", key, MOMENTS_TOLD) for key in ids]


def history(call: Call) -> Decision:
    stories = (joined(map(story.as_line, reversed(moments)), "\n") for moments in call.past)
    return Decision(notices=[Notice(text or t("Nothing has happened.")) for text in stories])


def _named_or_down(call: Call) -> list[Creature]:
    if call.names_someone:
        return [record.creature for record in call.targets()]
    user, rules = call.event.user, call.scene.rules
    return [
        creature
        for record in call.scene.table.records.values()
        if owns(user, creature := record.creature)
        and (creature.status != "up" or creature.owed or creature.injuries or creature.afflictions)
        and (creature.status != "dead" or creature.makes_saves(rules) or creature.decoy)
    ]
