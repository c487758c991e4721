"""A fight on a phone's screen, with names as long as players make them."""

import pytest
from playwright.async_api import expect

from tests.chromium import in_browser
from tests.web.console import PHONE, press

pytestmark = in_browser

PARTY = ["Seraphina Brightwater", "Borin Ironfoot", "Wilhelmina Thistlewood", "Maximilian Voss"]
TITLED = "Her Radiance Anastasia Wolfeschlegelsteinhausenbergerdorff"
IS_CLEAR = """part => {
    const [own, top, foot] = [part, ...document.querySelectorAll("body > header, body > footer")]
        .map((each) => each.getBoundingClientRect());
    return own.top >= top.bottom && own.bottom <= foot.top;
}"""


@pytest.fixture
def phone(practice, visit):
    async def start(rules="", dice=()):
        gm = await visit((await practice(rules, dice)).gm_link)
        await gm.page.set_viewport_size(PHONE)
        sheets = "; ".join(f"{name} 20" for name in PARTY)
        await gm.do("remove Aria, Borin, Cleo, Dax, Goblin, Zombie", f"add {sheets}")
        await gm.command_line.press("Escape")
        return gm

    return start


async def assert_clear(part):
    """All of it is on the screen, between the header and the footer."""
    await part.page.wait_for_function(IS_CLEAR, arg=await part.element_handle())


async def assert_no_wider_than_the_screen(page):
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


async def test_four_with_one_dying_fit_and_no_page_is_wider_than_the_screen(phone):
    gm = await phone(dice=[1, 3])
    name, card = PARTY[0], gm.card(PARTY[0])
    hit = card.get_by_role("button", name="Hit")
    place = await hit.bounding_box()
    await gm.deal("Hit", name, 20)
    await gm.shows(name, "Dying")
    await gm.next_turn(name)
    await gm.shows(name, "Death save, DC 10")
    assert await hit.bounding_box() == pytest.approx(place, abs=1)
    await expect(card.get_by_role("button")).to_have_text(
        ["More", "Hit", "Heal", "Roll for them", "Enter"]
    )
    for each in PARTY:
        await assert_clear(gm.card(each))
    await gm.do(f"add {TITLED} 9", "hit Her 9")
    await expect(gm.latest.get_by_role("button", name=TITLED)).to_be_visible()
    for tab in ("History", "Rules", "Pairing", "Table"):
        await assert_no_wider_than_the_screen(gm.page)
        await gm.open_tab(tab)
        await expect(gm.page.get_by_role("main", name=tab)).to_be_visible()

    await gm.do("remove Her")
    await gm.roll(name)
    for each in (*PARTY[1:], name):
        await gm.next_turn(each)
    await gm.roll(name)
    await gm.shows(name, "Dead", "rolls 3 on a death save")
    await assert_clear(card)


async def test_waiting_deaths_leave_room_and_a_turn_comes_clear_of_them(phone):
    gm = await phone("confirm_death=true")
    await gm.do("add Zombie 22 npc x9", f"hit {PARTY[2]}, {PARTY[3]} 60")
    await gm.command_line.press("Escape")
    await expect(gm.alerts).to_contain_text("2 deaths wait for you")
    top, foot = [await bar.bounding_box() for bar in (gm.page.get_by_role("banner"), gm.footer)]
    assert foot["y"] - top["height"] > PHONE["height"] * 0.6

    await gm.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    await gm.next_turn(PARTY[0])
    await assert_clear(gm.card(PARTY[0]))
    await press(gm.alerts, "Decide")
    await assert_clear(gm.card(PARTY[2]))
    await assert_no_wider_than_the_screen(gm.page)
