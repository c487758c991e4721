"""Sentences that are written in English where they are used, and shown in a table's language."""

from vttbridge.language.catalogue import ENGLISH, LANGUAGES, closest_language, native_name
from vttbridge.language.phrases import (
    Listing,
    Phrase,
    Text,
    all_of,
    any_of,
    joined,
    render,
    t,
    tc,
    tn,
)

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "Listing",
    "Phrase",
    "Text",
    "all_of",
    "any_of",
    "closest_language",
    "joined",
    "native_name",
    "render",
    "t",
    "tc",
    "tn",
]
