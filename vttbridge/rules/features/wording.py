"""A feature's data in plain words, so that a table's own features explain themselves."""

from collections.abc import Iterable, Iterator

from vttbridge.language import Text, all_of, any_of, joined, t, tc, tn
from vttbridge.rules.features.words import (
    ABILITIES,
    NOTHING,
    Amount,
    Feature,
    Match,
    Outcome,
    Passive,
    Reaction,
)

TRIGGERS = {
    "drop": t("When a hit would drop you"),
    "fall": t("When a hit would drop you and not kill you outright"),
    "down": t("When a hit leaves you at 0 HP"),
    "dropped": t("When you drop and start dying"),
    "hit": t("When you take damage"),
    "turn": t("When your turn starts"),
    "save": t("When you make a death save"),
    "up": t("When you get up from 0 HP"),
    "combat_end": t("When combat ends"),
    "slay": t("When something would kill you with no damage"),
    "death": t("When you die"),
    "revive": t("When you are healed while dead"),
    "raise": t("When a spell would bring you back"),
}
QUANTITIES = {
    "number": t("its number"),
    "damage": t("the damage"),
    "mark": t("the times counted so far"),
    "max_hp": t("maximum HP"),
    "half_max_hp": t("half of maximum HP"),
    "successes": t("your successes"),
    "failures": t("your failures"),
    "exhaustion": t("your exhaustion level"),
}
VERDICTS = {
    "natural_1": t("a natural 1"),
    "failure": t("a failure"),
    "success": t("a success"),
    "natural_20": t("a natural 20"),
}
STANDINGS = {
    "up": tc("standing", "up"),
    "dying": tc("standing", "dying"),
    "stable": tc("standing", "stable"),
    "knocked_out": tc("standing", "knocked out"),
    "down": tc("standing", "down"),
    "awake": tc("standing", "awake at 0 HP"),
}
STATUSES = {
    "stable": STANDINGS["stable"],
    "knocked_out": STANDINGS["knocked_out"],
    "down": t("unconscious at 0 HP with no saves"),
    "awake": t("awake at 0 HP with no saves"),
    "dead": t("death"),
    "destroyed": t("death with no body left"),
}
CONDITIONS = {
    "blinded": t("blinded"),
    "charmed": t("charmed"),
    "deafened": t("deafened"),
    "frightened": t("frightened"),
    "grappled": t("grappled"),
    "incapacitated": t("incapacitated"),
    "invisible": t("invisible"),
    "paralyzed": t("paralyzed"),
    "petrified": t("petrified"),
    "poisoned": t("poisoned"),
    "prone": t("prone"),
    "restrained": t("restrained"),
    "stunned": t("stunned"),
    "unconscious": t("unconscious"),
}
DAMAGE_TYPES = {
    "acid": t("acid"),
    "bludgeoning": t("bludgeoning"),
    "cold": t("cold"),
    "fire": t("fire"),
    "force": t("force"),
    "lightning": t("lightning"),
    "necrotic": t("necrotic"),
    "piercing": t("piercing"),
    "poison": t("poison"),
    "psychic": t("psychic"),
    "radiant": t("radiant"),
    "slashing": t("slashing"),
    "thunder": t("thunder"),
}
DRAWS = {"injuries": t("a lasting injury"), "shock": t("shock")}
RESETS = {
    None: t("It is not regained by resting."),
    "turn": t("It resets when your turn starts."),
    "short_rest": t("It resets on a short or long rest."),
    "long_rest": t("It resets on a long rest."),
    "revival": t("It resets when you return to life."),
}


def summary(feature: Feature, number: int | None) -> Text:
    """Its author's words if it has any."""
    return feature.worded(feature.text, number) if feature.text else in_words(feature, number)


def in_words(feature: Feature, number: int | None) -> Text:
    sentences = [reaction_in_words(reaction, feature, number) for reaction in feature.reactions]
    sentences += _passive(feature.passive or Passive(), number)
    if any(reaction.spends or reaction.marks for reaction in feature.reactions):
        sentences.append(RESETS[feature.reset])
    return joined(sentences)


def reaction_in_words(reaction: Reaction, feature: Feature, number: int | None) -> Text:
    when: Text = TRIGGERS[reaction.on]
    if needs := [*_of_the_hit(reaction.when, number), *_of_the_creature(reaction)]:
        when = t("{when} ({needs})", when=when, needs=joined(needs, ", "))
    if reaction.spends:
        when = t("{when}, once", when=when)
    if reaction.save or reaction.ask:
        return joined([_question(reaction, when, number), stakes(reaction, feature, number)])
    if reaction.on == "slay" and reaction.then.hp:
        return t("{when}: it does not.", when=when)
    result = _outcome(reaction.then, reaction, feature, number)
    if reaction.instead:
        result = result or t("nothing happens.")
        return t("{when}, in place of the usual result: {result}", when=when, result=result)
    return t("{when}: {result}", when=when, result=result or t("it is counted."))


def stakes(reaction: Reaction, feature: Feature, number: int | None) -> Text:
    """What hangs on its save or its question."""
    good, bad = (
        _outcome(end, reaction, feature, number) for end in (reaction.then, reaction.otherwise)
    )
    if reaction.save:
        sides = t("Pass: {result}", result=good), t("Fail: {result}", result=bad)
    else:
        sides = t("Yes: {result}", result=good), t("No: {result}", result=bad)
    return joined(side for side, result in zip(sides, (good, bad), strict=True) if result)


def conditions_in_words(names: Iterable[str]) -> Text:
    return all_of(CONDITIONS[name] for name in dict.fromkeys(names))


def types_in_words(names: Iterable[str]) -> Text:
    """A table may have damage types of its own."""
    return any_of(DAMAGE_TYPES.get(name.lower(), name) for name in names)


def _question(reaction: Reaction, when: Text, number: int | None) -> Text:
    if reaction.ask == "player":
        return t("{when}: you choose.", when=when)
    if reaction.save is None:
        return t("{when}: the GM decides.", when=when)
    dc = _amount(reaction.save, number)
    if reaction.ability == "none":
        return t("{when}: roll a d20, DC {dc}.", when=when, dc=dc)
    ability = ABILITIES[reaction.ability]
    return t("{when}: {ability} save, DC {dc}.", when=when, ability=ability, dc=dc)


def _of_the_hit(match: Match, number: int | None) -> Iterator[Text]:
    if match.roll:
        yield any_of(VERDICTS[verdict] for verdict in match.roll)
    if match.types:
        yield t("{types} damage", types=types_in_words(match.types))
    if match.not_types:
        yield t("no {types} damage", types=types_in_words(match.not_types))
    if match.critical is not None:
        yield t("a critical hit") if match.critical else t("no critical hit")
    if match.at_zero is not None:
        yield t("a hit at 0 HP") if match.at_zero else t("a hit above 0 HP")
    what = QUANTITIES[match.of]
    if match.at_least:
        yield t("with {what} at least {limit}", what=what, limit=_amount(match.at_least, number))
    if match.at_most:
        yield t("with {what} at most {limit}", what=what, limit=_amount(match.at_most, number))


def _of_the_creature(reaction: Reaction) -> Iterator[Text]:
    match = reaction.when
    standing = any_of(STANDINGS[status] for status in match.status)
    if standing and reaction.on in ("hit", "save"):
        yield t("leaving you {standing}", standing=standing)
    elif standing:
        yield t("while {standing}", standing=standing)
    if match.kind:
        yield t("as a player character") if match.kind == "pc" else t("as an NPC")
    if match.within_seconds is not None:
        yield t("within {seconds} seconds of the death", seconds=match.within_seconds)
    for wanted, yes, no in (
        (match.marked, t("already counted"), t("not yet counted")),
        (match.makes_saves, t("if you make death saves"), t("if you make no death saves")),
        (match.tracked, t("if the GM tracks you"), t("unless the GM tracks you")),
        (match.body, t("with a body"), t("with no body")),
    ):
        if wanted is not None:
            yield yes if wanted else no


def _outcome(outcome: Outcome, reaction: Reaction, feature: Feature, number: int | None) -> Text:
    parts = [*_standing(outcome, reaction, number), *_counts(outcome, number)]
    if outcome.conditions:
        parts.append(_affliction(outcome))
    if outcome.draw:
        parts.append(DRAWS[outcome.draw])
    said = outcome.say and feature.worded(outcome.say)
    return joined([t("{results}.", results=all_of(parts)) if parts else "", said])


def _standing(outcome: Outcome, reaction: Reaction, number: int | None) -> Iterator[Text]:
    if outcome.hp and (hp := _fixed(outcome.hp, number)) is not None:
        yield t("up with {hp} HP", hp=hp)
    elif outcome.hp:
        yield t("up with HP equal to {amount}", amount=_amount(outcome.hp, number))
    elif outcome.status == "dead" and reaction.on == "raise":
        yield t("no return to life")
    elif outcome.status:
        yield STATUSES[outcome.status]


def _counts(outcome: Outcome, number: int | None) -> Iterator[Text]:
    for name in ("successes", "failures", "exhaustion"):
        change: Amount = getattr(outcome, name)
        count = _fixed(change, number)
        if count is None:
            yield t(
                "{amount} added to {what}", amount=_amount(change, number), what=QUANTITIES[name]
            )
        elif count < 0:
            yield t("{count} off {what}", count=-count, what=QUANTITIES[name])
        elif count and name == "successes":
            yield tn("{count} success", "{count} successes", count=count)
        elif count and name == "failures":
            yield tn("{count} failure", "{count} failures", count=count)
        elif count:
            yield tn("{count} exhaustion level", "{count} exhaustion levels", count=count)


def _affliction(outcome: Outcome) -> Text:
    names = conditions_in_words(outcome.conditions)
    return {
        "up": t(
            "{conditions} for as long as you are down, or else until your turn", conditions=names
        ),
        "turn": t("{conditions} until your next turn starts", conditions=names),
        "short_rest": t("{conditions} until you rest", conditions=names),
        "long_rest": t("{conditions} until a long rest", conditions=names),
    }[outcome.until]


def _passive(part: Passive, number: int | None) -> Iterator[Text]:
    if part.conditions:
        yield t(
            "While dying, you are {conditions}.", conditions=conditions_in_words(part.conditions)
        )
    if part.advantage:
        yield t("Death saves have advantage.")
    if part.reroll_ones:
        yield t("A d20 that shows 1 is rolled again.")
    if part.lowest:
        yield t("A death save counts as at least {lowest}.", lowest=part.lowest)
    if part.twenty_from < 20:
        yield t("A die of {die} or more counts as 20.", die=part.twenty_from)
    if part.dc != NOTHING:
        yield t("Add {amount} to the death save's DC.", amount=_amount(part.dc, number))
    if part.rising_dc != NOTHING:
        rise = _amount(part.rising_dc, number)
        yield t("Each earlier time adds {amount} to the death save's DC.", amount=rise)
    if part.no_healing:
        yield t("At 0 HP you regain nothing.")
    if part.no_stable:
        yield t("Nothing makes you stable.")
    if part.no_criticals:
        yield t("A critical hit on you is an ordinary hit.")


def _fixed(amount: Amount, number: int | None) -> int | None:
    """None if it depends on the moment."""
    if amount.per is None:
        return amount.base
    return amount.base + amount.plus * (number or 0) if amount.per == "number" else None


def _amount(amount: Amount, number: int | None) -> Text:
    if amount.per is None or amount.per == "number":
        return str(_fixed(amount, number))
    term: Text = QUANTITIES[amount.per]
    if abs(amount.plus) != 1:
        term = t("{factor} times {quantity}", factor=abs(amount.plus), quantity=term)
    if amount.plus < 0:
        return t("{base} minus {quantity}", base=amount.base, quantity=term)
    return t("{base} plus {quantity}", base=amount.base, quantity=term) if amount.base else term
