"""Fights played with the practice table's own controls."""

from playwright.async_api import expect

from tests.chromium import in_browser
from tests.web.console import press

pytestmark = in_browser


async def test_a_fight_under_the_standard_rules(practice, visit):
    gm = await visit((await practice("standard", dice=[14, 2])).gm_link)
    await expect(gm.page.get_by_text("Tabletop linked")).to_be_visible()

    await gm.deal("Hit", "Aria", 12)
    await gm.shows("Aria", "Dying", "0 / 24 HP", "40.5% dies", failures="0 of 3")
    await expect(gm.names_in("In danger")).to_have_text(["Aria"])
    await expect(gm.announced).to_contain_text("Aria takes 12 and drops to 0 HP.")

    await press(gm.page, "Next turn")
    await gm.shows("Aria", "Their turn", "Owes a death save, DC 10")
    await press(gm.card("Aria"), "Roll save")
    await gm.shows("Aria", successes="1 of 3")
    await expect(gm.latest.get_by_role("img", name="d20: 14")).to_be_visible()

    await gm.page.get_by_label("Kind of attack").select_option("ranged")
    await gm.deal("Hit", "Aria", 2)
    await gm.shows("Aria", failures="1 of 3")
    await gm.enter_die("Aria", 7, "Medicine", bonus=3)
    await gm.shows("Aria", "Stable", "Wakes in 2 h of game time")
    await press(gm.page, "+10 min")
    await gm.shows("Aria", "Wakes in 1 h 50 min")
    await press(gm.page, "+1 hour")
    await press(gm.page, "+1 hour")
    await gm.shows("Aria", "Up", "1 / 24 HP")

    await gm.deal("Hit", "Cleo", 11)
    await gm.shows("Cleo", "Dying")
    await gm.deal("Crit", "Cleo", 3)
    await gm.shows("Cleo", "78.8% dies", failures="2 of 3")
    await gm.deal("Heal", "Cleo", 99)
    await gm.shows("Cleo", "Up", "22 / 22 HP")


async def test_a_fight_under_the_deadlier_rules(practice, visit):
    gm = await visit((await practice("deadlier", dice=[3])).gm_link)
    await gm.deal("Hit", "Borin", 70)
    await gm.shows("Borin", "Dying", "36.5% dies", exhaustion="1 of 4")
    await expect(gm.card("Borin").get_by_role("img", name="Failures")).to_have_count(0)
    await expect(gm.card("Borin").get_by_role("button", name="Stabilise")).to_have_count(0)

    await press(gm.page, "Next turn")
    await press(gm.page, "Next turn")
    await gm.shows("Borin", "Owes a death save")
    await press(gm.card("Borin"), "Roll save")
    await gm.shows("Borin", "0 / 15 HP (limited)", exhaustion="2 of 4")

    await gm.page.reload()  # The page now knows only the limit, and must not report it as the max.
    await gm.deal("Heal", "Borin", 20)
    await gm.shows("Borin", "Up", "15 / 15 HP (limited)")
    await press(gm.page, "Long rest")
    await gm.shows("Borin", "31 / 31 HP", exhaustion="1 of 4")

    await gm.deal("Hit", "Borin", 31)
    await gm.shows("Borin", exhaustion="2 of 4")
    await gm.deal("Crit", "Borin", 1)
    await gm.shows("Borin", exhaustion="3 of 4")
    await gm.enter_die("Borin", 9)
    await gm.shows("Borin", "Dead", exhaustion="4 of 4")


async def test_hits_sent_before_any_answer_all_count(practice, visit):
    gm = await visit((await practice()).gm_link)
    await gm.card("Borin").get_by_label("Amount").fill("5")
    hit = gm.card("Borin").get_by_role("button", name="Hit")
    await expect(hit).to_be_enabled()
    await hit.evaluate("button => { button.click(); button.click(); button.click(); }")
    await gm.shows("Borin", "16 / 31 HP")


async def test_rests_pass_time_and_only_a_long_one_restores(practice, visit):
    gm = await visit((await practice()).gm_link)
    await gm.command("set Aria exhaustion 2")
    await gm.shows("Aria", exhaustion="2 of 6")
    await press(gm.page, "Short rest")
    await expect(gm.page.get_by_text("Day 1, 09:00")).to_be_visible()
    await gm.shows("Aria", "9 / 24 HP", exhaustion="2 of 6")
    await press(gm.page, "Long rest")
    await gm.shows("Aria", "24 / 24 HP", exhaustion="1 of 6")
    await expect(gm.page.get_by_text("Day 1, 17:00")).to_be_visible()


async def test_a_gm_adds_edits_and_removes_a_character(practice, visit):
    gm = await visit((await practice()).gm_link)
    await press(gm.page, "Add a character")
    await gm.page.get_by_label("Name", exact=True).fill("Éowa")
    await gm.page.get_by_label("Max HP").fill("10")
    await gm.page.get_by_label("Relentless Endurance").check()
    await press(gm.page, "Add")
    await gm.deal("Hit", "Éowa", 10)
    await gm.shows("Éowa", "May use Relentless Endurance")
    await press(gm.card("Éowa"), "Stay at 1 HP")
    await gm.shows("Éowa", "Up", "1 / 10 HP")

    await press(gm.card("Éowa"), "More")
    await gm.card("Éowa").get_by_label("Max HP").fill("17")
    await press(gm.card("Éowa"), "Save sheet")
    await gm.shows("Éowa", "1 / 17 HP")
    gm.page.once("dialog", lambda dialog: dialog.accept())
    await press(gm.card("Éowa"), "Remove")
    await expect(gm.card("Éowa")).to_have_count(0)


async def test_a_second_window_takes_over_when_the_first_is_out_of_sight(practice, visit):
    link = (await practice()).gm_link
    first = await visit(link)
    await expect(first.page.get_by_role("button", name="Next turn")).to_be_enabled()
    second = await visit(link)
    await expect(second.page.get_by_text("Another window is the practice")).to_be_visible()

    # A headless browser hides no tab.
    await first.page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    await second.deal("Hit", "Borin", 1)
    await first.shows("Borin", "30 / 31 HP")
