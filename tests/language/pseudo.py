"""A language in which every sentence is translated into Cyrillic, so that English stands out."""

import re
import string
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from scripts.translate.source import template
from vttbridge.language.catalogue import catalogue_of, forms_of, key_of
from vttbridge.rules.features.catalogue import FEATURES
from vttbridge.rules.rulesets.option import spell
from vttbridge.rules.rulesets.option_table import OPTIONS
from vttbridge.rules.rulesets.presets import PRESETS
from vttbridge.tables.commands.verbs import VERBS
from vttbridge.wire.strict import TYPES

COMMAND_WORDS = " ".join(
    [
        *("/dying", *TYPES, *FEATURES, *PRESETS, *OPTIONS),
        *(f"{name} {verb.takes}" for name, verb in VERBS.items()),
        *(spell(choice) for option in OPTIONS.values() for choice in option.choices),
    ]
)
"""What is typed stays English."""

PSEUDO = "fr"  # It borrows this tag, and so French lists.
_LOWER = "абцдефгхийклмнопщрстувшжыз"
_LETTERS = str.maketrans(string.ascii_letters, _LOWER + _LOWER.upper())


def garbled(english):
    """Also for a whole file of Foundry's."""
    if isinstance(english, dict):
        return {key: garbled(value) for key, value in english.items()}
    return re.sub(r"({\w+})|[A-Za-z]", lambda m: m[1] or m[0].translate(_LETTERS), english)


@cache
def _forms():
    return {key_of(each): tuple(map(garbled, forms_of(each.id))) for each in template() if each.id}


@contextmanager
def pseudo_language():
    with patch.dict(catalogue_of(PSEUDO).forms, _forms(), clear=True):
        yield


def english_in(text, allowed=""):
    """The first line with each English word that is not in `allowed`, as names and commands are."""
    words = re.compile(r"[A-Za-z][A-Za-z_]+").findall
    known, found = {"et", "ou", *words(allowed)}, []
    for line in text.splitlines():
        if new := set(words(line)) - known:
            found.append(f"{sorted(new)} in {line}")
            known |= new
    return "\n".join(found)


async def text_of(page, selector="body"):
    """All that these elements show or tell a screen reader, hidden or not, a piece to a line."""
    script = """(roots) => roots.flatMap((root) => [root, ...root.querySelectorAll("*")])
        .filter((each) => !each.matches("script, style, noscript, .too-old"))
        .flatMap((each) => [
            ...[...each.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
            ...["aria-label", "title", "placeholder", "label", "alt", "data-tooltip"]
                .map((name) => each.getAttribute(name) ?? ""),
        ]).join("\\n")"""
    return await page.locator(selector).evaluate_all(script)
