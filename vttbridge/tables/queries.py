"""Answers to the frames that ask and change nothing."""

from contextlib import suppress

from attrs import evolve
from msgspec.structs import asdict

from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature
from vttbridge.rules.features.catalogue import catalogue
from vttbridge.rules.lines import Line
from vttbridge.rules.odds.chances import Odds, odds_by_drop, odds_by_start, odds_of
from vttbridge.rules.odds.markov import TooManyStates
from vttbridge.rules.play.changeover import under_new_rules
from vttbridge.rules.rulesets import options
from vttbridge.rules.rulesets.handout import handout
from vttbridge.rules.rulesets.option_table import GROUPS
from vttbridge.rules.rulesets.rule_file import to_toml
from vttbridge.rules.rulesets.ruleset import PRESETS, RuleSet
from vttbridge.tables.commands.table_rules import tried
from vttbridge.tables.events.edits import PROFILE_FIELDS
from vttbridge.tables.events.play import checksum
from vttbridge.tables.journal.journal import Journal
from vttbridge.tables.table import Table
from vttbridge.tables.views.features import described
from vttbridge.tables.views.history import about, first_eventful
from vttbridge.tables.views.public import public_moment
from vttbridge.tables.views.sentences import sentences
from vttbridge.wire.errors import Refusal
from vttbridge.wire.events import GetHistory, GetOdds, GetRules, GetSheets, Sheet
from vttbridge.wire.replies import (
    Access,
    Chances,
    Consequence,
    History,
    LatestTurn,
    OddsReport,
    OptionForm,
    RulesReport,
    Sheets,
)


async def history(table: Table, journal: Journal, query: GetHistory, access: Access) -> History:
    hides_hp = table.header.rules.npc_hp == "hidden"
    story = (
        about(moment if access == "gm" else public_moment(moment, hides_hp), query.creature)
        async for moment in journal.moments_before(query.before, query.creature)
    )
    moments = await first_eventful(story, query.limit)
    before = moments[-1].seq if len(moments) == query.limit else None
    return History(cause=query.id, moments=tuple(moments), before=before)


def odds(table: Table, query: GetOdds) -> OddsReport:
    found, rules = {}, table.header.rules
    for key, record in table.records.items():
        creature = record.creature
        if creature.status == "dying" or creature.owed or creature.down_by:
            with suppress(TooManyStates):
                found[key] = chances(odds_of(creature, rules, in_combat=table.in_combat))
    return OddsReport(cause=query.id, creatures=found)


def rules(table: Table, query: GetRules, access: Access) -> RulesReport:
    if query.file is not None and access != "gm":
        raise Refusal("forbidden", "Only the GM may try out a rule file.")
    new = tried(table.header.rules, query.change, query.file)
    return RulesReport(
        cause=query.id,
        rules=new,
        presets=tuple(PRESETS),
        options=tuple(
            OptionForm(
                name=option.name,
                help=option.help,
                choices=tuple(option.choices),
                unused=option.unused_in(new),
                group=group,
                label=option.label,
                labels=tuple(option.choices.values()),
            )
            for group, members in GROUPS.items()
            for option in members
        ),
        handout=handout(new),
        file=to_toml(new if access == "gm" else evolve(new, file="")),
        odds={start: chances(exact) for start, exact in odds_by_start(new).items()},
        label=options.label(new),
        house_rules=tuple(options.house_rules(new)),
        features=described(catalogue(new).own.features),
        day={nth: chances(exact) for nth, exact in odds_by_drop(new).items()},
        effects=_effects(table, new) if access == "gm" and new != table.header.rules else (),
    )


def sheets(table: Table, query: GetSheets) -> Sheets:
    latest = table.header.turn
    taken = tuple(key for key, each in table.records.items() if checksum(latest.turn) in each.turns)
    turn = LatestTurn(creature=latest.creature, turn=latest.turn, taken=taken)
    creatures = tuple(_sheet_of(record.creature) for record in table.records.values())
    return Sheets(cause=query.id, creatures=creatures, turn=turn if latest.creature else None)


def _sheet_of(creature: Creature) -> Sheet:
    shown, fields = creature.as_shown(), asdict(creature.profile)
    fields |= {name: dict(fields[name]) for name in ("feature_numbers", "saves")}
    return Sheet(
        **{name: fields[name] for name in PROFILE_FIELDS},
        hp=shown.hp,
        exhaustion=shown.exhaustion,
        successes=shown.successes,
        failures=shown.failures,
    )


def _effects(table: Table, new: RuleSet) -> tuple[Consequence, ...]:
    header, effects = table.header, []
    for key, record in table.records.items():
        context = Context(new, lambda _: 1, now=header.clock, late=True, in_combat=table.in_combat)
        after = under_new_rules(record.creature, header.rules, context, paused=header.paused)
        if after.owes("confirm") and not record.creature.owes("confirm"):
            context.tell(Line.DEATH_WAITS)
        if context.told:
            text = sentences(context.told, after.profile.label, new.language)
            effects.append(Consequence(creature=key, text=text))
    return tuple(effects)


def chances(exact: Odds) -> Chances:
    return Chances(
        death=float(exact.death),
        stable=float(exact.stable),
        up=float(exact.up),
        rounds=float(exact.rounds),
        undecided=float(exact.undecided),
    )
