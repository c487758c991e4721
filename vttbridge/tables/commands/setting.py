"""Commands about the whole table: its rules, and pausing them."""

from collections.abc import Container

from vttbridge.rules import options
from vttbridge.rules.ending import describe
from vttbridge.rules.fate import settle
from vttbridge.rules.handout import handout
from vttbridge.rules.lines import Line
from vttbridge.rules.recovery import pass_time
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.sheet import adopt
from vttbridge.tables.commands.order import Order
from vttbridge.tables.draft import Draft
from vttbridge.tables.states import state_of
from vttbridge.wire.errors import Refusal


def rules(order: Order) -> None:
    draft = order.draft
    if not order.words:
        draft.reply(
            "\n".join([f"The rules are {options.label(draft.rules)}.", *handout(draft.rules)])
        )
        return
    order.require_gm()
    try:
        change_rules(draft, options.amended(draft.rules, order.words))
    except options.BadRules as error:
        raise Refusal("bad_command", str(error)) from None
    reconcile(draft)


def pause(order: Order) -> None:
    draft, paused = order.draft, order.verb == "pause"
    if order.words:
        raise Refusal(
            "bad_command",
            f"{order.verb} is for the whole table. For one creature, use ignore or track.",
        )
    if paused == draft.paused:
        draft.reply(f"The dying rules are already {'paused' if paused else 'running'}.")
        return
    draft.paused = paused
    draft.deck.say("all", "rules", f"{order.event.user.name} {order.verb}s the dying rules.")
    if not paused:
        reconcile(draft)


def change_rules(draft: Draft, new: RuleSet) -> None:
    old, draft.rules = draft.rules, new
    text = f"The rules are now {options.label(new)}."
    kept = options.house_rules(new)
    if lapsed := [
        options.setting(new, name) for name in options.house_rules(old) if name not in kept
    ]:
        text += f" Back to the preset's own: {', '.join(lapsed)}."
    draft.deck.say("all", "rules", text)


def reconcile(draft: Draft, skip: Container[str] = ()) -> None:
    """Bring every creature under the rules now in force, and say what that did to each."""
    old = draft.table.setting.rules
    for key, record in draft.table.records.items():
        if key in skip:
            continue
        before, scene = record.creature, draft.scene()
        after = before
        if draft.rules_apply_to(before):
            after = pass_time(adopt(before, scene), scene)
        elif not before.left_alone:  # Paused, where a roll must not be what finds a fatal count.
            after = settle(before, scene, ask=True)
        if before.veil and not draft.rules.hidden_saves:
            describe(after, scene)
        limit = after.hp_limit(draft.rules)
        if after.status != "dead" and limit != before.hp_limit(old):
            scene.tell(Line.LIMIT_STARTS if limit else Line.LIMIT_ENDS, limit=limit or 0)
        elif not scene.told and (
            after.vitals != before.vitals or after.conditions(draft.rules) != before.conditions(old)
        ):
            describe(after, scene)
            if after.status == "dying" and not after.pending_feature:
                scene.tell(Line.COLLAPSES if draft.rules.unconscious_at_zero else Line.FIGHTS_ON)
        looks_new = state_of(before.as_shown(), old) != state_of(before.as_shown(), draft.rules)
        # After a pause, undo goes to what happened in it: the rules would only catch up again.
        last_change = record.last_change if draft.paused != draft.table.setting.paused else None
        draft.revise(record, after, scene, resend=looks_new, last_change=last_change)
