"""Slips of the hand and of the network must not change a fight."""

from playwright.async_api import expect

from tests.browser.cable import Cable
from tests.chromium import in_browser
from tests.support.frames import hp, roll, sheet, turn
from tests.web.console import press

pytestmark = in_browser


async def test_tab_with_nothing_to_complete_stays_on_the_command_line(game, visit):
    table = await game(sheet(20))
    await table.play(hp(sheet(15), 20))
    gm = await visit(table.link())
    await expect(gm.command_line).to_be_visible()
    await gm.page.keyboard.type("/status Aria")
    await gm.page.keyboard.press("Tab")
    await gm.page.keyboard.press("Enter")
    await expect(gm.notice).to_contain_text("15 HP")

    await gm.page.keyboard.type("kill Aria")
    await gm.page.keyboard.press("Escape")
    await gm.page.keyboard.press("Tab")
    await expect(gm.command_line).not_to_be_focused()
    await expect(gm.footer.locator("button:focus")).to_have_count(0)


async def test_what_was_lost_on_a_dead_link_is_named_and_never_sent_again(game, visit, servers):
    table = await game(sheet(20), sheet(20, "borin"))
    cable = await servers.enter_async_context(Cable(table.port))
    gm = await visit(table.link().replace(str(table.port), str(cable.port), 1))
    await gm.shows("Aria", "Up")
    cable.lose_everything()
    await gm.command("kill Aria")
    await expect(gm.notice).to_contain_text("has not answered “kill Aria” yet")
    await gm.command("kill Borin")

    cable.cut()
    await expect(gm.notice).to_contain_text("never answered “kill Aria”, which may not have")
    await expect(gm.page).to_have_title(f"Offline · {table.keys['table']} · vttbridge")
    await gm.command("pause")
    await expect(gm.notice).to_contain_text("nothing was sent")
    cable.mend()
    await expect(gm.alerts).to_be_empty()
    await expect(gm.notice).not_to_contain_text("nothing was sent")

    await gm.command("status Aria")  # Anything that was sent again would be ahead of this.
    await expect(gm.notice).to_contain_text("20 HP")
    await expect(gm.page.get_by_role("article").filter(has_text="Up")).to_have_count(2)
    await expect(gm.notice).to_contain_text("never answered")
    await press(gm.notice.locator(".notice").first, "Dismiss")
    await expect(gm.notice).to_be_empty()


async def test_a_double_click_or_a_held_key_undoes_once(game, visit):
    table = await game(sheet(20))
    await table.play(hp(sheet(15), 20), hp(sheet(10), 15), hp(sheet(5), 10))
    gm = await visit(table.link())
    await gm.control("Undo").dblclick()
    await gm.shows("Aria", "10 / 20 HP")
    await gm.page.keyboard.down("Enter")
    await gm.shows("Aria", "15 / 20 HP")
    await gm.page.keyboard.down("Enter")
    await gm.page.keyboard.up("Enter")
    await gm.command("status Aria")  # Answers come in order, so every press has had its effect.
    await expect(gm.notice).to_contain_text("Aria is up, at 15 HP.")


async def test_a_save_that_the_player_has_rolled_is_not_rolled_again(game, visit):
    table = await game(sheet(5))
    await table.play(hp(sheet(0), 5), turn(1))
    gm = await visit(table.link())
    card = gm.card("Aria")
    await card.get_by_label("d20").fill("14")
    await table.play(roll(4))
    await expect(card.get_by_role("button")).to_have_text(["More"])
    await expect(card).to_be_focused()
    await gm.page.keyboard.type("14\n")  # No other box has taken its place.

    await press(await gm.more("Aria"), "Roll a save")
    await expect(gm.page.get_by_role("dialog")).to_contain_text("Aria owes no save")
    await gm.page.keyboard.press("Enter")
    await gm.do("status Aria")
    await expect(gm.latest.get_by_role("img", name="d20")).to_have_count(1)
    await gm.enter_die("Aria", 12, "Extra death save")
    await press(gm.page.get_by_role("dialog"), "Make it")
    await gm.shows("Aria", successes="1 of 3", failures="1 of 3")


async def test_the_amount_box_empties_lets_a_slash_out_and_enter_never_heals(practice, visit):
    gm = await visit((await practice()).gm_link)
    amount = gm.card("Borin").get_by_label("Amount")
    await amount.press_sequentially("10\n\n")
    await gm.page.keyboard.type("/dying status Borin\n")
    await expect(gm.notice).to_contain_text("21 HP")
    await gm.deal("Heal", "Borin", 2)
    await gm.shows("Borin", "23 / 31 HP")
    await amount.press_sequentially("3\n")
    await gm.shows("Borin", "20 / 31 HP")


async def test_a_die_by_hand_takes_the_sheets_bonus(practice, visit):
    gm = await visit((await practice("deadlier massive_damage_save=true", dice=[1])).gm_link)
    await gm.do("hit Borin 31", "hit Borin 62")
    await gm.enter_die("Borin", 19, "Constitution save")
    await expect(gm.latest).to_contain_text("24")
