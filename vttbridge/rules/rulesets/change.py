"""What the words and the file of a `rules` command make of a table's rules."""

import re

from attrs import evolve

from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.rulesets import rule_file
from vttbridge.rules.rulesets.cookbook import cookbook
from vttbridge.rules.rulesets.option_table import OPTIONS
from vttbridge.rules.rulesets.options import at_table, preset_named, with_words
from vttbridge.rules.rulesets.ruleset import RuleSet

RESET = "reset"
NO_FILE = "file=off"
_NO_BREAK = re.compile(r" ?(=) ?|(\d) (?=hour|minute)")


def changed(rules: RuleSet, text: str, file: str | None = None, file_name: str = "") -> RuleSet:
    """The file is loaded first. Then come `reset`, a preset or a recipe, and options."""
    words = _NO_BREAK.sub(r"\1\2", " ".join(text.lower().replace(",", " ").split())).split()
    if file is not None:
        rules = rule_file.loaded(rules, file, file_name)
    if words[:1] == [RESET]:
        rules, words = evolve(preset_named(rules.preset), language=rules.language), words[1:]
    if words and "=" not in words[0] and words[0] not in OPTIONS:
        rules = _starting_from(rules, words.pop(0))
    if NO_FILE in words:
        rules = evolve(rules, file="", file_name="")
    return rule_file.solvable(with_words(rules, (word for word in words if word != NO_FILE)))


def _starting_from(rules: RuleSet, name: str) -> RuleSet:
    if recipe := cookbook().get(name):
        return rule_file.loaded(rules, recipe.text, f"{name}.toml")
    preset = at_table(preset_named(name), rules)
    if not catalogue(rules).has_own:  # Nothing that its file said is left.
        return preset
    return evolve(preset, file=rules.file, file_name=rules.file_name)
