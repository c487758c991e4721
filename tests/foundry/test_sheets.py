"""What the module reads off a sheet, and off the item that acts on it."""

import pytest
from playwright.async_api import expect

from tests.chromium import in_browser
from tests.foundry.game import DOWN, in_both_versions
from tests.foundry.world import feat

pytestmark = in_browser
OF_2024 = {"source": {"rules": "2024"}}
EDIT_ITEM = "actor('Aria').items.getName($[0]).update({system: $[1]})"


async def test_a_feature_is_listed_only_while_it_applies(gm):
    # As in the compendium, whose Rage began when the world's clock did.
    spent_time = {"startTime": 0, "seconds": 600}
    rage = {"name": "Rage", "transfer": True, "disabled": True, "duration": spent_time}
    magical = {"attunement": "required", "properties": ["mgc"]}
    periapt = feat("Periapt of Wound Closure", equipped=True, **magical, **OF_2024)
    await gm.do("game.time.advance(3600)")
    await gm.give(
        "Aria",
        {**feat("Barbarian", levels=11), "type": "class"},
        feat("Rage", effect=rage),
        feat("Relentless Rage", "If you drop to 0 hit points while raging...", **OF_2024),
        {**periapt, "type": "equipment"},
    )
    assert gm.profile("Aria", "features") == []
    assert gm.profile("Aria", "reminders") == ["Relentless Rage"]

    await gm.do("actor('Aria').items.getName('Rage').effects.contents[0].update({disabled: false})")
    await gm.do(EDIT_ITEM, periapt["name"], {"attuned": True})
    assert gm.profile("Aria", "features") == ["relentless_rage", "periapt_2024"]
    assert gm.profile("Aria", "feature_numbers") == {"relentless_rage": 22}
    assert gm.profile("Aria", "reminders") == []
    await gm.do(EDIT_ITEM, periapt["name"], {"equipped": False})
    assert gm.profile("Aria", "features") == ["relentless_rage"]


@in_both_versions
async def test_an_effect_is_known_by_its_item_and_blocks_healing_until_it_expires(gm):
    effect = {"name": "Frisson", "duration": {"seconds": 6}}
    await gm.give("Captain", feat("Chill Touch", effect=effect))
    await gm.damage("Aria", 20)
    await gm.apply_effect("Captain", "Chill Touch", "Aria")
    await gm.heal("Aria", 5)
    assert await gm.sheet("Aria", "hp", "conditions") == (0, DOWN)
    await gm.do("game.time.advance(6)")
    await gm.heal("Aria", 5)
    assert await gm.sheet("Aria", "hp") == 5


@in_both_versions
async def test_the_sidecar_is_told_what_a_player_rolls_even_past_three_pips(new_game, system):
    game = await new_game("srd-2014 successes=5 failures=5")
    gm = await game.join("GM")
    own, every = "attributes.death.bonuses.save", "bonuses.abilities.save"
    if system == "6":
        own, every = "attributes.death.roll.bonus", "rolls.ability.save.bonus"
    changes = {own: "2", every: "1d4 - 1d6 + 1", "attributes.death.roll.mode": 1}
    await gm.do("actor('Aria').update({system: $[0]})", changes)
    assert gm.profile("Aria", "death_save") == {"bonus": 3, "dice": [4, -6], "roll": "advantage"}

    await gm.start_combat("Goblin 1", "Aria")
    await gm.damage("Aria", 20)
    await gm.edit("Aria", "death.failure", 3)
    await gm.advance()
    await gm.press("Roll death save", 3, 9, 2, 4)
    assert [(roll["die"], roll["total"]) for roll in gm.reports("roll")] == [(9, 10)]
    assert await gm.sheet("Aria", "successes", "failures") == (1, 3)


@pytest.mark.parametrize("system", ["6"])
async def test_what_dnd5e_6_adds_to_all_saves_is_added_to_a_death_save(gm):
    await gm.do("actor('Aria').update({'system.rolls.ability.save.mode': 1})")
    assert gm.profile("Aria", "death_save") == {"roll": "advantage"}
    await gm.edit("Aria", "death.roll.mode", -1)
    rules = [
        {"key": "save", "type": "dnd5e.bonus", "value": value, "only": only}
        for value, only in (("1d4", None), ("2", "death"), ("5", "concentration"))
    ]
    await gm.add_effect("Aria", {"name": "Blessed", "system": {"changes": rules}})
    assert gm.profile("Aria", "death_save") == {"roll": "normal", "bonus": 2, "dice": [4]}


async def test_a_players_die_gets_what_dnd5e_leaves_out(new_game):
    game = await new_game("srd-2014")
    gm = await game.join("GM")
    await gm.give("Aria", feat("Survivor", "Advantage on Death Saving Throws.", **OF_2024))
    await gm.damage("Aria", 20)
    await gm.roll_from_sheet("Aria", 4, 19)
    assert await gm.sheet("Aria", "hp") == 1

    await gm.damage("Captain", 12)
    await gm.edit("Captain", "exhaustion", 3)
    await gm.roll_from_sheet("Captain", 20, 2)
    assert [roll["die"] for roll in gm.reports("roll")] == [19, 2]


@pytest.mark.parametrize(
    ("rules", "world", "total"), [("srd-2014", "modern", 12), ("srd-2024", "legacy", 8)]
)
async def test_exhaustion_counts_by_the_tables_edition(new_game, rules, world, total):
    gm = await (await new_game(rules)).join("GM")
    await gm.do("game.settings.set('dnd5e', 'rulesVersion', $[0])", world)
    await gm.reload()
    await gm.damage("Aria", 20)
    await gm.edit("Aria", "exhaustion", 2)
    await gm.roll_from_sheet("Aria", 12)
    assert [roll["total"] for roll in gm.reports("roll")] == [total]


@in_both_versions
async def test_an_items_effects_ride_on_its_damage_and_healing(game, gm):
    await gm.give("Captain", feat("Disintegrate"), feat("Revivify"))
    await gm.attack("Captain", "Aria", using="Disintegrate", damage=21, type="force")
    await gm.damage("Goblin 1", 7)
    await gm.attack("Captain", "Aria", "Goblin 1", using="Revivify", damage=1, type="healing")
    assert await gm.sheet("Aria", "hp", "conditions") == (0, ["dead"])
    assert await gm.sheet("Goblin 1", "hp", "conditions") == (1, [])


async def test_a_player_may_tend_and_only_the_gm_slays_or_raises(game, gm, sam):
    await gm.give("Aria", *map(feat, ["Spare the Dying", "Power Word Kill", "Resurrection"]))
    await gm.damage("Captain", 12)
    await sam.use("Aria", "Spare the Dying", "Goblin 1")
    await sam.use("Aria", "Spare the Dying", "Captain")
    assert [report["text"] for report in gm.reports("command")] == ["tend"]
    assert await game.state("Captain", "status") == "stable"

    for spell, before, after in (("Power Word Kill", 59, 0), ("Resurrection", 0, 59)):
        await sam.use("Aria", spell, "Ogre 1")
        await expect(gm.tray.first).to_contain_text(f"Sam used {spell} on Ogre 1.")
        assert await gm.sheet("Ogre 1", "hp") == before
        await gm.press("Allow it")
        assert await gm.sheet("Ogre 1", "hp") == after


async def test_any_effect_that_brings_stable_is_that_mark_and_goes_with_it(game, gm):
    await gm.give(
        "Captain",
        feat("Spare the Dying", effect={"name": "Stabilized", "statuses": ["stable"]}),
        feat("Donjon", effect={"name": "Entombed", "statuses": ["stable", "incapacitated"]}),
    )
    await gm.apply_effect("Captain", "Donjon", "Borin")
    await gm.damage("Aria", 20)
    await gm.apply_effect("Captain", "Spare the Dying", "Aria")
    assert await game.state("Aria", "status") == "stable"
    await gm.damage("Aria", 1)
    assert await gm.sheet("Aria", "conditions") == DOWN
    assert await gm.sheet("Borin", "conditions") == ["stable"]
