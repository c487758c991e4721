"""Watching and overruling a game that another tabletop runs."""

import re
from pathlib import Path

from playwright.async_api import expect

from tests.chromium import in_browser
from tests.support.frames import command, hp, roll, sheet, sync, turn
from tests.web.console import press

pytestmark = in_browser

COOKBOOK = Path(__file__).parents[2] / "docs/cookbook"


async def test_a_gm_overrules_a_death_and_undoes_it(game, visit):
    table = await game(sheet(5), sheet(20, "borin"))
    gm = await visit(table.link())
    await table.play(hp(sheet(0), 5, damage=25))
    await gm.shows("Aria", "Dead")
    await expect(gm.page.get_by_role("button", name="Hit", exact=True)).to_have_count(0)

    await press(gm.latest, "Leave at 1 HP")
    await gm.shows("Aria", "Up", "1 / 20 HP")
    await expect(gm.latest.get_by_role("button", name="Leave at 1 HP")).to_have_count(0)
    await gm.control("Undo").click()
    await gm.shows("Aria", "Dead")
    await press(await gm.more("Aria"), "Revive")
    await gm.shows("Aria", "Up")

    await press(gm.card("Borin"), "More")
    await gm.card("Borin").get_by_label("New value").fill("2")
    await press(gm.card("Borin"), "Set")
    await gm.shows("Borin", exhaustion="2 of 6")
    await gm.do("undo Aria")
    await gm.shows("Aria", "Dead")
    await gm.shows("Borin", exhaustion="2 of 6")


async def test_features_are_shown_granted_spent_and_revoked(game, visit):
    table = await game(sheet(5, features=["lucky"]))
    gm = await visit(table.link())
    card = gm.card("Aria")
    tags = card.get_by_role("list", name="Features").get_by_role("listitem")
    await press(card, "More")
    await card.get_by_role("combobox", name="Feature").select_option("relentless")
    await card.get_by_label("Number").fill("14")
    await press(card, "Grant")
    await expect(tags.filter(has_text="Relentless")).to_have_text("Relentless (14)")
    await table.play(hp(sheet(0), 5, damage=12))
    await gm.shows("Aria", "1 / 20 HP", "Relentless (14, spent)")
    await expect(card.get_by_role("button", name="Revoke")).to_have_count(1)
    await press(card, "Revoke Relentless")
    await expect(tags).to_have_count(1)


async def test_a_waiting_death_shows_on_every_tab_and_in_the_title(game, visit):
    table = await game(sheet(5), confirm_death=True)
    gm = await visit(table.link())
    await gm.open_tab("Rules")
    await table.play(hp(sheet(0), 5, damage=25))
    await expect(gm.alerts).to_contain_text("A death waits for you: Aria")
    await expect(gm.page).to_have_title(re.compile("Aria's death waits"))
    await gm.page.get_by_role("figure").last.scroll_into_view_if_needed()
    await expect(gm.alerts).to_be_in_viewport(ratio=1)

    await press(gm.alerts, "Decide")
    await expect(gm.card("Aria")).to_be_focused()
    await press(gm.card("Aria"), "Deny death")
    await expect(gm.alerts).to_be_empty()
    await table.play(hp(sheet(0), 0, damage=25))
    await gm.card("Aria").get_by_role("button", name="Confirm death").press("Enter")
    await gm.shows("Aria", "Dead")
    await expect(gm.card("Aria")).to_be_focused()


async def test_the_odds_add_up_to_exactly_a_hundred(game, visit):
    gm = await visit((await game()).link())
    rounded = "async (chances) => (await import('./web/words.js')).percents(chances)"
    assert await gm.page.evaluate(rounded, [0.7875, 0.125, 0.0875]) == ["78.8%", "12.4%", "8.8%"]
    assert await gm.page.evaluate(rounded, [1 / 3] * 3) == ["33.3%", "33.3%", "33.4%"]
    assert await gm.page.evaluate(rounded, [1]) == ["100.0%"]


async def test_a_pause_is_shown_until_it_is_lifted(game, visit):
    gm = await visit((await game(sheet(5))).link())
    await press(gm.page, "Pause the dying rules")
    await expect(gm.alerts).to_contain_text("The dying rules are paused.")
    await press(gm.alerts, "Resume")
    await expect(gm.alerts).to_be_empty()


async def test_a_thousand_creatures_are_drawn_a_page_at_a_time_and_can_be_searched(game, visit):
    horde = [sheet(7, f"orc{n}", name=f"Orc {n}", kind="npc") for n in range(997)]
    table = await game(*horde, sheet(5, "zoe", name="Zoë"), sheet(5), sheet(5, "borin"))
    await table.play(hp(sheet(0), 5), command("stabilise aria"))
    await table.play(hp(sheet(0, "zoe", name="Zoë"), 5), turn(1, "zoe"), turn(2, "zoe"))
    gm = await visit(table.link())
    await expect(gm.names_in("In danger")).to_have_text(["Zoë", "Aria"])
    await gm.shows("Zoë", "Death save, DC 10", "1 more after it")
    await expect(gm.names_in("Others")).to_have_count(24)
    await press(gm.page, "Show 24 more")
    await expect(gm.names_in("Others")).to_have_text([f"Orc {n}" for n in range(48)])

    everyone = gm.page.get_by_role("article").get_by_role("heading")
    for search, found in {"orc 996": ["Orc 996"], "ZOE": ["Zoë"], "stable": ["Aria"]}.items():
        await gm.page.get_by_role("searchbox").fill(search)
        await expect(everyone).to_have_text(found)
    await gm.page.get_by_role("searchbox").fill("dragon")
    await expect(gm.page.get_by_text("Nobody matches.")).to_be_visible()


async def test_markup_in_a_name_stays_text(game, visit):
    name = '<img src=x onerror="alert(1)"> & <b>Aria</b>'
    table = await game(sheet(5, name=name), confirm_death=True)
    await table.play(hp(sheet(0, name=name), 5, damage=25))
    gm = await visit(table.link())
    await expect(gm.names_in("In danger")).to_have_text([name])
    await expect(gm.alerts).to_contain_text(f"waits for you: {name}")
    await expect(gm.latest).to_contain_text(f"{name} takes 25")
    await gm.command_line.fill("kill <")
    await expect(gm.page.get_by_role("option")).to_contain_text([name])
    await expect(gm.page.locator("img[src=x]")).to_have_count(0)


async def test_the_command_line_completes_verbs_names_fields_and_options(game, visit):
    goblins = [sheet(7, f"g{n}", name="Goblin", kind="npc") for n in (1, 2)]
    gm = await visit((await game(sheet(5, name="Aria the Bold"), *goblins)).link())
    await expect(gm.command_line).to_be_visible()
    await gm.page.keyboard.press("/")

    async def complete(typed, line, keys=("Tab",)):
        await gm.page.keyboard.type(typed)
        await expect(gm.command_line).to_have_attribute("aria-expanded", "true")
        for key in keys:
            await gm.page.keyboard.press(key)
        await expect(gm.command_line).to_have_value(line)

    await complete("se", "set ")
    await complete("bo", "set Aria the Bold ")
    await complete("ex", "set Aria the Bold exhaustion ")
    await gm.page.keyboard.type("1\n")
    await gm.shows("Aria the Bold", exhaustion="1 of 6")
    await complete("kill gob", "kill Goblin #2", keys=("ArrowDown", "ArrowDown", "Enter"))
    await gm.page.keyboard.press("Enter")
    await expect(gm.names_in("Fallen")).to_have_text(["Goblin #2"])
    await complete("rules dead", "rules deadlier ")
    await complete("npc", "rules deadlier npc_at_zero=")
    await complete("k", "rules deadlier npc_at_zero=knocked_out ")


async def test_a_refused_command_says_why_and_is_kept_selected(game, visit):
    gm = await visit((await game(sheet(5))).link())
    await gm.command("kil Aria")
    await expect(gm.notice).to_contain_text("Did you mean kill?")
    await expect(gm.command_line).to_have_value("kil Aria")
    await gm.page.keyboard.type("help")
    await expect(gm.command_line).to_have_value("help")


async def test_typing_and_focus_survive_updates_that_move_a_card(game, visit):
    table = await game(sheet(5), sheet(5, "borin"))
    await table.play(hp(sheet(0), 5), hp(sheet(0, "borin"), 5))
    gm = await visit(table.link())
    card = await gm.more("Aria")
    die = card.get_by_role("group", name="Medicine check").get_by_label("d20")
    await die.fill("1")
    await table.play(roll(12), command("stabilise borin"), sync(sheet(0, "abe")))
    await expect(gm.names_in("In danger")).to_have_text(["Abe", "Aria", "Borin"])
    await gm.page.keyboard.type("7")
    await expect(die).to_have_value("17")

    await table.play(hp(sheet(4), 0))
    await expect(gm.names_in("Party")).to_have_text(["Aria"])
    await expect(gm.card("Aria")).to_be_focused()


async def test_a_rule_files_conditions_and_questions_are_on_the_card(game, visit):
    async def under(name):
        file = (COOKBOOK / f"{name}.toml").read_text(encoding="utf-8")
        await table.play(command("rules reset"), command("rules", file=file))

    table = await game(sheet(5), sheet(5, "borin"))
    gm = await visit(table.link())
    await under("crawl")
    await table.play(hp(sheet(0), 5))
    await expect(gm.card("Aria").get_by_role("listitem")).to_have_text(["Prone", "Incapacitated"])

    await under("unknown-fate")
    await table.play(turn(1), turn(2))
    await gm.shows("Aria", "2 saves are due")
    await expect(gm.card("Aria").get_by_role("button")).to_have_count(2)

    await under("blaze-of-glory")
    await table.play(hp(sheet(0, "borin"), 5, damage=40))
    await gm.shows("Borin", "Dead", "The player chooses")
    await press(gm.card("Borin"), "Do not use it")
    await expect(gm.card("Borin").get_by_role("button")).to_have_text(["More"])
