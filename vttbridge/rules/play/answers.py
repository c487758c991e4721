"""What follows once a feature's save is rolled, or a question is answered."""

from msgspec.structs import replace

from vttbridge.language import t
from vttbridge.rules.context import AgainstRules, Context
from vttbridge.rules.creature import Creature, Happening, Healing, Prompt, TurnStart
from vttbridge.rules.features.catalogue import Rule, catalogue
from vttbridge.rules.features.doubts import sets_its_own_dc
from vttbridge.rules.features.holding import maybe_mark
from vttbridge.rules.features.matching import stands_as_needed
from vttbridge.rules.features.words import BEFORE_THE_FALL, OF_THE_DEAD
from vttbridge.rules.lines import Line
from vttbridge.rules.play.damage import after_hit, drop, harm_the_fallen, take_waiting_hit
from vttbridge.rules.play.effects import bring_back, prompt_for, take_effect, use
from vttbridge.rules.play.outcomes import apply_counts, hold_down, lift_death, perish
from vttbridge.rules.play.reactions import react
from vttbridge.rules.play.recovery import heal
from vttbridge.rules.play.turns import start_turn
from vttbridge.rules.rulesets.ruleset import RuleSet


def rule_behind(prompt: Prompt, rules: RuleSet) -> Rule | None:
    """None if no feature asks it, or if the rules have changed under it."""
    rule = catalogue(rules).rule(prompt.feature, prompt.reaction)
    if rule is None or prompt.reason == "confirm":
        return rule
    reaction = rule.reaction
    if prompt.doubt:
        may_wait = reaction.on == "down" or (reaction.on in BEFORE_THE_FALL) == bool(prompt.drop)
        return rule if may_wait else None
    is_same = (reaction.on in BEFORE_THE_FALL) == bool(prompt.drop) and (
        reaction.save if prompt.is_roll else reaction.ask
    )
    return rule if is_same else None


def decide(creature: Creature, prompt: Prompt | None, agreed: bool, context: Context) -> Creature:
    """Answer `confirm` or `deny`."""
    if prompt is None:
        raise AgainstRules(
            t("No death or feature of {name} waits for an answer.", name=creature.profile.label)
        )
    if prompt.reason == "confirm":
        return perish(creature, context) if agreed else _deny_death(creature, prompt, context)
    if creature.decoy and prompt in creature.decoy.owed:
        context.feign(Line.SECRET_CHOICE)
    is_real = prompt in creature.owed and not creature.owes("confirm")
    creature = without(creature, prompt)
    if not is_real:
        context.tell(Line.IDLE_CHOICE)
        return creature
    rule = rule_behind(prompt, context.rules)
    if rule and prompt.doubt:
        return _settle_doubt(creature, prompt, rule, agreed, context)
    return resolve(creature, prompt, agreed, context)


def resolve(creature: Creature, prompt: Prompt, works: bool, context: Context) -> Creature:
    """Finish what waited on a feature. The prompt is no longer owed."""
    rule, is_settled = rule_behind(prompt, context.rules), False
    if rule:
        outcome = rule.reaction.then if works else rule.reaction.otherwise
        if prompt.is_choice and not prompt.doubt:
            _tell_choice(prompt, rule, works, context)
        if works or prompt.is_roll:
            creature = use(creature, rule)
        creature = take_effect(
            creature, rule, outcome, prompt.damage, context, is_explained=not prompt.doubt
        )
        if rule.reaction.on == "raise" and not outcome.kills:
            creature = bring_back(creature, prompt.damage, context, after=rule)
        is_settled = creature.status != "dying" or creature.owes("confirm") is not None
    return _go_on(creature, prompt, rule, context, is_settled=is_settled)


def without(creature: Creature, prompt: Prompt) -> Creature:
    def rest(owed: tuple[Prompt, ...]) -> tuple[Prompt, ...]:
        return tuple(other for other in owed if other.id != prompt.id)

    decoy = creature.decoy and replace(creature.decoy, owed=rest(creature.decoy.owed))
    return replace(creature, owed=rest(creature.owed), decoy=decoy)


def drop_lapsed(creature: Creature, context: Context) -> Creature:
    """End the prompts of features that the rules no longer have, or that no longer apply."""
    for prompt in creature.owed:
        if prompt.reason == prompt.feature and _has_lapsed(prompt, creature, context.rules):
            context.tell(Line.PROMPT_LAPSES)
            creature = replace(creature, owed=tuple(p for p in creature.owed if p.id != prompt.id))
            creature = resolve(creature, prompt, False, context) if prompt.drop else creature
    return creature


def _go_on(
    creature: Creature, prompt: Prompt, rule: Rule | None, context: Context, *, is_settled: bool
) -> Creature:
    """With the drop that waited on `prompt`, if one did, and with what has come since."""
    if not (hit := prompt.drop):
        return apply_counts(creature, context)
    if not is_settled:
        creature = drop(creature, hit, prompt.overflow, context, after=rule)
    creature = after_hit(creature, hit, context)
    for item in prompt.since:
        creature = _catch_up(creature, item, context)
    return creature


def _settle_doubt(
    creature: Creature, question: Prompt, rule: Rule, applies: bool, context: Context
) -> Creature:
    reaction, hit = rule.reaction, question.hit
    if not applies and reaction.on == "turn" and maybe_mark(rule.id) in creature.marks:
        context.tell(Line.DOWN_NOT_DEAD)  # It was asked ahead, and its turn is still to come.
        return replace(creature, marks=tuple(m for m in creature.marks if m != maybe_mark(rule.id)))
    if not applies and question.doubt != "mark":
        context.tell(Line.RULED_OUT, feature=rule.feature.title)
    # With no damage there is no DC, so the GM's word stands for the save.
    is_the_save = question.doubt == "damage" and sets_its_own_dc(reaction)
    if is_the_save or (applies and not (reaction.save or reaction.ask)):
        return resolve(creature, question, applies, context)
    if applies:
        prompt = prompt_for(rule, creature, question.damage, context)
        prompt = replace(
            prompt, drop=question.drop, since=question.since, overflow=question.overflow
        )
        return replace(creature, owed=(prompt, *creature.owed))
    if reaction.then.settles and not question.drop:  # It held up whatever came next.
        if hit and reaction.on == "down":
            critical = Line.CRITICAL if hit.critical else None
            creature = harm_the_fallen(creature, hit, critical, context, after=rule)
        else:
            creature, _ = react(creature, reaction.on, context, hit, after=rule)
    return _go_on(creature, question, rule, context, is_settled=False)


def _has_lapsed(prompt: Prompt, creature: Creature, rules: RuleSet) -> bool:
    rule = rule_behind(prompt, rules)
    if rule is None or prompt.drop:
        return rule is None
    # What a hit brought is owed whatever has become of the creature since.
    has_moved_on = rule.reaction.on != "hit" and not stands_as_needed(rule, creature)
    is_up_again = rule.reaction.on == "down" and creature.hp > 0
    is_misplaced = (rule.reaction.on in OF_THE_DEAD) != (creature.status == "dead")
    is_known = prompt.doubt == "mark" and {rule.id, maybe_mark(rule.id)} <= {*creature.marks}
    return has_moved_on or is_up_again or is_misplaced or is_known or rule.id in creature.spent


def _deny_death(creature: Creature, prompt: Prompt, context: Context) -> Creature:
    creature, rule = lift_death(creature, context), rule_behind(prompt, context.rules)
    if rule and rule.reaction.is_waiting_death:
        outcome = rule.reaction.otherwise
        creature = take_effect(creature, rule, outcome, 0, context, is_explained=True)
    elif prompt.is_for_doubts and not creature.hp and not creature.makes_saves(context.rules):
        creature = hold_down(creature, "ask_at_zero", context, awake=True)
    return apply_counts(creature, context)


def _tell_choice(prompt: Prompt, rule: Rule, agreed: bool, context: Context) -> None:
    if prompt.drop and rule.reaction.then.hp:
        line = Line.REFUSES_TO_FALL if agreed else Line.DECLINES_FEATURE
    else:
        line = Line.USES_FEATURE if agreed else Line.PASSES_ON_FEATURE
    context.tell(line, feature=rule.feature.title)


def _catch_up(creature: Creature, item: Happening, context: Context) -> Creature:
    if isinstance(item, TurnStart):
        return start_turn(creature, context)
    if isinstance(item, Healing):
        hp = min(creature.hp + item.hp, creature.highest_hp(context.rules))
        return heal(creature, hp, context, item.effects) if hp > creature.hp else creature
    return take_waiting_hit(creature, item, context)
