"""Short tags, such as `#2`, that tell creatures of one name apart."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from vttbridge.rules.creature import Profile


class Namesakes:
    """Hidden creatures are counted apart, so that a tag does not show how many there are."""

    def __init__(self, profiles: Iterable[Profile]) -> None:
        self._holders: dict[tuple[str, bool], dict[str, str]] = defaultdict(dict)
        self.no_longer_alone: dict[str, str] = {}  # The tag that each of these now needs, by id.
        for profile in profiles:
            self._tags(profile.name, profile.hidden).setdefault(profile.tag, profile.id)

    def tagged(self, profile: Profile) -> Profile:
        """It keeps a tag that it holds. One that is alone needs none."""
        tags = self._tags(profile.name, profile.hidden)
        if tags.get(profile.tag) == profile.id:
            return profile
        for hidden in {profile.hidden, True}:
            others = self._tags(profile.name, hidden)
            if others.get("", profile.id) != profile.id:
                first = others.pop("")
                self.no_longer_alone[first] = _take(others, first, hidden)
        holders = (*tags.values(), *self._tags(profile.name, hidden=False).values())
        if any(key != profile.id for key in holders):
            return replace(profile, tag=_take(tags, profile.id, profile.hidden))
        tags[""] = profile.id
        return replace(profile, tag="")

    def _tags(self, name: str, hidden: bool) -> dict[str, str]:
        return self._holders[" ".join(name.casefold().split()), hidden]


def _take(tags: dict[str, str], holder: str, hidden: bool) -> str:
    prefix = "h" if hidden else ""
    tag = next(f"{prefix}{n}" for n in count(len(tags) + 1) if f"{prefix}{n}" not in tags)
    tags[tag] = holder
    return tag
