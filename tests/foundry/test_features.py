"""Finding, spending and restoring the features that keep a creature up."""

from playwright.async_api import expect

from tests.chromium import in_browser
from tests.foundry.game import DOWN

pytestmark = in_browser


async def test_death_ward_is_spent_once_and_comes_back_on_undo(gm):
    is_on = "actor('Aria').effects.getName('Protection from Death').active"
    await gm.add_effect("Aria", {"name": "Protection from Death"})
    await gm.damage("Aria", 99)
    assert (await gm.sheet("Aria", "hp"), await gm.read(is_on)) == (1, False)
    await gm.type("/dying undo")
    assert (await gm.sheet("Aria", "hp"), await gm.read(is_on)) == (20, True)
    await gm.damage("Aria", 20)
    await gm.add_effect("Aria", {"name": "Death Ward"})
    await gm.damage("Aria", 5)
    assert await gm.sheet("Aria", "hp") == 1
    await gm.damage("Aria", 5)
    assert await gm.sheet("Aria", "hp") == 0


async def test_a_spell_with_no_effect_of_its_own_still_wards_its_one_target(game, gm):
    kim = await game.join("Kim")
    text = "The first time the target would drop to 0 hit points, it drops to 1 instead."
    spell = {"name": "Death Ward", "type": "spell", "system": {"description": {"value": text}}}
    await gm.do(f"actor('Borin').createEmbeddedDocuments('Item', [{spell}])")
    cast = "Hooks.call('dnd5e.postUseActivity', {item: actor('Borin').items.getName('Death Ward')})"
    await kim.do(cast)
    await expect(gm.page.get_by_text("Kim cast Death Ward with no single target")).to_have_count(1)
    assert await gm.read("actor('Borin').effects.size") == 0

    await kim.use("Borin", "Death Ward", "Aria")
    await expect(gm.page.get_by_text("Kim used Death Ward on Aria.")).to_have_count(1)
    assert await gm.read("actor('Aria').effects.map((one) => one.duration.seconds)") == [8 * 3600]
    await gm.damage("Aria", 99)
    assert await gm.sheet("Aria", "hp") == 1
    await gm.use("Borin", "Death Ward", "Aria")
    await gm.damage("Aria", 5)
    assert await gm.sheet("Aria", "hp") == 1


async def test_a_regenerate_with_no_effect_that_is_cast_while_the_link_is_down(game, gm):
    kim = await game.join("Kim")
    text = "The target regains 1 hit point at the start of each of its turns."
    spell = {"name": "Regenerate", "type": "spell", "system": {"description": {"value": text}}}
    await gm.give("Borin", spell)
    await game.cut_link()
    await kim.use("Borin", "Regenerate", "Aria")
    await game.mend_link()
    assert await gm.read("actor('Aria').effects.map((one) => one.duration.seconds)") == [3600]
    await gm.damage("Aria", 20)
    await gm.start_combat("Aria", "Borin")
    assert await gm.sheet("Aria", "hp") == 1


async def test_relentless_endurance_is_its_players_choice_once_a_day(game, gm):
    kim = await game.join("Kim")
    spent = "actor('Borin').items.getName('Relentless Endurance').system.uses.spent"
    await gm.damage("Borin", 30)
    await kim.press("Use Relentless Endurance")
    assert (await kim.sheet("Borin", "hp", "conditions"), await kim.read(spent)) == ((1, []), 1)
    await gm.type("/dying undo")
    assert (await kim.sheet("Borin", "hp"), await kim.read(spent)) == (0, 0)
    await kim.press("Use Relentless Endurance")
    await gm.damage("Borin", 1)
    await expect(kim.button("Use Relentless Endurance")).to_have_count(0)

    await gm.heal("Borin", 1)
    await kim.do("actor('Borin').longRest({dialog: false, chat: false})")
    await gm.damage("Borin", 30)
    await kim.press("Go down")
    assert await kim.sheet("Borin", "conditions") == DOWN


async def test_undead_fortitude_asks_for_a_save_except_against_radiant_damage(gm):
    await gm.edit("Zombie 1", "hp.value", 3)
    await gm.attack("Goblin 1", "Zombie 1", damage=4)
    await gm.press("Roll Constitution save (DC 9)", 9)
    assert await gm.sheet("Zombie 1", "hp", "conditions") == (1, [])
    await gm.attack("Goblin 1", "Zombie 1", damage=4, type="radiant")
    assert await gm.sheet("Zombie 1", "conditions") == ["dead"]


async def test_an_effect_whose_origin_cannot_be_looked_up_stops_nothing(gm):
    effect = "{name: 'Old ring', origin: actor('Aria').uuid + '.OwnedItem.ring000000000000'}"
    await gm.do(f"actor('Aria').createEmbeddedDocuments('ActiveEffect', [{effect}])")
    await gm.reload()
    await gm.damage("Aria", 20)
    assert await gm.sheet("Aria", "conditions") == DOWN
