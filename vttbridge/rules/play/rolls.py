"""How the sidecar rolls a save, and what a roll counts as."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product

from attrs import frozen

from vttbridge.language import Text, all_of, joined, t
from vttbridge.rules.creature import Creature, DeathSave, Profile, Prompt
from vttbridge.rules.dice import Dice
from vttbridge.rules.features.holding import death_save_dc, passives
from vttbridge.rules.features.words import Verdict
from vttbridge.rules.rulesets.ruleset import RuleSet

D20 = range(1, 21)


@frozen
class Roll:
    face: int
    total: int
    dice: Text = ""  # Every die, in words, when there was more than one.


@frozen(kw_only=True)
class Terms:
    """What a roll is judged by."""

    dc: int
    counts_total: bool = True
    bonus: int = 0  # Added here, whoever rolls.
    naturals: bool = False
    lowest: int = 0
    twenty_from: int = 20

    def result(self, roll: Roll) -> int:
        return (roll.total if self.counts_total else roll.face) + self.bonus

    def verdict(self, roll: Roll) -> Verdict:
        if self.naturals and roll.face >= self.twenty_from:
            return "natural_20"
        if self.naturals and roll.face == 1 and not self.lowest:
            return "natural_1"
        result = max(self.result(roll), self.lowest) if self.lowest else self.result(roll)
        return "success" if result >= self.dc else "failure"


@frozen(kw_only=True)
class Formula:
    """What is rolled."""

    edge: int = 0  # 1 is advantage, and -1 disadvantage.
    reroll_ones: bool = False
    bonus: int = 0
    dice: tuple[int, ...] = ()

    def roll(self, dice: Dice) -> Roll:
        faces = [dice(20) for _ in range(1 + abs(self.edge))]
        words = [self._thrown(faces)]
        if self.reroll_ones and 1 in faces:
            faces[faces.index(1)] = again = dice(20)
            words.append(t("{die} in place of the 1", die=again))
        face, extra = self._kept(faces), 0
        for sides in self.dice:
            extra += (more := dice(abs(sides)) * (1 if sides > 0 else -1))
            words.append(t("{bonus} on a d{sides}", bonus=f"{more:+}", sides=abs(sides)))
        is_plain = len(faces) == len(words) == 1
        return Roll(face, face + self.bonus + extra, "" if is_plain else joined(words, ", "))

    def chances(self) -> Iterator[tuple[Roll, Fraction]]:
        extras = Counter({self.bonus: 1})
        for sides in self.dice:
            before, extras = extras, Counter()
            for (total, ways), face in product(before.items(), range(1, abs(sides) + 1)):
                extras[total + (face if sides > 0 else -face)] += ways
        faces = Counter(self._kept(faces) for faces in self._every_throw())
        every_way = faces.total() * extras.total()
        for (face, ways), (extra, more_ways) in product(faces.items(), extras.items()):
            yield Roll(face, face + extra), Fraction(ways * more_ways, every_way)

    def _every_throw(self) -> Iterator[list[int]]:
        """Each is as likely as the next, so the die for a reroll is thrown every time."""
        for *faces, again in product(
            *[D20] * (1 + abs(self.edge)), D20 if self.reroll_ones else [1]
        ):
            if 1 in faces:
                faces[faces.index(1)] = again
            yield faces

    def _thrown(self, faces: list[int]) -> Text:
        dice = all_of(map(str, faces))
        if self.edge > 0:
            return t("{dice} with advantage", dice=dice)
        return t("{dice} with disadvantage", dice=dice) if self.edge else dice

    def _kept(self, faces: list[int]) -> int:
        return max(faces) if self.edge > 0 else min(faces)


def terms_of(prompt: Prompt, creature: Creature, rules: RuleSet) -> Terms:
    if prompt.reason != "death":
        return Terms(dc=prompt.dc or 0, counts_total=prompt.ability != "none")
    parts = [part for _, _, part in passives(creature, rules)]
    return Terms(
        dc=death_save_dc(creature, rules),
        counts_total=rules.save_modifiers,
        bonus=added_to_death_saves(creature.profile, rules),
        naturals=True,
        lowest=max((part.lowest for part in parts), default=0),
        twenty_from=min((part.twenty_from for part in parts), default=20),
    )


def added_to_death_saves(profile: Profile, rules: RuleSet) -> int:
    """An ability's bonus already has what the sheet adds to all saves, so that is taken off."""
    if rules.save_ability == "off":
        return 0
    counted = profile.death_save.bonus if profile.death_save and rules.save_modifiers else 0
    return profile.save_bonus(rules.save_ability) - counted


def formula_of(prompt: Prompt, creature: Creature, rules: RuleSet) -> Formula:
    if prompt.ability == "none":
        return Formula()
    profile, level = creature.profile, creature.exhaustion
    parts = [part for _, _, part in passives(creature, rules)]
    if is_death := prompt.reason == "death":
        own = profile.death_save or DeathSave()
    else:
        own = DeathSave(bonus=profile.save_bonus(prompt.ability))
    is_helped = own.roll == "advantage" or (is_death and any(part.advantage for part in parts))
    is_tired = level >= (rules.exhaustion_disadvantage_from or level + 1)
    return Formula(
        edge=is_helped - (own.roll == "disadvantage" or is_tired),
        reroll_ones=any(part.reroll_ones for part in parts),
        bonus=own.bonus - rules.exhaustion_save_penalty * level,
        dice=tuple(sides for sides in own.dice if sides),
    )


@lru_cache(maxsize=4096)
def distinct_rolls(formula: Formula, terms: Terms) -> tuple[tuple[Roll, Fraction], ...]:
    """One roll for each verdict, with that verdict's chance."""
    found: dict[Verdict, tuple[Roll, Fraction]] = {}
    for roll, chance in formula.chances():
        first, so_far = found.get(verdict := terms.verdict(roll), (roll, Fraction(0)))
        found[verdict] = first, so_far + chance
    return tuple(found.values())
