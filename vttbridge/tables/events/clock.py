"""The events in which time passes: `time` and `rest`."""

from msgspec.structs import replace

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature
from vttbridge.rules.dice import HOUR
from vttbridge.rules.lines import Line
from vttbridge.rules.play.recovery import finish_rest, pass_time, rest_off_exhaustion
from vttbridge.tables.crossing.writes import Report
from vttbridge.tables.events.edits import apply_edits, with_profile
from vttbridge.tables.events.reports import introduce, report_of, require_room, standing_edits
from vttbridge.tables.scene import Decision, Revision, Scene
from vttbridge.tables.timekeeping import Rests, after_rest, after_tick
from vttbridge.wire.events import Rest, Time

REST_SECONDS = {"short": HOUR, "long": 8 * HOUR}


def on_time(scene: Scene, event: Time) -> Decision:
    clock, rests = after_tick(scene.header.clock, _rests(scene), event.seconds)
    return waited(scene.where(clock=clock, rests=rests), {})


def on_rest(scene: Scene, event: Rest) -> Decision:
    sheet, context = event.creature, scene.context()
    known = scene.table.records.get(sheet.id)
    require_room(scene, not known)
    record = known or introduce(scene, sheet)
    before, report = record.creature, report_of(scene, record, sheet, event.seen)
    if before.is_of_the_party:  # A GM rests a monster only to set it up again.
        seconds = REST_SECONDS[event.kind] if event.seconds is None else event.seconds
        scene = with_a_rests_hours(scene, sheet.id, seconds)
    if known and event.kind == "long" and began_at_zero(scene, before):
        after = with_profile(before, report.sheet, scene.rules).with_temp_hp(before.temp_hp)
        context.tell(Line.REST_NEEDS_HP)
        context.feign(Line.REST_NEEDS_HP)
    else:
        after = _rested(scene, before, report, context, long=event.kind == "long", is_new=not known)
    revisions = {sheet.id: Revision(record, after, context, report, is_step=bool(known))}
    latest = scene.header.rests.latest
    if latest and latest.rested == (sheet.id,) and before.is_of_the_party:
        _warn_of_the_dying(scene, revisions)
    return waited(scene, revisions)


def with_a_rests_hours(scene: Scene, creature_id: str, seconds: int) -> Scene:
    clock, rests = scene.header.clock, _rests(scene)
    rests = replace(rests, is_alone=True) if clock is None else rests
    clock, rests = after_rest(clock or 0, rests, creature_id, seconds)
    return scene.where(clock=clock, rests=rests, step=scene.seq)


def _rests(scene: Scene) -> Rests:
    """Once one of the party has fallen, the rests so far are no longer the party's latest."""
    rests, now = scene.header.rests, scene.header.clock
    if rests.latest is None or now is None:
        return rests
    for record in scene.table.records.values():
        creature = record.creature
        fell_at = creature.timer.started if creature.timer else creature.died_at
        is_since = fell_at is not None and rests.latest.ends <= fell_at <= now
        if is_since and creature.is_of_the_party and not creature.decoy:
            return rests.ended()
    return rests


def began_at_zero(scene: Scene, creature: Creature) -> bool:
    """A companion's share of the same rest may have woken it already."""
    latest, shown = scene.header.rests.latest, creature.as_shown()
    was_woken = creature.is_of_the_party and latest and creature.profile.id in latest.woken
    is_down = shown.hp == 0 and shown.status != "dead"
    return scene.rules_apply_to(creature) and bool(is_down or was_woken)


def _rested(
    scene: Scene, before: Creature, report: Report, context: Context, *, long: bool, is_new: bool
) -> Creature:
    previous = report.expected("exhaustion") if report.crossed("exhaustion") else None
    creature, edits = before, standing_edits(before, report, previous, context, is_new=is_new)
    lifts_a_level = long and scene.rules.rest_lifts_exhaustion and scene.rules_apply_to(before)
    has_new_level = report.sheet.exhaustion is not None and not report.is_stale("exhaustion")
    if lifts_a_level and not has_new_level:
        creature = rest_off_exhaustion(creature, context)
    creature = apply_edits(scene, creature, report.sheet, edits, context, is_new=is_new)
    return finish_rest(before, creature, context, long=long)


def _warn_of_the_dying(scene: Scene, revisions: dict[str, Revision]) -> None:
    """No save is asked for outside combat, so hours would pass for them with nothing rolled."""
    for key, record in scene.table.records.items():
        if record.creature.status == "dying" and not record.creature.question:
            revision = revisions.setdefault(key, Revision(record, record.creature, scene.context()))
            if revision.creature.status == "dying":
                has_saves = revision.context.rules.death_saves != "never"
                revision.context.whisper(Line.DYING_THROUGH_REST if has_saves else Line.IS_DYING)
                if has_saves:
                    revision.context.whisper(Line.HOW_TO_SETTLE)


def waited(scene: Scene, revisions: dict[str, Revision]) -> Decision:
    """With every timer brought up to the scene's clock."""
    for key, record in scene.table.records.items():
        if record.creature.timer and key not in revisions:
            revisions[key] = Revision(record, record.creature, scene.context())
    woken, rests = [], scene.header.rests
    for key, revision in revisions.items():
        creature, context = revision.creature, revision.context
        if creature.timer and scene.rules_apply_to(creature):
            if rests.is_alone and creature.timer.started is None:
                context.now = 0
                creature = pass_time(creature, context)
            context.now = scene.header.clock
            revision.creature = pass_time(creature, context)
            woken += [key] if revision.creature.hp > creature.hp else []
    scene = scene.where(rests=rests.waking(tuple(woken))) if woken else scene
    return Decision(list(revisions.values()), header=scene.header)
