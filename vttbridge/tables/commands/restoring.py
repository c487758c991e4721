"""Puts one creature back as it was, keeping what has happened to it since that was no step."""

from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import astuple, replace

from vttbridge.rules.creature import Creature
from vttbridge.rules.features.holding import holds
from vttbridge.rules.lines import Fact, Line
from vttbridge.rules.play.changeover import with_lawful_decoy
from vttbridge.rules.play.conclusion import describe
from vttbridge.rules.play.debts import hand_to_the_gm
from vttbridge.rules.play.sheet import adopt
from vttbridge.rules.value import Value
from vttbridge.tables.scene import Revision, Scene
from vttbridge.tables.steps import in_words
from vttbridge.tables.table import Diff, Record, Step

V = TypeVar("V", bound=Value)


def restored(scene: Scene, key: str, diffs: list[Diff], step: Step, line: Line) -> Revision:
    """`diffs` are what is taken back, newest first."""
    stored, context, rules = scene.table.records.get(key), scene.context(late=True), scene.rules
    record = start = stored or next(diff.before for diff in diffs if diff.before)
    if stored is None and not scene.header.turn.creature:  # Its fight ended while it was gone.
        record = replace(record, turns=())
    regained: list[str] = []
    for diff in diffs:
        old, result = diff.before or record, diff.after or record
        regained += [each for each in result.creature.spent if each not in old.creature.spent]
        record = (
            _before(record, old, result, scene) if diff.is_step else _without(record, old, result)
        )
    current, creature = start.creature, record.creature
    if any(diff.is_step for diff in diffs):
        creature = adopt(creature, context) if scene.rules_apply_to(creature) else creature
        oldest = (diffs[-1].before or record).creature
        stays = [*_what_stays(oldest, creature)]
        if stored is None:
            context.whisper(Line.IS_BACK if scene.header.tracker else Line.RETURNED)
        elif creature == current and stays and not oldest.decoy:
            context.whispered += [(Line.CANNOT_UNDO, {}), *stays]
        else:
            what = in_words(replace(step, names=(creature.profile.label,)))  # Others may be hidden.
            context.told.insert(0, (line, {"by": scene.event.user.name, "what": what}))
            describe(creature, context)
            context.told += stays
    was_prone = any(diff.fell_prone for diff in diffs if diff.is_step) or "prone" in (
        current.as_shown().conditions(scene.table.header.rules)
    )
    stands = was_prone and "prone" not in creature.as_shown().conditions(rules)
    fresh = {*current.profile.features} - {*current.spent}  # A rest has given these back already.
    features = (
        key for key in dict.fromkeys(regained) if key in {*creature.profile.features} - fresh
    )
    reversals = (*(["prone"] if stands else []), *features)
    record = replace(record, creature=current)
    return Revision(record, creature, context, is_step=False, reversals=reversals)


def _before(record: Record, old: Record, result: Record, scene: Scene) -> Record:
    """Before one of its own steps, which led from `old` to `result`."""
    current, was, became = record.creature, old.creature, result.creature
    if scene.header.tracker:
        profile = _reverted(current.profile, was.profile, became.profile)
        current = replace(current, profile=replace(profile, tag=current.profile.tag))
    if became.profile.met != was.profile.met and not record.turns:
        current = replace(current, profile=replace(current.profile, met=was.profile.met))
    creature = _with_saves_owed_since(_merged(current, was, became, scene), current, became)
    is_turn_undone = scene.header.turn != scene.table.header.turn
    turns = old.turns if is_turn_undone else record.turns
    if old.turns and set(old.turns).isdisjoint(turns):  # That fight is still over.
        creature = hand_to_the_gm(creature)
    return replace(record, creature=creature, step=old.step, turns=turns)


def _without(record: Record, old: Record, result: Record) -> Record:
    """Without what only came along with a step of the table's, such as a save owed at its turn."""
    creature = _reverted(record.creature, old.creature, result.creature)
    return replace(record, creature=creature, turns=old.turns)


def _reverted(current: V, old: V, result: V) -> V:
    """Each field that is still as `result` had it goes back."""
    fields = zip(current.__struct_fields__, *map(astuple, (current, old, result)), strict=True)
    return replace(current, **{name: was for name, now, was, became in fields if now == became})


def _merged(current: Creature, old: Creature, result: Creature, scene: Scene) -> Creature:
    """The old creature, with the name, maximum and so on that the sheet has now."""
    regained = [key for key in result.spent if key not in old.spent]
    from_sheet = (key for key in regained if key in old.profile.features)
    features = tuple(dict.fromkeys((*current.profile.features, *from_sheet)))
    marks = Counter(old.marks) - (Counter(result.marks) - Counter(current.marks))
    restored = replace(
        old,
        profile=replace(current.profile, features=features, temp_hp=old.temp_hp),
        hp=min(old.hp, max(current.hp, current.profile.max_hp or old.hp)),
        marks=tuple(sorted((marks + (Counter(current.marks) - Counter(result.marks))).elements())),
        tracking=current.tracking if old.tracking == result.tracking else old.tracking,
    )
    spent = (
        *(key for key in current.spent if key not in regained),
        *(
            key
            for key in old.spent
            if key not in result.spent and holds(restored, key, scene.rules)
        ),
    )
    timer = old.timer
    if timer and timer.started is None and scene.header.clock is not None:
        since = current.timer.started if current.timer else None
        timer = replace(
            timer, started=scene.header.clock if since is None else min(since, scene.header.clock)
        )
    restored = replace(restored, spent=tuple(dict.fromkeys(spent)), timer=timer)
    return with_lawful_decoy(restored, scene.rules)


def _with_saves_owed_since(restored: Creature, current: Creature, result: Creature) -> Creature:
    """Turns that have started since still happened, so their saves are not forgiven."""
    known = {prompt.id for prompt in (*result.open_prompts, *restored.open_prompts)}
    since = tuple(
        prompt
        for prompt in current.as_shown().owed
        if prompt.reason == "death" and prompt.id not in known
    )
    if decoy := restored.decoy:
        restored = replace(restored, decoy=replace(decoy, owed=decoy.owed + since))
    return replace(restored, owed=restored.owed + since) if restored.status == "dying" else restored


def _what_stays(old: Creature, now: Creature) -> Iterator[Fact]:
    if old.profile.max_hp != now.profile.max_hp:
        yield Line.MAX_HP_NOT_RESTORED, {"amount": old.profile.max_hp or 0}
