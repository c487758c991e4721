"""A creature as it goes on the wire."""

from typing import get_args

from attrs import evolve

from vttbridge.language import render
from vttbridge.rules.creature import Condition, Creature, Prompt
from vttbridge.rules.features.catalogue import entry_text
from vttbridge.rules.play.conclusion import dc_of
from vttbridge.rules.play.rolls import added_to_death_saves
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.views import buttons
from vttbridge.tables.views.features import held_by
from vttbridge.wire.limits import INT32_MAX
from vttbridge.wire.states import Awaiting, Button, Number, State

CONDITIONS: tuple[Condition, ...] = get_args(Condition)
PUBLIC = (
    *("id", "name", "kind", "status", "conditions", "down_by", "injuries", "died_at"),
    *("hp", "temp_hp", "max_hp", "hp_limit", "true_max_hp", "hp_hidden"),
    *("successes", "failures", "exhaustion", "pips_hidden", "awaiting", "owed"),
)
"""The fields of a state that players may see. Any other is the GM's."""


def state_of(
    creature: Creature,
    rules: RuleSet,
    *,
    write: tuple[Number, ...] = (),
    reversals: tuple[str, ...] = (),
    secret: bool = False,
) -> State:
    """The GM's view, which holds the players' as `shown` under hidden saves."""
    offered = buttons.standing(creature, rules)
    state = _plain_state(creature, rules, write, reversals, offered)
    if not (rules.hidden_saves or creature.decoy):
        return state
    shown = _plain_state(creature.as_shown(), rules, write, reversals, (), is_decoy=True)
    shown = evolve(for_players(shown), write=write, pips_hidden=creature.decoy is not None)
    return evolve(state, shown=shown, secret=secret)


def for_players(state: State) -> State:
    shown = state.shown or state
    return State(**{name: getattr(shown, name) for name in PUBLIC}, write=())


def hides_hp(creature: Creature, rules: RuleSet) -> bool:
    """A player's own mount or companion has nothing to hide."""
    profile = creature.profile
    return rules.npc_hp == "hidden" and profile.kind == "npc" and not profile.owners


def awaiting(
    prompt: Prompt, creature: Creature, rules: RuleSet, is_decoy: bool = False
) -> Awaiting:
    dc = dc_of(prompt, creature, rules)
    is_hidden = is_decoy or rules.hidden_saves or creature.decoy is not None
    return Awaiting(
        prompt=prompt.id,
        check=prompt.check,
        dc=dc and min(dc, INT32_MAX),
        feature=prompt.feature,
        ability=None if prompt.ability == "con" else prompt.ability,
        bonus=added_to_death_saves(creature.profile, rules) if prompt.reason == "death" else 0,
        choice=prompt.is_choice and not prompt.for_gm,
        hidden=is_hidden and prompt.is_roll,
    )


def _plain_state(
    creature: Creature,
    rules: RuleSet,
    write: tuple[Number, ...],
    reversals: tuple[str, ...],
    offered: tuple[Button, ...],
    is_decoy: bool = False,
) -> State:
    profile, timer, limit = creature.profile, creature.timer, creature.hp_limit(rules)
    spent = tuple(feature for feature in creature.spent if feature in profile.features)
    return State(
        id=profile.id,
        name=profile.name,
        kind=profile.kind,
        status=creature.status,
        hp=creature.hp,
        max_hp=limit or profile.max_hp,
        successes=creature.successes,
        failures=creature.failures,
        exhaustion=creature.exhaustion,
        conditions=creature.conditions(rules),
        awaiting=next(
            (awaiting(p, creature, rules, is_decoy) for p in creature.asked(rules)), None
        ),
        write=write,
        hp_limit=limit,
        true_max_hp=profile.max_hp if limit else None,
        owed=len(creature.owed),
        remove=tuple(name for name in CONDITIONS if name in reversals) if reversals else (),
        spent_features=spent,
        restored_features=reversals and tuple(key for key in reversals if key not in CONDITIONS),
        wakes_in=timer.seconds if timer else None,
        wakes_at=timer.ends if timer else None,
        hidden=profile.hidden,
        initiative=profile.initiative,
        unmet=profile.is_unmet,
        ignored=creature.tracking == "ignored",
        label=profile.label if profile.tag else None,
        features=held_by(creature, rules),
        doubts=(creature.doubts or None) if creature.status == "dying" else None,
        falls=creature.falls,
        down_by=creature.down_by,
        injuries=tuple(render(entry_text(each), rules.language) for each in creature.injuries),
        died_at=creature.died_at if creature.status == "dead" else None,
        hp_hidden=hides_hp(creature, rules),
        temp_hp=profile.temp_hp if profile.temp_hp or "temp_hp" in write else None,
        buttons=offered,
        verbs=buttons.other_verbs(creature, rules, offered),
    )
