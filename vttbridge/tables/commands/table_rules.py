"""Commands about the whole table: its rules, and pausing them."""

from collections.abc import Container

from vttbridge.language import t
from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.play.changeover import under_new_rules
from vttbridge.rules.rulesets import options, rule_file
from vttbridge.rules.rulesets.handout import handout
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.commands.call import Call
from vttbridge.tables.scene import Decision, Notice, Revision, Scene, reply
from vttbridge.tables.table import Record
from vttbridge.wire.errors import Refusal


def rules(call: Call) -> Decision:
    scene = call.scene
    if not call.words and call.event.file is None:
        return reply(
            "\n".join([f"The rules are {options.label(scene.rules)}.", *handout(scene.rules)])
        )
    call.require_gm()
    new = tried(scene.rules, call.words, call.event.file)
    if new == scene.rules:
        return reply(f"Nothing changed: the rules are already {options.label(new)}.")
    changed = scene.where(rules=new)
    return Decision(
        revisions=reconciled(changed),
        notices=[rules_notice(scene.rules, new)],
        header=changed.header,
        what=t("the change of rules"),
    )


def tried(rules: RuleSet, words: str, file: str | None) -> RuleSet:
    try:
        return rule_file.changed(rules, words, file)
    except options.BadRules as error:
        raise Refusal("bad_command", str(error)) from None


def pause(call: Call) -> Decision:
    scene, paused = call.scene, call.verb == "pause"
    if call.words:
        raise Refusal(
            "bad_command",
            f"{call.verb} is for the whole table. For one creature, use ignore or track.",
        )
    if paused == scene.header.paused:
        return reply(f"The dying rules are already {'paused' if paused else 'running'}.")
    scene = scene.where(paused=paused)
    return Decision(
        revisions=[] if paused else reconciled(scene),
        notices=[Notice(f"{call.event.user.name} {call.verb}s the dying rules.", "rules", "table")],
        header=scene.header,
        what=t("the pause") if paused else t("the end of the pause"),
    )


def rules_notice(old: RuleSet, new: RuleSet) -> Notice:
    text = f"The rules are now {options.label(new)}."
    kept = options.house_rules(new)
    if lapsed := [
        options.as_word(new, name) for name in options.house_rules(old) if name not in kept
    ]:
        text += f" Back to the preset's own: {', '.join(lapsed)}."
    if catalogue(old).has_own and not catalogue(new).has_own:
        text += " The rule file's own features and tables are gone."
    return Notice(text, "rules", "table")


def reconciled(scene: Scene, skip: Container[str] = ()) -> list[Revision]:
    """Every creature under the rules now in force."""
    return [
        _reconciled(scene, each) for key, each in scene.table.records.items() if key not in skip
    ]


def _reconciled(scene: Scene, record: Record) -> Revision:
    old, before, context = (
        scene.table.header.rules,
        record.creature,
        scene.context(record, late=True),
    )
    after = under_new_rules(before, old, context, paused=scene.header.paused)
    shown = before.as_shown()
    # Nothing else takes prone off, and these rules would not have put it on.
    stands = "prone" in shown.conditions(old) and "prone" not in shown.conditions(scene.rules)
    is_step = True if before.decoy else None
    return Revision(record, after, context, is_step=is_step, reversals=("prone",) * stands)
