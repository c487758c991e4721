"""Healing, Medicine, rests and the passing of time."""

from vttbridge.rules.creature import Creature
from vttbridge.rules.fate import get_up, lift_death, settle, short_of_death, stabilise
from vttbridge.rules.lines import Line
from vttbridge.rules.scene import AgainstRules, Scene
from vttbridge.rules.values import evolve


def heal(creature: Creature, hp: int, scene: Scene) -> Creature:
    """Its HP has risen to `hp`."""
    rules = scene.rules
    if creature.status == "dead":
        if creature.makes_saves(rules):
            scene.whisper(Line.STAYS_DEAD)
            return settle(creature, scene)
        return settle(evolve(get_up(short_of_death(creature, rules), hp, rules), failures=0), scene)
    if (pending := creature.pending_feature) and pending.hits[1:]:
        scene.whisper(Line.HITS_LAPSE, damage=sum(hit.damage for hit in pending.hits[1:]))
    if creature.status != "up":
        scene.tell(Line.HEALED, hp=min(hp, creature.hp_limit(rules) or hp) - creature.hp)
    return settle(get_up(lift_death(creature, scene), hp, rules), scene)


def tend(creature: Creature, healer: str, total: int, scene: Scene) -> Creature:
    """Someone makes a Medicine check."""
    name, dc = creature.profile.name, scene.rules.medicine_dc
    if dc is None:
        raise AgainstRules(
            f"There is no Medicine check under {scene.rules.preset}: only healing helps."
        )
    if creature.as_shown().status not in ("dying", "knocked_out"):
        raise AgainstRules(f"{name} is not dying, so Medicine cannot help.")
    undecided = creature.owes("confirm") or creature.pending_feature
    if undecided and not creature.veil:
        raise AgainstRules(f"{name} waits on a decision, which comes before Medicine.")
    line = Line.MEDICINE_PASSES if total >= dc else Line.MEDICINE_FAILS
    scene.tell(line, healer=healer, total=total, dc=dc)
    scene.feign(line, healer=healer, total=total, dc=dc)
    if total < dc or undecided:
        return creature
    if creature.status == "knocked_out":
        return _wake(creature, scene)
    return stabilise(creature, scene) if creature.status == "dying" else creature


def rest_off_exhaustion(creature: Creature, scene: Scene) -> Creature:
    """A long rest, where the sheet has not already taken the level off."""
    if veil := creature.veil:
        creature = evolve(creature, veil=evolve(veil, exhaustion=max(0, veil.exhaustion - 1)))
    if creature.status == "dead" or not creature.exhaustion:
        return creature
    scene.tell(Line.RESTED, level=creature.exhaustion - 1)
    return settle(evolve(creature, exhaustion=creature.exhaustion - 1), scene)


def finish_rest(creature: Creature, scene: Scene, *, long: bool) -> Creature:
    if creature.status == "dead":
        return creature
    if long and "relentless_endurance" in creature.spent:
        spent = tuple(feature for feature in creature.spent if feature != "relentless_endurance")
        creature = evolve(creature, spent=spent)
    is_enough = long or scene.rules.keep_failures == "short_rest"
    if creature.failures and is_enough and creature.status != "dying":
        scene.tell(Line.FAILURES_CLEARED)
        creature = evolve(creature, failures=0)
    return creature


def pass_time(creature: Creature, scene: Scene) -> Creature:
    timer = creature.timer
    if timer is None or scene.now is None:
        return creature
    if timer.ends is None:
        return evolve(creature, timer=evolve(timer, started=scene.now))
    if scene.now < timer.ends or creature.owes("confirm"):
        return creature
    return _wake(creature, scene)


def _wake(creature: Creature, scene: Scene) -> Creature:
    scene.tell(Line.WAKES)
    scene.tell(Line.GETS_UP, hp=1)
    return get_up(creature, 1, scene.rules)
