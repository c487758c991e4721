"""What a reaction does once it applies: spend, mark, and bring about its outcome."""

from msgspec.structs import replace

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Prompt
from vttbridge.rules.features.catalogue import HOUSE_RULES, Rule, catalogue, entry_text
from vttbridge.rules.features.holding import blocks_healing, number_of
from vttbridge.rules.features.matching import amount, exception, fits, held, is_possible
from vttbridge.rules.features.wording import reaction_in_words
from vttbridge.rules.features.words import BEFORE_THE_FALL, Outcome, TableName
from vttbridge.rules.lines import Fact, Line
from vttbridge.rules.play import outcomes
from vttbridge.rules.play.afflictions import afflict
from vttbridge.rules.play.refunds import with_level

MOST_MARKS = 20
DRAWN = {"injuries": Line.INJURED, "shock": Line.SHOCKED}


def prompt_for(rule: Rule, creature: Creature, damage: int, context: Context) -> Prompt:
    reaction = rule.reaction
    return context.ask(
        rule.id,
        dc=max(1, amount(reaction.save, rule, creature, damage)) if reaction.save else None,
        reaction=rule.index,
        damage=damage,
        ability=reaction.ability,
        for_gm=reaction.ask == "gm",
    )


def use(creature: Creature, rule: Rule) -> Creature:
    if rule.reaction.spends and rule.feature.held_by != "hit":
        creature = replace(creature, spent=(*creature.spent, rule.id))
    if rule.reaction.marks and creature.marks.count(rule.id) < MOST_MARKS:
        creature = replace(creature, marks=tuple(sorted((*creature.marks, rule.id))))
    return creature


def hp_from(rule: Rule, outcome: Outcome, creature: Creature, damage: int) -> int:
    wanted = amount(outcome.hp, rule, creature, damage) if outcome.hp else 1
    return max(1, min(wanted, creature.profile.max_hp or 1))


def take_effect(
    creature: Creature,
    rule: Rule,
    outcome: Outcome,
    damage: int,
    context: Context,
    *,
    is_explained: bool = False,
) -> Creature:
    """`is_explained` means that the card has already named the feature."""
    on = rule.reaction.on
    if outcome.say or not (is_explained or outcome == Outcome() or rule.id in HOUSE_RULES):
        explain(rule, outcome, creature, context)
    if on == "death" and outcome.settles and not outcome.kills and creature.status == "dead":
        context.tell(Line.DEATH_LIFTED)
        creature = replace(outcomes.short_of_death(creature, context.rules), status="dying")
    if outcome.hp:
        creature = _give_hp(creature, rule, hp_from(rule, outcome, creature, damage), context)
    elif outcome.status and is_possible(outcome, creature, context.rules):
        creature = _give_status(creature, rule, outcome, context)
    is_being_raised = on == "raise" and not outcome.kills
    if creature.status == "dead" and not is_being_raised:
        return creature
    creature = _count(creature, rule, outcome, damage, context)
    creature = afflict(creature, outcome, context)
    return _draw(creature, outcome.draw, context) if outcome.draw else creature


def explain(rule: Rule, outcome: Outcome, creature: Creature, context: Context) -> None:
    """Once on a card, in its author's words, or else in those of this one reaction."""
    feature, number = rule.feature, number_of(creature, rule.id, rule.feature)
    if outcome.say:
        text = feature.worded(outcome.say)
    elif feature.text:
        text = feature.worded(feature.text, number)
    else:
        text = reaction_in_words(rule.reaction, feature, number)
    fact: Fact = Line.FEATURE, {"feature": feature.title, "text": text}
    if outcome.say or fact not in context.told:
        context.told.append(fact)


def kill(
    creature: Creature, rule: Rule, outcome: Outcome, context: Context, *, ask: bool = False
) -> Creature:
    creature = replace(creature, destroyed=creature.destroyed or outcome.status == "destroyed")
    if creature.status == "dead":
        if rule.reaction.on == "raise":
            context.tell(Line.NOT_RAISED)
        return creature
    return outcomes.die(creature, "feature", context, ask=ask, killer=rule.id, reaction=rule.index)


def bring_back(
    creature: Creature, hp: int, context: Context, after: Rule | None = None
) -> Creature:
    """A spell would revive it. Each reaction to that is settled before the next is tried."""
    for rule in held(creature, context.rules, "raise", after=after):
        reaction, is_ready = rule.reaction, rule.id not in creature.spent
        applies = is_ready and fits(rule, creature, context.rules)
        if not applies or exception(rule, creature, None, context):
            continue
        if reaction.save or reaction.ask:
            return replace(creature, owed=(*creature.owed, prompt_for(rule, creature, hp, context)))
        creature = take_effect(use(creature, rule), rule, reaction.then, hp, context)
        if reaction.then.kills:
            return creature
    return outcomes.revive(creature, hp, context)


def _give_hp(creature: Creature, rule: Rule, hp: int, context: Context) -> Creature:
    """It has at least that many, and is up."""
    if creature.status == "dead":
        return bring_back(creature, hp, context)
    if rule.reaction.on == "slay":
        return creature
    is_regained = rule.reaction.on not in BEFORE_THE_FALL
    if is_regained and (feature := blocks_healing(creature, context.rules)):
        context.tell(Line.REGAINS_NOTHING, feature=feature.title)
        return creature
    hp = max(creature.hp, min(hp, creature.highest_hp(context.rules)))
    context.tell(Line.GETS_UP, hp=hp)
    if is_regained:
        return outcomes.rise(creature, hp, context)
    return outcomes.get_up(creature, hp, context.rules)


def _give_status(creature: Creature, rule: Rule, outcome: Outcome, context: Context) -> Creature:
    if outcome.kills:
        return kill(creature, rule, outcome, context)
    if outcome.status == "stable":
        return outcomes.stabilise(creature, context)
    if outcome.status == "knocked_out":
        return outcomes.knock_out(creature, context)
    return outcomes.hold_down(creature, rule.id, context, awake=outcome.status == "awake")


def _count(
    creature: Creature, rule: Rule, outcome: Outcome, damage: int, context: Context
) -> Creature:
    successes, failures, levels = (
        amount(each, rule, creature, damage)
        for each in (outcome.successes, outcome.failures, outcome.exhaustion)
    )
    if creature.status == "dying":
        if successes and context.rules.counts_successes:
            count = max(0, min(creature.successes + successes, context.rules.successes))
            context.tell(Line.SUCCESSES_ARE, count=count)
            creature = replace(creature, successes=count)
        creature = _fail(creature, failures, context)
    if levels > 0:
        return _exhaust(creature, rule, levels, context)
    return _relieve(creature, -levels, context)


def _fail(creature: Creature, count: int, context: Context) -> Creature:
    if count >= 0:
        return outcomes.pay_failures(creature, count, context)
    if not context.rules.counts_failures:
        return _relieve(creature, -count, context)
    left = max(0, creature.failures + count)
    if left < creature.failures:
        context.tell(Line.FAILURES_FALL, count=left)
    return replace(creature, failures=left)


def _exhaust(creature: Creature, rule: Rule, levels: int, context: Context) -> Creature:
    rules = context.rules
    waits = rules.exhaustion_timing == "after_combat" and context.in_combat
    if not waits or rule.reaction.on != "dropped":
        return outcomes.exhaust(creature, levels, context)
    due = min(creature.exhaustion_due + levels, rules.fatal_exhaustion)
    context.tell(Line.EXHAUSTION_DUE, count=due)
    if creature.exhaustion + due >= rules.fatal_exhaustion:
        context.tell(Line.DUE_IS_FATAL)
    return replace(creature, exhaustion_due=due)


def _relieve(creature: Creature, levels: int, context: Context) -> Creature:
    level = max(0, creature.exhaustion - levels)
    if level == creature.exhaustion:
        return creature
    context.tell(Line.EXHAUSTION_FALLS, level=level)
    return with_level(creature, level)


def _draw(creature: Creature, table: TableName, context: Context) -> Creature:
    if context.has_told(DRAWN[table]):  # A critical hit that drops it is one wound, not two.
        return creature
    entries = catalogue(context.rules).table(table)
    number = context.dice(len(entries))
    entry = entries[number - 1]
    context.tell(DRAWN[table], text=entry_text(entry), roll=number, sides=len(entries))
    if table != "injuries":
        return creature
    return replace(creature, injuries=(*creature.injuries, entry))
