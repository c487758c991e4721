"""The GM's word, which the rules take as final."""

from vttbridge.rules import fate
from vttbridge.rules.creature import Creature
from vttbridge.rules.damage import answer_feature
from vttbridge.rules.lines import Line
from vttbridge.rules.scene import AgainstRules, Scene
from vttbridge.rules.sheet import adopt
from vttbridge.rules.values import evolve


def kill(creature: Creature, scene: Scene) -> Creature:
    if creature.status == "dead":
        raise AgainstRules(f"{creature.profile.name} is already dead.")
    if scene.late:  # The GM gave the word without seeing what the backlog would do.
        return fate.die(creature, "gm", scene)
    return fate.perish(creature, scene)


def revive(creature: Creature, scene: Scene) -> Creature:
    if creature.status != "dead":
        hint = " Use deny to cancel the waiting death." if creature.owes("confirm") else ""
        raise AgainstRules(f"{creature.profile.name} is not dead.{hint}")
    scene.tell(Line.REVIVED)
    alive = fate.short_of_death(evolve(creature, failures=0), scene.rules)
    return fate.get_up(alive, 1, scene.rules)


def stabilise(creature: Creature, scene: Scene) -> Creature:
    name, rules = creature.profile.name, scene.rules
    if rules.last_success != "stable":
        raise AgainstRules(f"Nobody is stable under {rules.preset}. Heal {name}, or use spare.")
    if creature.status == "dead":
        raise AgainstRules(f"{name} is dead. Use revive, knockout or undo.")
    if creature.status != "dying":
        raise AgainstRules(f"{name} is not dying.")
    return fate.stabilise(fate.lift_death(creature, scene), scene)


def unstabilise(creature: Creature, scene: Scene) -> Creature:
    if creature.status != "stable":
        raise AgainstRules(f"{creature.profile.name} is not stable.")
    scene.tell(Line.DYING_AGAIN)
    return evolve(creature, status="dying", timer=None)


def knock_out(creature: Creature, scene: Scene) -> Creature:
    return fate.knock_out(_as_before_the_drop(creature, scene), scene)


def spare(creature: Creature, scene: Scene) -> Creature:
    spared = _as_before_the_drop(creature, scene)
    scene.tell(Line.SPARED)
    return fate.get_up(spared, 1, scene.rules)


def decide(creature: Creature, agreed: bool, scene: Scene) -> Creature:
    """Answer `confirm` or `deny` to a waiting death or feature."""
    if creature.owes("confirm"):
        if agreed:
            return fate.perish(creature, scene)
        return fate.settle(fate.lift_death(creature, scene), scene)
    if feature := creature.pending_feature:
        return answer_feature(creature, feature, agreed, scene)
    raise AgainstRules(f"No death or feature of {creature.profile.name} waits for an answer.")


def ignore(creature: Creature, scene: Scene) -> Creature:
    scene.tell(Line.IGNORED)
    if creature.status != "dead":
        released = fate.get_up(fate.lift_death(creature, scene), creature.hp, scene.rules)
        creature = evolve(released, owed=())
    return evolve(creature, ruling="ignored", veil=None)


def track(creature: Creature, scene: Scene) -> Creature:
    scene.tell(Line.TRACKED)
    creature = evolve(creature, ruling="tracked")
    return creature if creature.left_alone else adopt(creature, scene)


def _as_before_the_drop(creature: Creature, scene: Scene) -> Creature:
    """Refund what its latest drop has cost."""
    if creature.status == "up":
        raise AgainstRules(f"{creature.profile.name} is up, so has no drop to replace. Try undo.")
    if before := creature.before_drop:
        exhaustion = min(creature.exhaustion, before.exhaustion)
        creature = evolve(creature, failures=before.failures, exhaustion=exhaustion)
    return fate.short_of_death(evolve(creature, owed=()), scene.rules)
