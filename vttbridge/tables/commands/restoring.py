"""Puts one creature back as it was, keeping what has happened to it since that was no step."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from vttbridge.rules.creature import Creature
from vttbridge.rules.features.holding import holds
from vttbridge.rules.lines import Fact, Line
from vttbridge.rules.play.changeover import with_lawful_decoy
from vttbridge.rules.play.conclusion import describe
from vttbridge.rules.play.sheet import adopt
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.draft import Draft
from vttbridge.tables.steps import in_words
from vttbridge.tables.table import Earlier, Record, Step


def restore(draft: Draft, earlier: Earlier, result: Creature, step: Step, line: Line) -> None:
    """`result` is the creature just after what is being taken back."""
    old, context = earlier.creature, draft.context(late=True)
    stored = draft.table.records.get(old.profile.id)
    record = stored or Record(result)
    record = record if earlier.turns is None else replace(record, turns=earlier.turns)
    current = record.creature
    if draft.tracker and current.profile == replace(result.profile, tag=current.profile.tag):
        current = replace(current, profile=replace(old.profile, tag=current.profile.tag))
    regained = tuple(key for key in result.spent if key not in old.spent)
    restored = _with_saves_owed_since(
        _merged(current, old, result, regained, draft), current, result
    )
    if draft.rules_apply_to(restored):
        restored = adopt(restored, context)
    stays = [*_what_stays(old, current, draft.rules)]
    if stored is None:
        context.whisper(Line.IS_BACK if draft.tracker else Line.RETURNED)
    elif restored == current and stays and not old.decoy:
        context.whispered += [(Line.CANNOT_UNDO, {}), *stays]
    elif restored != record.creature or earlier.turns is None:
        what = in_words(replace(step, names=(restored.profile.label,)))  # Others may be hidden.
        context.told.insert(0, (line, {"by": draft.event.user.name, "what": what}))
        describe(restored, context)
        context.told += stays
        if restored.profile.kind == "npc" and restored.status == "up":  # Its HP is for the GM.
            context.whispered += context.told
            del context.told[0 if current.status == "up" else 1 :]
    was_prone = earlier.fell_prone or "prone" in (
        *result.as_shown().conditions(draft.table.header.rules),
        *current.as_shown().conditions(draft.table.header.rules),
    )
    stands = was_prone and "prone" not in restored.as_shown().conditions(draft.rules)
    draft.revise(
        record,
        restored,
        context,
        last_change=earlier.last_change,
        remove=("prone",) if stands else (),
        restore=tuple(key for key in regained if key in restored.profile.features),
        resend=draft.rules != draft.table.header.rules,
    )


def _merged(
    current: Creature, old: Creature, result: Creature, regained: tuple[str, ...], draft: Draft
) -> Creature:
    """The old creature, with the name, maximum and so on that the sheet has now."""
    from_sheet = (key for key in regained if key in old.profile.features)
    features = tuple(dict.fromkeys((*current.profile.features, *from_sheet)))
    marks = Counter(old.marks) - (Counter(result.marks) - Counter(current.marks))
    restored = replace(
        old,
        profile=replace(current.profile, features=features),
        hp=min(old.hp, max(current.hp, current.profile.max_hp or old.hp)),
        marks=tuple(sorted((marks + (Counter(current.marks) - Counter(result.marks))).elements())),
        tracking=current.tracking if old.tracking == result.tracking else old.tracking,
    )
    spent = (
        *(key for key in current.spent if key not in regained),
        *(
            key
            for key in old.spent
            if key not in result.spent and holds(restored, key, draft.rules)
        ),
    )
    timer = old.timer
    if timer and timer.started is None and draft.clock is not None:
        since = current.timer.started if current.timer else None
        timer = replace(timer, started=draft.clock if since is None else min(since, draft.clock))
    restored = replace(restored, spent=tuple(dict.fromkeys(spent)), timer=timer)
    return with_lawful_decoy(restored, draft.rules)


def _with_saves_owed_since(restored: Creature, current: Creature, result: Creature) -> Creature:
    """Turns that have started since still happened, so their saves are not forgiven."""
    since = tuple(
        prompt
        for prompt in current.as_shown().owed
        if prompt.reason == "death" and prompt not in (*result.open_prompts, *restored.open_prompts)
    )
    if decoy := restored.decoy:
        restored = replace(restored, decoy=replace(decoy, owed=decoy.owed + since))
    return replace(restored, owed=restored.owed + since) if restored.status == "dying" else restored


def _what_stays(old: Creature, current: Creature, rules: RuleSet) -> Iterator[Fact]:
    if old.profile.temp_hp != current.profile.temp_hp:
        yield Line.TEMP_HP_NOT_RESTORED, {"amount": old.profile.temp_hp}
    if old.profile.max_hp != current.profile.max_hp:
        yield Line.MAX_HP_NOT_RESTORED, {"amount": old.profile.max_hp or 0}
    if old.status == "up" and {"unconscious", "dead"} & {*current.conditions(rules)}:
        yield Line.CONCENTRATION_NOT_RESTORED, {}
