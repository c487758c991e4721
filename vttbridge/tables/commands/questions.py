"""Commands that only tell the asker something."""

from vttbridge.rules.creature import Creature
from vttbridge.rules.ending import OWES, dc_of, describe
from vttbridge.rules.odds import odds_after_drop, odds_of
from vttbridge.tables import history as story
from vttbridge.tables.cards import sentences
from vttbridge.tables.commands.order import Order
from vttbridge.tables.permissions import as_seen_by, owns

MOMENTS_TOLD = 12


def status(order: Order) -> None:
    user, lines = order.event.user, []
    for creature in _named_or_down(order):
        if creature.profile.hidden and not user.gm:
            lines.append("Only the GM can say how a hidden creature stands.")
            continue
        seen, scene = as_seen_by(user, creature), order.draft.scene()
        describe(seen, scene)
        if seen.owed:
            scene.tell(OWES[seen.owed[0].reason], dc=dc_of(seen.owed[0], scene.rules) or 0)
        text = sentences(scene.told, seen.profile.name)
        if user.gm and seen.timer:
            left = seen.timer.seconds
            if seen.timer.ends is not None and scene.now is not None:
                left = round(min(max(0, seen.timer.ends - scene.now), 2**31))
            text += f" Wakes in {left // 3600} h {left % 3600 // 60} min of game time."
        lines.append(text)
    order.draft.reply("\n".join(lines) or "Nobody is down.")


def odds(order: Order) -> None:
    rules, lines = order.draft.rules, []
    for creature in _named_or_down(order):
        name = creature.profile.name
        if creature.status == "up" and not creature.owed and creature.makes_saves(rules):
            name = f"{name}, after a drop now"
            level = creature.exhaustion + rules.exhaustion_on_drop
            exact = odds_after_drop(rules, failures=creature.failures, exhaustion=level)
        else:
            exact = odds_of(creature, rules)
        lines.append(
            f"{name}: dies {float(exact.death):.1%}, stable {float(exact.stable):.1%}, "
            f"gets up {float(exact.up):.1%}, in {float(exact.rounds):.1f} rounds on average."
        )
    order.draft.reply("\n".join(lines) or "Nobody is down.")


async def history(order: Order) -> None:
    ids = [r.creature.profile.id for r in order.targets()] if order.names_someone else [None]
    for creature_id in ids:
        moments = (
            story.about(moment, creature_id)
            async for moment in order.journal.moments_before(None, creature_id)
        )
        latest = await story.first_eventful(moments, MOMENTS_TOLD)
        order.draft.reply(
            "\n".join(map(story.as_line, reversed(latest))) or "Nothing has happened."
        )


def _named_or_down(order: Order) -> list[Creature]:
    if order.names_someone:
        return [record.creature for record in order.targets()]
    user, rules = order.event.user, order.draft.rules
    return [
        creature
        for record in order.draft.table.records.values()
        if owns(user, creature := record.creature)
        and (creature.status != "up" or creature.owed)
        and (creature.status != "dead" or creature.makes_saves(rules) or creature.veil)
    ]
