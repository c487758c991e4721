"""Whole fights, with a GM's browser and a player's, on Foundry 13 and 14, and dnd5e 5.3 and 6."""

from playwright.async_api import expect

from tests.chromium import in_browser
from tests.foundry.game import DOWN, in_every_version

pytestmark = [in_browser, in_every_version]


async def test_a_fight_under_the_standard_rules(game, gm, sam):
    await gm.start_combat("Goblin 1", "Aria")
    await gm.toggle("Aria", "concentrating")
    await gm.attack("Goblin 1", "Aria", damage=23)
    assert await sam.sheet("Aria", "hp", "conditions") == (0, DOWN)
    await expect(sam.cards).to_contain_text(["Aria takes 23 and drops to 0 HP."])

    await gm.advance()
    await sam.press("Roll death save", 12)
    assert await sam.sheet("Aria", "successes", "failures") == (1, 0)
    await sam.advance()
    await gm.attack("Goblin 1", "Aria", damage=3)
    assert await sam.sheet("Aria", "successes", "failures") == (1, 2)

    await gm.advance()
    await sam.press("Roll death save", 20)
    assert await sam.sheet("Aria", "hp", "failures", "conditions") == (1, 0, ["prone"])
    await gm.attack("Ogre 1", "Goblin 2", damage=9)
    assert await sam.sheet("Goblin 2", "conditions") == ["dead"]

    await sam.advance()
    await gm.attack("Goblin 1", "Aria", damage=4)
    for die in (1, 9):
        await gm.advance()
        await sam.press("Roll death save", die)
        await sam.advance()
    assert await sam.sheet("Aria", "failures", "conditions") == (3, ["prone", "dead"])
    assert await sam.read("combat.combatants.map((one) => one.defeated)") == [False, True]

    await gm.type("/dying revive Aria")
    assert await sam.sheet("Aria", "hp", "failures", "conditions") == (1, 0, ["prone"])
    assert await sam.read("combat.combatants.map((one) => one.defeated)") == [False, False]
    assert [report.get("damage") for report in gm.reports("hp")] == [23, 3, 9, 4]
    await expect(gm.tray).to_have_count(0)


async def test_a_fight_under_the_deadlier_rules(new_game):
    game = await new_game("deadlier massive_damage_save=true")
    gm = await game.join("GM", "reload to finish")
    await gm.reload()
    sam = await game.join("Sam")
    await gm.start_combat("Goblin 1", "Aria")
    await gm.attack("Goblin 1", "Aria", damage=45)
    assert await sam.sheet("Aria", "exhaustion", "conditions") == (1, ["dying"])

    await gm.advance()
    await sam.press("Roll death save", 10)
    assert await sam.sheet("Aria", "successes", "exhaustion") == (1, 1)
    await sam.advance(2)
    await sam.press("Roll death save", 1)
    assert await sam.sheet("Aria", "failures", "exhaustion", "max_hp") == (0, 2, 10)

    await sam.heal("Aria", 15)
    assert await sam.sheet("Aria", "hp", "successes", "conditions") == (10, 0, [])
    await sam.do("actor('Aria').longRest({dialog: false, chat: false})")
    assert await sam.sheet("Aria", "hp", "max_hp", "exhaustion") == (20, 20, 1)

    await gm.attack("Goblin 1", "Aria", damage=20)
    await gm.attack("Goblin 1", "Aria", damage=12)
    await sam.press("Roll Constitution save (DC 12)", 10)
    assert await sam.sheet("Aria", "exhaustion", "conditions") == (3, ["dying"])
    await gm.attack("Goblin 1", "Aria", damage=1)
    assert await sam.sheet("Aria", "exhaustion", "conditions") == (4, ["dead"])
    assert await game.state("Aria", "status", "exhaustion") == ("dead", 4)
    await expect(gm.tray).to_have_count(0)
