"""Finds the creatures that a person means, or refuses with the candidates."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property

from vttbridge.language import Text, joined, t, tn
from vttbridge.rules.creature import Profile
from vttbridge.wire.errors import Refusal

CANDIDATES_LISTED = 8
QUOTES = str.maketrans("\u2018\u2019\u02bc`\u00b4\u201c\u201d\u2013\u2014", "'''''\"\"--")
TAGGED = re.compile(r"(?P<name>.+?) ?#(?P<tag>h?\d+)")
# A name cut short here could be another's whole name, as `Goblin 1` is of `Goblin 10`.
NUMBERING = re.compile(r"(\d|\s\(?([a-z]|[ivx]+))$")


class Names:
    """Those whom one person may name, by id. `gone` are names that were, and must find no other."""

    def __init__(self, profiles: Mapping[str, Profile], gone: Iterable[str] = ()) -> None:
        self._profiles = profiles
        self._gone = gone

    def find_all(self, typed: str) -> list[str]:
        """The ids for names with commas between them."""
        return list(dict.fromkeys(map(self.find, dict.fromkeys(self._split(typed)))))

    def find(self, typed: str) -> str:
        """The id for a whole name, a label, an id or a unique prefix."""
        typed, profiles = typed.strip(), self._profiles
        matches = self._exactly.get(_folded(typed), [])
        if typed in matches and all(_folded(profiles[k].name) != _folded(typed) for k in matches):
            return typed  # Ids may differ only in case.
        matches = matches or self._loosely(_bare(typed))
        if len(matches) == 1:
            return matches[0]
        if not matches:
            raise Refusal("unknown_creature", self._nobody_called(typed))
        names = _listed([profiles[key] for key in matches])
        text = t("'{typed}' could be {names}. Say which, or select one.", typed=typed, names=names)
        raise Refusal("bad_command", text)

    def is_whole(self, typed: str) -> bool:
        """Whether it is a whole name, or a list that ends in one."""
        return any(_bare(last) in self._whole for last in [*self._split(typed)][-1:])

    @cached_property
    def _exactly(self) -> dict[str, list[str]]:
        ids = defaultdict(list)
        for key, profile in self._profiles.items():
            for spelling in {_folded(profile.name), _folded(key)}:
                ids[spelling].append(key)
        return ids

    @cached_property
    def _plain(self) -> dict[str, str]:
        return {key: unaccented(profile.name) for key, profile in self._profiles.items()}

    @cached_property
    def _whole(self) -> set[str]:
        return {*self._plain.values(), *map(unaccented, self._gone)}

    def _split(self, typed: str) -> Iterator[str]:
        """A comma that is part of a whole name or an id, as in `Bob, the Bold`, does not split."""
        parts, start = typed.split(","), 0
        spellings = (*self._whole, *self._profiles) if parts[1:] else ()
        longest = 1 + max((each.count(",") for each in spellings), default=0)
        while start < len(parts):
            end = min(len(parts), start + longest)
            while end > start + 1 and not self._is_one(",".join(parts[start:end]).strip()):
                end -= 1
            if name := ",".join(parts[start:end]).strip():
                yield name
            start = end

    def _is_one(self, typed: str) -> bool:
        tagged = TAGGED.fullmatch(bare := _bare(typed))
        return typed in self._profiles or (tagged["name"] if tagged else bare) in self._whole

    def _loosely(self, bare: str) -> list[str]:
        tagged = None if bare in self._whole else TAGGED.fullmatch(bare)
        name = tagged["name"] if tagged else bare
        if name in self._whole:
            found = [key for key, each in self._plain.items() if each == name]
        else:
            found = [k for k in self._starting(name) if not tagged or self._profiles[k].tag]
        return [key for key in found if not tagged or _tag(self._profiles[key]) == tagged["tag"]]

    def _starting(self, start: str) -> list[str]:
        """If the start ends in a number or the like, that must be the whole of it."""
        is_numbered = NUMBERING.search(start)
        return [
            key
            for key, name in self._plain.items()
            if start
            and name.startswith(start)
            and not (is_numbered and name[len(start) :][:1].isalnum())
        ]

    def _nobody_called(self, typed: str) -> Text:
        bare, names = _bare(typed), self._plain
        close = set(get_close_matches(bare, set(names.values()), CANDIDATES_LISTED))
        near = [self._profiles[key] for key, name in names.items() if name in close or bare in name]
        if near:
            hint = t("Did you mean {names}?", names=_listed(near))
        elif self._profiles:
            hint = t("The table has {names}.", names=_listed([*self._profiles.values()]))
        else:
            hint = t("The table has no creatures yet.")
        return joined([t("Nobody is called '{typed}'.", typed=typed), hint])


def unaccented(text: str) -> str:
    parts = unicodedata.normalize("NFKD", _folded(text))
    return parts if parts.isascii() else "".join(c for c in parts if not unicodedata.combining(c))


def some_of(names: list[str]) -> Text:
    """The first few, and a count of the rest."""
    first, others = joined(names[:CANDIDATES_LISTED], ", "), len(names) - CANDIDATES_LISTED
    if others <= 0:
        return first
    return tn("{names} and {count} more", "{names} and {count} more", count=others, names=first)


def _listed(profiles: list[Profile]) -> Text:
    counts = Counter(_folded(each.name) for each in profiles)
    return some_of(
        [f"{p.name} #{_tag(p)}" if counts[_folded(p.name)] > 1 else p.label for p in profiles]
    )


def _tag(profile: Profile) -> str:
    return profile.tag or ("1" if profile.is_known else "h1")


def _bare(typed: str) -> str:
    return unaccented(_folded(typed).strip("\"'"))


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text.translate(QUOTES)).casefold().split())
