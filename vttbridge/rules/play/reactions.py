"""What a reaction does: ask, spend, mark, and bring about its outcome."""

from msgspec.structs import replace

from vttbridge.language import any_of
from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Doubt, Healing, Hit, Prompt
from vttbridge.rules.features.catalogue import HOUSE_RULES, Rule, catalogue
from vttbridge.rules.features.doubts import doubt_about
from vttbridge.rules.features.holding import blocks_healing, maybe_mark, number_of
from vttbridge.rules.features.matching import amount, exception, fits, held, is_possible, size_of
from vttbridge.rules.features.wording import summary
from vttbridge.rules.features.words import BEFORE_THE_FALL, Outcome, TableName, Trigger
from vttbridge.rules.lines import Line
from vttbridge.rules.play import outcomes

MOST_MARKS = 20
MOST_PROMPTS = 40
DRAWN = {"injuries": Line.INJURED, "shock": Line.SHOCKED}


def react(
    creature: Creature,
    trigger: Trigger,
    context: Context,
    hit: Hit | Healing | None = None,
    after: Rule | None = None,
) -> tuple[Creature, bool]:
    """Try its reactions until one settles what becomes of it, and say whether one did."""
    damage, blow = size_of(hit), hit if isinstance(hit, Hit) else None
    for rule in held(creature, context.rules, trigger, hit=hit, after=after):
        reaction = rule.reaction
        if rule.id in creature.spent or not fits(rule, creature, context.rules):
            continue
        if what := exception(rule, creature, hit, context):
            if trigger == "revive":
                context.whisper(Line.FEATURE_NO_HELP, feature=rule.feature.name, what=what)
        elif doubt := doubt_about(rule, creature, blow):
            creature = _in_doubt(creature, rule, doubt, blow, context)
            if reaction.then.settles:
                return creature, True
        elif reaction.is_waiting_death:
            return _put_death_to_the_gm(creature, rule, context), True
        elif reaction.save or reaction.ask:
            if len(creature.owed) < MOST_PROMPTS:
                tell_if_untyped(rule, blow, context)
                prompt = prompt_for(rule, creature, damage, context)
                creature = replace(creature, owed=(*creature.owed, prompt))
        else:
            creature = take_effect(use(creature, rule), rule, reaction.then, damage, context)
            is_blocked = reaction.then.hp and not creature.hp and trigger != "slay"
            if reaction.then.settles and not is_blocked:
                return creature, True
    return creature, False


def after_unseen_hits(creature: Creature, context: Context) -> Creature:
    """Nothing reacts to them, but whatever counts hits may have counted these."""
    for rule in held(creature, context.rules, "hit"):
        if rule.reaction.marks:
            creature = _maybe_marked(creature, rule)
    return creature


def tell_if_untyped(rule: Rule, hit: Hit | None, context: Context) -> None:
    if hit and not hit.types and (barred := rule.reaction.when.not_types):
        context.tell(Line.TYPE_UNKNOWN, feature=rule.feature.name, types=str(any_of(barred)))


def question_for(rule: Rule, doubt: Doubt, damage: int, context: Context) -> Prompt:
    return context.ask(rule.id, reaction=rule.index, damage=damage, for_gm=True, doubt=doubt)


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
    if outcome.say or not (is_explained or outcome == Outcome() or rule.id in HOUSE_RULES):
        explain(rule, outcome, creature, context)
    if outcome.hp:
        creature = _give_hp(creature, rule, hp_from(rule, outcome, creature, damage), context)
    elif outcome.status and is_possible(outcome, creature, context.rules):
        creature = _give_status(creature, rule, outcome, context)
    if creature.status == "dead":
        return creature
    if outcome.failures and creature.status == "dying":
        if context.rules.counts_failures:
            line = Line.FAILURE if outcome.failures == 1 else Line.FAILURES
            context.tell(line, count=outcome.failures)
        creature = outcomes.pay_failures(creature, outcome.failures, context)
    if outcome.exhaustion:
        creature = _exhaust(creature, rule, outcome.exhaustion, context)
    return _draw(creature, outcome.draw, context) if outcome.draw else creature


def explain(rule: Rule, outcome: Outcome, creature: Creature, context: Context) -> None:
    text = outcome.say or summary(rule.feature, number_of(creature, rule.id, rule.feature))
    context.tell(Line.FEATURE, feature=rule.feature.name, text=text)


def _in_doubt(
    creature: Creature, rule: Rule, doubt: Doubt, hit: Hit | None, context: Context
) -> Creature:
    """A mere mark troubles the GM only once something hangs on it."""
    reaction = rule.reaction
    if reaction.marks and reaction.then == Outcome() and not (reaction.save or reaction.ask):
        return _maybe_marked(creature, rule)
    if len(creature.owed) >= MOST_PROMPTS:
        return creature
    question = replace(question_for(rule, doubt, size_of(hit), context), hit=hit)
    return replace(creature, owed=(*creature.owed, question))


def _maybe_marked(creature: Creature, rule: Rule) -> Creature:
    if maybe_mark(rule.id) in creature.marks:
        return creature
    return replace(creature, marks=tuple(sorted((*creature.marks, maybe_mark(rule.id)))))


def _put_death_to_the_gm(creature: Creature, rule: Rule, context: Context) -> Creature:
    if creature.owes("confirm"):
        return creature
    explain(rule, rule.reaction.then, creature, context)
    creature = replace(creature, awake=rule.reaction.otherwise.status == "awake")
    return _kill(use(creature, rule), rule, rule.reaction.then, context, ask=True)


def _kill(
    creature: Creature, rule: Rule, outcome: Outcome, context: Context, *, ask: bool = False
) -> Creature:
    creature = replace(creature, destroyed=creature.destroyed or outcome.status == "destroyed")
    return outcomes.die(creature, "feature", context, ask=ask, killer=rule.id, reaction=rule.index)


def _give_hp(creature: Creature, rule: Rule, hp: int, context: Context) -> Creature:
    """It has at least that many, and is up."""
    if creature.status == "dead":
        return outcomes.revive(creature, hp, context)
    if rule.reaction.on == "slay":
        return creature
    is_regained = rule.reaction.on not in BEFORE_THE_FALL
    if is_regained and (feature := blocks_healing(creature, context.rules)):
        context.tell(Line.REGAINS_NOTHING, feature=feature.name)
        return creature
    hp = max(creature.hp, min(hp, creature.highest_hp(context.rules)))
    context.tell(Line.GETS_UP, hp=hp)
    return outcomes.get_up(creature, hp, context.rules)


def _give_status(creature: Creature, rule: Rule, outcome: Outcome, context: Context) -> Creature:
    if outcome.kills:
        return _kill(creature, rule, outcome, context)
    if outcome.status == "stable":
        return outcomes.stabilise(creature, context)
    if outcome.status == "knocked_out":
        return outcomes.knock_out(creature, context)
    return outcomes.hold_down(creature, rule.id, context, awake=outcome.status == "awake")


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


def _draw(creature: Creature, table: TableName, context: Context) -> Creature:
    if context.has_told(DRAWN[table]):  # A critical hit that drops it is one wound, not two.
        return creature
    entries = catalogue(context.rules).table(table)
    number = context.dice(len(entries))
    context.tell(DRAWN[table], text=entries[number - 1], roll=number, sides=len(entries))
    if table != "injuries":
        return creature
    return replace(creature, injuries=(*creature.injuries, entries[number - 1]))
