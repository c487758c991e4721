"""Commands that change creatures."""

import re
from collections.abc import Callable
from functools import partial

from attrs import evolve
from msgspec.structs import replace

from vttbridge.language import t
from vttbridge.rules.context import AgainstRules, Context
from vttbridge.rules.creature import Creature
from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.lines import Line
from vttbridge.rules.play import overrides, recovery, saves, second_thoughts
from vttbridge.rules.play.answers import decide
from vttbridge.rules.play.conclusion import describe
from vttbridge.rules.play.sheet import set_counter, set_exhaustion
from vttbridge.tables.commands.acting import on_each
from vttbridge.tables.commands.call import Call
from vttbridge.tables.commands.words import (
    HIGHEST,
    feature_and_number,
    feature_ids,
    is_number,
    no_feature,
    number,
    one_of,
)
from vttbridge.tables.permissions import as_seen_by, closed_prompt
from vttbridge.tables.scene import Decision
from vttbridge.tables.table import Record
from vttbridge.wire.errors import Refusal

Ruling = Callable[[Creature, Context], Creature]


def by_the_gm(ruling: Ruling, **how: bool) -> Callable[[Call], Decision]:
    """A command that takes only a name."""
    return lambda call: _rule(call, ruling, **how)


def revive(call: Call) -> Decision:
    call, hp = _setting(call), "1"
    if call.words.lower().rpartition(" ")[2].startswith("hp="):
        call, [word] = call.split_at(-1)
        hp = word[len("hp=") :].lower()
    return _rule(call, partial(overrides.revive, hp=HIGHEST if hp == "full" else number(hp)))


def mend(call: Call) -> Decision:
    which = None
    if is_number(call.words.rpartition(" ")[2]) and not call.is_whole_name:
        call, [word] = call.split_at(-1)
        which = number(word)
    return _rule(call, partial(overrides.mend, number=which))


def grant(call: Call) -> Decision:
    call, word = _setting(call).last_word()
    key, given = feature_and_number(word, call.scene.rules)
    return on_each(
        call, lambda record, context: overrides.grant(record.creature, context, key, given)
    )


def revoke(call: Call) -> Decision:
    call, word = call.last_word()
    granted = [key for record in call.targets() for key, _ in record.creature.granted]
    key = one_of(
        word, [*dict.fromkeys(granted + feature_ids(call.scene.rules, "sheet"))], no_feature
    )
    return on_each(call, lambda record, context: overrides.revoke(record.creature, context, key))


def reconsider(call: Call) -> Decision:
    known = catalogue(call.scene.rules).features
    features: list[str] = []
    while call.words.lower().rpartition(" ")[2] in known and not call.is_whole_name:
        call, [word] = call.split_at(-1)
        features.append(word.lower())
    return _rule(call, partial(second_thoughts.reconsider, features=tuple(features)))


def tend(call: Call) -> Decision:
    call.scene.require_a_helper()

    def act(record: Record, context: Context) -> Creature:
        call.scene.require_rules_for(record.creature)
        return recovery.tend(record.creature, call.event.user.name, context)

    return on_each(evolve(call, is_for_anyone=True), act)


def check(call: Call) -> Decision:
    call.scene.require_a_helper()

    def act(record: Record, context: Context) -> Creature:
        call.scene.require_rules_for(record.creature)
        return recovery.check_on(record.creature, call.event.user.name, context)

    return on_each(evolve(call, is_for_anyone=True), act)


def roll(call: Call) -> Decision:
    user, prompt_id = call.event.user, call.event.prompt
    call, is_extra = call.without("extra")
    if is_extra:
        call.require_gm()

    def act(record: Record, context: Context) -> Creature:
        if not user.gm:
            call.scene.require_rules_for(record.creature)
        may_volunteer = is_extra or not call.scene.is_in_combat(record)
        prompt = saves.save_due(
            as_seen_by(user, record.creature),
            context.rules,
            None,
            prompt_id,
            may_volunteer=may_volunteer,
        )
        return saves.roll_for(record.creature, prompt, context)

    return replace(on_each(call, act), what=t("the roll for {names}"))


def answer(call: Call) -> Decision:
    def act(record: Record, context: Context) -> Creature:
        user, named = call.event.user, call.event.prompt
        question = as_seen_by(user, record.creature).question
        if question and named not in (None, question.id):
            # Behind a decoy, the GM may answer for a player what the truth has overtaken.
            question = record.creature.as_shown().question
            if not question or question.id != named:
                raise closed_prompt()
        if not question or not question.is_choice or question.for_gm:
            call.require_gm()
        if question and question.is_roll:
            raise AgainstRules(
                t("{name} owes a save first. Use roll.", name=record.creature.profile.label)
            )
        return decide(record.creature, question, call.verb == "confirm", context)

    return on_each(call, act)


def set_number(call: Call) -> Decision:
    rules = call.scene.rules
    highest = {"successes": rules.successes, "exhaustion": rules.fatal_exhaustion}
    if rules.counts_failures:
        highest["failures"] = rules.failures
    *name, field, digits = ["", "", *call.words.split()]
    field = field.lower()
    if field not in highest:
        fields = ", ".join(sorted(highest))
        raise Refusal(
            "bad_command",
            t(
                "Write set NAME FIELD N. Under {preset}, FIELD is one of {fields}.",
                preset=rules.preset,
                fields=fields,
            ),
        )
    if digits not in map(str, range(highest[field] + 1)):
        fault = t(
            "{field} must be from 0 to {highest}, not {typed}.",
            field=field,
            highest=highest[field],
            typed=repr(digits),
        )
        raise Refusal("bad_command", fault)

    def act(record: Record, context: Context) -> Creature:
        creature, count = record.creature, int(digits)
        context.tell(Line.RULING, by=call.event.user.name)
        if field == "exhaustion":
            after = set_exhaustion(creature, count, context)
        else:
            after = set_counter(
                creature, "failures" if field == "failures" else "successes", count, context
            )
            if creature.status != "dying" and getattr(after, field) != count:
                raise AgainstRules(
                    t(
                        "{name} is not dying, so {field} cannot be {count}.",
                        name=creature.profile.label,
                        field=field,
                        count=count,
                    )
                )
        if len(context.told) == 1:
            describe(after, context)
        return after

    return on_each(
        evolve(call, words=" ".join(name).strip()), act, rolls_saves=field != "exhaustion"
    )


def reveal(call: Call) -> Decision:
    def act(record: Record, context: Context) -> Creature:
        context.revealed = True
        describe(record.creature, context)
        return replace(record.creature, decoy=None)

    return on_each(call, act)


def _rule(call: Call, ruling: Ruling, **how: bool) -> Decision:
    def act(record: Record, context: Context) -> Creature:
        context.tell(Line.RULING, by=call.event.user.name)
        return ruling(record.creature, context)

    return on_each(call, act, **how)


def _setting(call: Call) -> Call:
    return evolve(call, words=re.sub(r" ?= ?", "=", call.words))
