"""A rule set in plain words, for players."""

from collections.abc import Container, Iterator

from vttbridge.language import Text, joined, render, t, tn
from vttbridge.rules.features.catalogue import HOUSE_RULES, catalogue
from vttbridge.rules.features.wording import summary
from vttbridge.rules.features.words import ABILITIES
from vttbridge.rules.play.damage import MASSIVE_DAMAGE
from vttbridge.rules.rulesets.option import time_in_words
from vttbridge.rules.rulesets.ruleset import RuleSet

AUTO_CRIT: dict[str, Text] = {
    "melee": t("A melee hit is always critical."),
    "within_5ft": t("An attack from within 5 feet is always critical."),
    "off": "",
}
AUTO_CRIT_IF_OUT: dict[str, Text] = {
    "melee": t("While you are unconscious, a melee hit is always critical."),
    "within_5ft": t("While you are unconscious, an attack from within 5 feet is always critical."),
    "off": "",
}
KEPT_FAILURES: dict[str, Text] = {
    "short_rest": t("Failures stay with you until a short rest."),
    "long_rest": t("Failures stay with you until a long rest."),
    "off": "",
}
NPC_AT_ZERO = {
    "dies": t("An NPC dies at 0 HP."),
    "knocked_out": t("An NPC is knocked out at 0 HP."),
    "makes_saves": t("NPCs make death saves too."),
}


def handout(rules: RuleSet, known: Container[str] | None = None) -> tuple[str, ...]:
    """Of a file's features that not everyone holds, it has only the `known`, if that is given."""
    parts = (_dropping, _saving, _being_hit, _recovering, _exhaustion, _knocking_out)
    paragraphs = (
        *(joined(part(rules)) for part in parts),
        *_features(rules, known),
        *_table_manners(rules),
    )
    return tuple(render(paragraph, rules.language) for paragraph in paragraphs)


def _dropping(rules: RuleSet) -> Iterator[Text]:
    features = catalogue(rules).features
    common = (each.passive for each in features.values() if each.held_by == "everyone")
    if rules.unconscious_at_zero:
        yield t("At 0 HP you are dying, unconscious and prone.")
    elif any(passive and passive.conditions for passive in common):
        yield t("At 0 HP you are dying, but awake.")
    else:
        yield t("At 0 HP you are dying, but you keep acting.")
    yield from (summary(each, each.number) for key, each in features.items() if key in HOUSE_RULES)
    if rules.exhaustion_timing == "after_combat":
        yield t("Levels for drops in a combat arrive when it ends.")
    if rules.overflow_kills:
        yield t("If the damage left over reaches your maximum HP, you die at once.")


def _saving(rules: RuleSet) -> Iterator[Text]:
    if rules.death_saves == "never":
        yield t("You make no death saves.")
    else:
        yield from _the_roll(rules)
        yield from _its_result(rules)
    if rules.counts_failures:
        yield t("Failure number {count} kills you.", count=rules.failures)


def _the_roll(rules: RuleSet) -> Iterator[Text]:
    if rules.save_modifiers:
        roll = t("a d20 with your modifiers")
    else:
        roll = t("a bare d20") if rules.save_ability == "off" else t("a d20")
    if rules.death_saves == "turn":
        yield t("At the start of your turn, roll {roll}.", roll=roll)
    else:
        yield t(
            "Each of your turns adds a death save, {roll}, but nobody is asked to roll. They are "
            "rolled in order when someone heals, tends or checks you, or the GM settles it. "
            "Healing comes too late if they kill you.",
            roll=roll,
        )
    if rules.save_ability != "off":
        yield t("It adds your bonus to {ability} saves.", ability=ABILITIES[rules.save_ability])


def _its_result(rules: RuleSet) -> Iterator[Text]:
    """It leaves out what a feature that everyone holds has taken the place of."""
    usual = {"natural_1", "failure", "success", "natural_20"}
    for rule in catalogue(rules).rules["save"]:
        if rule.feature.held_by == "everyone" and rule.reaction.always_replaces:
            usual -= {*(rule.reaction.when.roll or usual)}
    if "failure" in usual:
        cost = _cost(1, rules)
        yield t("{dc} or more is a success, and less costs {cost}.", dc=rules.save_dc, cost=cost)
    else:
        yield t("{dc} or more is a success.", dc=rules.save_dc)
    if "natural_20" in usual:
        yield t("A natural 20 gets you up with 1 HP.")
    if "natural_1" in usual and rules.natural_1_failures > 1:
        yield t("A natural 1 costs {cost}.", cost=_cost(rules.natural_1_failures, rules))
    if not rules.successes:
        yield t("Successes are not counted.")
    elif rules.last_success == "stable":
        yield t("Success number {count} makes you stable.", count=rules.successes)
    else:
        yield t("Success number {count} gets you up with 1 HP.", count=rules.successes)


def _being_hit(rules: RuleSet) -> Iterator[Text]:
    cost, critical = _cost(rules.hit_failures, rules), rules.critical_failures
    if critical == rules.hit_failures:
        yield t("Damage at 0 HP costs {cost}, critical or not.", cost=cost)
    else:
        yield t(
            "Damage at 0 HP costs {cost}, or {count} from a critical hit.",
            cost=cost,
            count=critical,
        )
    yield (AUTO_CRIT if rules.unconscious_at_zero else AUTO_CRIT_IF_OUT)[rules.auto_crit]
    if rules.overflow_kills:
        yield t("One hit that reaches your maximum HP kills.")
    if rules.massive_damage_save:
        yield t(
            "A hit of {damage} or more forces a Constitution save, with the damage as its DC: "
            "fail and you die.",
            damage=MASSIVE_DAMAGE,
        )


def _recovering(rules: RuleSet) -> Iterator[Text]:
    yield t("Any healing gets you up.")
    if rules.medicine_dc:
        yield t("A DC {dc} Medicine check makes you stable.", dc=rules.medicine_dc)
    if rules.has_stable or not rules.knocked_out_for:
        time = time_in_words(rules.stable_for)
        yield t("Once stable, you wake with 1 HP after {time}.", time=time)
    yield KEPT_FAILURES[rules.keep_failures]


def _exhaustion(rules: RuleSet) -> Iterator[Text]:
    yield t("Exhaustion {level} kills you, at any HP.", level=rules.fatal_exhaustion)
    if not rules.exhaustion_penalties:
        yield t("It does not affect rolls or speed.")
    if penalty := rules.exhaustion_save_penalty:
        yield t("Each level takes {penalty} off your saves.", penalty=penalty)
    if level := rules.exhaustion_disadvantage_from:
        yield t("From level {level}, saves have disadvantage.", level=level)
    if rules.revival_lifts_exhaustion:
        yield t("Coming back to life removes one level.")
    if rules.hp_limit_from:
        yield t("From level {level}, your maximum HP is halved.", level=rules.hp_limit_from)
    if rules.rest_lifts_exhaustion:
        yield t("A long rest removes one level.")


def _knocking_out(rules: RuleSet) -> Iterator[Text]:
    yield NPC_AT_ZERO[rules.npc_at_zero]
    if rules.knocked_out_for:
        time = time_in_words(rules.knocked_out_for)
        yield t("A creature that is knocked out is unconscious at 1 HP for {time}.", time=time)
    else:
        yield t("A creature that is knocked out is stable at 0 HP.")
    if rules.knock_out_is_fragile:
        yield t("An NPC that then drops again dies.")


def _features(rules: RuleSet, known: Container[str] | None) -> Iterator[Text]:
    for key, feature in catalogue(rules).own.features.items():
        name, rule = feature.name, summary(feature, feature.number)
        if feature.held_by == "everyone":
            yield t("{name}: {rule}", name=name, rule=rule)
        elif known is not None and key not in known:
            continue
        elif feature.held_by == "sheet":
            yield t("{name}, if you have it: {rule}", name=name, rule=rule)
        else:
            yield t("{name}, if the hit or healing has it: {rule}", name=name, rule=rule)


def _table_manners(rules: RuleSet) -> Iterator[Text]:
    if rules.hidden_saves:
        yield t("Death saves are rolled in secret. Only the GM knows how they went.")
    elif rules.rolls == "sidecar":
        yield t("Your saves are rolled for you.")
    if rules.npc_rolls == "sidecar":
        yield t("NPCs' saves are rolled at once.")
    if rules.npc_hp == "shown":
        yield t("You see the hit points of the NPCs that you have met.")
    if rules.confirm_death:
        yield t("No player character dies until the GM says so.")


def _cost(count: int, rules: RuleSet) -> Text:
    if rules.counts_failures:
        return tn("{count} failure", "{count} failures", count=count)
    return tn("{count} exhaustion level", "{count} exhaustion levels", count=count)
