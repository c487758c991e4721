"""A `sync` with `baseline`: the game as it stood, told to a store that has lost some of its past.

All of it has been ruled on and announced once already, so no rule fires again.
"""

from msgspec.structs import replace

from vttbridge.language import Text, t, tn
from vttbridge.rules.creature import Creature, Status
from vttbridge.rules.features.matching import held
from vttbridge.rules.play.outcomes import apply_counts, hold_down, knock_out, stabilise
from vttbridge.tables.crossing.writes import Report
from vttbridge.tables.events.edits import with_profile
from vttbridge.tables.events.reports import introduce, require_room
from vttbridge.tables.scene import Decision, Notice, Revision, Scene
from vttbridge.wire.events import Sheet, Sync

MOST_NAMED = 12
TIMED = {"stable": stabilise, "knocked_out": knock_out}


def on_baseline(scene: Scene, event: Sync) -> Decision:
    sheets, records = {sheet.id: sheet for sheet in event.creatures}, scene.table.records
    require_room(scene, sum(creature_id not in records for creature_id in sheets))
    in_danger, revisions, header = [], [], scene.header
    for sheet in sheets.values():
        record, context = records.get(sheet.id) or introduce(scene, sheet), scene.context(late=True)
        creature = with_profile(record.creature, sheet, scene.rules)
        standing = _as_on(sheet, creature.as_shown(), scene)
        if standing.vitals != creature.as_shown().vitals:
            # Its undo, its turns and our writes belong to a past that the sheet has left behind.
            record = replace(record, trails={}, turns=(), step=0)
            header = replace(header, step=0, undo=None, redo=None)
            creature = _resumed(creature, standing, scene)
            if scene.rules_apply_to(creature):
                creature = apply_counts(creature, context, ask=True)
            if creature.status == "dying":
                in_danger.append(sheet.name)
        report = Report(sheet, None, record.trails)
        revisions.append(Revision(record, creature, context, report, is_step=False))
    notices = [Notice(_what_was_lost(in_danger), "warning", "gm")] if in_danger else []
    return Decision(revisions, notices=notices, header=header)


def _as_on(sheet: Sheet, shown: Creature, scene: Scene) -> Creature:
    return replace(
        shown,
        status=_status(sheet, shown, scene),
        hp=max(0, sheet.hp),
        successes=shown.successes if sheet.successes is None else sheet.successes,
        failures=shown.failures if sheet.failures is None else sheet.failures,
        exhaustion=shown.exhaustion if sheet.exhaustion is None else sheet.exhaustion,
    )


def _status(sheet: Sheet, shown: Creature, scene: Scene) -> Status:
    """The sheet's own, if its HP allows that. Otherwise the least that its HP implies."""
    if sheet.hp > 0:
        return "knocked_out" if sheet.status == "knocked_out" else "up"
    if sheet.status in ("dying", "stable", "dead"):
        return sheet.status
    if sheet.status == "knocked_out":
        return sheet.status
    if shown.hp == 0 and shown.status != "up":
        return shown.status
    if not scene.rules_apply_to(shown):
        return "up"
    return "dying" if shown.makes_saves(scene.rules) else "dead"


def _resumed(creature: Creature, standing: Creature, scene: Scene) -> Creature:
    status = standing.status
    if status == "knocked_out" and not standing.hp:  # Only a feature holds it so.
        holder = next((rule.id for rule in held(creature, scene.rules, "down")), None)
        down = hold_down(
            replace(creature, owed=(), decoy=None), holder or "", scene.context(), awake=False
        )
        return down if holder else replace(down, status="stable", down_by=None)
    timer = TIMED[status](standing, scene.context()).timer if status in TIMED else None
    gained = max(0, standing.exhaustion - creature.exhaustion)
    return replace(
        creature,
        status=status,
        hp=standing.hp,
        successes=standing.successes,
        failures=standing.failures,
        exhaustion=standing.exhaustion,
        # If the sheet has more, what was due has come since.
        exhaustion_due=max(0, creature.exhaustion_due - gained),
        owed=(),
        timer=timer,
        before_drop=None,
        decoy=None,
        down_by=None,
        awake=False,
    )


def _what_was_lost(names: list[str]) -> Text:
    listed: Text = ", ".join(names[:MOST_NAMED])
    if more := len(names[MOST_NAMED:]):
        listed = tn(
            "{names} and {count} more", "{names} and {count} more", count=more, names=listed
        )
    return t(
        "The sidecar's store was restored or replaced, and has caught up from the sheets. "
        "Any roll, choice or hidden result that was waiting is lost for: {names}.",
        names=listed,
    )
