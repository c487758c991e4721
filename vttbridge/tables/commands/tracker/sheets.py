"""`tracker`, and the commands that edit the sheets which the table then keeps."""

import re

from msgspec.structs import replace

from vttbridge.language import all_of, t
from vttbridge.rules.context import AgainstRules, Context
from vttbridge.rules.creature import Creature, Kind
from vttbridge.rules.lines import Line
from vttbridge.tables.commands.acting import on_each
from vttbridge.tables.commands.call import Call
from vttbridge.tables.commands.names import some_of
from vttbridge.tables.commands.words import HIGHEST_ROLL, number
from vttbridge.tables.events.clock import waited
from vttbridge.tables.events.reports import on_sync
from vttbridge.tables.scene import Decision, Notice, reply
from vttbridge.tables.table import Record
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import Sheet, Sync
from vttbridge.wire.limits import LONGEST_NAME

MOST_AT_ONCE = 100
NEWCOMER = re.compile(
    r"(?P<names>.+?) (?P<hp>\d+)(?: ?hp)?(?: (?P<kind>n?pc)| [x\u00d7] ?(?P<copies>\d+)){0,2}",
    re.IGNORECASE,
)
NEW_NAME = re.compile(r'\s*(?:["\u201c]([^"\u201d]*)["\u201d]|([^,]+))')
STANDING = {
    True: t("The tracker is on: this table keeps its own sheets, turns and clock."),
    False: t("The tracker is off: sheets, turns and the clock come from a tabletop."),
}


def switch(call: Call) -> Decision:
    scene, word = call.scene, call.words.lower()
    if word not in ("", "on", "off"):
        raise call.mistyped()
    is_on = word == "on" if word else scene.header.tracker
    if is_on == scene.header.tracker:
        return reply(STANDING[is_on])
    if scene.is_paired:
        raise AgainstRules(t("This table is paired with a game, which keeps its sheets."))
    if is_on:  # No timer runs, and no death is dated, until there is a clock.
        scene = scene.where(tracker=True, clock=scene.header.clock or 0)
    else:  # A step, so that an undo turns it on again before it reaches the tracker's own.
        scene = scene.where(tracker=False, step=scene.seq)
    notice = Notice(STANDING[is_on], "rules", "gm")
    return replace(waited(scene, {}), notices=[notice], what=t("turning the tracker off"))


def add(call: Call) -> Decision:
    scene = call.scene
    newcomers = [each for clause in call.clauses() for each in _newcomers(clause)]
    if len(newcomers) > MOST_AT_ONCE:
        raise Refusal("bad_command", t("Add at most {most} at once.", most=MOST_AT_ONCE))
    # The order of joining settles ties in initiative, and is read from these ids.
    places = (re.match(r"[0-9]{1,15}", key) for key in scene.table.records)
    place = 1 + max((int(each[0]) for each in places if each), default=0)
    sheets = tuple(
        Sheet(id=f"{place}-{scene.seq}-{index}", name=name, kind=kind, hp=hp, max_hp=hp)
        for index, (name, kind, hp) in enumerate(newcomers)
    )
    decision = on_sync(scene, Sync(id=call.event.id, creatures=sheets))
    added = [
        t("{name} ({hp} HP)", name=name, hp=hp)
        if (count := newcomers.count((name, kind, hp))) == 1
        else t("{name} \u00d7{count} ({hp} HP)", name=name, count=count, hp=hp)
        for name, kind, hp in dict.fromkeys(newcomers)
    ]
    notice = Notice(t("Added {names}.", names=all_of(added)))
    return replace(decision, notices=[notice], what=t("adding {names}"))


def remove(call: Call) -> Decision:
    profiles = [record.creature.profile for record in call.targets()]
    names = some_of([profile.label for profile in profiles])
    return Decision(
        removed=[profile.id for profile in profiles],
        notices=[Notice(t("Removed {names}.", names=names))],
        what=t("the removal of {names}"),
    )


def initiative(call: Call) -> Decision:
    call, word = call.last_word()
    value = None if word.lower() == "none" else number(word, -HIGHEST_ROLL, HIGHEST_ROLL)

    def act(record: Record, context: Context) -> Creature:
        if value is None:
            context.whisper(Line.NO_INITIATIVE)
        else:
            context.whisper(Line.INITIATIVE, initiative=value)
        return replace(record.creature, profile=replace(record.creature.profile, initiative=value))

    return replace(on_each(call, act), what=t("the initiative of {names}"))


def temporary_hp(call: Call) -> Decision:
    call, word = call.last_word()
    amount = number(word, lowest=0)

    def act(record: Record, context: Context) -> Creature:
        context.whisper(Line.TEMP_HP, amount=amount)
        return record.creature.with_temp_hp(amount)

    return replace(on_each(call, act), what=t("the temporary HP of {names}"))


def _newcomers(call: Call) -> list[tuple[str, Kind, int]]:
    typed = NEWCOMER.fullmatch(call.words)
    if typed is None:
        raise call.mistyped()
    names = [(quoted or plain).strip() for quoted, plain in NEW_NAME.findall(typed["names"])]
    if not names or not all(names):
        raise call.mistyped()
    *others, last = (name[-1].isdigit() for name in names)
    if any(others) and not last:  # As in `add Aria 24, Borin 31`.
        raise Refusal("bad_command", t("Put a semicolon between creatures with different HP."))
    if any(len(name) > LONGEST_NAME for name in names):
        text = t("A name may have at most {most} characters.", most=LONGEST_NAME)
        raise Refusal("bad_command", text)
    kind: Kind = "npc" if (typed["kind"] or "").lower() == "npc" else "pc"
    copies, hp = number(typed["copies"] or "1", 1, MOST_AT_ONCE), number(typed["hp"])
    return [(name, kind, hp) for name in names for _ in range(copies)]
