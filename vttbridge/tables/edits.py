"""Puts the changes that one sheet brings to the rules, in an order that charges none twice."""

from typing import Any

from attrs import define

from vttbridge.rules.creature import Creature, Hit, Profile
from vttbridge.rules.damage import drain
from vttbridge.rules.fate import settle
from vttbridge.rules.scene import Scene
from vttbridge.rules.sheet import Counter, adopt, change_hp, follow_hp, set_counter, set_exhaustion
from vttbridge.rules.values import evolve
from vttbridge.tables.draft import Draft
from vttbridge.tables.readings import HpChange
from vttbridge.wire.events import Sheet


@define
class Edits:
    hp: HpChange
    hit: Hit | None
    exhaustion: int | None
    counters: dict[Counter, int]


def apply_edits(
    draft: Draft, before: Creature, sheet: Sheet, edits: Edits, scene: Scene, *, is_new: bool
) -> Creature:
    """`is_new` marks a creature that the table meets with this sheet."""
    creature = with_profile(before, sheet)
    if edits.counters and not draft.rules.counts_failures:
        edits.counters.pop("failures", None)
    if creature.veil:
        creature = _with_shown_edits(creature, edits)
    if sheet.max_hp == 0 and draft.rules_apply_to(before):
        return drain(creature, scene)
    if not draft.rules_apply_to(creature):
        return _follow(creature, edits, scene)
    if before.left_alone:  # Its sheet has just been finished.
        return adopt(_follow(creature, edits, scene), scene)
    creature = _rule_on(adopt(creature, scene) if is_new else creature, edits, scene)
    return creature if sheet.max_hp == before.profile.max_hp else settle(creature, scene)


def _rule_on(creature: Creature, edits: Edits, scene: Scene) -> Creature:
    hp, level, was = edits.hp, edits.exhaustion, creature
    # A level raised by hand while we were away may be the GM's own count of this very drop.
    level_first = level is not None and (not scene.late or level < creature.exhaustion)
    if level is not None and level_first:
        creature = set_exhaustion(creature, level, scene)
        if creature.status == "dead" and was.status != "dead":
            return creature
    if hp.start != was.hp:
        creature = change_hp(creature, hp.start, None, scene)
    if hp.end != hp.start or edits.hit:
        creature = change_hp(creature, hp.end, edits.hit, scene)
    if level is not None and not level_first:
        creature = set_exhaustion(creature, level, scene)
    if was.hp or not creature.hp:  # A tabletop that clears the pips on healing has made no edit.
        for counter, count in edits.counters.items():
            creature = set_counter(creature, counter, count, scene)
    return creature


def _follow(creature: Creature, edits: Edits, scene: Scene) -> Creature:
    """Take the sheet's numbers with no rule firing."""
    creature = follow_hp(creature, edits.hp.end, scene)
    return evolve(
        creature,
        exhaustion=creature.exhaustion if edits.exhaustion is None else edits.exhaustion,
        successes=edits.counters.get("successes", creature.successes),
        failures=edits.counters.get("failures", creature.failures),
    )


def _with_shown_edits(creature: Creature, edits: Edits) -> Creature:
    """A hand edit is made in plain sight, so the decoy takes it too."""
    seen_by_all: dict[Any, Any] = dict(edits.counters)
    if edits.exhaustion is not None:
        seen_by_all["exhaustion"] = edits.exhaustion
    return evolve(creature, veil=creature.veil and evolve(creature.veil, **seen_by_all))


def with_profile(creature: Creature, sheet: Sheet) -> Creature:
    """What a sheet leaves out is unchanged."""
    old = creature.profile
    profile = Profile(
        sheet.id,
        sheet.name,
        sheet.kind,
        sheet.max_hp,
        old.temp_hp if sheet.temp_hp is None else sheet.temp_hp,
        old.con_save if sheet.con_save is None else sheet.con_save,
        old.features if sheet.features is None else sheet.features,
        old.immune if sheet.immune is None else sheet.immune,
        old.makes_saves if sheet.makes_saves is None else sheet.makes_saves,
        old.owners if sheet.owners is None else sheet.owners,
        old.hidden if sheet.hidden is None else sheet.hidden,
    )
    if profile == old:
        return creature
    # A spent Death Ward that has left the sheet is gone; the next to appear is a new casting.
    spent = tuple(f for f in creature.spent if f != "death_ward" or f in profile.features)
    return evolve(creature, profile=profile, spent=spent)
