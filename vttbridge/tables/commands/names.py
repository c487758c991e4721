"""Finds the one creature that a person means, or refuses with the candidates."""

import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches

from vttbridge.wire.errors import Refusal

CANDIDATES_LISTED = 8


def find(typed: str, names: Mapping[str, str]) -> str:
    """The id for a whole name, an id or a unique prefix. `names` is by id."""
    typed = typed.strip()
    wanted = _folded(typed)
    matches = [key for key, name in names.items() if wanted in (_folded(name), _folded(key))]
    if typed in matches and all(_folded(names[key]) != wanted for key in matches):
        return typed  # Ids may differ only in case.
    bare = _unaccented(typed.strip("\"'\u201c\u201d"))
    bare_names = {} if matches else {key: _unaccented(name) for key, name in names.items()}
    matches = (
        matches
        or [key for key, name in bare_names.items() if name == bare]
        or [key for key, name in bare_names.items() if bare and name.startswith(bare)]
    )
    if len(matches) == 1:
        return matches[0]
    if matches:
        listed = _listed([f"{names[key]} ({key})" for key in matches])
        raise Refusal("bad_command", f"{typed!r} could be {listed}. Select one, or give its id.")
    close = set(get_close_matches(bare, set(bare_names.values()), CANDIDATES_LISTED))
    near = [names[key] for key, name in bare_names.items() if name in close or bare in name]
    hint = (
        f"Did you mean {_listed(near)}?" if near else f"The table has {_listed([*names.values()])}."
    )
    raise Refusal("unknown_creature", f"Nobody is called {typed!r}. {hint}")


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _unaccented(text: str) -> str:
    parts = unicodedata.normalize("NFKD", _folded(text))
    return parts if parts.isascii() else "".join(c for c in parts if not unicodedata.combining(c))


def _listed(names: list[str]) -> str:
    others = len(names) - CANDIDATES_LISTED
    listed = ", ".join(names[:CANDIDATES_LISTED]) or "no creatures yet"
    return f"{listed} and {others} more" if others > 0 else listed
