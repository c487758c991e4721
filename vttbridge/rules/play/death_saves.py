"""What a death save does, once it is rolled."""

from attrs import evolve
from msgspec.structs import replace

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Hit, Prompt, TurnStart
from vttbridge.rules.features.holding import blocks_healing, feature_with
from vttbridge.rules.features.matching import fits, held
from vttbridge.rules.features.words import ABILITIES, Feature, Verdict
from vttbridge.rules.lines import Line
from vttbridge.rules.play.damage import take_waiting_hit, wait_behind_feature
from vttbridge.rules.play.outcomes import apply_counts, die, pay_failures, rise
from vttbridge.rules.play.reactions import react
from vttbridge.rules.play.rolls import Roll, Terms, formula_of, terms_of


def count_death_save(creature: Creature, prompt: Prompt, roll: Roll, context: Context) -> Creature:
    """And then the hits that waited for it."""
    later = [other for other in creature.owed if other.reason == "death"]
    creature = _count(creature, prompt, roll, context)
    if not any(save.since for save in (prompt, *later)):
        return _backdated(creature, prompt)
    creature = _hits_after(prompt, replace(creature, owed=creature.owed_except("death")), context)
    while later and (creature.status != "dying" or creature.pending_feature):
        if creature.pending_feature:
            creature = wait_behind_feature(creature, TurnStart(), context)
        creature = _hits_after(later.pop(0), creature, context)  # That turn owed no save after all.
    return replace(creature, owed=(*creature.owed, *later))


def _hits_after(save: Prompt, creature: Creature, context: Context) -> Creature:
    for hit in save.since:
        if isinstance(hit, Hit) and creature.status != "dead":
            creature = take_waiting_hit(creature, hit, context)
    return _backdated(creature, save)


def _backdated(creature: Creature, save: Prompt) -> Creature:
    """A revival's minute runs from the death, and not from when it was found."""
    if creature.died_at is None or save.due_at is None:
        return creature
    return replace(creature, died_at=min(creature.died_at, save.due_at))


def _count(creature: Creature, prompt: Prompt, roll: Roll, context: Context) -> Creature:
    rules = context.rules
    terms = terms_of(prompt, creature, rules)
    verdict = terms.verdict(roll)
    _tell(creature, roll, terms, context)
    reactions = held(creature, rules, "save") if creature.status == "dying" else []
    if not any(
        rule.reaction.instead and fits(rule, creature, rules, verdict) for rule in reactions
    ):
        creature = _as_usual(creature, verdict, context)
    if reactions:
        creature, _ = react(creature, "save", context, roll=verdict)
    return apply_counts(creature, context)


def roll_waiting_saves(creature: Creature, context: Context) -> Creature:
    """Someone has come to look, so the saves that waited for that are rolled, in order."""
    if context.rules.death_saves != "when_checked":
        return creature
    if (decoy := creature.decoy) and creature.as_shown().owes("death"):
        context.feign(Line.SECRET_SAVE)
        others = creature.as_shown().owed_except("death")
        creature = replace(creature, decoy=replace(decoy, owed=others))
    while (prompt := creature.owes("death")) and not creature.blocker_of(prompt):
        roll = formula_of(prompt, creature, context.rules).roll(context.dice)
        left = tuple(other for other in creature.owed if other is not prompt)
        creature = count_death_save(replace(creature, owed=left), prompt, roll, context)
    return creature


def _as_usual(creature: Creature, verdict: Verdict, context: Context) -> Creature:
    rules = context.rules
    if verdict in ("failure", "natural_1"):
        return _fail(creature, rules.natural_1_failures if verdict == "natural_1" else 1, context)
    if creature.status != "dying":
        context.tell(Line.ALREADY_UP)
        return creature
    if verdict == "natural_20":
        feature = blocks_healing(creature, rules)
        if feature is None:
            context.tell(Line.GETS_UP, hp=1)
            return rise(creature, 1, context)
        context.tell(Line.ONLY_A_SUCCESS, feature=feature.title)
    return replace(creature, successes=creature.successes + 1)


def _fail(creature: Creature, count: int, context: Context) -> Creature:
    rules = context.rules
    creature = pay_failures(creature, count, context)
    if creature.status == "dying" or creature.failures < rules.failures:
        return creature
    context.tell(Line.LAST_FAILURE, count=rules.failures)  # Up, its count would only be cleared.
    return die(creature, "failures", context)


def _tell(creature: Creature, roll: Roll, terms: Terms, context: Context) -> None:
    rules, verdict, result = context.rules, terms.verdict(roll), terms.result(roll)
    if verdict == "natural_1" or roll.face == 20:
        context.tell(Line.NATURAL_20 if roll.face == 20 else Line.NATURAL_1, die=roll.face)
    elif verdict == "natural_20":
        feature = feature_with(creature, rules, lambda part: part.twenty_from <= roll.face)
        _tell_counted(roll.face, roll, 20, feature, context)
    elif verdict == "success" and result < terms.dc:
        feature = feature_with(creature, rules, lambda part: part.lowest == terms.lowest)
        _tell_counted(result, roll, terms.lowest, feature, context)
    else:
        line = Line.SAVE_PASSES if verdict == "success" else Line.SAVE_FAILS
        context.tell(line, die=roll.face, total=result, dc=terms.dc)
    if roll.dice:
        context.tell(Line.DICE, dice=roll.dice)
    if verdict in ("success", "failure"):
        _tell_the_sum(creature, roll, terms, context)


def _tell_the_sum(creature: Creature, roll: Roll, terms: Terms, context: Context) -> None:
    ability = context.rules.save_ability
    if ability != "off":
        bonus = f"{creature.profile.save_bonus(ability):+}"
        context.tell(Line.DIE_AND_ABILITY, face=roll.face, ability=ABILITIES[ability], bonus=bonus)
    elif roll.total != roll.face and not terms.counts_total:
        context.tell(Line.BARE_DIE, face=roll.face, total=roll.total)
        if evolve(terms, counts_total=True).verdict(roll) != terms.verdict(roll):
            context.whisper(Line.BONUS_IGNORED)
    elif roll.total != roll.face and not roll.dice:
        context.tell(Line.DIE_AND_BONUS, face=roll.face, total=roll.total)


def _tell_counted(
    total: int, roll: Roll, counted: int, feature: Feature | None, context: Context
) -> None:
    title = feature.title if feature else ""
    context.tell(Line.SAVE_COUNTS_AS, die=roll.face, total=total, counted=counted, feature=title)
