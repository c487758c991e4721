"""Finds the one creature that a person means, or refuses with the candidates."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from vttbridge.rules.creature import Profile
from vttbridge.wire.errors import Refusal

CANDIDATES_LISTED = 8
QUOTES = str.maketrans("\u2018\u2019\u02bc`\u00b4\u201c\u201d\u2013\u2014", "'''''\"\"--")
TAGGED = re.compile(r"(?P<name>.+?) ?#(?P<tag>h?\d+)")
# A name cut short here could be another's whole name, as `Goblin 1` is of `Goblin 10`.
NUMBERING = re.compile(r"(\d|\s\(?([a-z]|[ivx]+))$")


def find(typed: str, profiles: Mapping[str, Profile], gone: Iterable[str] = ()) -> str:
    """The id for a whole name, a label, an id or a unique prefix. `gone` are names that were."""
    typed = typed.strip()
    wanted = _folded(typed)
    matches = [
        key for key, each in profiles.items() if wanted in (_folded(each.name), _folded(key))
    ]
    if typed in matches and all(_folded(profiles[key].name) != wanted for key in matches):
        return typed  # Ids may differ only in case.
    bare = unaccented(wanted.strip("\"'"))
    names = {} if matches else {key: unaccented(each.name) for key, each in profiles.items()}
    matches = matches or [key for key, name in names.items() if name == bare]
    if not matches and (tagged := TAGGED.fullmatch(bare)):
        named = [key for key, name in names.items() if name == tagged["name"]]
        if not named and not is_among(tagged["name"], gone):
            named = _starting(tagged["name"], names)
            named = [key for key in named if profiles[key].tag]
        matches = [key for key in named if _tag(profiles[key]) == tagged["tag"]]
    elif not matches and not is_among(bare, gone):
        matches = _starting(bare, names)
    if len(matches) == 1:
        return matches[0]
    if matches:
        listed = _listed(_told_apart([profiles[key] for key in matches]))
        raise Refusal("bad_command", f"{typed!r} could be {listed}. Say which, or select one.")
    close = set(get_close_matches(bare, set(names.values()), CANDIDATES_LISTED))
    near = [profiles[key] for key, name in names.items() if name in close or bare in name]
    listed = _listed(_told_apart(near or [*profiles.values()]))
    hint = f"Did you mean {listed}?" if near else f"The table has {listed}."
    raise Refusal("unknown_creature", f"Nobody is called {typed!r}. {hint}")


def is_among(typed: str, names: Iterable[str]) -> bool:
    return unaccented(typed) in map(unaccented, names)


def _starting(start: str, names: Mapping[str, str]) -> list[str]:
    """If the start ends in a number or the like, that must be the whole of it."""
    is_numbered = NUMBERING.search(start)
    return [
        key
        for key, name in names.items()
        if start
        and name.startswith(start)
        and not (is_numbered and name[len(start) :][:1].isalnum())
    ]


def _tag(profile: Profile) -> str:
    return profile.tag or ("h1" if profile.hidden else "1")


def _told_apart(profiles: list[Profile]) -> list[str]:
    counts = Counter(_folded(each.name) for each in profiles)
    return [f"{p.name} #{_tag(p)}" if counts[_folded(p.name)] > 1 else p.label for p in profiles]


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text.translate(QUOTES)).casefold().split())


def unaccented(text: str) -> str:
    parts = unicodedata.normalize("NFKD", _folded(text))
    return parts if parts.isascii() else "".join(c for c in parts if not unicodedata.combining(c))


def _listed(names: list[str]) -> str:
    others = len(names) - CANDIDATES_LISTED
    listed = ", ".join(names[:CANDIDATES_LISTED]) or "no creatures yet"
    return f"{listed} and {others} more" if others > 0 else listed
