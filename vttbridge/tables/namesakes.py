"""Short tags, such as `#2`, that tell creatures of one name apart.

They are the GM's. To players, a `#9` would tell of eight more.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import count

from msgspec.structs import replace

from vttbridge.rules.creature import Creature, Profile
from vttbridge.tables.table import Record

TAG = re.compile(r" #h?\d+\b")


def untagger(records: Mapping[str, Record]) -> Callable[[str], str]:
    """Takes the tags out of a text, and leaves a number that is part of somebody's name."""
    names = (record.creature.profile.name for record in records.values())
    numbered = tuple(
        name[: found.end()] for name in names if "#" in name for found in TAG.finditer(name)
    )
    return partial(TAG.sub, lambda tag: tag[0] * tag.string.endswith(numbered, 0, tag.end()))


def new_tags(records: Mapping[str, Record], revised: Iterable[Profile]) -> dict[str, str]:
    """The tags that must change, by id, now that these have these profiles."""
    moved = []
    holding: dict[str, Profile] = {}  # An undo may bring a tag back, with or without its holder.
    for profile in revised:
        record = records.get(profile.id)
        if record is None:
            moved.append(profile)
            holding |= {profile.id: profile} if profile.tag else {}
        elif (profile.name, profile.hidden) != ((was := record.creature.profile).name, was.hidden):
            moved.append(profile)
        elif profile.tag != was.tag:
            holding[profile.id] = profile
    if not moved:
        return {}
    stored = {key: record.creature.profile for key, record in records.items()}
    namesakes = Namesakes((stored | holding).values())
    for profile in moved:
        namesakes.admit(profile)
    return namesakes.tags


def with_tag(creature: Creature, tag: str) -> Creature:
    return replace(creature, profile=replace(creature.profile, tag=tag))


class Namesakes:
    """Hidden creatures are counted apart."""

    def __init__(self, profiles: Iterable[Profile]) -> None:
        self._holders: dict[tuple[str, bool], dict[str, str]] = defaultdict(dict)
        self.tags: dict[str, str] = {}  # Those given out, by id.
        for profile in profiles:
            self._holders_of(profile.name, profile.hidden).setdefault(profile.tag, profile.id)

    def admit(self, profile: Profile) -> None:
        """It keeps a tag that it holds. One that is alone needs none."""
        holders = self._holders_of(profile.name, profile.hidden)
        for hidden in {profile.hidden, True}:
            others = self._holders_of(profile.name, hidden)
            if others.get("", profile.id) != profile.id:
                self._give(others, others.pop(""), hidden)
        if holders.get(profile.tag) == profile.id:
            return
        rivals = (*holders.values(), *self._holders_of(profile.name, hidden=False).values())
        if any(key != profile.id for key in rivals):
            self._give(holders, profile.id, profile.hidden)
        else:
            holders[""], self.tags[profile.id] = profile.id, ""

    def _holders_of(self, name: str, hidden: bool) -> dict[str, str]:
        return self._holders[" ".join(name.casefold().split()), hidden]

    def _give(self, holders: dict[str, str], key: str, hidden: bool) -> None:
        prefix = "h" if hidden else ""
        numbers = count(len(holders) + 1)
        self.tags[key] = tag = next(
            f"{prefix}{n}" for n in numbers if f"{prefix}{n}" not in holders
        )
        holders[tag] = key
