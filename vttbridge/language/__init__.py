"""Sentences that are written in English where they are used, and shown in a table's language."""

from vttbridge.language.catalogue import ENGLISH, LANGUAGES, closest_language, native_name
from vttbridge.language.phrases import (
    Listing,
    Phrase,
    Text,
    all_of,
    any_of,
    joined,
    percent,
    render,
    t,
    tc,
    tn,
    to_tenths,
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
    "percent",
    "render",
    "t",
    "tc",
    "tn",
    "to_tenths",
]
