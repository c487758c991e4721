"""`hit` and `heal`: changes of HP that are typed, as if the tabletop had reported them."""

from typing import get_args

from msgspec.structs import replace

from vttbridge.language import Text, t
from vttbridge.rules.context import AgainstRules, Context
from vttbridge.rules.creature import Attack, Creature, Healing, Hit
from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.lines import Line
from vttbridge.rules.play.sheet import change_hp, follow_hp
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.commands.acting import on_each
from vttbridge.tables.commands.call import Call
from vttbridge.tables.commands.words import feature_ids, is_number, number, one_of
from vttbridge.tables.scene import Decision
from vttbridge.tables.steps import HEALING, HIT
from vttbridge.tables.table import Record
from vttbridge.wire.errors import Refusal

DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
CRITICAL = ("crit", "critical")


def hit(call: Call) -> Decision:
    rules = call.scene.rules
    call, damage, rest = _amount(call)
    types, effects = _damage_types(rules), feature_ids(rules, "hit")
    choices = [*CRITICAL, *get_args(Attack), *types, *effects]
    words = [one_of(word, choices, _no_such_detail) for word in rest]
    attacks = [attack for attack in get_args(Attack) if attack in words]
    if attacks[1:]:
        raise Refusal("bad_command", t("A hit is melee or ranged, not both."))
    blow = Hit(
        damage,
        critical=any(word in CRITICAL for word in words),
        attack=attacks[0] if attacks else None,
        types=tuple(word for word in words if word in types),
        effects=tuple(word for word in words if word in effects),
    )

    def act(record: Record, context: Context) -> Creature:
        creature = record.creature
        if creature.as_shown().status == "dead":
            raise AgainstRules(t("{name} is already dead.", name=creature.profile.label))
        absorbed = min(damage, creature.temp_hp)
        if absorbed:
            creature = creature.with_temp_hp(creature.temp_hp - absorbed)
            context.whisper(Line.ABSORBED, damage=absorbed, amount=creature.temp_hp)
        if not (left := damage - absorbed):
            return creature
        hp = max(0, creature.hp - left)
        after = _changed(call, creature, hp, replace(blow, damage=left), context)
        if hp or not context.told:
            context.whisper(Line.TAKES, damage=left, hp=after.hp)
        return after

    return replace(on_each(call, act), what=HIT)


def heal(call: Call) -> Decision:
    rules = call.scene.rules
    call, amount, rest = _amount(call)
    effects = tuple(one_of(word, feature_ids(rules, "hit"), _no_such_effect) for word in rest)

    def act(record: Record, context: Context) -> Creature:
        creature = record.creature
        hp = creature.hp + amount
        hp = min(hp, creature.highest_hp(rules)) if creature.profile.max_hp else hp
        if hp <= creature.hp:
            name = creature.profile.label
            raise AgainstRules(t("{name} has all the HP that they can.", name=name))
        healing = Healing(hp - creature.hp, effects)
        after = _changed(call, creature, hp, healing, context)
        if not (context.told or context.whispered):
            context.whisper(Line.HEALING_COMES, hp=healing.hp)
        return after

    return replace(on_each(call, act), what=HEALING)


def _changed(
    call: Call, creature: Creature, hp: int, cause: Hit | Healing, context: Context
) -> Creature:
    change = change_hp if call.scene.rules_apply_to(creature) else follow_hp
    return change(creature, hp, cause, context)


def _amount(call: Call) -> tuple[Call, int, list[str]]:
    """The call with only its name, the last number, and the words after that."""
    words = [word.strip(",") for word in call.words.split()]
    at = max((index for index, word in enumerate(words) if is_number(word)), default=None)
    # In `hit Goblin 2`, the 2 is more likely the goblin's than the damage.
    if at is None or call.split_at(at + 1)[0].is_whole_name:
        raise call.mistyped()
    rest = " ".join(words[at + 1 :]).replace(",", " ").split()
    return call.split_at(at)[0], number(words[at]), rest


def _no_such_detail(word: str) -> Text:
    return t("There is no damage type or effect '{word}'.", word=word)


def _no_such_effect(word: str) -> Text:
    return t("There is no effect '{word}'.", word=word)


def _damage_types(rules: RuleSet) -> list[str]:
    """With any that a table's own features speak of."""
    matches = (rule.reaction.when for each in catalogue(rules).rules.values() for rule in each)
    own = (kind.lower() for match in matches for kind in (*match.types, *match.not_types))
    return list(dict.fromkeys((*DAMAGE_TYPES, *own)))
