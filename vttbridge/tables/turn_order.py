"""The order and the rounds of a fight, where the table keeps its own."""

import re
from collections.abc import Iterable, Mapping

from vttbridge.rules.creature import Profile
from vttbridge.tables.table import CombatTurn, Header, Record
from vttbridge.wire.replies import Tracker

ROUND = re.compile(r"round (\d{1,9})")
NUMBERS = re.compile(r"(\d+)")


def round_name(number: int) -> str:
    """Every turn of a round has it, so each record shows whether it has had its turn."""
    return f"round {number}"


def round_of(turn: CombatTurn) -> int:
    """0 out of combat."""
    named = ROUND.fullmatch(turn.turn)
    return int(named[1]) if named else 0


def in_turn_order(records: Iterable[Record]) -> list[Record]:
    """Highest initiative first, then player characters, then as they joined."""
    return sorted(records, key=lambda record: place_of(record.creature.profile))


def place_of(profile: Profile) -> tuple[object, ...]:
    # Ids that the tracker and the console make start with a number that only grows.
    joined = [(len(part), part) for part in NUMBERS.split(profile.id)]
    is_newcomer, initiative = profile.id[0].isdigit(), profile.initiative
    return initiative is None, -(initiative or 0), profile.kind == "npc", is_newcomer, joined


def tracker_of(header: Header, records: Mapping[str, Record]) -> Tracker:
    if not header.tracker:
        return Tracker(on=False, round=0, order=())
    return Tracker(
        on=True,
        round=round_of(header.turn),
        order=tuple(record.creature.profile.id for record in in_turn_order(records.values())),
        current=header.turn.creature if header.turn.creature in records else None,
    )
