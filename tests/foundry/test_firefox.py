"""The module in Firefox."""

from tests.chromium import in_browser
from tests.firefox import firefox, needs_firefox
from tests.foundry.game import WORLD
from tests.foundry.world import id_of

pytestmark = [in_browser, needs_firefox]


async def test_pairing_a_drop_a_save_and_the_check(game):
    async with firefox() as browser:
        query = f"user={id_of('GM')}&system=5&world={WORLD}"
        await browser.visit(f"http://127.0.0.1:{game.port}/index.html?{query}")
        await browser.press("Dying rules: Not paired")
        await browser.type("//input[@type='password']", game.table.code())
        await browser.press("Test")
        await browser.shows("//output", "Connected")

        await browser.evaluate("() => play.startCombat('Goblin 1', 'Aria')")
        await browser.evaluate("() => play.attack({by: 'Goblin 1', on: ['Aria'], damage: 23})")
        await browser.evaluate("() => play.loadDice(4, 12, 12, 12)")
        await browser.evaluate("() => void game.combats.contents[0].step(1)")
        await browser.press("Roll death save")
        await browser.shows("//section[@class='vttbridge-card']", "rolls 4")
        assert await game.state("Aria", "status", "failures") == ("dying", 1)

        await browser.press("Check this world")
        await browser.press("Run the check")
        await browser.shows("//output", "All 16 steps passed.")
