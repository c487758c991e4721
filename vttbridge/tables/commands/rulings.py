"""Commands that change creatures."""

from collections.abc import Callable

from attrs import evolve

from vttbridge.rules import overrides
from vttbridge.rules.creature import Creature
from vttbridge.rules.ending import describe
from vttbridge.rules.lines import Line
from vttbridge.rules.saves import roll_for, save_due
from vttbridge.rules.scene import AgainstRules, Scene
from vttbridge.rules.sheet import set_counter, set_exhaustion
from vttbridge.tables.commands.order import Order
from vttbridge.tables.permissions import as_seen_by, closed_prompt
from vttbridge.tables.table import Record
from vttbridge.wire.errors import Refusal

OVERRIDES = {
    "kill": overrides.kill,
    "revive": overrides.revive,
    "stabilise": overrides.stabilise,
    "unstabilise": overrides.unstabilise,
    "knockout": overrides.knock_out,
    "spare": overrides.spare,
    "ignore": overrides.ignore,
    "track": overrides.track,
}


def override(order: Order) -> None:
    def act(record: Record, scene: Scene) -> Creature:
        scene.tell(Line.RULING, by=order.event.user.name)
        return OVERRIDES[order.verb](record.creature, scene)

    _each(order, act, stands=order.verb == "spare")


def roll(order: Order) -> None:
    user, prompt_id = order.event.user, order.event.prompt

    def act(record: Record, scene: Scene) -> Creature:
        if not user.gm:
            order.draft.require_rules_for(record.creature)
        may_volunteer = user.gm or not record.turns
        prompt = save_due(
            as_seen_by(user, record.creature), None, prompt_id, may_volunteer=may_volunteer
        )
        return roll_for(record.creature, prompt, scene)

    _each(order, act)


def answer(order: Order) -> None:
    def act(record: Record, scene: Scene) -> Creature:
        creature = as_seen_by(order.event.user, record.creature)
        waiting = creature.owes("confirm") or creature.pending_feature
        if waiting and order.event.prompt not in (None, waiting.id):
            raise closed_prompt()
        if not waiting or waiting.reason != "relentless_endurance":
            order.require_gm()
        return overrides.decide(record.creature, order.verb == "confirm", scene)

    _each(order, act)


def set_number(order: Order) -> None:
    rules = order.draft.rules
    highest = {"successes": rules.successes, "exhaustion": rules.fatal_exhaustion}
    if rules.counts_failures:
        highest["failures"] = rules.failures
    *name, field, digits = ["", "", *order.words.split()]
    field = field.lower()
    if field not in highest:
        fields = ", ".join(sorted(highest))
        raise Refusal(
            "bad_command",
            f"Write set NAME FIELD N. Under {rules.preset}, FIELD is one of {fields}.",
        )
    if digits not in map(str, range(highest[field] + 1)):
        raise Refusal("bad_command", f"{field} must be from 0 to {highest[field]}, not {digits!r}.")

    def act(record: Record, scene: Scene) -> Creature:
        creature, count = record.creature, int(digits)
        scene.tell(Line.RULING, by=order.event.user.name)
        if field == "exhaustion":
            after = set_exhaustion(creature, count, scene)
        else:
            after = set_counter(
                creature, "failures" if field == "failures" else "successes", count, scene
            )
            if creature.status != "dying" and getattr(after, field) != count:
                raise AgainstRules(
                    f"{creature.profile.name} is not dying, so cannot have {count} {field}."
                )
        if len(scene.told) == 1:
            describe(after, scene)
        return after

    _each(evolve(order, words=" ".join(name).strip()), act)


def reveal(order: Order) -> None:
    def act(record: Record, scene: Scene) -> Creature:
        scene.revealed = True
        describe(record.creature, scene)
        return record.creature

    _each(order, act)


def _each(order: Order, act: Callable[[Record, Scene], Creature], stands: bool = False) -> None:
    """Act on every target that the rules allow. If they allow none, the command is refused."""
    draft, records, objections = order.draft, order.targets(), []
    for record in records:
        scene = draft.scene()
        fell = draft.rules.unconscious_at_zero or record.creature.status == "knocked_out"
        try:
            draft.revise(
                record, act(record, scene), scene, remove=("prone",) if stands and fell else ()
            )
        except AgainstRules as objection:
            objections.append(str(objection))
    if len(objections) == len(records):
        raise AgainstRules(" ".join(dict.fromkeys(objections)))
    if objections:
        draft.reply("Left as they were: " + " ".join(dict.fromkeys(objections)))
