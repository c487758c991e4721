"""The likely next steps after a card."""

from typing import Literal

from attrs import evolve

from vttbridge.language import Text, render, t
from vttbridge.rules.creature import Creature, Prompt
from vttbridge.rules.play.answers import rule_behind
from vttbridge.rules.play.saves import why_not_settle
from vttbridge.rules.play.second_thoughts import might_have_saved
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.steps import entry_prompt
from vttbridge.wire.states import Button

LABELS = {
    "stabilise": t("Stabilise"),
    "knockout": t("Knock out instead"),
    "spare": t("Leave at 1 HP"),
    "mistake": t("That drop was a mistake"),
    "revive": t("Revive"),
    "track": t("Let it make death saves"),
    "check": t("Check on them"),
    "forgive": t("Forgive"),
    "roll": t("Roll for them"),
    "settle": t("Roll every save"),
    "confirm": t("Confirm death"),
    "deny": t("Deny death"),
    "reveal": t("Reveal"),
}
COMMANDS = {"use_feature": "confirm", "decline_feature": "deny", "mistake": "spare"}


def button(
    kind: str,
    selected: tuple[str, ...],
    prompt: str,
    language: str,
    label: Text | None = None,
    who: Literal["gm", "owner"] = "gm",
) -> Button:
    return Button(
        kind=kind,
        label=render(label or LABELS[kind], language),
        command=COMMANDS.get(kind, kind),
        selected=selected,
        prompt=prompt,
        who=who,
    )


def undo_button(what: Text, selected: tuple[str, ...], step: int, language: str) -> Button:
    return button("undo", selected, entry_prompt(step), language, t("Undo {what}", what=what))


def answers_to(prompt: Prompt, creature: Creature, rules: RuleSet) -> tuple[Button, ...]:
    selected = (creature.profile.id,)
    rule = rule_behind(prompt, rules)
    if prompt.reason == "confirm" or (prompt.doubt and rule and rule.reaction.then.kills):
        return tuple(
            button(kind, selected, prompt.id, rules.language) for kind in ("confirm", "deny")
        )
    if prompt.is_roll:
        kinds = ("roll", "forgive") if prompt.for_gm else ("roll",)
        return tuple(button(kind, selected, prompt.id, rules.language) for kind in kinds)
    yes = t("Use {feature}", feature=rule.feature.title) if rule else t("Use it")
    no = t("Go down") if prompt.drop else t("Do not use it")
    return tuple(
        button(kind, selected, prompt.id, rules.language, label, "gm" if prompt.for_gm else "owner")
        for kind, label in (("use_feature", yes), ("decline_feature", no))
    )


def overrides(
    creature: Creature, rules: RuleSet, step: int, *, undo: Text = "", just_fell: bool
) -> tuple[Button, ...]:
    """`undo` says what an Undo would take back, if one is to be offered."""
    kinds = []
    if rules.death_saves == "when_checked" and creature.as_shown().owes("death"):
        kinds.append("check")
    if creature.status == "dead":
        kinds += ["revive", "track"] if might_have_saved(creature, rules) else ["revive"]
    elif creature.status == "dying" and rules.has_stable and not creature.pending_feature:
        kinds.append("stabilise")
    is_down = creature.status in ("dying", "dead") or creature.down_by
    if is_down and creature.before_drop and just_fell:
        may_choose = creature.pending_feature and creature.pending_feature.is_choice
        kinds += [] if creature.down_by else ["knockout"]
        kinds += [] if may_choose else ["spare"]
    if undo and creature.status == "up" and creature.before_drop and not just_fell:
        kinds.append("mistake")
    if creature.decoy or (creature.profile.is_unmet and not creature.profile.hidden):
        kinds.append("reveal")
    selected, prompt = (creature.profile.id,), entry_prompt(step)
    steps = tuple(button(kind, selected, prompt, rules.language) for kind in kinds)
    return (undo_button(undo, selected, step, rules.language), *steps) if undo and step else steps


def standing(creature: Creature, rules: RuleSet) -> tuple[Button, ...]:
    """For a creature's state: the answers to what it owes, then the likely overrides."""
    if creature.is_well and not creature.profile.is_unmet:
        return ()
    prompt = next(iter(creature.asked(rules) or creature.as_shown().asked(rules)), None)
    steps = overrides(creature, rules, 0, just_fell=False)
    answers = answers_to(prompt, creature, rules) if prompt else ()
    return (*answers, *(evolve(each, prompt=None) for each in steps))


def other_verbs(creature: Creature, rules: RuleSet, buttons: tuple[Button, ...]) -> tuple[str, ...]:
    status, is_ignored = creature.status, creature.tracking == "ignored"
    applies = {
        "roll": status == "dying" and not creature.owed and rules.death_saves == "turn",
        "settle": (status == "dying" or bool(creature.down_by))
        and not why_not_settle(creature, rules),
        "knockout": status != "up",
        "spare": status != "up" or bool(creature.before_drop),
        "forgive": status != "dead"
        and any(each.is_roll and not each.drop for each in creature.owed),
        "unstabilise": status == "stable",
        "track": is_ignored or (creature.profile.kind == "npc" and not creature.tracking),
        "ignore": not is_ignored,
        "untrack": bool(creature.tracking),
        "mend": bool(creature.injuries or creature.afflictions),
        "kill": status != "dead",
    }
    offered = {button.command for button in buttons}
    return tuple(verb for verb, does in applies.items() if does and verb not in offered)
