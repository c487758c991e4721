"""Saves: which one a roll answers, and what it then does."""

from attrs import evolve
from msgspec.structs import replace

from vttbridge.rules.context import AgainstRules, Context
from vttbridge.rules.creature import Check, Creature, Prompt
from vttbridge.rules.features.holding import blocks_healing, feature_with
from vttbridge.rules.features.matching import held
from vttbridge.rules.features.words import ABILITIES
from vttbridge.rules.lines import Line
from vttbridge.rules.play.answers import resolve, rule_behind, without
from vttbridge.rules.play.outcomes import apply_counts, die, exhaust, get_up, pay_failures
from vttbridge.rules.play.rolls import Roll, Terms, formula_of, terms_of
from vttbridge.rules.play.turns import start_turn

UNASKED = Prompt("", "death")
"""Stands in for the prompt of a death save that nobody asked for."""

MOST_ROLLS_AT_ONCE = 40


def save_due(
    creature: Creature, check: Check | None, prompt_id: str | None, *, may_volunteer: bool
) -> Prompt:
    """The save that a roll would answer. With no `check`, that is the next one owed."""
    name = creature.profile.label
    for prompt in creature.open_prompts:
        if prompt.is_roll and check in (None, prompt.check) and prompt_id in (None, prompt.id):
            break
    else:
        if prompt_id or check == "constitution":
            raise AgainstRules(f"{name} owes no such save.")
        if creature.as_shown().status != "dying":
            raise AgainstRules(f"{name} is not dying, so makes no death save.")
        if not may_volunteer:
            raise AgainstRules(f"{name} owes no death save until their next turn.")
        prompt = UNASKED
    if not creature.decoy and (blocker := _blocker(creature, prompt)):
        first = "the GM's decision" if blocker.reason == "confirm" else "the feature"
        raise AgainstRules(f"{name} cannot roll that until {first} is settled.")
    return prompt


def roll_for(creature: Creature, prompt: Prompt, context: Context) -> Creature:
    """Roll a save with the sidecar's own dice."""
    roll = formula_of(prompt, creature, context.rules).roll(context.dice)
    return apply_roll(creature, prompt, roll, context)


def roll_unprompted(creature: Creature, context: Context) -> Creature:
    """Roll the saves that this event asked for and that no player is to roll."""
    if context.late:
        return creature
    rules = context.rules
    is_ours = "sidecar" in (rules.rolls, creature.profile.kind == "npc" and rules.npc_rolls)
    for prompt in context.asked:  # It grows: one roll can lead to another.
        # A prompt for any other save would show that it is still alive.
        is_secret = creature.decoy and prompt.reason != "death"
        if prompt.is_roll and (is_ours or is_secret):
            current = next((p for p in creature.open_prompts if p.id == prompt.id), None)
            if current and (creature.decoy or not _blocker(creature, current)):
                creature = roll_for(creature, current, context)
    return creature


def settle(creature: Creature, context: Context) -> Creature:
    """Play turns until it is stable, up or dead, or someone has a choice to make."""
    if creature.question and not creature.question.is_roll:
        raise AgainstRules(f"{creature.profile.label} waits for confirm or deny first.")
    awaits_its_turn = creature.down_by and held(creature, context.rules, "turn")
    if creature.status != "dying" and not awaits_its_turn and not creature.owed:
        raise AgainstRules(f"{creature.profile.label} is not dying.")
    decoy, creature = creature.decoy, replace(creature, decoy=None)
    for _ in range(2 * MOST_ROLLS_AT_ONCE):
        if creature.question and not creature.question.is_roll:
            break
        if creature.owed:
            creature = roll_for(creature, creature.owed[0], context)
        elif creature.status == "dying" or creature.down_by:
            before, creature = creature, start_turn(creature, context)
            if creature == before:
                break
    else:
        if creature.status == "dying":
            context.tell(Line.UNSETTLED)
    return replace(creature, decoy=decoy and replace(decoy, owed=()))


def apply_roll(creature: Creature, prompt: Prompt, roll: Roll, context: Context) -> Creature:
    real = _save_behind(creature, prompt)
    counts = real and not _blocker(creature, real)
    # Players hear of every roll that they knew of, and of no other.
    if creature.decoy and (prompt is UNASKED or prompt in creature.decoy.owed):
        context.feign(Line.SECRET_SAVE if prompt.reason == "death" else Line.SECRET_ROLL)
    creature = without(creature, prompt)
    if real:
        creature = replace(without(creature, real), decoy=creature.decoy)
    if not counts:
        context.tell(Line.IDLE_ROLL)
        return creature
    terms = terms_of(prompt, creature, context.rules)
    if prompt.reason == "death":
        return apply_counts(_death_save(creature, roll, terms, context), context)
    if rule := rule_behind(prompt, context.rules):
        context.tell(Line.FOR_FEATURE, feature=rule.feature.name)
    passed = _ability_save(prompt, roll, terms, context)
    if prompt.feature:
        return resolve(creature, prompt, passed, context)
    if passed:
        return apply_counts(exhaust(creature, 1, context), context)
    return die(creature, "constitution", context)


def _save_behind(creature: Creature, prompt: Prompt) -> Prompt | None:
    """The save that a roll really is. A decoy's prompt stands for any death save that is owed."""
    if prompt is UNASKED:
        return prompt if creature.status == "dying" else None
    if prompt in creature.owed:
        return prompt
    return creature.owes("death") if prompt.reason == "death" else None


def _death_save(creature: Creature, roll: Roll, terms: Terms, context: Context) -> Creature:
    rules, verdict = context.rules, terms.verdict(roll)
    _tell_death_save(creature, roll, terms, context)
    if verdict in ("fail", "one"):
        return _fail(creature, rules.natural_1_failures if verdict == "one" else 1, context)
    if creature.status != "dying":
        context.tell(Line.ALREADY_UP)
        return creature
    if verdict == "twenty":
        feature = blocks_healing(creature, rules)
        if feature is None:
            context.tell(Line.GETS_UP, hp=1)
            return get_up(creature, 1, rules)
        context.tell(Line.ONLY_A_SUCCESS, feature=feature.name)
    return replace(creature, successes=creature.successes + 1)


def _tell_death_save(creature: Creature, roll: Roll, terms: Terms, context: Context) -> None:
    rules, verdict, result = context.rules, terms.verdict(roll), terms.result(roll)
    if verdict == "one" or roll.face == 20:
        context.tell(Line.NATURAL_1 if verdict == "one" else Line.NATURAL_20, die=roll.face)
    elif verdict == "twenty":
        feature = feature_with(creature, rules, lambda part: part.twenty_from <= roll.face)
        _tell_counted(roll.face, roll, 20, feature.name if feature else "", context)
    elif verdict == "pass" and result < terms.dc:
        feature = feature_with(creature, rules, lambda part: part.lowest == terms.lowest)
        _tell_counted(result, roll, terms.lowest, feature.name if feature else "", context)
    else:
        line = Line.SAVE_PASSES if verdict == "pass" else Line.SAVE_FAILS
        context.tell(line, die=roll.face, total=result, dc=terms.dc)
    if roll.dice:
        context.tell(Line.DICE, dice=roll.dice)
    if verdict in ("pass", "fail") and roll.total != roll.face:
        if not terms.counts_total:
            context.tell(Line.BARE_DIE, face=roll.face, total=roll.total)
        elif not roll.dice:
            context.tell(Line.DIE_AND_BONUS, face=roll.face, total=roll.total)
    if evolve(terms, counts_total=True).verdict(roll) != verdict:
        context.whisper(Line.BONUS_IGNORED)


def _tell_counted(total: int, roll: Roll, counted: int, feature: str, context: Context) -> None:
    context.tell(Line.SAVE_COUNTS_AS, die=roll.face, total=total, counted=counted, feature=feature)


def _fail(creature: Creature, count: int, context: Context) -> Creature:
    rules = context.rules
    if rules.counts_failures:
        context.tell(Line.FAILURE if count == 1 else Line.FAILURES, count=count)
    creature = pay_failures(creature, count, context)
    if creature.status == "dying" or creature.failures < rules.failures:
        return creature
    context.tell(Line.LAST_FAILURE, count=rules.failures)  # Up, its count would only be cleared.
    return die(creature, "failures", context)


def _ability_save(prompt: Prompt, roll: Roll, terms: Terms, context: Context) -> bool:
    passed = terms.verdict(roll) == "pass"
    if prompt.ability == "con":
        line = Line.CONSTITUTION_PASSES if passed else Line.CONSTITUTION_FAILS
    else:
        line = Line.ABILITY_PASSES if passed else Line.ABILITY_FAILS
    ability = ABILITIES[prompt.ability]
    context.tell(line, die=roll.face, total=roll.total, dc=terms.dc, ability=ability)
    if roll.dice:
        context.tell(Line.DICE, dice=roll.dice)
    elif roll.total != roll.face:
        context.tell(Line.DIE_AND_BONUS, face=roll.face)
    return passed


def _blocker(creature: Creature, prompt: Prompt) -> Prompt | None:
    """A decision that must come before this roll."""
    doubt = next((other for other in creature.owed if other.doubt), None)
    first = creature.owes("confirm") or creature.pending_feature or doubt
    return first if first and first.id != prompt.id else None
