"""Reads what earlier store formats wrote. Nothing else in the program knows how they differ.

Formats 1 and 2 packed each value as a list. Here those gain their names, and today's shapes.
"""

import re
from collections.abc import Callable
from typing import Any

from attrs import asdict
from msgspec.structs import replace

from vttbridge.rules.rulesets.presets import PRESETS
from vttbridge.tables.namesakes import Namesakes, with_tag
from vttbridge.tables.steps import LATEST
from vttbridge.tables.table import Step, Table

Fields = dict[str, Any]

MADE_BY_THE_CONSOLE = re.compile(r"[0-9]{13}-[0-9a-z]{4}")
"""Such an id is a checkpoint's only sign that the console ran the fight."""

LAYOUTS = {
    "BeforeDrop": "failures exhaustion marks injury_count exhaustion_due was_knocked_out",
    "Entry": """
        at by action rules_label records:[Record] removed earlier:[Earlier] rules:RuleSet
        earlier_rules:RuleSet paused clock steps:Steps earlier_steps:Steps turn:CombatTurn
        earlier_turn:CombatTurn hints takes_back added tracker earlier_clock""",
    "CombatTurn": "creature turn",
    "Creature": """
        profile:Profile hp status successes failures exhaustion owed:[Prompt] timer:Timer spent
        before_drop:BeforeDrop decoy:Decoy tracking marks granted injuries exhaustion_due down_by
        awake died_at destroyed""",
    "DeathSave": "bonus dice roll",
    "Decoy": "successes failures exhaustion owed:[Prompt] marks injuries",
    "Duration": "count sides unit_seconds",
    "Earlier": "creature:Creature step fell_prone turns",
    "Header": "rules:RuleSet paused clock steps:Steps turn:CombatTurn has_hinted gone",
    "Hit": "damage critical attack distance types effects kind",
    "Profile": """
        id name kind max_hp temp_hp con_save features immune makes_saves owners hidden
        feature_numbers death_save:DeathSave saves reminders initiative tag""",
    "Prompt": "id reason dc cause hits:[Hit] overflow reaction killer damage ability for_gm",
    "Record": "creature:Creature trails turns step reversals",
    "RuleSet": """
        preset unconscious_at_zero failure_cost last_success overflow_kills fatal_exhaustion
        hp_limit_from exhaustion_penalties rest_lifts_exhaustion medicine_dc stable_for:Duration
        knocked_out_for:Duration knock_out_is_fragile rolls npc_at_zero massive_damage_save save_dc
        successes failures natural_1_failures save_modifiers auto_crit exhaustion_on_drop
        keep_failures hidden_saves confirm_death npc_hp npc_rolls exhaustion_timing
        exhaustion_save_dc rising_dc system_shock injuries exhaustion_save_penalty
        exhaustion_disadvantage_from revival_lifts_exhaustion file""",
    "Step": "first what names batch",
    "Steps": "undo:Step redo:Step step",
    "Timer": "seconds started",
}
"""Each value's fields in order, with the layouts of those inside it. Format 1 stops short."""

RENAMED_FACTS: dict[str, Fields] = {
    "death_ward": {"kind": "feature_holds", "feature": "Death Ward"},
    "no_fortitude": {"kind": "feature_no_help", "feature": "Undead Fortitude"},
    "owes_fortitude": {"kind": "owes_save_to_stay_up", "feature": "Undead Fortitude"},
    "owes_relentless": {"kind": "may_stay_up", "feature": "Relentless Endurance"},
    "uses_relentless": {"kind": "refuses_to_fall", "feature": "Relentless Endurance"},
}
UNSAID_IN_FACTS: dict[str, Fields] = {
    "feature_holds": {"hp": 1},
    "feature_no_help": {"what": "that hit"},
    "owes_save_to_stay_up": {"hp": 1},
    "may_stay_up": {"hp": 1},
    "undone": {"what": "the last change"},
}


def is_older(stored: bytes) -> bool:
    """Whether it starts as a MessagePack list."""
    return b"\x90" <= stored[:1] <= b"\x9f" or stored[:1] == b"\xdc"


def by_name(values: Any, layout: str) -> Any:
    if values is None:
        return None
    if layout.startswith("["):
        return [by_name(each, layout.strip("[]")) for each in values]
    fields = {}
    for field, value in zip(LAYOUTS[layout].split(), values, strict=False):
        name, _, inner = field.partition(":")
        fields[name] = by_name(value, inner) if inner else value
    return UPGRADES[layout](fields) if layout in UPGRADES else fields


def complete(table: Table) -> list[str]:
    """Add what format 1 did not keep: the latest step, and tags. Returns the ids that changed."""
    latest = max((record.step for record in table.records.values()), default=0)
    if latest and not table.header.undo:
        table.header = replace(table.header, undo=Step(latest, LATEST))
    if any(map(MADE_BY_THE_CONSOLE.fullmatch, table.records)):
        table.header = replace(table.header, tracker=True)
    profiles = [record.creature.profile for _, record in sorted(table.records.items())]
    namesakes = Namesakes(profiles)
    for profile in profiles:
        if profile.id not in namesakes.tags:
            namesakes.admit(profile)
    for key, tag in namesakes.tags.items():
        record = table.records[key]
        table.records[key] = replace(record, creature=with_tag(record.creature, tag))
    return list(namesakes.tags)


def upgrade_update(update: Fields) -> Fields:
    for state in update["creatures"]:
        _upgrade_state(state)
    for card in update["cards"]:
        _upgrade_card(card)
    for step in filter(None, (update.get("undo"), update.get("redo"))):
        step["prompt"] = step["prompt"].replace("step-", "entry-")
    return update


def _upgrade_state(state: Fields) -> None:
    for old, new in (("spent", "spent_features"), ("restore", "restored_features")):
        if features := state.pop(old, None):
            state.setdefault(new, features)
    _upgrade_awaiting(state["awaiting"])
    if shown := state.get("shown"):
        _upgrade_state(shown)


def _upgrade_awaiting(awaiting: Fields | None) -> None:
    if awaiting and awaiting["check"] == "relentless_endurance":
        awaiting.update(check="confirm", feature="relentless_endurance", choice=True)


def _upgrade_card(card: Fields) -> None:
    _upgrade_awaiting(card.get("asks"))
    for fact in card.get("facts", ()):
        fact.update(RENAMED_FACTS.get(fact["kind"], {}))
        fact.update(UNSAID_IN_FACTS.get(fact["kind"], {}) | fact)
    for part in card.get("parts", ()):
        _upgrade_card(part)


def _header(header: Fields) -> Fields:
    steps: Fields = header.pop("steps", {})
    return header | steps | {"gone": [{"name": name} for name in header.get("gone", ())]}


def _step(step: Fields) -> Fields:
    return step | {"what": {"type": "Phrase", "key": step["what"].replace("{}", "{names}")}}


def _entry(old: Fields) -> Fields:
    records: dict[str, Fields] = {key: {} for key in old["removed"]}
    records |= {each["creature"]["profile"]["id"]: {"after": each} for each in old["records"]}
    for earlier in old["earlier"]:
        diff = records.setdefault(earlier["creature"]["profile"]["id"], {"after": earlier})
        if earlier.get("turns") is None:
            earlier["turns"] = diff.get("after", {}).get("turns") or ()
        diff |= {"before": earlier, "fell_prone": earlier.get("fell_prone", False)}
    for key, diff in records.items():
        if key in old.get("added", ()):
            diff.pop("before", None)
        elif "after" in diff:
            diff.setdefault("before", diff["after"])
    if old.get("takes_back"):
        kind = "redo" if "redo" in old["action"].lower().split()[:2] else "undo"
    else:
        kind = "step" if old["earlier"] or old.get("earlier_steps") else "note"
    return old | {"kind": kind, "records": records, "header": _header_changes(old)}


def _header_changes(old: Fields) -> Fields:
    """What cannot be undone has its new value as its old one too."""
    steps, earlier = old.get("steps") or {}, old.get("earlier_steps")
    changes = {name: ((earlier or steps).get(name), steps[name]) for name in steps}
    if not earlier:
        changes.pop("step", None)
    for name in ("rules", "clock", "turn"):
        if (now := old.get(name)) is not None:
            was = old.get(f"earlier_{name}")
            changes[name] = now if was is None else was, now
    if old["paused"] is not None:
        changes["paused"] = not old["paused"], old["paused"]
    if not steps and changes.keys() & {"rules", "paused"}:  # Format 1 had no steps of the table's.
        changes["step"] = 0, 0
    flags = {"has_hinted": old.get("hints"), "tracker": old.get("tracker")}
    return changes | {name: (True, True) for name, is_set in flags.items() if is_set}


def _record(record: Fields) -> Fields:
    """Nothing says whom players had met, but for those who have had a turn in this combat."""
    profile = record["creature"]["profile"]
    profile["met"] = bool(record.get("turns")) and not profile["hidden"]
    return record


def _hit(hit: Fields) -> Fields:
    if isinstance(is_radiant := hit["types"], bool):  # All that format 1 kept of the types.
        hit["types"] = ["radiant"] if is_radiant else []
    match hit.pop("kind", "damage"):
        case "turn":
            return {"type": "TurnStart"}
        case "healing":
            return {"type": "Healing", "hp": hit["damage"], "effects": hit["effects"]}
        case kind:
            return hit | {"type": "Hit", "inferred": kind == "inferred"}


def _prompt(prompt: Fields) -> Fields:
    drop, *since = prompt.pop("hits", None) or [None]
    return prompt | {"drop": drop, "since": since}


def _rules(rules: Fields) -> Fields:
    """A field that has been added since is the preset's own. NPCs' HP was shown by default."""
    return asdict(PRESETS[rules["preset"]]) | rules | {"npc_hp": "hidden"}


UPGRADES: dict[str, Callable[[Fields], Fields]] = {
    "Entry": _entry,
    "Header": _header,
    "Hit": _hit,
    "Step": _step,
    "Prompt": _prompt,
    "Record": _record,
    "RuleSet": _rules,
}
