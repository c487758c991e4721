"""One language's folder, against the English that it translates."""

import json
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

from attrs import Factory, define
from babel.messages import Catalog, pofile

from scripts.translate.source import PACKAGE
from vttbridge.language.catalogue import FOUNDRY, MESSAGES, fits, forms_of, locale_of

FOUNDRY_ENGLISH = PACKAGE / "foundry/lang/en.json"


@define
class Findings:
    """A missing sentence is shown in English. A wrong one fails the check."""

    missing: list[str] = Factory(list)
    wrong: list[str] = Factory(list)


def update(folder: Path, template: Catalog) -> None:
    """Make the folder, or add new sentences to it and drop those that are gone."""
    folder.mkdir(exist_ok=True)
    if not (folder / FOUNDRY).exists():
        (folder / FOUNDRY).write_text("{}\n", encoding="utf-8")
    if (folder / MESSAGES).exists():
        catalog = read_messages(folder)
    else:
        catalog = Catalog(
            locale_of(folder.name), header_comment="", project="vttbridge", fuzzy=False
        )
    catalog.update(deepcopy(template), no_fuzzy_matching=True, update_creation_date=False)
    write_messages(folder, catalog)


def read_messages(folder: Path) -> Catalog:
    with (folder / MESSAGES).open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def write_messages(folder: Path, catalog: Catalog) -> None:
    with (folder / MESSAGES).open("wb") as file:
        pofile.write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)


def check(folder: Path, template: Catalog) -> Findings:
    findings = Findings()
    for file, check_file in ((MESSAGES, _check_messages), (FOUNDRY, _check_foundry)):
        try:
            check_file(folder, template, findings)
        except (OSError, ValueError, pofile.PoFileError) as error:
            findings.wrong.append(f"{file} cannot be read: {error}")
    return findings


def _check_messages(folder: Path, template: Catalog, findings: Findings) -> None:
    catalog = read_messages(folder)
    for wanted in list(template)[1:]:  # The first is the file's header.
        english, message = forms_of(wanted.id), catalog.get(wanted.id, wanted.context)
        if not message or message.fuzzy or not all(forms_of(message.string)):
            findings.missing.append(f"{MESSAGES}: {english[0]}")
        else:
            _check_forms(
                f"{MESSAGES}:{message.lineno}", forms_of(message.string), english, findings
            )


def _check_foundry(folder: Path, _: Catalog, findings: Findings) -> None:
    translated = foundry_sentences(folder / FOUNDRY)
    for key, english in foundry_sentences(FOUNDRY_ENGLISH).items():
        if key in translated:
            _check_forms(f"{FOUNDRY}, {key}", translated[key], english, findings)
        else:
            findings.missing.append(f"{FOUNDRY}, {key}: {english[-1]}")


def _check_forms(
    place: str, forms: tuple[str, ...], english: tuple[str, ...], findings: Findings
) -> None:
    findings.wrong += [
        f"{place}: {form!r} must have the placeholders of {english[-1]!r}"
        for form in forms
        if not (form and fits(form, english))
    ]


def foundry_sentences(file: Path) -> dict[str, tuple[str, ...]]:
    """The forms of each sentence, by its dotted key."""

    def flattened(value: Any, key: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        if not isinstance(value, dict):
            yield key, (str(value),)
        elif "other" in value and value.keys() <= {"zero", "one", "two", "few", "many", "other"}:
            yield key, tuple(value.values())
        else:
            for name, item in value.items():
                yield from flattened(item, f"{key}.{name}" if key else name)

    return dict(flattened(json.loads(file.read_bytes()), ""))
