"""What a change of rules, or the end of a pause, does to a creature."""

from msgspec.structs import replace

from vttbridge.language import t
from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature
from vttbridge.rules.features.wording import conditions_in_words
from vttbridge.rules.lines import Line
from vttbridge.rules.play.answers import drop_lapsed
from vttbridge.rules.play.conclusion import describe
from vttbridge.rules.play.outcomes import apply_counts
from vttbridge.rules.play.recovery import pass_time
from vttbridge.rules.play.sheet import adopt
from vttbridge.rules.play.turns import with_exhaustion_due
from vttbridge.rules.rulesets.ruleset import RuleSet

COUNTS = {
    "successes": t("successes"),
    "failures": t("failures"),
    "exhaustion": t("exhaustion levels"),
}


def under_new_rules(before: Creature, old: RuleSet, context: Context, *, paused: bool) -> Creature:
    """The context must be late, so that no PC dies of this unasked."""
    rules = context.rules
    if before.left_alone:
        return before
    if paused:  # A roll must not be what finds a fatal count.
        after = apply_counts(before, context, ask=True)
    else:
        after = pass_time(adopt(before, context), context)
        if not context.in_combat:  # It may have ended in the pause.
            after = with_exhaustion_due(after, context)
    after = with_lawful_decoy(drop_lapsed(after, context), rules)
    if before.status == "dead" == after.status:
        return after
    for name, words in COUNTS.items():
        earlier, count = getattr(before, name), getattr(after, name)
        if earlier != count and before.status == after.status:
            context.tell(Line.COUNT_CHANGES, counter=words, was=earlier, count=count)
    limit = after.hp_limit(rules)
    if after.status != "dead" and limit != before.hp_limit(old):
        context.tell(Line.LIMIT_STARTS if limit else Line.LIMIT_ENDS, limit=limit or 0)
    was, now = before.conditions(old), after.conditions(rules)
    has_new_conditions = was != now and not ("unconscious" in was and "unconscious" in now)
    if before.status == "dying" == after.status and has_new_conditions:
        _tell_how_it_lies(after, context)
    elif not context.told and after.vitals != before.vitals:
        describe(after, context)
    return after


def _tell_how_it_lies(creature: Creature, context: Context) -> None:
    conditions = [name for name in creature.conditions(context.rules) if name != "dying"]
    if "unconscious" in conditions:
        context.tell(Line.PASSES_OUT)
    elif conditions:
        context.tell(Line.HAS_CONDITIONS, conditions=conditions_in_words(conditions))
    else:
        context.tell(Line.CAN_ACT)


def with_lawful_decoy(creature: Creature, rules: RuleSet) -> Creature:
    """Its counts must be ones that these rules have."""
    decoy = creature.decoy and replace(
        creature.decoy,
        successes=min(creature.decoy.successes, rules.successes),
        failures=min(creature.decoy.failures, rules.failures) * rules.counts_failures,
        exhaustion=min(creature.decoy.exhaustion, rules.fatal_exhaustion),
    )
    return replace(creature, decoy=decoy)
