import pytest
from attrs import fields

from vttbridge.rules.rulesets.handout import handout
from vttbridge.rules.rulesets.options import (
    OPTIONS,
    BadRules,
    amended,
    label,
    with_options,
)
from vttbridge.rules.rulesets.rule_file import from_toml, to_toml
from vttbridge.rules.rulesets.ruleset import DEADLIER, PRESETS, STANDARD, RuleSet

EVERY_CHOICE = [
    (preset, option, choice)
    for preset in PRESETS.values()
    for option in OPTIONS.values()
    for choice in option.choices
    if not option.unused_in(preset)
]


def test_every_option_is_a_field_of_the_rule_set():
    assert set(OPTIONS) <= {field.name for field in fields(RuleSet)}


def test_every_choice_survives_its_label_and_its_rule_file():
    for preset, option, choice in EVERY_CHOICE:
        rules = with_options(preset, {option.name: choice})
        assert amended(STANDARD, label(rules)) == from_toml(to_toml(rules)) == rules


def test_every_choice_shows_in_the_handout():
    for preset, option, choice in EVERY_CHOICE:
        if choice != option.value_in(preset):
            assert handout(with_options(preset, {option.name: choice})) != handout(preset)


def test_case_and_spaces_do_not_matter():
    assert label(amended(STANDARD, "DeadLier  Save_DC = 12, ROLLS=Sidecar")) == (
        "deadlier rolls=sidecar save_dc=12"
    )


@pytest.mark.parametrize(
    ("rules", "words", "reason"),
    [
        (STANDARD, "deadly", "Choose from standard, srd-2014, srd-2024, deadlier"),
        (STANDARD, "dc=12", "no option 'dc'. Choose from .*auto_crit, save_dc"),
        (STANDARD, "save_dc=21", "Choose from 2 to 20"),
        (STANDARD, "successes=true", "Choose from 1 to 10"),
        (STANDARD, "hidden_saves=1", "Choose from true, false"),
        (STANDARD, "hidden_saves", "OPTION=VALUE"),
        (STANDARD, "massive_damage_save=false", "means nothing in standard"),
        (DEADLIER, "failures=3", "exhaustion is the only count"),
        (DEADLIER, "keep_failures=off", "means nothing in deadlier"),
        (DEADLIER, "auto_crit=melee", "means nothing in deadlier"),
    ],
)
def test_a_refusal_gives_the_reason_and_the_choices(rules, words, reason):
    with pytest.raises(BadRules, match=reason):
        amended(rules, words)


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
