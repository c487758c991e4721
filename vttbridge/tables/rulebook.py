"""The answer to `get_rules`: a rule set explained, and what changing to it would do."""

from collections.abc import Iterator

from attrs import evolve

from vttbridge.language import Text, joined, percent, render, t
from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature
from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.lines import Line
from vttbridge.rules.odds.chances import odds_by_drop, odds_by_start, odds_of
from vttbridge.rules.odds.markov import TooManyStates
from vttbridge.rules.play.changeover import under_new_rules
from vttbridge.rules.rulesets import options
from vttbridge.rules.rulesets.cookbook import cookbook
from vttbridge.rules.rulesets.handout import handout
from vttbridge.rules.rulesets.option_table import GROUPS
from vttbridge.rules.rulesets.presets import PRESETS
from vttbridge.rules.rulesets.rule_file import to_toml
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.tables.commands.table_rules import tried
from vttbridge.tables.table import Table
from vttbridge.tables.views.chances import chances
from vttbridge.tables.views.features import catalogue_of, known_to_players
from vttbridge.tables.views.sentences import sentences
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import GetRules
from vttbridge.wire.replies import Access, Consequence, OptionForm, RecipeInfo, RulesReport


def report(table: Table, query: GetRules, access: Access) -> RulesReport:
    old, is_trial = table.header.rules, bool(query.change.strip()) or query.file is not None
    if access != "gm":
        if is_trial:
            raise Refusal("forbidden", t("Only the GM may try out other rules."))
        return _for_anyone(query.id, old, known_to_players(table))
    new = tried(old, query.change, query.file, query.file_name) if is_trial else old
    own = catalogue(new).own.tables
    tables = {"injuries": own.injuries, "shock": own.shock}
    return evolve(
        _for_anyone(query.id, new, {*catalogue(new).own.features}),
        file=to_toml(new),
        file_name=new.file_name,
        tables={name: entries for name, entries in tables.items() if entries},
        in_force=new == old,
        effects=() if new == old else tuple(_effects(table, new)),
        cookbook=() if is_trial else tuple(_recipes(new.language)),
    )


def _for_anyone(cause: str, rules: RuleSet, known: set[str]) -> RulesReport:
    own = {key for key in catalogue(rules).own.features if key in known}
    return RulesReport(
        cause=cause,
        rules=rules,
        presets=tuple(PRESETS),
        options=tuple(_form(rules)),
        handout=handout(rules, known),
        file=to_toml(evolve(rules, file="")),
        odds={start: chances(exact) for start, exact in odds_by_start(rules).items()},
        label=options.label(rules, rules.language),
        house_rules=tuple(options.house_rules(rules)),
        features=tuple(each for each in catalogue_of(rules) if each.id in own),
        day={nth: chances(exact) for nth, exact in odds_by_drop(rules).items()},
    )


def _form(rules: RuleSet) -> Iterator[OptionForm]:
    def said(text: Text) -> str:
        return render(text, rules.language)

    for group, members in GROUPS:
        for option in members:
            choices, unused = option.choices_in(rules), option.unused_in(rules)
            yield OptionForm(
                name=option.name,
                help=said(option.help),
                choices=tuple(choices),
                value=option.value_in(rules),
                unused=said(unused) if unused else None,
                needs=option.needs.option if option.needs else None,
                unused_with=option.needs.is_not if option.needs else None,
                group=said(group),
                label=said(option.label),
                labels=tuple(map(said, choices.values())),
            )


def _recipes(language: str) -> Iterator[RecipeInfo]:
    for name, recipe in cookbook().items():
        yield RecipeInfo(
            name=name,
            summary=render(t(recipe.summary), language),
            first_drop=recipe.first_drop,
            third_drop=recipe.third_drop,
        )


def _effects(table: Table, new: RuleSet) -> Iterator[Consequence]:
    header = table.header
    for key, record in table.records.items():
        before = record.creature
        context = Context(new, lambda _: 1, now=header.clock, late=True, in_combat=table.in_combat)
        after = under_new_rules(before, header.rules, context, paused=header.paused)
        if after.owes("confirm") and not before.owes("confirm"):
            context.tell(Line.DEATH_WAITS)
        told = sentences(context.told, after.profile.label, new.language)
        if text := joined([told, _change_of_odds(table, before, after, new)]):
            yield Consequence(creature=key, text=render(text, new.language))


def _change_of_odds(table: Table, before: Creature, after: Creature, new: RuleSet) -> Text:
    if after.is_lost or not (before.status == "dying" or before.owed or before.down_by):
        return ""
    try:
        old_odds = odds_of(before, table.header.rules, in_combat=table.in_combat)
        new_odds = odds_of(after, new, in_combat=table.in_combat)
    except TooManyStates:
        return t("{name}'s chance of dying may change.", name=after.profile.label)
    was, now = (percent(float(each.death), new.language) for each in (old_odds, new_odds))
    if was == now:
        return ""
    name = after.profile.label
    return t("{name}'s chance of dying goes from {was} to {now}.", name=name, was=was, now=now)
