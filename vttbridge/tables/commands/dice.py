"""Dice that were rolled by hand, and criticals that a tabletop cannot report."""

import re

from attrs import evolve, frozen
from msgspec.structs import replace

from vttbridge.language import t
from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Prompt
from vttbridge.rules.lines import Line
from vttbridge.rules.play import recovery, saves
from vttbridge.rules.play.rolls import Roll
from vttbridge.tables.commands import creatures
from vttbridge.tables.commands.acting import on_each
from vttbridge.tables.commands.call import Call
from vttbridge.tables.commands.words import HIGHEST_ROLL, number
from vttbridge.tables.events.play import require_open_dice
from vttbridge.tables.permissions import require_owner
from vttbridge.tables.scene import Decision
from vttbridge.tables.table import Record
from vttbridge.wire.errors import Refusal

ROLL = r"(?P<die>-?[0-9]+)(?: ?(?P<bonus>[+-] ?[0-9]+))?"
AFTER_THE_NAME = re.compile(rf"(?P<name>.+?),? {ROLL}")
BEFORE_THE_NAME = re.compile(rf"{ROLL}(?: (?P<name>.+))?")


@frozen
class Typed:
    """A number beside a name."""

    call: Call  # With only the name.
    die: str
    bonus: int | None
    comes_first: bool

    @property
    def face(self) -> int:
        return number(self.die, 1, 20)

    @property
    def as_total(self) -> Roll:
        """Only the total counts in such a roll, so the nearest face stands in for the die."""
        total = number(self.die, -HIGHEST_ROLL, HIGHEST_ROLL)
        return Roll(min(max(total, 1), 20), total + (self.bonus or 0))


def save(call: Call) -> Decision:
    plain, is_extra = call.without("extra")
    typed = _typed(plain)
    if typed is None:
        return creatures.roll(call)
    if is_extra:
        call.require_gm()
    face, scene = typed.face, call.scene

    def act(record: Record, context: Context) -> Creature:
        creature = _roller(call, record)
        may_volunteer = is_extra or not scene.is_in_combat(record)
        prompt = saves.save_due(
            creature, scene.rules, None, call.event.prompt, may_volunteer=may_volunteer
        )
        bonus = _flat_bonus(creature, prompt) if typed.bonus is None else typed.bonus
        return saves.apply_roll(creature, prompt, Roll(face, face + bonus), context)

    return _rolled(on_each(typed.call, act))


def constitution(call: Call) -> Decision:
    typed = _required(call)
    roll = typed.as_total

    def act(record: Record, context: Context) -> Creature:
        creature = _roller(call, record)
        prompt = saves.save_due(
            creature, context.rules, "constitution", call.event.prompt, may_volunteer=False
        )
        return saves.apply_roll(creature, prompt, roll, context)

    return _rolled(on_each(typed.call, act))


def medicine(call: Call) -> Decision:
    typed, scene = _required(call), call.scene
    roll = (
        typed.as_total if typed.comes_first else Roll(typed.face, typed.face + (typed.bonus or 0))
    )
    scene.require_a_helper()

    def act(record: Record, context: Context) -> Creature:
        scene.require_rules_for(record.creature)
        healer = call.event.user.name
        return recovery.medicine(record.creature, healer, roll.face, roll.total, context)

    return _rolled(on_each(evolve(typed.call, is_for_anyone=True), act))


def critical(call: Call) -> Decision:
    """A player may call one on their own creature, or on any NPC."""

    def act(record: Record, context: Context) -> Creature:
        if record.creature.profile.kind != "npc":
            require_owner(call.event.user, record.creature)
        context.tell(Line.CRITICAL_CALLED)
        context.feign(Line.CRITICAL_CALLED)
        return record.creature

    revisions = on_each(evolve(call, is_for_anyone=bool(call.words)), act).revisions
    called = (*call.scene.header.criticals, *(each.creature.profile.id for each in revisions))
    scene = call.scene.where(criticals=tuple(dict.fromkeys(called)))
    return Decision([replace(each, is_step=False) for each in revisions], header=scene.header)


def _typed(call: Call) -> Typed | None:
    """A whole name wins over a die, so `save Goblin 1` has none."""
    if call.is_whole_name:
        return None
    readings = [
        (evolve(call, words=match["name"] or ""), match)
        for pattern in (BEFORE_THE_NAME, AFTER_THE_NAME)
        if (match := pattern.fullmatch(call.words))
    ]
    whole = [reading for reading in readings if reading[0].is_whole_name]
    if whole[1:]:
        text = t("That can be read in two ways. Put the name in quotation marks.")
        raise Refusal("bad_command", text)
    if not readings:
        return None
    if not call.event.user.gm and "dice" not in call.scene.header.lacks:
        text = t("Only the GM may type a die here. Roll it on the tabletop, or type roll.")
        raise Refusal("forbidden", text)
    named, match = (whole or readings)[0]
    bonus = (
        number(match["bonus"].replace(" ", ""), -HIGHEST_ROLL, HIGHEST_ROLL)
        if match["bonus"]
        else None
    )
    return Typed(named, match["die"], bonus, comes_first=match.re is BEFORE_THE_NAME)


def _required(call: Call) -> Typed:
    if typed := _typed(call):
        return typed
    raise call.mistyped()


def _roller(call: Call, record: Record) -> Creature:
    require_open_dice(call.scene, record.creature)
    call.scene.require_rules_for(record.creature)
    return record.creature


def _flat_bonus(creature: Creature, prompt: Prompt) -> int:
    profile = creature.profile
    if prompt.reason == "death":
        return profile.death_save.bonus if profile.death_save else 0
    return (
        profile.con_save if prompt.ability == "con" else dict(profile.saves).get(prompt.ability, 0)
    )


def _rolled(decision: Decision) -> Decision:
    return replace(decision, what=t("the roll for {names}"))
