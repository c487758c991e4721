"""The pages' sentences, in the language that the reader's browser asks for."""

import json

from websockets.http11 import Request

from vttbridge.language import closest_language
from vttbridge.language.catalogue import catalogue_of


def readers_language(request: Request) -> str:
    """Browsers list their languages best first."""
    asked = ",".join(request.headers.get_all("Accept-Language"))
    return closest_language(tag.partition(";")[0] for tag in asked.split(","))


def translations_js(language: str) -> bytes:
    """What `web/translations.js` holds for this language."""
    catalogue = catalogue_of(language)
    # gettext numbers a language's plural forms, and `Intl` names them.
    named = {catalogue.locale.plural_form(n): catalogue.form_for(n) for n in range(112)}
    exports = {"LANGUAGE": language, "PLURAL_FORMS": named, "TRANSLATIONS": catalogue.forms}
    return "".join(
        f"export const {name} = {json.dumps(value, ensure_ascii=False)};\n"
        for name, value in exports.items()
    ).encode()
