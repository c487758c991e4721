"""The module's own controls, with no mouse, on a screen of a phone's width."""

from playwright.async_api import expect

from tests.chromium import in_browser, tab_to
from tests.web.console import PHONE

pytestmark = in_browser


async def tab_into_view(control):
    await tab_to(control)
    await expect(control).to_be_in_viewport(ratio=1)


async def press(seat, control):
    await tab_into_view(control)
    await seat.page.keyboard.press("Enter")
    await seat.game.settle()


async def test_pairing_and_the_check(game):
    gm = await game.join("GM", "Not paired", code="")
    await gm.page.set_viewport_size(PHONE)
    await press(gm, gm.status)
    await tab_into_view(gm.page.get_by_label("Pairing code"))
    await gm.page.keyboard.insert_text(game.table.code())
    await gm.page.keyboard.press("Enter")
    await gm.shows("Connected")

    await press(gm, gm.button("Check this world"))
    await gm.read("play.loadDice(12, 12, 12)")
    await press(gm, gm.button("Run the check"))
    await expect(gm.button("Copy the report")).to_be_enabled(timeout=90_000)
    await press(gm, gm.button("Copy the report"))
    assert "All 16 steps passed." in await gm.read("game.clipboard.text")


async def test_a_save_is_rolled_once_undone_and_redone(game, gm):
    await gm.page.set_viewport_size(PHONE)
    await gm.start_combat("Goblin 1", "Aria")
    await gm.damage("Aria", 20)
    await gm.advance()
    await gm.read("play.loadDice(4, 4)")
    await press(gm, gm.button("Roll death save"))
    await gm.page.keyboard.press("Enter")
    await game.settle()
    assert await game.state("Aria", "failures") == 1

    steps = gm.page.locator(".vttbridge-steps")
    await press(gm, steps.get_by_role("button", name="Undo"))
    assert await game.state("Aria", "failures") == 0
    await press(gm, steps.get_by_role("button", name="Redo"))
    assert await game.state("Aria", "failures") == 1
