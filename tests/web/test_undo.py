"""Undo and Redo say what they will do, do only that, and say what they did."""

from playwright.async_api import expect

from tests.browser.cable import Cable
from tests.chromium import in_browser
from tests.support.frames import command, hp, roll, sheet
from tests.web.console import press

pytestmark = in_browser


async def test_the_buttons_name_their_step_before_and_after(game, visit):
    table = await game(sheet(5))
    await table.play(hp(sheet(0), 5), roll(4), command("rules save_dc=15"))
    gm = await visit(table.link())
    await expect(gm.control("Redo")).to_be_disabled()
    await expect(gm.control("Undo")).to_contain_text("rules")
    await gm.control("Undo").click()
    await expect(gm.control("Undo")).to_contain_text("the roll for Aria")
    await gm.shows("Aria", failures="1 of 3")

    await gm.do("undo")
    await expect(gm.notice).to_contain_text("Aria")
    await expect(gm.control("Redo")).to_contain_text("the roll for Aria")
    save = gm.latest.get_by_role("listitem").filter(has_text="rolls 4")
    await expect(save).to_contain_text("Undone")
    await gm.control("Redo").click()
    await gm.shows("Aria", failures="1 of 3")
    await expect(save).not_to_contain_text("Undone")


async def test_a_stale_press_takes_back_nothing(game, visit, servers):
    table = await game(sheet(20), sheet(5, "borin"))
    await table.play(hp(sheet(15), 20))
    cable = await servers.enter_async_context(Cable(table.port))
    gm = await visit(table.link().replace(str(table.port), str(cable.port), 1))
    await expect(gm.control("Undo")).to_contain_text("Aria")
    cable.lose_answers()
    await table.play(hp(sheet(0, "borin"), 5))
    await gm.control("Undo").click()
    await expect(gm.notice).to_contain_text("has not answered")
    cable.cut()
    cable.mend()
    await expect(gm.control("Undo")).to_contain_text("Borin")
    await gm.shows("Borin", "Dying")
    await gm.shows("Aria", "15 / 20 HP")


async def test_a_fireball_a_rest_and_a_removal_are_one_step_each(practice, visit):
    gm = await visit((await practice()).gm_link)
    await press(gm.page, "Hit several")
    toolbar = gm.page.get_by_role("group", name="Tracker")
    await toolbar.get_by_label("Amount").fill("11")
    for name, share in {"Aria": "Full", "Borin": "Half", "Goblin": "Full"}.items():
        await toolbar.get_by_label(name).select_option(label=share)
    await press(toolbar, "Hit them")
    await gm.shows("Borin", "26 / 31 HP")
    await gm.shows("Goblin", "Dead")
    await gm.do("undo")
    await gm.shows("Aria", "9 / 24 HP")
    await gm.shows("Borin", "31 / 31 HP")
    await gm.shows("Goblin", "Up")

    await gm.do("hit Zombie 3")
    await gm.control("Undo").click()
    await expect(gm.notice).to_contain_text("Zombie is up, at 22 HP")

    await gm.do("rest long", "remove Dax", "undo")
    await gm.shows("Dax", "28 / 28 HP", "Relentless Endurance")
    await gm.do("undo")
    await gm.shows("Aria", "9 / 24 HP")
    await gm.shows("Dax", "17 / 28 HP")


async def test_next_turn_and_end_combat_can_be_taken_back(practice, visit):
    gm = await visit((await practice()).gm_link)
    await gm.deal("Hit", "Borin", 31)
    await gm.next_turn("Round 1: Aria")
    await gm.next_turn("Round 1: Borin")
    await gm.shows("Borin", "Death save, DC 10")
    await gm.do("next", "undo", "undo")
    await gm.shows("Aria", "Their turn")
    await expect(gm.card("Borin")).not_to_contain_text("Death save, DC 10")

    await gm.do("end")
    await expect(gm.control("Next turn")).to_contain_text("Starts a combat")
    await gm.do("undo")
    await gm.next_turn("Round 1: Borin")
    await gm.shows("Borin", "Death save, DC 10")
    await gm.open_tab("History")
    quiet_turn = gm.page.get_by_role("listitem").filter(has_text="the turn of Cleo")
    await expect(quiet_turn).to_contain_text("Undone")
