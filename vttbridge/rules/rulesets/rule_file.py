"""Rule files: TOML with a preset, options, and perhaps features and tables of its own."""

import json
import re
import tomllib

import tomlkit
from attrs import evolve
from msgspec.structs import replace

from vttbridge.language import t
from vttbridge.rules.features.catalogue import SECTIONS, catalogue, definitions_in
from vttbridge.rules.features.faults import faults_of
from vttbridge.rules.odds.chances import ANYONE, odds_by_drop, odds_by_start
from vttbridge.rules.odds.markov import MOST_STATES, TooManyStates
from vttbridge.rules.rulesets.option import BadRules
from vttbridge.rules.rulesets.option_table import OPTIONS
from vttbridge.rules.rulesets.options import at_table, house_rules, preset_named, with_options
from vttbridge.rules.rulesets.ruleset import LONGEST_RULE_FILE, ROOM_FOR_OPTIONS, STANDARD, RuleSet
from vttbridge.strict import Malformed

MOST_KEY_PARTS = 8
LONGEST_WORD = 60

_OPTION_LINE = re.compile(rf"^(?:preset|{'|'.join(OPTIONS)}) *= *[\w\"-]+\n?", re.M | re.I)
# A string that is never closed matches too, so that nothing is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*"?|#[^\n]*|'''
    r"""'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?""",
    re.S,
)
_DEEP_KEY = re.compile(rf"(?:\.[\w\- \t]*){{{MOST_KEY_PARTS}}}")
_LONG_WORD = re.compile(rf"\w{{{LONGEST_WORD + 1}}}")


def from_toml(text: str) -> RuleSet:
    return solvable(loaded(STANDARD, text))


def loaded(table: RuleSet, text: str, name: str = "") -> RuleSet:
    """The file's rules, with the table's own settings wherever it does not name them."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    _require_within_limits(text)
    try:
        values = {key.lower(): value for key, value in tomllib.loads(text).items()}
        features = definitions_in(text).features
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadRules(
            t('Not valid TOML: {error}. Words go in quotes: preset = "deadlier"', error=str(error))
        ) from None
    except Malformed as error:
        if any(f"has no key {key!r}" in str(error) for key in ("preset", *OPTIONS)):
            hint = t("{fault} Options go above the first line in [brackets].", fault=str(error))
            raise BadRules(hint) from None
        raise BadRules(str(error)) from None
    if not values:
        raise BadRules(t('It holds no rules. Start it with a line such as: preset = "deadlier"'))
    for key, feature in features.items():
        for fault in faults_of(key, feature):
            raise BadRules(fault)
    values = {key: value for key, value in values.items() if key not in SECTIONS}
    preset = preset_named(values.pop("preset", STANDARD.preset))
    rules = with_options(at_table(preset, table), values)
    is_ours = text == _printed(with_options(preset, values))
    return evolve(rules, file="" if is_ours else text, file_name=name)


def to_toml(rules: RuleSet, *, everything: bool = False) -> str:
    """A table's own file comes back as it was written, but for what has been changed since."""
    if not rules.file:
        return _printed(rules, everything=everything)
    document, text = tomlkit.parse(rules.file), rules.file
    keys = {key.lower(): key for key in document}
    # So that it can be handed on, a file gains no language that it did not name.
    written = loaded(evolve(STANDARD, language=rules.language), text)
    if written.preset != rules.preset:
        document[keys.get("preset", "preset")] = rules.preset
    for name, option in OPTIONS.items():
        is_changed = option.value_in(rules) != option.value_in(written)
        if everything or (is_changed if name in keys else name in house_rules(rules)):
            document[keys.get(name, name)] = option.value_in(rules)
    return tomlkit.dumps(document)


def solvable(rules: RuleSet) -> RuleSet:
    """Tried on a creature that has every feature of the file."""
    if catalogue(rules).has_own:
        holder = replace(ANYONE, features=tuple(catalogue(rules).own.features))
        try:
            odds_by_drop(rules, holder)
            odds_by_start(rules)
        except TooManyStates:
            raise BadRules(
                t(
                    "The odds of these rules need more than {limit} states. "
                    "Use fewer features that count marks, or fewer successes and failures.",
                    limit=f"{MOST_STATES:,}",
                )
            ) from None
    return rules


def _require_within_limits(text: str) -> None:
    """The parser's cost grows with the square of a key's parts, and of a number's digits."""
    is_far_too_long = len(text) > LONGEST_RULE_FILE + ROOM_FOR_OPTIONS
    if is_far_too_long or len(_OPTION_LINE.sub("", text)) > LONGEST_RULE_FILE:
        sizes = {"size": f"{len(text):,}", "limit": f"{LONGEST_RULE_FILE:,}"}
        raise BadRules(t("It has {size} characters. The limit is {limit}.", **sizes))
    bare = _STRING_OR_COMMENT.sub("-", text)
    if _LONG_WORD.search(bare):
        raise BadRules(t("A key or a number has at most {limit} characters.", limit=LONGEST_WORD))
    if _DEEP_KEY.search(bare):
        raise BadRules(t("A key has at most {limit} parts between dots.", limit=MOST_KEY_PARTS))


def _printed(rules: RuleSet, *, everything: bool = False) -> str:
    lines, changed = [f'preset = "{rules.preset}"'], house_rules(rules)
    for name, option in OPTIONS.items():
        is_usual = not (option.is_fine_print or option.table_setting or option.unused_in(rules))
        if everything or is_usual or name in changed:
            value = json.dumps(option.value_in(rules))
            lines += ["", f"# {option.help} ({option.range})", f"{name} = {value}"]
    return "\n".join(lines) + "\n"
