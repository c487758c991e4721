"""Trying a creature's reactions to something, and asking what they need to know."""

from msgspec.structs import replace

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Doubt, Healing, Hit, Prompt
from vttbridge.rules.features.catalogue import Rule
from vttbridge.rules.features.doubts import doubt_about
from vttbridge.rules.features.holding import maybe_mark
from vttbridge.rules.features.matching import exception, fits, held, size_of
from vttbridge.rules.features.wording import types_in_words
from vttbridge.rules.features.words import Outcome, Trigger, Verdict
from vttbridge.rules.lines import Line
from vttbridge.rules.play.effects import explain, kill, prompt_for, take_effect, use
from vttbridge.rules.play.outcomes import apply_counts

MOST_PROMPTS = 40


def react(
    creature: Creature,
    trigger: Trigger,
    context: Context,
    hit: Hit | Healing | None = None,
    after: Rule | None = None,
    roll: Verdict | None = None,
) -> tuple[Creature, bool]:
    """Try its reactions until one settles what becomes of it, and say whether one did."""
    damage, blow = size_of(hit), hit if isinstance(hit, Hit) else None
    for rule in held(creature, context.rules, trigger, hit=hit, after=after):
        reaction = rule.reaction
        if rule.id in creature.spent or not fits(rule, creature, context.rules, roll):
            continue
        if what := exception(rule, creature, hit, context):
            if trigger == "revive":
                context.whisper(Line.FEATURE_NO_HELP, feature=rule.feature.title, what=what)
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
            is_blocked = reaction.then.hp and not creature.hp and trigger not in ("slay", "revive")
            if reaction.then.settles and not is_blocked:
                return creature, True
    return creature, False


def aftermath(creature: Creature, context: Context) -> Creature:
    """Its reactions to getting up and to dying, which any transition may have brought about."""
    if context.has_risen and creature.status == "up":
        creature = apply_counts(react(creature, "up", context)[0], context)
    if context.has_died and creature.status == "dead" and not creature.left_alone:
        creature = apply_counts(react(creature, "death", context)[0], context)
    context.has_risen = context.has_died = False
    return creature


def after_unseen_hits(creature: Creature, context: Context) -> Creature:
    """Nothing reacts to them, but whatever counts hits may have counted these."""
    for rule in held(creature, context.rules, "hit"):
        if rule.reaction.marks:
            creature = _maybe_marked(creature, rule)
    return creature


def ask_ahead(creature: Creature, context: Context) -> Creature:
    """Whether its next turn kills it. That turn may have gone by unseen, as its fall did."""
    for rule in held(creature, context.rules, "turn"):
        is_fatal = rule.reaction.then.kills and fits(rule, creature, context.rules)
        if is_fatal and doubt_about(rule, creature, None) and not creature.owes(rule.id):
            return _in_doubt(creature, rule, "mark", None, context)
    return creature


def tell_if_untyped(rule: Rule, hit: Hit | None, context: Context) -> None:
    if hit and not hit.types and (barred := rule.reaction.when.not_types):
        context.tell(Line.TYPE_UNKNOWN, feature=rule.feature.title, types=types_in_words(barred))


def question_for(rule: Rule, doubt: Doubt, damage: int, context: Context) -> Prompt:
    return context.ask(rule.id, reaction=rule.index, damage=damage, for_gm=True, doubt=doubt)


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
    return kill(use(creature, rule), rule, rule.reaction.then, context, ask=True)
