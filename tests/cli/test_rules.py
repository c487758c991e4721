import json

import pytest
from typer.testing import CliRunner

from vttbridge.cli import app


def invoke(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.mark.parametrize(
    ("flags", "death"),
    [
        ("", 0.404875),
        ("--failures 2", 0.7875),
        ("--failures 3", 1),
        ("--rules DEADLIER", 0.3645),
        ("--rules deadlier --exhaustion 2", 0.556875),
        ("--set successes=1 --set failures=1", 0.45),
        ("--set successes=1 --set failures=1 --advantage", 0.2025),
        ("--set successes=1 --set failures=1 --feature lucky", 0.4225),
        ("--rules srd-2014 --set successes=1 --set failures=1 --bonus 1 --bonus 3", 0.25),
        ("--rules srd-2014 --set successes=1 --set failures=1 --die -4", 0.575),
        ("--feature relentless=3 --damage 3", 0),
        ("--feature relentless=3 --damage 4", 0.404875),
    ],
)
def test_odds(flags, death):
    assert json.loads(invoke("odds", "--json", *flags.split()).stdout)["death"] == death


def test_odds_side_by_side():
    lines = invoke("odds", "--rules", "standard", "--rules", "deadlier").stdout.splitlines()
    assert ["Dies", "40.4875%", "36.4500%"] in [line.split() for line in lines]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("odds --rules deadlier --failures 1", "Use --exhaustion"),
        ("odds --failures 4", "from 0 to 3"),
        ("odds --set save_dc=1", "2 to 20"),
        ("odds --feature survivr", "Did you mean survivor?"),
        ("rules deadly", "Choose from standard"),
        ("rules .", "Cannot read"),
    ],
)
def test_a_refusal_names_the_cause(arguments, reason):
    result = invoke(*arguments.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert reason in result.stderr


def test_a_file_from_notepad_reads_like_a_clean_one(tmp_path):
    file = tmp_path / "house.toml"
    file.write_bytes(b'\xef\xbb\xbfpreset = "Deadlier"\r\nsave_dc = 12\r\nrolls = "SIDECAR"\r\n')
    clean = invoke("rules", "deadlier", "--set", "save_dc=12", "--set", "rolls=sidecar").stdout
    assert "12 or more is a success" in " ".join(clean.split())
    assert invoke("rules", file).stdout == clean


def test_a_file_in_another_encoding_says_how_to_save_it(tmp_path):
    file = tmp_path / "house.toml"
    file.write_text('preset = "deadlier"', encoding="utf-16")
    assert "with the encoding UTF-8" in invoke("rules", file).stderr


def test_a_files_text_cannot_steer_the_terminal(tmp_path):
    file = tmp_path / "house.toml"
    file.write_text('[features.a]\nname = "\\u001b[2J\x9b\u202e"', encoding="utf-8")
    for flags in ([], ["--toml"]):
        printed = invoke("rules", file, *flags).stdout
        assert "[2J" in printed
        assert not {"\x1b", "\x9b", "\u202e"} & {*printed}


def test_the_cookbook_is_at_hand_and_what_players_have_not_met_is_set_apart():
    for_all, for_the_gm = invoke("rules", "barrow-blade").stdout.split("For the GM alone")
    assert "Barrow" not in for_all
    assert "Barrow Blade" in for_the_gm
