"""Values are stored by position, so a field that moves would change what every store says."""

from typing import get_args

import attrs
import msgpack
import pytest

from vttbridge.rules.creature import Hit
from vttbridge.rules.rulesets.ruleset import PRESETS, RuleSet
from vttbridge.tables.journal.stored import unpack
from vttbridge.tables.table import Change, Header

# Only ever add to the end of an entry, and give that field a default.
STORED = {
    "BeforeDrop": "failures exhaustion marks injury_count exhaustion_due was_knocked_out",
    "Change": """
        at by action rules_label records removed earlier rules earlier_rules paused clock steps
        earlier_steps turn earlier_turn hints takes_back added tracker earlier_clock""",
    "CombatTurn": "creature turn",
    "Creature": """
        profile hp status successes failures exhaustion owed timer spent before_drop decoy
        tracking marks granted injuries exhaustion_due down_by awake died_at destroyed""",
    "DeathSave": "bonus dice roll",
    "Decoy": "successes failures exhaustion owed marks injuries",
    "Duration": "count sides unit_seconds",
    "Earlier": "creature last_change fell_prone turns",
    "Header": "rules paused clock steps turn has_hinted gone",
    "Hit": "damage critical attack distance types effects kind",
    "Profile": """
        id name kind max_hp temp_hp con_save features immune makes_saves owners hidden
        feature_numbers death_save saves reminders initiative tag""",
    "Prompt": "id reason dc cause hits overflow reaction killer damage ability for_gm",
    "Record": "creature trails turns last_change reversals",
    "RuleSet": """
        preset unconscious_at_zero failure_cost last_success overflow_kills fatal_exhaustion
        hp_limit_from exhaustion_penalties rest_lifts_exhaustion medicine_dc stable_for
        knocked_out_for knock_out_is_fragile rolls npc_at_zero massive_damage_save save_dc
        successes failures natural_1_failures save_modifiers auto_crit exhaustion_on_drop
        keep_failures hidden_saves confirm_death npc_hp npc_rolls exhaustion_timing
        exhaustion_save_dc rising_dc system_shock injuries exhaustion_save_penalty
        exhaustion_disadvantage_from revival_lifts_exhaustion file""",
    "Step": "first what names batch",
    "Steps": "undo redo last_change",
    "Timer": "seconds started",
}


def classes_in(annotation):
    is_class = isinstance(annotation, type) and attrs.has(annotation)
    inner = [field.type for field in attrs.fields(annotation)] if is_class else get_args(annotation)
    return ({annotation} if is_class else set()).union(*map(classes_in, inner))


def test_each_stored_field_keeps_its_place():
    found = {cls.__name__: [*attrs.fields_dict(cls)] for cls in classes_in(Header | Change)}
    assert found == {name: fields.split() for name, fields in STORED.items()}


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_rules_from_format_1_gain_their_own_presets_later_fields(preset):
    last = [*attrs.fields_dict(RuleSet)].index("confirm_death")
    stored = msgpack.packb(attrs.astuple(attrs.evolve(preset, save_dc=12))[: last + 1])
    assert unpack(stored, RuleSet) == attrs.evolve(preset, save_dc=12)


@pytest.mark.parametrize(("is_radiant", "types"), [(True, ("radiant",)), (False, ())])
def test_a_hit_from_format_1_keeps_whether_it_was_radiant(is_radiant, types):
    stored = msgpack.packb([9, True, "melee", 5.0, is_radiant])
    assert unpack(stored, Hit) == Hit(9, critical=True, attack="melee", distance=5, types=types)
