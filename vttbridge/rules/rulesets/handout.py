"""A rule set in plain words, for players."""

from collections.abc import Iterator

from vttbridge.rules.dice import Duration
from vttbridge.rules.features.catalogue import HOUSE_RULES, catalogue
from vttbridge.rules.features.wording import counted, summary
from vttbridge.rules.play.damage import MASSIVE_DAMAGE
from vttbridge.rules.rulesets.ruleset import HOUR, RuleSet

AUTO_CRIT = {
    "melee": " A melee hit is always critical.",
    "within_5ft": " An attack from within 5 feet is always critical.",
    "off": "",
}
HOLDERS = {"everyone": "", "sheet": ", if you have it", "hit": ", if the hit or healing has it"}
NPC_AT_ZERO = {
    "dies": "An NPC dies at 0 HP.",
    "knocked_out": "An NPC is knocked out at 0 HP.",
    "makes_saves": "NPCs make death saves too.",
}


def handout(rules: RuleSet) -> tuple[str, ...]:
    return (
        _dropping(rules),
        _saving(rules),
        _being_hit(rules),
        _recovering(rules),
        _exhaustion(rules),
        _knocking_out(rules),
        *_features(rules),
        *_table_manners(rules),
    )


def _dropping(rules: RuleSet) -> str:
    state = "unconscious and prone" if rules.unconscious_at_zero else "but you keep acting"
    text = f"At 0 HP you are dying, {state}."
    for key, feature in catalogue(rules).features.items():
        if key in HOUSE_RULES:
            text += f" {summary(feature, feature.number)}"
    if rules.exhaustion_timing == "after_combat":
        text += " Levels for drops in a combat arrive when it ends."
    if rules.overflow_kills:
        text += " If the damage left over reaches your maximum HP, you die at once."
    return text


def _saving(rules: RuleSet) -> str:
    roll = "a d20 with your modifiers" if rules.save_modifiers else "a bare d20"
    reward = "makes you stable" if rules.last_success == "stable" else "gets you up with 1 HP"
    text = (
        f"At the start of your turn, roll {roll}. {rules.save_dc} or more is a success, and less "
        f"costs {_cost(1, rules)}. A natural 20 gets you up with 1 HP. "
    )
    if rules.natural_1_failures > 1:
        text += f"A natural 1 costs {_cost(rules.natural_1_failures, rules)}. "
    text += f"Success number {rules.successes} {reward}."
    return text + (f" Failure number {rules.failures} kills you." if rules.counts_failures else "")


def _being_hit(rules: RuleSet) -> str:
    text = f"Damage at 0 HP costs {_cost(1, rules)}"
    if rules.counts_failures:
        text += f", or 2 from a critical hit.{AUTO_CRIT[rules.auto_crit]}"
    else:
        text += ", critical or not."
    if rules.overflow_kills:
        text += " One hit that reaches your maximum HP kills."
    if rules.massive_damage_save:
        text += (
            f" A hit of {MASSIVE_DAMAGE} or more forces a Constitution save, with the damage as "
            "its DC: fail and you die."
        )
    return text


def _recovering(rules: RuleSet) -> str:
    text = "Any healing gets you up."
    if rules.medicine_dc:
        text += f" A DC {rules.medicine_dc} Medicine check makes you stable."
    if rules.has_stable:
        text += f" Once stable, you wake with 1 HP after {_time(rules.stable_for)}."
    if rules.keep_failures != "off":
        text += f" Failures stay with you until a {rules.keep_failures.replace('_', ' ')}."
    return text


def _exhaustion(rules: RuleSet) -> str:
    text = f"Exhaustion {rules.fatal_exhaustion} kills you, at any HP."
    if not rules.exhaustion_penalties:
        text += " It does not affect rolls or speed."
    if rules.save_modifiers and rules.exhaustion_save_penalty:
        text += f" Each level takes {rules.exhaustion_save_penalty} off your saves."
    if rules.exhaustion_disadvantage_from:
        text += f" From level {rules.exhaustion_disadvantage_from}, saves have disadvantage."
    if rules.revival_lifts_exhaustion:
        text += " Coming back to life removes one level."
    if rules.hp_limit_from:
        text += f" From level {rules.hp_limit_from}, your maximum HP is halved."
    return text + (" A long rest removes one level." if rules.rest_lifts_exhaustion else "")


def _knocking_out(rules: RuleSet) -> str:
    duration = rules.knocked_out_for
    result = f"unconscious at 1 HP for {_time(duration)}" if duration else "stable at 0 HP"
    return f"{NPC_AT_ZERO[rules.npc_at_zero]} A creature that is knocked out is {result}."


def _features(rules: RuleSet) -> Iterator[str]:
    for feature in catalogue(rules).own.features.values():
        yield f"{feature.name}{HOLDERS[feature.held_by]}: {summary(feature, feature.number)}"


def _table_manners(rules: RuleSet) -> Iterator[str]:
    if rules.hidden_saves:
        yield "Death saves are rolled in secret. Only the GM knows how they went."
    elif rules.rolls == "sidecar":
        yield "Your saves are rolled for you."
    if rules.npc_rolls == "sidecar":
        yield "NPCs' saves are rolled at once."
    if rules.npc_hp == "hidden":
        yield "Only the GM sees NPCs' hit points."
    if rules.confirm_death:
        yield "No player character dies until the GM says so."


def _cost(count: int, rules: RuleSet) -> str:
    return counted(count, "failure" if rules.counts_failures else "exhaustion level")


def _time(duration: Duration) -> str:
    unit = "hour" if duration.unit_seconds == HOUR else "minute"
    if duration.count * duration.sides == 1:
        return f"1 {unit}"
    return f"{duration.count}d{duration.sides} {unit}s"
