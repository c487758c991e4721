"""Commands about the whole table: its rules, and pausing them."""

from collections.abc import Container

from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.play.changeover import under_new_rules
from vttbridge.rules.rulesets import options, rule_file
from vttbridge.rules.rulesets.handout import handout
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.commands.call import Call
from vttbridge.tables.draft import Draft
from vttbridge.tables.views.states import state_of
from vttbridge.wire.errors import Refusal


def rules(call: Call) -> None:
    draft = call.draft
    if not call.words and call.event.file is None:
        draft.reply(
            "\n".join([f"The rules are {options.label(draft.rules)}.", *handout(draft.rules)])
        )
        return
    call.require_gm()
    new = tried(draft.rules, call.words, call.event.file)
    if new == draft.rules:
        draft.reply(f"Nothing changed: the rules are already {options.label(new)}.")
        return
    draft.what = "the change of rules"
    change_rules(draft, new)
    reconcile(draft)


def tried(rules: RuleSet, words: str, file: str | None) -> RuleSet:
    try:
        return rule_file.changed(rules, words, file)
    except options.BadRules as error:
        raise Refusal("bad_command", str(error)) from None


def pause(call: Call) -> None:
    draft, paused = call.draft, call.verb == "pause"
    if call.words:
        raise Refusal(
            "bad_command",
            f"{call.verb} is for the whole table. For one creature, use ignore or track.",
        )
    if paused == draft.paused:
        draft.reply(f"The dying rules are already {'paused' if paused else 'running'}.")
        return
    draft.paused, draft.what = paused, "the pause" if paused else "the end of the pause"
    draft.deck.say("all", "rules", f"{call.event.user.name} {call.verb}s the dying rules.")
    if not paused:
        reconcile(draft)


def change_rules(draft: Draft, new: RuleSet) -> None:
    old, draft.rules = draft.rules, new
    text = f"The rules are now {options.label(new)}."
    kept = options.house_rules(new)
    if lapsed := [
        options.as_word(new, name) for name in options.house_rules(old) if name not in kept
    ]:
        text += f" Back to the preset's own: {', '.join(lapsed)}."
    if catalogue(old).has_own and not catalogue(new).has_own:
        text += " The rule file's own features and tables are gone."
    draft.deck.say("all", "rules", text)


def reconcile(draft: Draft, skip: Container[str] = ()) -> None:
    """Bring every creature under the rules now in force, and say what that did to each."""
    old = draft.table.header.rules
    for key, record in draft.table.records.items():
        if key in skip:
            continue
        before, context = record.creature, draft.context(late=True)
        after, shown = under_new_rules(before, old, context, paused=draft.paused), before.as_shown()
        # Nothing else takes prone off, and these rules would not have put it on.
        stands = "prone" in shown.conditions(old) and "prone" not in shown.conditions(draft.rules)
        draft.revise(
            record,
            after,
            context,
            remove=("prone",) if stands else (),
            resend=state_of(shown, old) != state_of(shown, draft.rules),
            deliberate=before.decoy is not None,
        )
