"""The last step of every transition: roll what is due, hide secrets, and say what is at stake."""

from msgspec.structs import replace

from vttbridge.language import Text, all_of, t
from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Decoy, Prompt
from vttbridge.rules.features.catalogue import FEATURES, entry_text
from vttbridge.rules.features.doubts import types_in_doubt
from vttbridge.rules.features.holding import death_save_dc, number_of
from vttbridge.rules.features.wording import conditions_in_words, stakes, summary, types_in_words
from vttbridge.rules.features.words import ABILITIES
from vttbridge.rules.lines import Fact, Line
from vttbridge.rules.play.answers import drop_lapsed, rule_behind
from vttbridge.rules.play.debts import tell_of_debts
from vttbridge.rules.play.effects import hp_from
from vttbridge.rules.play.reactions import aftermath
from vttbridge.rules.play.saves import roll_unprompted
from vttbridge.rules.rulesets.ruleset import RuleSet

OWES = {
    "death": Line.OWES_DEATH_SAVE,
    "massive_damage": Line.OWES_CONSTITUTION,
    "confirm": Line.DEATH_WAITS,
}
STANDING = {
    "up": Line.IS_UP,
    "dying": Line.IS_DYING,
    "stable": Line.STABLE,
    "knocked_out": Line.IS_KNOCKED_OUT,
    "dead": Line.IS_DEAD,
}


def conclude(before: Creature, after: Creature, context: Context) -> Creature:
    if after.is_well and not context.told:
        return after
    after = roll_unprompted(drop_lapsed(after, context), context)
    if context.has_risen or context.has_died:
        after = roll_unprompted(aftermath(after, context), context)
    after = drop_lapsed(after, context)
    _warn_of_backlog(after, context)
    if after.owed:
        tell_of_debts(before, after, context)
    _remind(before, after, context)
    after = _decoy(after, context)
    if context.told:
        _tell_stakes(before, after, context)
    if prompt := announced(before.owed, after.owed, context):
        context.told += what_is_owed(prompt, after, context.rules)
    if context.secret and before.decoy and after.decoy:
        prompt = announced(before.decoy.owed, after.decoy.owed, context)
        context.feigned += what_is_owed(prompt, after.as_shown(), context.rules) if prompt else []
    return after


def announced(was: tuple[Prompt, ...], owed: tuple[Prompt, ...], context: Context) -> Prompt | None:
    """The prompt to put to the table: the next one, if it is new or its turn has come again."""
    if context.rules.death_saves != "turn":
        was, owed = (tuple(p for p in each if p.reason != "death") for each in (was, owed))
    if not owed:
        return None
    is_next_now = not was or was[0].id != owed[0].id or context.revealed
    is_reminder = owed[-1].reason == "death" and owed[-1] in context.asked
    return owed[0] if is_next_now or is_reminder else None


def what_is_owed(prompt: Prompt, creature: Creature, rules: RuleSet) -> list[Fact]:
    """The prompt in words, and what to type to answer it."""
    how: Fact = Line.HOW_TO_ROLL if prompt.is_roll else Line.HOW_TO_ANSWER, {}
    dc = dc_of(prompt, creature, rules)
    values: dict[str, int | Text] = {} if dc is None else {"dc": dc}
    if prompt.reason in OWES:
        return [(OWES[prompt.reason], values), how]
    rule = rule_behind(prompt, rules)
    if rule is None:  # A decoy's, which has outlasted its rule.
        return [how]
    if prompt.doubt:
        number = number_of(creature, rule.id, rule.feature)
        text = summary(rule.feature, number)
        if types := types_in_doubt(rule, prompt.doubt):
            text = t("Was there any {types} damage?", types=types_in_words(types))
        words = stakes(rule.reaction, rule.feature, number)
        at_stake: Fact = Line.AT_STAKE, {"text": text, "stakes": words}
        return [(Line.UNREPORTED, {"feature": rule.feature.title}), at_stake, how]
    values["feature"], outcome = rule.feature.title, rule.reaction.then
    at_issue = stakes(rule.reaction, rule.feature, number_of(creature, rule.id, rule.feature))
    if prompt.is_roll and prompt.ability == "none":
        return [(Line.OWES_ROLL, values | {"stakes": at_issue}), how]
    if prompt.is_roll:
        values["ability"] = ABILITIES[prompt.ability]
    if prompt.drop and outcome.hp and prompt.ability == "con" and rule.id in FEATURES:
        values["hp"] = hp_from(rule, outcome, creature, prompt.drop.damage)
        return [(Line.OWES_SAVE_TO_STAY_UP if prompt.is_roll else Line.MAY_STAY_UP, values), how]
    values["stakes"] = at_issue
    return [(Line.OWES_SAVE if prompt.is_roll else Line.OWES_CHOICE, values), how]


def dc_of(prompt: Prompt, creature: Creature, rules: RuleSet) -> int | None:
    return death_save_dc(creature, rules) if prompt.reason == "death" else prompt.dc


def describe(creature: Creature, context: Context) -> None:
    """Tell how it stands."""
    line = Line.DOWN_NOT_DEAD if creature.down_by else STANDING[creature.status]
    # A line with a number is kept from players where HP are hidden.
    context.told.append((line, {"hp": creature.hp} if line is Line.IS_UP else {}))
    if creature.exhaustion:
        context.tell(Line.HAS_EXHAUSTION, level=creature.exhaustion)
    if creature.exhaustion_due:
        context.tell(Line.EXHAUSTION_DUE, count=creature.exhaustion_due)
    if creature.status == "dying" and not creature.pending_feature:
        _tell_counters(creature, context)
    if count := len(creature.owed) - len(creature.asked(context.rules)):
        context.tell(Line.SAVES_UNROLLED, count=count)
    if creature.afflictions:
        conditions = conditions_in_words(name for name, _ in creature.afflictions)
        context.tell(Line.HAS_CONDITIONS, conditions=conditions)
    for number, injury in enumerate(creature.injuries, 1):
        context.tell(Line.HAS_INJURY, number=number, text=entry_text(injury))


def _remind(before: Creature, after: Creature, context: Context) -> None:
    def stage(creature: Creature) -> int:
        return 2 if creature.is_lost else int(creature.status != "up" and not creature.hp)

    if (after.hit_doubts or after.profile.doubts) and context.told and after.status != "dead":
        is_new = after.hit_doubts != before.hit_doubts and after.hit_doubts
        if is_new or stage(after) > stage(before):
            context.whisper(Line.DOUBTS, items=all_of(after.doubts.values()))
    if after.profile.reminders and context.told and stage(after) > stage(before):
        context.whisper(Line.REMINDERS, items=", ".join(after.profile.reminders))


def _warn_of_backlog(creature: Creature, context: Context) -> None:
    is_new_turn = any(prompt.reason == "death" for prompt in context.asked)
    if not is_new_turn or creature.owes("confirm"):
        return
    count = sum(prompt.reason == "death" for prompt in creature.owed)
    if count and context.rules.death_saves == "when_checked":
        context.whisper(Line.SAVES_WAIT_FOR_A_CHECK, count=count)
    elif count > 1:
        context.whisper(Line.SAVES_PILE_UP, count=count)


def _decoy(creature: Creature, context: Context) -> Creature:
    """Hide a creature from when it starts dying until it is up, or the GM reveals it."""
    is_up = creature.hp and creature.status != "dead"  # In a pause, the dead can have HP.
    if creature.decoy and (is_up or context.revealed):
        creature = replace(creature, decoy=None)
    context.secret = creature.decoy is not None
    return with_decoy(creature) if context.rules.hidden_saves else creature


def with_decoy(creature: Creature) -> Creature:
    """If it is dying, players see no more of what becomes of it."""
    is_dying = creature.status == "dying" and not creature.hp
    if creature.decoy or not is_dying or creature.pending_feature or creature.left_alone:
        return creature
    decoy = Decoy(
        successes=creature.successes,
        failures=creature.failures,
        exhaustion=creature.exhaustion,
        owed=tuple(
            prompt
            for prompt in creature.owed_except("confirm", "massive_damage")
            if prompt.is_roll or not prompt.for_gm
        ),
        marks=creature.marks,
        injuries=creature.injuries,
        afflictions=creature.afflictions,
    )
    return replace(creature, decoy=decoy)


def _tell_stakes(before: Creature, after: Creature, context: Context) -> None:
    rules = context.rules
    if after.status == "dead" or after.owes("confirm") or after.pending_feature:
        return
    limit, old_limit = after.hp_limit(rules), before.hp_limit(rules)
    if limit and not old_limit:
        context.tell(Line.LIMIT_STARTS, limit=limit)
    elif old_limit and not limit:
        context.tell(Line.LIMIT_ENDS)
    if after.vitals == before.vitals and not (before.pending_feature or before.owes("confirm")):
        return
    if after.status == "dying":
        _tell_progress(before, after, context)
    elif after.failures and before.status == "dying" and not after.owes("death"):
        context.tell(Line.FAILURES_KEPT, count=after.failures)
    levels_left = 0 if rules.counts_failures else rules.fatal_exhaustion - after.exhaustion
    if levels_left == 1:
        all_cost = rules.exhaustion_on_drop and rules.hit_failures and rules.death_saves != "never"
        context.tell(Line.LAST_LEVEL if all_cost else Line.NEXT_LEVEL_KILLS)
    elif 0 < levels_left <= rules.hit_failures and after.status == "dying":
        context.tell(Line.NEXT_HIT_KILLS)


def _tell_progress(before: Creature, after: Creature, context: Context) -> None:
    rules = context.rules
    is_last_chance = rules.counts_failures and after.failures == rules.failures - 1
    if is_last_chance and after.failures > before.failures and before.status != "up":
        context.tell(Line.ONE_MORE)
        return
    is_fresh = before.status == "up" and not (
        after.successes or after.failures or any(p.reason == "death" for p in after.asked(rules))
    )
    if is_fresh and rules.death_saves != "never":
        if not context.has_told(Line.SAVES_UNROLLED):
            context.tell(Line.SAVES_BEGIN if rules.death_saves == "turn" else Line.SAVES_WAIT)
    else:
        _tell_counters(after, context)
    if is_last_chance:
        context.tell(Line.ONE_MORE_FAILURE)


def _tell_counters(creature: Creature, context: Context) -> None:
    rules = context.rules
    if rules.death_saves == "never" and rules.counts_failures and not creature.failures:
        return
    counts = {"successes": creature.successes, "needed": rules.successes}
    if rules.counts_failures:
        line = Line.TALLY if rules.counts_successes else Line.FAILURE_TALLY
        counts |= {"failures": creature.failures, "fatal": rules.failures}
    else:
        line = Line.EXHAUSTION_TALLY if rules.counts_successes else Line.FATAL_LEVEL
        counts |= {"fatal": rules.fatal_exhaustion}
    if not context.has_told(line):
        context.tell(line, **counts)
