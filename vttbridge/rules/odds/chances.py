"""Exact chances, found by trying every roll on the transitions that run the game."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, partial

from attrs import astuple, evolve, frozen
from msgspec.structs import replace

from vttbridge.language import render, t, tn
from vttbridge.rules.context import Context
from vttbridge.rules.creature import Creature, Hit, Profile, Prompt, Timer
from vttbridge.rules.odds.markov import MOST_STATES, NEVER, STEPS, End, TooManyStates, endings
from vttbridge.rules.play.answers import decide, drop_lapsed, rule_behind
from vttbridge.rules.play.damage import take_hit
from vttbridge.rules.play.outcomes import apply_counts, get_up, perish, rise
from vttbridge.rules.play.reactions import aftermath, react
from vttbridge.rules.play.rolls import distinct_rolls, formula_of, terms_of
from vttbridge.rules.play.saves import apply_roll
from vttbridge.rules.play.turns import start_turn, with_exhaustion_due
from vttbridge.rules.rulesets.ruleset import RuleSet

ANYONE = Profile(id="", name="", kind="pc", max_hp=20)
DEATH, STABLE, UP = End("death"), End("stable"), End("up")
CERTAIN = Fraction(1)
PLAIN = ("plain",)  # A type of damage that no feature minds.
DROPS_IN_A_DAY = (t("1st drop"), t("2nd drop"), t("3rd drop"), t("4th drop"))


@frozen
class Odds:
    """How it ends, unaided and unhurt, and the expected number of rounds until then."""

    death: Fraction = Fraction(0)
    stable: Fraction = Fraction(0)
    up: Fraction = Fraction(0)
    rounds: Fraction = Fraction(0)
    undecided: Fraction = Fraction(0)  # It goes on for ever.


def odds_of(creature: Creature, rules: RuleSet, *, in_combat: bool = True) -> Odds:
    """Assumes that a feature is used if it saves it, and that the GM confirms a waiting death.

    A combat is taken to last until the dying is over.
    """
    rules = rules if in_combat else evolve(rules, exhaustion_timing="at_once")
    # Creatures that differ only in who they are share their place in the cache.
    profile = replace(creature.profile, id="", name="", owners=(), tag="", initiative=None)
    return _odds(_bare(replace(creature, profile=profile)), evolve(rules, confirm_death=False))


def odds_if_dropped(creature: Creature, rules: RuleSet, damage: int = 1) -> Odds:
    """From a hit that leaves nothing over."""
    return odds_of(_dropped(creature, rules, damage), rules)


def odds_after_drop(
    rules: RuleSet,
    profile: Profile = ANYONE,
    *,
    successes: int = 0,
    failures: int = 0,
    exhaustion: int | None = None,
    damage: int = 1,
) -> Odds:
    """Counters, or a level that counts the drop, say that it is past any feature's help."""
    if not (successes or failures or (exhaustion is not None and rules.exhaustion_on_drop)):
        return odds_if_dropped(Creature(profile, 1, exhaustion=exhaustion or 0), rules, damage)
    context, creature = _context(rules), Creature(profile, hp=0, status="dying")
    if exhaustion is None:
        creature, _ = react(creature, "dropped", context, Hit(damage, types=PLAIN))
    else:
        creature = replace(creature, exhaustion=exhaustion)
    if creature.status == "dying":
        creature = replace(creature, successes=successes, failures=failures or creature.failures)
    return odds_of(aftermath(apply_counts(creature, context), context), rules)


def odds_by_start(rules: RuleSet) -> dict[str, Odds]:
    """From a fresh drop to the last chance, by a label for each starting point."""
    if rules.counts_failures:
        fresh = _dropped(Creature(ANYONE, 1), rules, 1).failures
        starts = [
            (tn("{count} failure", "{count} failures", count=n), odds_after_drop(rules, failures=n))
            for n in range(fresh, rules.failures)
        ]
    else:
        starts = [
            (t("exhaustion {level}", level=n), odds_after_drop(rules, exhaustion=n))
            for n in range(int(rules.exhaustion_on_drop), rules.fatal_exhaustion)
        ]
    return {render(start, rules.language): odds for start, odds in starts}


def odds_by_drop(rules: RuleSet, profile: Profile = ANYONE) -> dict[str, Odds]:
    """Over a day in which each earlier drop, in an earlier fight, was healed before any save."""
    rules, chart = evolve(rules, confirm_death=False), {}
    alive = {Creature(profile, 1): CERTAIN}
    for nth in DROPS_IN_A_DAY:
        if not (total := sum(alive.values())):
            break
        down = [(_dropped(each, rules, 1), chance / total) for each, chance in alive.items()]
        parts = ([chance * n for n in astuple(odds_of(each, rules))] for each, chance in down)
        chart[render(nth, rules.language)] = Odds(
            *(sum(column, Fraction(0)) for column in zip(*parts, strict=True))
        )
        alive = _healed(down, rules)
    return chart


def _healed(down: list[tuple[Creature, Fraction]], rules: RuleSet) -> dict[Creature, Fraction]:
    """Those who live through what the drop itself asks of them."""
    alive: dict[Creature, Fraction] = defaultdict(Fraction)
    for creature, chance in down:  # It grows.
        if len(down) > MOST_STATES:
            raise TooManyStates
        if creature.owed:
            down += [(after, chance * share) for after, share in _answered(creature, rules)]
        elif creature.status == "dead":
            continue
        elif creature.exhaustion_due:
            down.append((_played(rules, with_exhaustion_due, creature), chance))
        elif not creature.hp:
            down.append((_played(rules, rise, creature, 1), chance))
        else:
            alive[get_up(creature, 1, rules)] += chance
    return alive


@lru_cache(maxsize=4096)
def _odds(creature: Creature, rules: RuleSet) -> Odds:
    ends = defaultdict(Fraction, endings(creature, partial(_step, rules)))
    return Odds(
        death=ends[DEATH],
        stable=ends[STABLE],
        up=ends[UP],
        rounds=ends[STEPS],
        undecided=ends[NEVER],
    )


def _step(rules: RuleSet, creature: Creature) -> Iterator[tuple[Creature | End, Fraction]]:
    if creature.owed:
        yield STEPS, Fraction(creature.owed[0].reason == "death")
        yield from _answered(creature, rules)
    elif creature.status == "dead":
        yield DEATH, CERTAIN
    elif creature.hp or creature.status == "up":
        yield _after_the_fight(creature, UP, rules), CERTAIN
    else:
        after = _played(rules, start_turn, creature)
        if creature.status == "stable" and after.status == "stable" and not after.owed:
            yield _after_the_fight(creature, STABLE, rules), CERTAIN
        else:
            yield STEPS, Fraction(not after.owes("death"))
            yield after, CERTAIN


def _after_the_fight(creature: Creature, end: End, rules: RuleSet) -> Creature | End:
    return _played(rules, with_exhaustion_due, creature) if creature.exhaustion_due else end


def _answered(creature: Creature, rules: RuleSet) -> Iterator[tuple[Creature, Fraction]]:
    prompt = creature.owed[0]
    if creature.owes("confirm"):
        yield _played(rules, perish, creature), CERTAIN
    elif prompt.is_roll:
        formula, terms = formula_of(prompt, creature, rules), terms_of(prompt, creature, rules)
        for roll, chance in distinct_rolls(formula, terms):
            yield _played(rules, apply_roll, creature, prompt, roll), chance
    else:
        likely = _saves_it(prompt, rules)
        answers = (_played(rules, decide, creature, prompt, yes) for yes in (likely, not likely))
        yield min(answers, key=lambda after: after.is_lost), CERTAIN


def _played(rules: RuleSet, transition: Callable[..., Creature], *arguments: object) -> Creature:
    """With all that would follow it at a table."""
    context = _context(rules)
    return _bare(drop_lapsed(aftermath(transition(*arguments, context), context), context))


def _saves_it(prompt: Prompt, rules: RuleSet) -> bool:
    rule = rule_behind(prompt, rules)
    return rule is not None and rule.reaction.then.settles and not rule.reaction.then.kills


def _dropped(creature: Creature, rules: RuleSet, damage: int) -> Creature:
    return _played(rules, take_hit, replace(creature, hp=damage), Hit(damage, types=PLAIN), 0)


def _bare(creature: Creature) -> Creature:
    """Without what changes no odds, so that a state is known when it comes again."""
    return replace(
        creature,
        owed=tuple(replace(prompt, id=str(n)) for n, prompt in enumerate(creature.owed)),
        timer=creature.timer and Timer(0, None),
        before_drop=creature.before_drop if creature.pending_feature else None,
        decoy=None,
        injuries=(),
        afflictions=(),
    )


def _context(rules: RuleSet) -> Context:
    return Context(rules, dice=lambda _: 1, in_combat=True)  # Only timers and tables roll here.
