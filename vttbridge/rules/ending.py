"""The last step of every transition: roll what is due, draw the veil, and say what is at stake."""

from vttbridge.rules.creature import Creature, Prompt, Veil
from vttbridge.rules.lines import Line
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.saves import roll_unprompted
from vttbridge.rules.scene import Scene
from vttbridge.rules.values import evolve

OWES = {
    "death": Line.OWES_DEATH_SAVE,
    "massive_damage": Line.OWES_CONSTITUTION,
    "undead_fortitude": Line.OWES_FORTITUDE,
    "relentless_endurance": Line.OWES_RELENTLESS,
    "confirm": Line.DEATH_WAITS,
}
STANDING = {
    "up": Line.IS_UP,
    "dying": Line.IS_DYING,
    "stable": Line.STABLE,
    "knocked_out": Line.IS_KNOCKED_OUT,
    "dead": Line.IS_DEAD,
}


def conclude(before: Creature, after: Creature, scene: Scene) -> Creature:
    if scene.asked:
        after = roll_unprompted(after, scene)
        _warn_of_backlog(after, scene)
    after = _veil(after, scene)
    if scene.told:
        _tell_stakes(before, after, scene)
    rules = scene.rules
    if prompt := announced(before.owed, after.owed, scene):
        scene.tell(OWES[prompt.reason], dc=dc_of(prompt, rules) or 0)
    if (
        scene.secret
        and before.veil
        and after.veil
        and announced(before.veil.owed, after.veil.owed, scene)
    ):
        scene.feign(Line.OWES_DEATH_SAVE, dc=rules.save_dc)
    return after


def announced(was: tuple[Prompt, ...], owed: tuple[Prompt, ...], scene: Scene) -> Prompt | None:
    """The prompt to put to the table: the next one, if it is new or its turn has come again."""
    if not owed:
        return None
    is_next_now = not was or was[0].id != owed[0].id
    is_reminder = owed[-1].reason == "death" and owed[-1] in scene.asked
    return owed[0] if is_next_now or is_reminder else None


def dc_of(prompt: Prompt, rules: RuleSet) -> int | None:
    return rules.save_dc if prompt.reason == "death" else prompt.dc


def describe(creature: Creature, scene: Scene) -> None:
    """Tell how it stands."""
    scene.tell(STANDING[creature.status], hp=creature.hp)
    if creature.exhaustion:
        scene.tell(Line.HAS_EXHAUSTION, level=creature.exhaustion)
    if creature.status == "dying":
        _tell_tally(creature, scene)


def _warn_of_backlog(creature: Creature, scene: Scene) -> None:
    count = sum(prompt.reason == "death" for prompt in creature.owed)
    if count > 1 and scene.asked[0].reason == "death" and not creature.owes("confirm"):
        scene.whisper(Line.SAVES_PILE_UP, count=count)


def _veil(creature: Creature, scene: Scene) -> Creature:
    """Hide a creature from when it starts dying until it is up, or the GM reveals it."""
    if creature.veil and (creature.hp or scene.revealed or not scene.rules.hidden_saves):
        creature = evolve(creature, veil=None)
    scene.secret = creature.veil is not None
    needs_veil = scene.rules.hidden_saves and creature.status == "dying" and not creature.hp
    if creature.veil or not needs_veil or creature.pending_feature or creature.left_alone:
        return creature
    owed = tuple(prompt for prompt in creature.owed if prompt.reason == "death")
    veil = Veil(creature.successes, creature.failures, creature.exhaustion, owed)
    return evolve(creature, veil=veil)


def _tell_stakes(before: Creature, after: Creature, scene: Scene) -> None:
    rules = scene.rules
    if after.status == "dead" or after.owes("confirm") or after.pending_feature:
        return
    limit, old_limit = after.hp_limit(rules), before.hp_limit(rules)
    if limit and not old_limit:
        scene.tell(Line.LIMIT_STARTS, limit=limit)
    elif old_limit and not limit:
        scene.tell(Line.LIMIT_ENDS)
    if after.vitals == before.vitals and not before.pending_feature:
        return
    if after.status == "dying":
        _tell_progress(before, after, scene)
    elif after.failures and before.status == "dying":
        scene.tell(Line.FAILURES_KEPT, count=after.failures)
    if not rules.counts_failures and after.exhaustion == rules.fatal_exhaustion - 1:
        scene.tell(Line.LAST_LEVEL)


def _tell_progress(before: Creature, after: Creature, scene: Scene) -> None:
    rules = scene.rules
    is_last_chance = rules.counts_failures and after.failures == rules.failures - 1
    if is_last_chance and after.failures > before.failures and before.status != "up":
        scene.tell(Line.ONE_MORE)
        return
    if before.status == "up" and not after.successes and not after.failures:
        scene.tell(Line.SAVES_BEGIN)
    else:
        _tell_tally(after, scene)
    if is_last_chance:
        scene.tell(Line.ONE_MORE_FAILURE)


def _tell_tally(creature: Creature, scene: Scene) -> None:
    rules = scene.rules
    tally = {"successes": creature.successes, "needed": rules.successes}
    if rules.counts_failures:
        fact = Line.TALLY, {**tally, "failures": creature.failures, "fatal": rules.failures}
    else:
        fact = Line.EXHAUSTION_TALLY, {**tally, "fatal": rules.fatal_exhaustion}
    if all(line is not fact[0] for line, _ in scene.told):
        scene.tell(fact[0], **fact[1])
