"""`wait` and `rest`, for a table whose tabletop has no clock and no rests, or that has none."""

import re

from attrs import evolve
from msgspec.structs import replace

from vttbridge.language import Text, joined, t
from vttbridge.rules.context import AgainstRules
from vttbridge.rules.creature import Creature, Healing
from vttbridge.rules.dice import HOUR
from vttbridge.rules.play.recovery import finish_rest, rest_off_exhaustion
from vttbridge.rules.play.sheet import change_hp, follow_hp
from vttbridge.tables.commands.call import Call
from vttbridge.tables.commands.names import some_of
from vttbridge.tables.events.clock import REST_SECONDS, began_at_zero, waited, with_a_rests_hours
from vttbridge.tables.permissions import may_know_of, owns
from vttbridge.tables.scene import Decision, Notice, Revision, Scene
from vttbridge.tables.table import Record

DAY = 24 * HOUR
SPAN = re.compile(r"(?P<count>[+-]?[0-9]{1,6}) ?(?P<unit>[a-z]+)")
UNITS = {"minutes": 60, "mins": 60, "hours": HOUR, "hrs": HOUR, "days": DAY}


def wait(call: Call) -> Decision:
    span = SPAN.fullmatch(call.words.lower())
    sizes = [size for unit, size in UNITS.items() if span and unit.startswith(span["unit"])]
    if not (span and sizes):
        raise call.mistyped()
    seconds = int(span["count"]) * sizes[0]
    if seconds > 0:
        _require_nobody_dying(call)
    scene = _later(call.scene, seconds)
    notice = Notice(_time_now(scene), "rest")
    return replace(waited(scene, {}), notices=[notice], what=t("the passing of time"))


def rest(call: Call) -> Decision:
    kind, _, names = call.words.partition(" ")
    scene, kind, is_gm = call.scene, kind.lower(), call.event.user.gm
    if kind not in REST_SECONDS:
        raise call.mistyped()
    if scene.header.tracker and scene.table.in_combat:
        raise AgainstRules(t("End the combat before a rest."))
    _require_nobody_dying(call)
    records = evolve(call, words=names).targets() if names else _party(call)
    if is_gm and not names:
        scene = _later(scene, REST_SECONDS[kind])
    else:  # Players may each type their own share of one rest.
        for creature in (each.creature for each in records if each.creature.is_of_the_party):
            scene = with_a_rests_hours(scene, creature.profile.id, REST_SECONDS[kind])
    living = [record for record in records if record.creature.as_shown().status != "dead"]
    down = [record for record in living if began_at_zero(scene, record.creature)]
    rested = [record for record in living if not began_at_zero(scene, record.creature)]
    why = t("A rest needs 1 HP at its start, so there was none for {names}.", names=_named(down))
    if not rested and (names or not is_gm):
        raise AgainstRules(why if down else t("There is nobody to rest."))
    is_long = kind == "long"
    revisions = {each.creature.profile.id: _rested(scene, each, is_long) for each in rested}
    notices = [*_announced(rested, is_long), *([Notice(why)] if down else [])]
    notices += [Notice(_time_now(scene), "rest")] if is_gm else []
    what = t("the long rest") if is_long else t("the short rest")
    return replace(waited(scene, revisions), notices=notices, what=what)


def _later(scene: Scene, seconds: int) -> Scene:
    """These hours are ahead of whatever clock a tabletop may report."""
    clock, rests = scene.header.clock or 0, scene.header.rests.ended()
    passed = max(seconds, -clock)
    is_alone = rests.is_alone or scene.header.clock is None
    rests = replace(rests, ahead=rests.ahead + passed, is_alone=is_alone)
    return scene.where(clock=clock + passed, rests=rests, step=scene.seq)


def _time_now(scene: Scene) -> Text:
    days, seconds = divmod(int(scene.header.clock or 0), DAY)
    time = f"{seconds // HOUR:02}:{seconds % HOUR // 60:02}"
    return t("It is now day {day}, {time}.", day=days + 1, time=time)


def _require_nobody_dying(call: Call) -> None:
    """No save is asked for outside combat, so hours would pass with nothing rolled.

    Those who only seem to be dying count too, or the clock would tell what became of them.
    """
    scene, user = call.scene, call.event.user
    dying = [
        creature
        for record in scene.table.records.values()
        if (creature := record.creature).as_shown().status == "dying"
        and may_know_of(user, creature)
        and scene.rules_apply_to(creature)
    ]
    if not dying:
        return
    labels = [each.profile.label for each in dying]
    names, listed = some_of(labels), ", ".join(labels)
    if not user.gm:
        advice = t("Help them first, or ask the GM.")
    elif secret := ", ".join(c.profile.label for c in dying if c.status != "dying"):
        advice = t("Players do not know yet how it ended. First type: reveal {names}", names=secret)
    elif waiting := next((c for c in dying if c.question and not c.question.is_roll), None):
        advice = t("First type confirm {name} or deny {name}.", name=waiting.profile.label)
    elif scene.rules.death_saves == "never":
        advice = t("Help them first.")
    else:
        advice = t("Help them first, or roll every save with: settle {names}", names=listed)
    text = t("Time cannot pass while anyone is dying: {names}.", names=names)
    raise AgainstRules(joined([text, advice]))


def _party(call: Call) -> list[Record]:
    """A tabletop's monsters are on many maps, and have no part in the party's rest."""
    scene, user = call.scene, call.event.user
    return [
        record
        for record in scene.table.records.values()
        if owns(user, record.creature) and (scene.header.tracker or record.creature.is_of_the_party)
    ]


def _rested(scene: Scene, record: Record, is_long: bool) -> Revision:
    before, context = record.creature, scene.context(record)
    creature = before
    if is_long:
        creature = rest_off_exhaustion(creature, context).with_temp_hp(0)
        hp = creature.highest_hp(scene.rules) if creature.profile.max_hp else creature.hp
        if hp > creature.hp:
            change = change_hp if scene.rules_apply_to(creature) else follow_hp
            creature = change(creature, hp, Healing(hp - creature.hp), context)
    creature = finish_rest(before, creature, context, long=is_long)
    return Revision(record, creature, context, is_step=creature != before)


def _announced(rested: list[Record], is_long: bool) -> list[Notice]:
    known = [each for each in rested if _is_public(each.creature)]
    if not known:
        return []
    if is_long:
        text = t("A long rest is over for {names}.", names=_named(known))
    else:
        text = t("A short rest is over for {names}.", names=_named(known))
    return [Notice(text, "rest", "table")]


def _is_public(creature: Creature) -> bool:
    return creature.is_of_the_party and creature.profile.is_known


def _named(records: list[Record]) -> Text:
    return some_of([record.creature.profile.label for record in records])
