"""Who may act on a creature, and whether the prompt that they answer is still open."""

from vttbridge.language import t
from vttbridge.rules.creature import Creature
from vttbridge.tables.steps import entry_prompt
from vttbridge.tables.table import Record, Table, unknown_creature
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import User


def owns(user: User, creature: Creature) -> bool:
    return user.gm or user.id in creature.profile.owners


def may_know_of(user: User, creature: Creature) -> bool:
    return creature.profile.is_known or owns(user, creature)


def record_for(user: User, table: Table, creature_id: str) -> Record:
    """To a player, one whom they may not know of does not exist."""
    record = table.record(creature_id)
    if not may_know_of(user, record.creature):
        raise unknown_creature(creature_id)
    return record


def as_seen_by(user: User, creature: Creature) -> Creature:
    return creature if user.gm else creature.as_shown()


def require_owner(user: User, creature: Creature) -> None:
    if not owns(user, creature):
        name = creature.profile.label
        fault = t("Only the GM, or a player who owns {name}, may do that.", name=name)
        raise Refusal("forbidden", fault)


def require_open(prompt_id: str | None, record: Record, user: User) -> None:
    if prompt_id is None or (user.gm and prompt_id == entry_prompt(record.step)):
        return
    creature = as_seen_by(user, record.creature)
    if all(prompt.id != prompt_id for prompt in creature.open_prompts):
        raise closed_prompt()


def closed_prompt() -> Refusal:
    fault = t("That prompt is closed: it was answered, or play has moved on.")
    return Refusal("prompt_closed", fault)
