"""What is wrong with a feature whose every word is known."""

import re
from collections.abc import Iterator

from vttbridge.language import Text, t
from vttbridge.rules.creature import OWN_REASONS
from vttbridge.rules.features.catalogue import FEATURES, HOUSE_RULES
from vttbridge.rules.features.words import BEFORE_THE_FALL, Amount, Feature, Outcome, Reaction

ID = re.compile(r"[a-z][a-z0-9_]{0,39}")
WITHOUT_A_HIT = ("save", "up", "death", "raise")


def faults_of(key: str, feature: Feature) -> Iterator[Text]:
    """Each starts with the path to what is wrong."""
    for fault in _in_feature(key, feature):
        yield t("{path}: {fault}", path=f"features.{key}", fault=fault)
    for index, reaction in enumerate(feature.reactions):
        path = f"features.{key}.reactions[{index}]"
        for fault in (
            *_in_asking(reaction),
            *_in_matching(reaction, feature),
            *_in_outcomes(reaction),
        ):
            yield t("{path}: {fault}", path=path, fault=fault)


def _in_feature(key: str, feature: Feature) -> Iterator[Text]:
    if not ID.fullmatch(key):
        yield t("An id has at most 40 letters, digits and _, and starts with a letter.")
    if key in (*FEATURES, *HOUSE_RULES, *OWN_REASONS):
        yield t("That is an id of vttbridge's own. Choose another.")
    if feature.held_by == "hit" and feature.passive:
        yield t('It rides on a hit, so cannot be passive. Choose held_by "sheet" or "everyone".')
    if feature.number is None and any(amount.per == "number" for amount in _amounts(feature)):
        yield t("It uses its number, so needs one, such as: number = 5")


def _amounts(feature: Feature) -> Iterator[Amount]:
    if feature.passive:
        yield from (feature.passive.dc, feature.passive.rising_dc)
    for each in feature.reactions:
        yield from filter(None, (each.when.at_least, each.when.at_most, each.save))
        for end in (each.then, each.otherwise):
            yield from filter(None, (end.hp, end.successes, end.failures, end.exhaustion))


def _in_asking(reaction: Reaction) -> Iterator[Text]:
    on, asks = reaction.on, reaction.save or reaction.ask
    if reaction.save and reaction.ask:
        yield t("It has both save and ask. Choose one.")
    if reaction.otherwise != Outcome() and not asks:
        yield t("It has otherwise, which needs a save or an ask.")
    if asks and on == "slay":
        yield t('It cannot have a save or an ask on "slay". Use "death".')
    if asks and on == "down" and not reaction.is_waiting_death:
        yield t('It can ask on "down" only whether it dies. For a save or a choice, use "fall".')
    if reaction.is_waiting_death and on in BEFORE_THE_FALL:
        yield t('It cannot put a death to the GM on "{on}". Use "down".', on=on)
    if reaction.instead and (asks or on != "save"):
        yield t('It has instead, which is for "save", with no save or ask of its own.')


def _in_matching(reaction: Reaction, feature: Feature) -> Iterator[Text]:
    on, match = reaction.on, reaction.when
    if match.status and on in BEFORE_THE_FALL:
        yield t('It cannot match a status on "{on}", where that is not yet settled.', on=on)
    if match.roll and on != "save":
        yield t('It can match a roll only on "save".')
    if match.at_zero is not None and on not in ("hit", "down"):
        yield t('It can match at_zero only on "hit" and "down".')
    if match.of != "damage" and not (match.at_least or match.at_most):
        yield t("It has of, which needs at_least or at_most.")
    limits = match.least_damage or match.most_damage
    minds_the_hit = match.types or match.not_types or match.critical is not None or limits
    if minds_the_hit and on in WITHOUT_A_HIT:
        yield t('There is no hit to match on "{on}". To compare another quantity, use of.', on=on)
    if feature.held_by == "hit" and on in ("turn", "combat_end", "slay", *WITHOUT_A_HIT):
        yield t('It rides on a hit, so cannot react on "{on}".', on=on)


def _in_outcomes(reaction: Reaction) -> Iterator[Text]:
    on = reaction.on
    for outcome in (reaction.then, reaction.otherwise):
        if outcome.hp and outcome.status:
            yield t("It has an outcome with both hp and status. Choose one.")
        if on in ("slay", "revive") and outcome.status:
            yield t('It cannot give a status on "{on}". Use hp.', on=on)
        if on == "raise" and outcome.settles and not outcome.kills:
            yield t('On "raise" the spell gives the HP. To stop it, give the status "dead".')
        if on == "up" and outcome.status in ("stable", "down", "awake"):
            yield t('It cannot go back to 0 HP on "up". Use "knocked_out", or no_healing.')
        if outcome.until != "up" and not outcome.conditions:
            yield t("It has until, which needs conditions.")
