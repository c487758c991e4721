"""Text as a value, put into words only when its reader's language is known."""

from collections.abc import Iterable
from typing import Literal

from babel.numbers import format_decimal, format_percent
from msgspec import Struct

from vttbridge.language.catalogue import CONTEXT_MARK, ENGLISH, Catalogue, catalogue_of


class Phrase(Struct, frozen=True, tag=True, omit_defaults=True):
    """An English sentence or label, and what its placeholders stand for."""

    key: str
    values: "dict[str, int | str | Phrase | Listing]" = {}
    plural: str | None = None  # The English for any `count` but 1.

    def __str__(self) -> str:
        return render(self, ENGLISH)


class Listing(Struct, frozen=True, tag=True):
    """Texts joined as the language joins a list, or by a separator."""

    items: "tuple[str | Phrase | Listing, ...]"
    style: Literal["standard", "or"] | None = None
    separator: str = " "

    def __str__(self) -> str:
        return render(self, ENGLISH)

    def __bool__(self) -> bool:
        return bool(self.items)


Text = str | Phrase | Listing
"""A plain string is a name or somebody's own words, and is never translated."""


def t(english: str, /, **values: int | Text) -> Phrase:
    return Phrase(english, values)


def tn(one: str, many: str, /, *, count: int, **values: int | Text) -> Phrase:
    """A sentence that changes with its `count`."""
    return Phrase(one, {"count": count, **values}, many)


def tc(context: str, english: str, /, **values: int | Text) -> Phrase:
    """For English that means different things in different places, such as "Save"."""
    return Phrase(context + CONTEXT_MARK + english, values)


def all_of(items: Iterable[Text]) -> Listing:
    return Listing(tuple(items), "standard")


def any_of(items: Iterable[Text]) -> Listing:
    return Listing(tuple(items), "or")


def joined(texts: Iterable[Text], separator: str = " ") -> Listing:
    """Whole sentences or lines, one after another. Empty ones are left out."""
    return Listing(tuple(filter(None, texts)), None, separator)


def to_tenths(number: float, language: str) -> str:
    return format_decimal(round(number, 1), "0.0", catalogue_of(language).locale)


def percent(chance: float, language: str) -> str:
    """To a tenth, such as `40.4%`."""
    locale = catalogue_of(language).locale
    pattern = locale.percent_formats[None].pattern.replace("0", "0.0")
    return format_percent(round(chance, 3), pattern, locale)


def render(text: Text, language: str) -> str:
    return _render(text, catalogue_of(language))


def _render(text: Text, catalogue: Catalogue) -> str:
    if isinstance(text, str):
        return text
    if isinstance(text, Listing):
        items = [_render(item, catalogue) for item in text.items]
        return catalogue.listed(items, text.style) if text.style else text.separator.join(items)
    if text.plural is None:
        template = catalogue.singular(text.key)
    else:
        count = text.values["count"]
        assert isinstance(count, int)
        template = catalogue.plural(text.key, text.plural, count)
    if not text.values:
        return template
    return template.format_map(
        {
            name: value if isinstance(value, int | str) else _render(value, catalogue)
            for name, value in text.values.items()
        }
    )
