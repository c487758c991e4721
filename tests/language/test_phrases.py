"""Sentences as values, and the catalogues that put them into words."""

import pytest

from vttbridge.language import (
    LANGUAGES,
    all_of,
    any_of,
    closest_language,
    joined,
    render,
    t,
    tc,
    tn,
)
from vttbridge.language import catalogue as catalogues

POLISH = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);\n"

msgid "{name} has {what}."
msgstr "{name} ma {what}."

msgid "{count} failure"
msgid_plural "{count} failures"
msgstr[0] "jedną porażkę"
msgstr[1] "{count} porażki"
msgstr[2] "{count} porażek"

msgctxt "roll"
msgid "Save"
msgstr "Rzut obronny"

msgid "{name} dies."
msgstr "{imie} umiera."

msgid "{name} wakes."
msgstr "{name} budzi się. {"

#, fuzzy
msgid "Stable"
msgstr "Stajnia"
"""


@pytest.fixture
def polish(tmp_path, monkeypatch):
    (tmp_path / "pl").mkdir()
    (tmp_path / "pl/messages.po").write_text(POLISH, encoding="utf-8")
    monkeypatch.setattr(catalogues, "LOCALES", tmp_path)
    monkeypatch.setattr(catalogues, "LANGUAGES", (*LANGUAGES, "pl"))


def failures(count):
    return tn("{count} failure", "{count} failures", count=count)


@pytest.mark.usefixtures("polish")
@pytest.mark.parametrize(
    ("text", "english", "translated"),
    [
        (failures(1), "1 failure", "jedną porażkę"),
        (failures(3), "3 failures", "3 porażki"),
        (
            t("{name} has {what}.", name="{what}", what=any_of(["Save", failures(5)])),
            "{what} has Save or 5 failures.",
            "{what} ma Save lub 5 porażek.",
        ),
        (all_of(["A", "B", "C"]), "A, B and C", "A, B i C"),
        (joined([tc("roll", "Save"), "", t("Save")], "/"), "Save/Save", "Rzut obronny/Save"),
        (t("{name} dies.", name="Aria"), "Aria dies.", "Aria dies."),
        (t("{name} wakes.", name="Aria"), "Aria wakes.", "Aria wakes."),
        (t("Stable"), "Stable", "Stable"),
    ],
)
def test_a_sentence_is_translated_unless_its_translation_is_missing_or_unsound(
    text, english, translated
):
    assert (str(text), render(text, "pl"), render(text, "tlh")) == (english, translated, english)


@pytest.mark.parametrize(
    ("wanted", "language"),
    [
        (["de-AT", "en"], "de"),
        (["it", " FR-ca"], "fr"),
        (["pt"], "pt-BR"),
        (["en-US", "de"], "en"),
        (["", "*", "../de"], "en"),
    ],
)
def test_a_reader_gets_the_first_of_their_languages_that_we_have(wanted, language):
    assert closest_language(wanted) == language
