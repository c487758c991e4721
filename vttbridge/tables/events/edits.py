"""Puts the changes that one sheet brings to the rules, in an order that charges none twice."""

from typing import Any

from attrs import fields_dict
from msgspec import Struct
from msgspec.structs import replace

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Healing, Hit, Profile
from vttbridge.rules.features.holding import holds
from vttbridge.rules.play.changeover import with_lawful_decoy
from vttbridge.rules.play.damage import drain
from vttbridge.rules.play.outcomes import apply_counts
from vttbridge.rules.play.recovery import pass_time
from vttbridge.rules.play.refunds import with_level
from vttbridge.rules.play.sheet import (
    Counter,
    adopt,
    change_hp,
    follow_hp,
    set_counter,
    set_exhaustion,
)
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.crossing.readings import HpChange
from vttbridge.tables.scene import Scene
from vttbridge.wire.events import Sheet

PROFILE_FIELDS = set(Profile.__struct_fields__) & fields_dict(Sheet).keys()


class Edits(Struct, frozen=True):
    hp: HpChange
    hit: Hit | Healing | None
    exhaustion: int | None
    counters: dict[Counter, int]
    temp_hp: int


def apply_edits(
    scene: Scene, before: Creature, sheet: Sheet, edits: Edits, context: Context, *, is_new: bool
) -> Creature:
    """`is_new` marks a creature that the table meets with this sheet."""
    creature = with_profile(before, sheet, scene.rules).with_temp_hp(edits.temp_hp)
    if not scene.rules.counts_failures:
        edits.counters.pop("failures", None)
    if creature.decoy:
        creature = with_lawful_decoy(_with_shown_edits(creature, edits), scene.rules)
    if sheet.max_hp == 0 and scene.rules_apply_to(before):
        return drain(creature, context)
    if not scene.rules_apply_to(creature):
        return _follow(creature, edits, context)
    if before.left_alone:  # Its sheet has just been finished.
        return adopt(_follow(creature, edits, context), context, is_new=True)
    creature = adopt(creature, context, is_new=True) if is_new else creature
    creature = _rule_on(creature, edits, context)
    if creature.timer and creature.features != before.features:  # One may have kept it from waking.
        creature = pass_time(creature, context)
    return creature if sheet.max_hp == before.profile.max_hp else apply_counts(creature, context)


def _rule_on(creature: Creature, edits: Edits, context: Context) -> Creature:
    hp, level, was = edits.hp, edits.exhaustion, creature
    # A level raised by hand while we were away may be the GM's own count of this very drop.
    level_first = level is not None and (not context.late or level < creature.exhaustion)
    if level is not None and level_first:
        creature = set_exhaustion(creature, level, context)
        if creature.status == "dead" and was.status != "dead":
            return creature
    if hp.start != was.hp:
        creature = change_hp(creature, hp.start, None, context)
    if hp.end != hp.start or edits.hit:
        creature = change_hp(creature, hp.end, edits.hit, context)
    if level is not None and not level_first:
        creature = set_exhaustion(creature, level, context)
    if was.hp or not creature.hp:  # A tabletop that clears the pips on healing has made no edit.
        for counter, count in edits.counters.items():
            creature = set_counter(creature, counter, count, context)
    return creature


def _follow(creature: Creature, edits: Edits, context: Context) -> Creature:
    """Take the sheet's numbers with no rule firing."""
    creature = follow_hp(creature, edits.hp.end, edits.hit, context)
    return replace(
        creature if edits.exhaustion is None else with_level(creature, edits.exhaustion),
        successes=edits.counters.get("successes", creature.successes),
        failures=edits.counters.get("failures", creature.failures),
    )


def _with_shown_edits(creature: Creature, edits: Edits) -> Creature:
    """A hand edit is made in plain sight, so the decoy takes it too."""
    seen_by_all: dict[Any, Any] = dict(edits.counters)
    if edits.exhaustion is not None:
        seen_by_all["exhaustion"] = edits.exhaustion
    return replace(creature, decoy=creature.decoy and replace(creature.decoy, **seen_by_all))


def with_profile(creature: Creature, sheet: Sheet, rules: RuleSet) -> Creature:
    """What a sheet leaves out is unchanged."""
    given: dict[str, Any] = {
        name: tuple(sorted(value.items())) if isinstance(value, dict) else value
        for name in PROFILE_FIELDS
        if (value := getattr(sheet, name)) is not None
    }
    given["max_hp"] = sheet.max_hp
    creature = replace(creature, profile=replace(creature.profile, **given))
    # A spent feature that has left the sheet is over, so one that is listed again is fresh.
    return replace(
        creature, spent=tuple(key for key in creature.spent if holds(creature, key, rules))
    )
