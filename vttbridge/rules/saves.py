"""Saves: who owes one, which one a roll answers, and what the die means."""

from vttbridge.rules.creature import Check, Creature, Prompt
from vttbridge.rules.damage import answer_feature
from vttbridge.rules.fate import die, exhaust, get_up, pay_failures, settle
from vttbridge.rules.lines import Line
from vttbridge.rules.scene import AgainstRules, Scene
from vttbridge.rules.values import evolve

UNASKED = Prompt("", "death")
"""Stands in for the prompt of a death save that nobody asked for."""

MOST_SAVES_OWED = 20
"""Under any options dying ends within 19 saves, so a longer queue could change nothing."""


def start_turn(creature: Creature, scene: Scene) -> Creature:
    """The dying owe a save. Behind a veil, so do those who only seem to be dying."""
    veil = creature.veil
    if creature.status != "dying" and not veil:
        return creature
    if sum(prompt.reason == "death" for prompt in creature.as_shown().owed) >= MOST_SAVES_OWED:
        return creature
    save = scene.ask("death")
    if veil:
        creature = evolve(creature, veil=evolve(veil, owed=(*veil.owed, save)))
    if creature.status != "dying":
        return creature
    return evolve(creature, owed=(*creature.owed, save))


def save_due(
    creature: Creature, check: Check | None, prompt_id: str | None, *, may_volunteer: bool
) -> Prompt:
    """The save that a roll would answer. With no `check`, that is the next one owed."""
    name = creature.profile.name
    for prompt in creature.open_prompts:
        is_roll = prompt.check in ("death", "constitution")
        if is_roll and check in (None, prompt.check) and prompt_id in (None, prompt.id):
            break
    else:
        if prompt_id or check == "constitution":
            raise AgainstRules(f"{name} owes no such save.")
        if creature.as_shown().status != "dying":
            raise AgainstRules(f"{name} is not dying, so makes no death save.")
        if not may_volunteer:
            raise AgainstRules(f"{name} owes no death save until their next turn.")
        prompt = UNASKED
    if not creature.veil and (blocker := _blocker(creature, prompt)):
        first = "the GM's decision" if blocker.reason == "confirm" else "the feature"
        raise AgainstRules(f"{name} cannot roll that until {first} is settled.")
    return prompt


def roll_for(creature: Creature, prompt: Prompt, scene: Scene) -> Creature:
    """Roll a save with the sidecar's own dice."""
    face = scene.dice(20)
    bonus = creature.profile.con_save if prompt.check == "constitution" else 0
    return apply_roll(creature, prompt, face, face + bonus, scene)


def roll_unprompted(creature: Creature, scene: Scene) -> Creature:
    """Roll the saves that this event asked for and that no player is to roll."""
    if scene.late:
        return creature
    for prompt in scene.asked:  # It grows: one roll can lead to another.
        # A prompt for a Constitution save would show that a veiled creature is still dying.
        secret = creature.veil and prompt.check == "constitution"
        if (scene.rules.rolls == "sidecar" or secret) and prompt.check in ("death", "constitution"):
            current = next((p for p in creature.open_prompts if p.id == prompt.id), None)
            if current and (creature.veil or not _blocker(creature, current)):
                creature = roll_for(creature, current, scene)
    return creature


def apply_roll(creature: Creature, prompt: Prompt, face: int, total: int, scene: Scene) -> Creature:
    real = _save_behind(creature, prompt)
    counts = real and not _blocker(creature, real)
    creature = evolve(creature, owed=_without(creature.owed, real or prompt))
    if veil := creature.veil:
        creature = evolve(creature, veil=evolve(veil, owed=_without(veil.owed, prompt)))
        if prompt.reason == "death" or prompt not in scene.asked:  # Any roll made by request.
            scene.feign(Line.SECRET_SAVE)
    if not counts:
        scene.tell(Line.IDLE_ROLL)
        return creature
    if prompt.reason == "death":
        return settle(_death_save(creature, face, total, scene), scene)
    passed = _constitution_save(face, total, prompt.dc or 0, scene)
    if prompt.reason == "undead_fortitude":
        return answer_feature(creature, prompt, passed, scene)
    return (
        settle(exhaust(creature, 1, scene), scene)
        if passed
        else die(creature, "constitution", scene)
    )


def _save_behind(creature: Creature, prompt: Prompt) -> Prompt | None:
    """The save that a roll really is. A decoy's prompt stands for any death save that is owed."""
    if prompt is UNASKED:
        return prompt if creature.status == "dying" else None
    return prompt if prompt in creature.owed else creature.owes("death")


def _death_save(creature: Creature, face: int, total: int, scene: Scene) -> Creature:
    rules = scene.rules
    if face == 20:
        scene.tell(Line.NATURAL_20, die=face)
        scene.tell(Line.GETS_UP, hp=1)
        return get_up(creature, 1, rules)
    if face == 1:
        scene.tell(Line.NATURAL_1, die=face)
        return _fail(creature, rules.natural_1_failures, scene)
    counted = total if rules.save_modifiers else face
    passed = counted >= rules.save_dc
    line = Line.SAVE_PASSES if passed else Line.SAVE_FAILS
    scene.tell(line, die=face, total=counted, dc=rules.save_dc)
    if total != face:
        scene.tell(
            Line.DIE_AND_BONUS if rules.save_modifiers else Line.BARE_DIE, face=face, total=total
        )
    return (
        evolve(creature, successes=creature.successes + 1) if passed else _fail(creature, 1, scene)
    )


def _fail(creature: Creature, count: int, scene: Scene) -> Creature:
    if scene.rules.counts_failures:
        scene.tell(Line.FAILURE if count == 1 else Line.FAILURES, count=count)
    return pay_failures(creature, count, scene)


def _constitution_save(face: int, total: int, dc: int, scene: Scene) -> bool:
    line = Line.CONSTITUTION_PASSES if total >= dc else Line.CONSTITUTION_FAILS
    scene.tell(line, die=face, total=total, dc=dc)
    if total != face:
        scene.tell(Line.DIE_AND_BONUS, face=face)
    return total >= dc


def _blocker(creature: Creature, prompt: Prompt) -> Prompt | None:
    """A decision that must come before this roll."""
    first = creature.owes("confirm") or creature.pending_feature
    return first if first and first.id != prompt.id else None


def _without(owed: tuple[Prompt, ...], prompt: Prompt) -> tuple[Prompt, ...]:
    return tuple(other for other in owed if other.id != prompt.id)
