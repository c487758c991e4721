"""Each language's translations, read from its folder in `locales/`."""

import gettext
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from attrs import frozen
from babel import Locale
from babel.lists import format_list
from babel.messages import Message, pofile

ENGLISH = "en"
LOCALES = Path(__file__).parent.parent / "locales"
MESSAGES = "messages.po"
FOUNDRY = "foundry.json"
LANGUAGES = (ENGLISH, *sorted(file.parent.name for file in LOCALES.glob(f"*/{MESSAGES}")))
CONTEXT_MARK = "\x04"  # Between a context and its sentence, as in gettext's own keys.

_PLACEHOLDER = re.compile(r"{\w+}|[{}]")


@frozen
class Catalogue:
    """What is missing from it is said in English."""

    locale: Locale
    forms: dict[str, tuple[str, ...]]
    form_for: Callable[[int], int]

    def singular(self, key: str) -> str:
        forms = self.forms.get(key)
        return forms[0] if forms else key.rpartition(CONTEXT_MARK)[2]

    def plural(self, one: str, many: str, count: int) -> str:
        if forms := self.forms.get(one):
            return forms[min(self.form_for(count), len(forms) - 1)]
        return one if count == 1 else many

    def listed(self, items: Sequence[str], style: Literal["standard", "or"]) -> str:
        return items[0] if len(items) == 1 else format_list(items, style, self.locale)


@cache
def catalogue_of(language: str) -> Catalogue:
    """English's is empty, and also stands in for a language that this release lacks."""
    if language not in LANGUAGES[1:]:
        return Catalogue(Locale("en", "GB"), {}, lambda count: int(count != 1))
    with (LOCALES / language / MESSAGES).open("rb") as file:
        messages = pofile.read_po(file)
    forms = {key_of(each): forms_of(each.string) for each in messages if is_usable(each)}
    return Catalogue(locale_of(language), forms, gettext.c2py(messages.plural_expr))


def locale_of(language: str) -> Locale:
    return Locale.parse(language, sep="-")


def native_name(language: str) -> str:
    name = locale_of(language).display_name or language
    return name[0].upper() + name[1:]


def closest_language(wanted: Iterable[str]) -> str:
    """The first of a reader's languages that we have: `de-AT` gets `de`, and `pt` gets `pt-BR`."""
    known = {language.partition("-")[0]: language for language in reversed(LANGUAGES)}
    known |= {language.lower(): language for language in LANGUAGES}
    for tag in (tag.strip().lower() for tag in wanted):
        if language := known.get(tag) or known.get(tag.partition("-")[0]):
            return language
    return ENGLISH


def key_of(message: Message) -> str:
    english = forms_of(message.id)[0]
    return message.context + CONTEXT_MARK + english if message.context else english


def forms_of(text: str | Sequence[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def is_usable(message: Message) -> bool:
    english, forms = forms_of(message.id), forms_of(message.string)
    is_done = bool(message.id) and all(forms) and not message.fuzzy
    return is_done and all(fits(form, english) for form in forms)


def fits(translation: str, english: Sequence[str]) -> bool:
    """Whether it has the placeholders of its English forms. A plural may spell out `{count}`."""
    wanted = {found for form in english for found in _PLACEHOLDER.findall(form)}
    optional = {"{count}"} if len(english) > 1 else set()
    return set(_PLACEHOLDER.findall(translation)) | optional == wanted | optional
