"""Fights played with the console as the only tracker."""

from playwright.async_api import expect

from tests.chromium import in_browser
from tests.web.console import press

pytestmark = in_browser


async def test_a_fight_under_the_standard_rules(practice, visit):
    gm = await visit((await practice("standard", dice=[14, 2])).gm_link)
    await gm.deal("Hit", "Aria", 12)
    await gm.shows("Aria", "Dying", "0 / 24 HP", "40.5% dies", failures="0 of 3")
    await expect(gm.announced).to_contain_text("Aria takes 12 and drops to 0 HP.")

    await gm.next_turn("Round 1: Aria")
    await gm.shows("Aria", "Their turn", "Death save, DC 10")
    await expect(gm.latest).not_to_contain_text("/dying roll")
    await gm.roll("Aria")
    await gm.shows("Aria", successes="1 of 3")
    await expect(gm.latest.get_by_role("img", name="d20: 14")).to_be_visible()

    await gm.deal("Hit", "Aria", 2, "Ranged")
    await gm.shows("Aria", failures="1 of 3")
    await gm.more("Aria")
    await gm.enter_die("Aria", 7, "Medicine check", bonus=3)
    await gm.shows("Aria", "Stable", "Wakes in 2 h of game time")
    await press(gm.page, "End combat")
    await press(gm.page, "+10 min")
    await gm.shows("Aria", "Wakes in 1 h 50 min")
    await press(gm.page, "+1 hour")
    await press(gm.page, "+1 hour")
    await gm.shows("Aria", "Up", "1 / 24 HP")

    await gm.deal("Hit", "Cleo", 11)
    await gm.shows("Cleo", "Dying")
    await gm.deal("Hit", "Cleo", 3)
    await gm.card("Cleo").get_by_label("Critical").check()
    await press(gm.card("Cleo"), "Ranged")
    await gm.shows("Cleo", "78.8% dies", failures="2 of 3")
    await gm.deal("Heal", "Cleo", 99)
    await gm.shows("Cleo", "Up", "22 / 22 HP")


async def test_a_fight_under_the_deadlier_rules(practice, visit):
    gm = await visit((await practice("deadlier", dice=[3])).gm_link)
    await gm.deal("Hit", "Borin", 70)
    await gm.shows("Borin", "Dying", "36.5% dies", exhaustion="1 of 4")
    await expect(gm.card("Borin").get_by_role("img", name="Failures")).to_have_count(0)
    card = await gm.more("Borin")
    await expect(card.get_by_role("button", name="Kill")).to_be_visible()
    await expect(card.get_by_role("button", name="Stabilise")).to_have_count(0)

    await gm.next_turn("Aria")
    await gm.next_turn("Borin")
    await gm.shows("Borin", "Death save, DC 10")
    await gm.roll("Borin")
    await gm.shows("Borin", "0 / 15 HP (limited)", exhaustion="2 of 4")

    await gm.deal("Heal", "Borin", 20)
    await gm.shows("Borin", "Up", "15 / 15 HP (limited)")
    await expect(gm.page.get_by_role("button", name="Long rest")).to_be_disabled()
    await gm.do("end")
    await press(gm.page, "Long rest")
    await gm.shows("Borin", "31 / 31 HP", exhaustion="1 of 4")

    await gm.deal("Hit", "Borin", 31)
    await gm.shows("Borin", exhaustion="2 of 4")
    await gm.deal("Hit", "Borin", 1, "Melee")
    await gm.shows("Borin", exhaustion="3 of 4")
    await gm.enter_die("Borin", 9, "Extra death save")
    await gm.shows("Borin", "Dead", exhaustion="4 of 4")


async def test_hits_sent_before_any_answer_all_count(practice, visit):
    gm = await visit((await practice()).gm_link)
    hit = gm.card("Borin").get_by_role("button", name="Hit")
    await expect(hit).to_be_enabled()
    await hit.evaluate("""button => ["5", "6", "4"].forEach((amount) => {
        button.form.amount.value = amount;
        button.click();
    })""")
    await gm.shows("Borin", "16 / 31 HP")


async def test_the_buttons_for_rests_and_for_the_dead(practice, visit):
    gm = await visit((await practice()).gm_link)
    await gm.deal("Hit", "Goblin", 7)
    await press(gm.page, "Remove dead NPCs")
    await expect(gm.card("Goblin")).to_have_count(0)
    await gm.do("kill Cleo")
    await expect(gm.card("Cleo").get_by_role("button", name="Hit")).to_be_disabled()
    await gm.deal("Heal", "Cleo", 1)
    await gm.card("Cleo").get_by_label("Effect").select_option(label="Revivify")
    await press(gm.card("Cleo"), "Heal")
    await gm.shows("Cleo", "Up", "1 / 22 HP")

    await press(gm.page, "Short rest")
    await expect(gm.page.get_by_role("paragraph").get_by_text("Day 1, 09:00").first).to_be_visible()
    await gm.shows("Aria", "9 / 24 HP")
    await press(gm.page, "Long rest")
    await gm.shows("Aria", "24 / 24 HP")


async def test_three_trolls_are_added_at_once_and_one_is_burnt(practice, visit):
    gm = await visit((await practice()).gm_link)
    await press(gm.page, "Add creatures")
    for label, value in {"Name": "Troll", "Max HP": "84", "How many": "3"}.items():
        await gm.page.get_by_label(label, exact=True).fill(value)
    await gm.page.get_by_label("Kind").select_option("npc")
    await gm.page.get_by_text("Saves and features").click()
    await gm.page.get_by_role("checkbox", name="Regeneration").check()
    await press(gm.page, "Add")
    await expect(gm.names_in("Turn order")).to_contain_text(["Troll #1", "Troll #2", "Troll #3"])

    await gm.deal("Hit", "Troll #2", 9)
    await gm.card("Troll #2").get_by_label("Damage type").select_option("fire")
    await press(gm.card("Troll #2"), "No attack")
    await gm.shows("Troll #2", "75 / 84 HP", "Regeneration (10, took Fire or Acid damage)")
    await gm.do("undo", "undo")
    await expect(gm.names_in("Turn order")).to_have_count(6)


async def test_every_field_of_a_sheet_can_be_edited_and_is_kept(practice, visit):
    gm = await visit((await practice()).gm_link)
    await press(gm.page, "Add creatures")
    await gm.page.get_by_label("Name", exact=True).fill("Éowa")
    await gm.page.get_by_label("Max HP").fill("10")
    await gm.page.get_by_text("Saves and features").click()
    await gm.page.get_by_role("checkbox", name="Relentless Endurance").check()
    await press(gm.page, "Add")
    await gm.deal("Hit", "Éowa", 10)
    await gm.shows("Éowa", "Relentless Endurance", "The player chooses")
    await gm.card("Éowa").locator("[data-look=primary]").click()
    await gm.shows("Éowa", "Up", "1 / 10 HP", "Relentless Endurance (spent)")

    card = gm.card("Éowa")
    typed = {"Max HP": "17", "HP": "6", "Temporary HP": "3", "Constitution save": "4"}
    typed |= {"Bonus to them": "2", "Extra dice": "+d4 -d6", "Charisma save": "-1"}
    typed |= {"Number for Relentless Rage": "22"}
    ticked = ["Relentless Rage", "Hidden from players", "Immune to prone"]

    async def open_sheet():
        await press(card, "More")
        await press(card, "Edit sheet")

    await open_sheet()
    for label, value in typed.items():
        await card.get_by_label(label, exact=True).fill(value)
    for label in ticked:
        await card.get_by_role("checkbox", name=label).check()
    await card.get_by_label("Rolled with").select_option("advantage")
    await press(card, "Save sheet")
    await gm.shows("Éowa", "6 / 17 HP + 3 temporary", "Relentless Rage (22)", "Hidden from")

    await gm.page.reload()
    await open_sheet()
    for label, value in {**typed, "Rolled with": "advantage"}.items():
        role = {"Extra dice": "textbox", "Rolled with": "combobox"}.get(label, "spinbutton")
        await expect(card.get_by_role(role, name=label, exact=True)).to_have_value(value)
    for label in ticked:
        await expect(card.get_by_role("checkbox", name=label)).to_be_checked()
    await press(card, "Remove")
    await expect(card).to_have_count(0)


async def test_the_order_is_set_and_blanked_in_one_form(practice, visit):
    gm = await visit((await practice()).gm_link)

    async def set_order(**initiatives):
        await press(gm.page, "Initiative")
        for name, initiative in initiatives.items():
            await gm.page.get_by_role("spinbutton", name=name).fill(initiative)
        await press(gm.page, "Set the order")

    await set_order(Dax="20", Goblin="15", Borin="-1")
    await expect(gm.names_in("Turn order")).to_contain_text(["Dax", "Goblin", "Borin", "Aria"])
    await set_order(Dax="")
    await expect(gm.names_in("Turn order")).to_contain_text(["Goblin", "Borin", "Aria", "Dax"])
    await expect(gm.card("Dax").get_by_role("img", name="Initiative")).to_have_count(0)


async def test_a_laptop_and_a_phone_both_run_the_fight_on_one_socket_each(practice, visit, context):
    sockets = []
    context.on("page", lambda page: page.on("websocket", lambda socket: sockets.append(socket)))
    link = (await practice()).gm_link
    laptop, phone = await visit(link), await visit(link)
    await laptop.next_turn("Round 1: Aria")
    await phone.next_turn("Round 1: Borin")
    await press(await laptop.more("Borin"), "Edit sheet")
    await laptop.card("Borin").get_by_label("Max HP").fill("40")
    await phone.deal("Hit", "Borin", 1)
    await laptop.shows("Borin", "Their turn", "30 / 31 HP")
    await press(laptop.card("Borin"), "Save sheet")
    await phone.shows("Borin", "30 / 40 HP")
    assert len(sockets) == 2


async def test_a_table_with_no_game_can_be_run_here_and_paired_later(game, visit):
    table = await game(world=None)
    await table.tabletop.close()
    gm = await visit(table.link())
    await press(gm.page, "Run the fight here")
    await expect(gm.control("Next turn")).to_be_enabled()
    await gm.do("add Wren 8", "hit Wren 9")
    await gm.page.reload()
    await gm.next_turn("Round 1: Wren")
    await gm.shows("Wren", "Death save, DC 10")
    await gm.do("kill Wren", "end", "wait 5 min")  # This table had never heard the time.
    await gm.shows("Wren", "Died 5 min ago")

    await press(gm.page, "Stop running the fight here")
    await expect(gm.page.get_by_text("No tabletop")).to_be_visible()
    await gm.page.reload()
    await expect(gm.page.get_by_role("button", name="Run the fight here")).to_be_visible()


async def test_a_paired_table_offers_no_tracker_even_while_its_game_is_away(game, visit):
    table = await game()
    await table.tabletop.close()
    gm = await visit(table.link())
    await expect(gm.page.get_by_text("No tabletop")).to_be_visible()
    await expect(gm.page.get_by_role("button", name="Run the fight here")).to_have_count(0)
