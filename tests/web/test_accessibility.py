from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.chromium import in_browser, tab_to
from tests.web.console import PHONE, press

pytestmark = in_browser

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
DESKTOP = {"width": 1280, "height": 800}
AUDIT = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
    ({ id, nodes }) => nodes.map((node) => `${id} ${node.target} ${node.failureSummary}`)
)"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


async def assert_sound(page):
    """axe finds nothing of any impact, and nothing sticks out sideways."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text(encoding="utf-8"))
    assert await page.evaluate(AUDIT) == []
    assert await page.evaluate(OVERFLOW) == 0


@pytest.mark.parametrize(
    ("scheme", "size"), [("dark", DESKTOP), ("light", PHONE)], ids=["dark-desktop", "light-phone"]
)
async def test_every_view_passes_axe_and_fits(practice, visit, scheme, size):
    table = await practice("confirm_death=true", dice=[2])
    gm = await visit(table.gm_link)
    page = gm.page
    await page.emulate_media(color_scheme=scheme)
    await page.set_viewport_size(size)
    name = page.get_by_role("heading", name="practice")
    assert await name.evaluate("name => name.scrollWidth === name.clientWidth")
    if size is PHONE:
        await page.get_by_role("button", name="Combat, time and creatures").click()
    await press(page, "Add creatures")
    await page.get_by_label("Name", exact=True).fill("Wolfeschlegelstein" * 5)
    await page.get_by_label("Max HP").fill("9")
    await press(page, "Add")
    for name, damage in {"Cleo": 11, "Borin": 31, "Goblin": 7, "Aria": 40}.items():
        await gm.deal("Hit", name, damage)
        await gm.shows(name, "0 /")
    await gm.do("save Cleo 4", "stabilise Borin")
    await gm.deal("Hit", "Borin", 1)
    await press(await gm.more("Cleo"), "Edit sheet")
    await gm.command("revive Dax")
    await expect(gm.notice).to_contain_text("Dax is not dead.")
    await gm.command_line.fill("kill ")
    await expect(page.get_by_role("listbox")).to_be_visible()
    await assert_sound(page)

    await gm.open_tab("History")
    await page.get_by_label("Creature").select_option(label="Cleo")
    await expect(page.get_by_role("img", name="Save failed: 4")).to_be_visible()
    await assert_sound(page)
    await gm.open_tab("Rules")
    await page.get_by_role("radio", name="deadlier").check()
    await page.locator("summary").first.click()
    await expect(page.get_by_role("figure").first).to_contain_text("Proposed")
    await assert_sound(page)
    await gm.open_tab("Pairing")
    await expect(page.get_by_role("group", name="Overlay link")).to_be_visible()
    await assert_sound(page)

    await page.goto(table.gm_link + "0")
    await expect(page.get_by_text("revoked or cut short")).to_be_visible()
    await assert_sound(page)
    await page.goto(table.overlay_link)
    await gm.shows("Cleo", "Dying")
    await assert_sound(page)


async def test_a_creature_is_dropped_and_saved_from_the_keyboard_alone(practice, visit):
    gm = await visit((await practice(dice=[1])).gm_link)
    await expect(gm.card("Aria").get_by_role("button", name="Hit")).to_be_enabled()

    async def tab_to_and_press(scope, label, key="Tab"):
        await tab_to(scope.get_by_role("button", name=label), key)
        await gm.page.keyboard.press("Enter")

    await tab_to_and_press(gm.card("Aria"), "More")
    await gm.page.keyboard.press("Tab")
    await gm.page.keyboard.type("9\n")
    await gm.shows("Aria", "Dying")
    await gm.page.keyboard.type("1\n")
    await expect(gm.card("Aria").get_by_role("button", name="Melee")).to_be_focused()
    await tab_to_and_press(gm.card("Aria"), "Ranged")
    await gm.shows("Aria", failures="1 of 3")
    await tab_to_and_press(gm.card("Aria"), "Stabilise")
    await gm.shows("Aria", "Stable")
    await gm.page.keyboard.press("/")
    await tab_to_and_press(gm.footer, "Undo", "Shift+Tab")
    await gm.shows("Aria", "Dying")


async def test_the_chosen_theme_outranks_the_systems_and_is_remembered(game, visit):
    gm = await visit((await game()).link())
    await gm.page.emulate_media(color_scheme="light")
    root = gm.page.locator("html")
    await expect(root).to_have_css("background-color", "rgb(245, 242, 236)")
    await press(gm.page, "Switch between dark and light")
    await gm.page.reload()
    await expect(root).to_have_css("background-color", "rgb(17, 19, 24)")
