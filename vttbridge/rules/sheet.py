"""The tabletop owns the sheet: what it means when a sheet's numbers change."""

from typing import Literal

from vttbridge.rules.creature import Creature, Hit
from vttbridge.rules.damage import take_hit
from vttbridge.rules.fate import get_up, lift_death, settle
from vttbridge.rules.lines import Line
from vttbridge.rules.recovery import heal
from vttbridge.rules.scene import Scene
from vttbridge.rules.values import evolve

Counter = Literal["successes", "failures"]


def change_hp(creature: Creature, hp: int, hit: Hit | None, scene: Scene) -> Creature:
    """Its HP is now `hp`, which is 0 or more. `hit` is the damage, if there was any."""
    if hp > creature.hp:
        return heal(creature, hp, scene)
    if hp == 0 and hit:
        return take_hit(creature, hit, scene)
    return creature if hp == creature.hp else evolve(creature, hp=hp)


def set_exhaustion(creature: Creature, level: int, scene: Scene) -> Creature:
    rules = scene.rules
    level = min(level, rules.fatal_exhaustion)
    if level == creature.exhaustion:
        return creature
    # Where exhaustion is the count of failed saves, a level added by hand is such a save.
    is_failure = not rules.counts_failures and level > creature.exhaustion
    scene.tell(Line.EXHAUSTION_SET, count=level)
    creature = evolve(creature, exhaustion=level)
    return settle(_settle_saves(creature, scene) if is_failure else creature, scene)


def set_counter(creature: Creature, counter: Counter, count: int, scene: Scene) -> Creature:
    """A hand edit of the pips, which stands in for any death saves owed."""
    rules = scene.rules
    if counter == "successes":
        edited, line = evolve(creature, successes=count), Line.SUCCESSES_SET
    else:
        edited, line = evolve(creature, failures=count), Line.FAILURES_SET
    if creature.veil:
        edited = evolve(edited, veil=evolve(creature.veil, owed=()))
    if creature.status == "dying":
        scene.tell(line, count=min(count, getattr(rules, counter)))
    return settle(_settle_saves(edited, scene), scene)


def follow_hp(creature: Creature, hp: int, scene: Scene) -> Creature:
    """Take the sheet's HP with no rule firing. Healing still ends dying, which harms nobody."""
    if hp > creature.hp and creature.status not in ("up", "dead"):
        scene.tell(Line.GETS_UP, hp=hp)
        return get_up(lift_death(creature, scene), hp, scene.rules)
    return evolve(creature, hp=hp)


def adopt(creature: Creature, scene: Scene) -> Creature:
    """Take on a creature whose numbers came about with these rules not watching.

    How they came about is unknown, so nothing is charged, and nobody dies of a count unasked.
    """
    rules = scene.rules
    if creature.status in ("up", "knocked_out") and creature.hp == 0:
        if not creature.makes_saves(rules):
            return settle(evolve(creature, status="dead", owed=(), timer=None), scene)
        scene.tell(Line.FOUND_DYING)
        creature = evolve(creature, status="dying", timer=None)
    elif creature.status == "dead" and creature.hp > 0:
        return heal(evolve(creature, hp=0), creature.hp, scene)
    elif creature.status == "stable" and rules.last_success == "up":
        scene.tell(Line.GETS_UP, hp=1)
        creature = get_up(creature, 1, rules)
    if not rules.massive_damage_save and creature.owes("massive_damage"):
        scene.tell(Line.SAVES_WAIVED)
        creature = evolve(creature, owed=creature.owed_except("massive_damage"))
    return settle(creature, scene, ask=True)


def _settle_saves(creature: Creature, scene: Scene) -> Creature:
    if not creature.owes("death"):
        return creature
    scene.tell(Line.SAVES_SETTLED)
    return evolve(creature, owed=creature.owed_except("death"))
