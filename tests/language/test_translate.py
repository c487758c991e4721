"""The translator's command."""

import json

import pytest

from scripts.translate.folder import check, read_messages, update, write_messages
from scripts.translate.source import template
from vttbridge.language.catalogue import LANGUAGES, LOCALES


@pytest.fixture(scope="module")
def english():
    return template()


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_no_shipped_translation_is_wrong(english, language):
    assert check(LOCALES / language, english).wrong == []


def test_a_new_folder_lacks_everything_and_keeps_what_is_written_in_it(english, tmp_path):
    update(folder := tmp_path / "it", english)
    lacking = check(folder, english).missing
    assert {"messages.po: Death Ward", "foundry.json, VTTBRIDGE.Dying: Dying"} < {*lacking}

    messages = read_messages(folder)
    messages["Death Ward"].string = "Interdizione alla Morte"
    messages["{name} dies."].string = "{nome} muore."
    write_messages(folder, messages)
    (folder / "foundry.json").write_text(json.dumps({"VTTBRIDGE": {"Limit": "PF limitati"}}))
    update(folder, english)

    findings = check(folder, english)
    assert len(findings.missing) == len(lacking) - 3
    assert [fault.partition(": ")[2] for fault in findings.wrong] == [
        "'{nome} muore.' must have the placeholders of '{name} dies.'",
        "'PF limitati' must have the placeholders of 'Maximum HP limited to {limit}'",
    ]


def test_a_file_that_cannot_be_read_is_named(english, tmp_path):
    (tmp_path / "messages.po").write_text('msgid "Harm"\nmsgtsr "Ferire"\n')
    (tmp_path / "foundry.json").write_text('{"VTTBRIDGE": {},}')
    faults = check(tmp_path, english).wrong
    assert [fault.split()[0] for fault in faults] == ["messages.po", "foundry.json"]
