"""Who is in a fight, in a world that has more than one."""

from playwright.async_api import expect

from tests.chromium import in_browser
from tests.foundry.game import in_both_versions

pytestmark = in_browser


async def test_a_fight_ends_for_its_own_though_another_is_open(game, gm, sam):
    await gm.start_combat("Goblin 1", "Aria", "Captain")
    await gm.start_combat("Ogre 1", "Zombie 1")
    await gm.damage("Aria", 20)
    await gm.damage("Captain", 12)
    await gm.advance()
    await sam.press("Roll death save", 12)
    await gm.do("combat.combatants.contents[2].delete()")
    await expect(gm.tray.first).to_contain_text("Captain is still dying")
    await gm.do("combat.delete()")
    await expect(gm.tray.first).to_contain_text("Aria is still dying")
    await sam.roll_from_sheet("Aria", 12)
    assert await game.state("Aria", "successes") == 2

    await gm.do("actor('Borin').items.contents[0].delete()")
    await gm.damage("Borin", 30)
    await gm.roll_from_sheet("Borin", 4)
    assert await game.state("Borin", "failures") == 1


async def test_a_forgotten_combat_holds_nobody_and_one_started_again_has_new_turns(game, gm):
    await gm.start_combat("Goblin 2", "Aria")
    await gm.start_combat("Goblin 1", "Aria")
    fight = "game.combats.contents[1]"
    await gm.damage("Aria", 20)
    for die in (10, 11):
        await gm.do(f"{fight}.update({{round: 1, turn: 1}})")
        await gm.press("Roll death save", die)
        await gm.do(f"{fight}.update({{round: 0, turn: null}})")
        await expect(gm.tray.first).to_contain_text("Aria is still dying")
    assert await game.state("Aria", "successes") == 2

    await gm.do(f"{fight}.update({{round: 1, turn: 0}})")
    await gm.do("combat.delete()")
    assert gm.reports("combat_end")[-1]["creatures"] == [await game.state("Goblin 2", "id")]


@in_both_versions
async def test_a_save_that_is_owed_can_be_rolled_after_healing(new_game):
    game = await new_game("deadlier")
    gm, sam = [await game.join(user) for user in ("GM", "Sam")]
    await gm.start_combat("Goblin 1", "Aria")
    await gm.damage("Aria", 20)
    await gm.advance()
    await gm.heal("Aria", 5)
    await sam.press("Roll death save", 2)
    assert await game.state("Aria", "exhaustion", "awaiting") == (2, None)
