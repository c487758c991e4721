"""Saves: which one a roll answers, and what it then does."""

from msgspec.structs import replace

from vttbridge.language import Text, t
from vttbridge.rules.context import AgainstRules, Context
from vttbridge.rules.creature import Check, Creature, Prompt
from vttbridge.rules.features.matching import held
from vttbridge.rules.features.words import ABILITIES
from vttbridge.rules.lines import Line
from vttbridge.rules.play.answers import resolve, rule_behind, without
from vttbridge.rules.play.death_saves import count_death_save
from vttbridge.rules.play.outcomes import apply_counts, die, exhaust
from vttbridge.rules.play.rolls import Roll, Terms, formula_of, terms_of
from vttbridge.rules.play.turns import start_turn
from vttbridge.rules.rulesets.ruleset import RuleSet

UNASKED = Prompt("", "death")
"""Stands in for the prompt of a death save that nobody asked for."""

MOST_ROLLS_AT_ONCE = 40
NO_SAVES = t("Nobody makes death saves at this table.")


def save_due(
    creature: Creature,
    rules: RuleSet,
    check: Check | None,
    prompt_id: str | None,
    *,
    may_volunteer: bool,
) -> Prompt:
    """The save that a roll would answer. With no `check`, that is the next one owed."""
    name = creature.profile.label
    for prompt in (*creature.as_shown().asked(rules), *creature.asked(rules)):
        if prompt.is_roll and check in (None, prompt.check) and prompt_id in (None, prompt.id):
            break
    else:
        if prompt_id or check == "constitution":
            raise AgainstRules(t("{name} owes no such save.", name=name))
        if creature.as_shown().status != "dying":
            raise AgainstRules(t("{name} is not dying, so makes no death save.", name=name))
        if rules.death_saves == "never":
            raise AgainstRules(NO_SAVES)
        if rules.death_saves == "when_checked":
            raise AgainstRules(
                t(
                    "Nobody rolls for {name} until someone checks on them: /dying check {name}",
                    name=name,
                )
            )
        if not may_volunteer:
            raise AgainstRules(
                t(
                    "{name} owes no death save until their next turn. "
                    "For one more, the GM types: /dying roll {name} extra",
                    name=name,
                )
            )
        prompt = UNASKED
    if not creature.decoy and (blocker := creature.blocker_of(prompt)):
        if blocker.reason == "confirm":
            raise AgainstRules(
                t("{name} cannot roll that until the GM's decision is settled.", name=name)
            )
        raise AgainstRules(t("{name} cannot roll that until the feature is settled.", name=name))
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
        is_due = prompt.reason != "death" or rules.death_saves == "turn"
        if prompt.is_roll and is_due and (is_ours or is_secret):
            current = next((p for p in creature.open_prompts if p.id == prompt.id), None)
            if current and (creature.decoy or not creature.blocker_of(current)):
                creature = roll_for(creature, current, context)
    return creature


def why_not_settle(creature: Creature, rules: RuleSet) -> Text | None:
    name = creature.profile.label
    if creature.question and not creature.question.is_roll:
        return t("{name} waits for confirm or deny first.", name=name)
    if creature.owed or (creature.down_by and held(creature, rules, "turn")):
        return None
    if creature.status != "dying":
        return t("{name} is not dying.", name=name)
    return NO_SAVES if rules.death_saves == "never" else None


def settle(creature: Creature, context: Context) -> Creature:
    """Play turns until it is stable, up or dead, or someone has a choice to make."""
    if objection := why_not_settle(creature, context.rules):
        raise AgainstRules(objection)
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
    is_blocked = real and creature.blocker_of(real)
    # Players hear of every roll that they knew of, and of no other.
    if creature.decoy and (prompt is UNASKED or prompt in creature.decoy.owed):
        context.feign(Line.SECRET_SAVE if prompt.reason == "death" else Line.SECRET_ROLL)
    creature = without(creature, prompt)
    if real:
        creature = replace(without(creature, real), decoy=creature.decoy)
    if not real or is_blocked:
        context.tell(Line.IDLE_ROLL)
        return creature
    if prompt.reason == "death":
        return count_death_save(creature, real, roll, context)
    terms = terms_of(prompt, creature, context.rules)
    if rule := rule_behind(prompt, context.rules):
        context.tell(Line.FOR_FEATURE, feature=rule.feature.title)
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


def _ability_save(prompt: Prompt, roll: Roll, terms: Terms, context: Context) -> bool:
    passed = terms.verdict(roll) == "success"
    if prompt.ability == "none":
        context.tell(Line.ROLL_PASSES if passed else Line.ROLL_FAILS, die=roll.face, dc=terms.dc)
        return passed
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
