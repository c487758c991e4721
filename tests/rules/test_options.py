import re
from importlib.resources import files

import pytest
from attrs import evolve, fields

from vttbridge.rules.rulesets.change import changed
from vttbridge.rules.rulesets.handout import handout
from vttbridge.rules.rulesets.option import BadRules
from vttbridge.rules.rulesets.option_table import OPTIONS
from vttbridge.rules.rulesets.options import label, with_options
from vttbridge.rules.rulesets.presets import PRESETS
from vttbridge.rules.rulesets.rule_file import from_toml, to_toml
from vttbridge.rules.rulesets.ruleset import STANDARD, RuleSet

DEADLIER = PRESETS["deadlier"]
EVERY_CHOICE = [
    (preset, option, choice)
    for preset in PRESETS.values()
    for option in OPTIONS.values()
    for choice in option.choices
    if not option.unused_in(preset) and option.name != "language"
]


def test_no_rule_is_out_of_a_files_reach():
    assert {*OPTIONS, "preset", "file", "file_name"} == {field.name for field in fields(RuleSet)}


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_an_ordinary_file_and_prints_one_that_plays_the_same_under_any_other(name):
    shipped = (files("vttbridge.rules.rulesets.presets") / f"{name}.toml").read_text()
    printed = to_toml(PRESETS[name], everything=True)
    for text in (
        shipped,
        *(re.sub('"[^"]+"', f'"{other}"', printed, count=1) for other in PRESETS),
    ):
        assert evolve(from_toml(text), preset=name, file="") == PRESETS[name]


def test_a_time_may_be_any():
    rules = changed(STANDARD, "stable_for = 3d6 Hours knocked_out_for=90min")
    assert label(rules) == "standard stable_for=3d6h knocked_out_for=90min"
    assert "after 3d6 hours" in " ".join(handout(rules))


def test_an_option_goes_to_rest_with_the_one_that_it_needs():
    costly = changed(STANDARD, "exhaustion_on_drop=on exhaustion_save_dc=15")
    assert changed(costly, "exhaustion_on_drop=off") == STANDARD
    assert changed(changed(DEADLIER, "death_saves=never"), "death_saves=turn") == DEADLIER


def test_every_choice_survives_its_label_and_its_rule_file():
    for preset, option, choice in EVERY_CHOICE:
        rules = with_options(preset, {option.name: choice})
        assert changed(STANDARD, label(rules)) == from_toml(to_toml(rules)) == rules


def test_every_choice_shows_in_the_handout():
    for preset, option, choice in EVERY_CHOICE:
        is_moot = option.name == "stable_for" and not preset.has_stable
        if choice != option.value_in(preset) and not is_moot:
            assert handout(with_options(preset, {option.name: choice})) != handout(preset)


def test_case_and_spaces_do_not_matter():
    assert label(changed(STANDARD, "DeadLier  Save_DC = 12, ROLLS=Sidecar")) == (
        "deadlier save_dc=12 rolls=sidecar"
    )


@pytest.mark.parametrize(
    ("rules", "words", "reason"),
    [
        (STANDARD, "deadly", "Choose from standard, srd-2014, srd-2024, deadlier"),
        (STANDARD, "dc=12", "no option 'dc'. Choose from .*death_saves, save_dc"),
        (STANDARD, "save_dc=21", "Choose from 2 to 20"),
        (STANDARD, "successes=true", "Choose from 0 to 10"),
        (STANDARD, "hidden_saves=1", "Choose from true, false"),
        (STANDARD, "hidden_saves", "OPTION=VALUE"),
        (STANDARD, "massive_damage_save=true", "means nothing under these rules"),
        (DEADLIER, "failures=4", r"exhaustion is the only count\.$"),
        (STANDARD, "stable_for=off", "1d4h"),
    ],
)
def test_a_refusal_gives_the_reason_and_the_choices(rules, words, reason):
    with pytest.raises(BadRules, match=reason):
        changed(rules, words)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "holds no rules"),
        ("preset = deadlier", "line 1"),
        ("save_dc = 12.5", "'12.5'"),
        ("[options]\nsave_dc = 3", "'options'"),
    ],
)
def test_a_bad_rule_file_names_the_cause(text, reason):
    with pytest.raises(BadRules, match=reason):
        from_toml(text)
