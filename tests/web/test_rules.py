import re
import tomllib

from playwright.async_api import expect

from tests.chromium import in_browser
from tests.support.frames import command, hp, roll, sheet
from tests.web.console import PHONE, press

pytestmark = in_browser

RULE_FILE = """preset = "standard"
save_dc = 12

[features.grit]
name = "Café <b>Grit</b>"
reset = "long_rest"
reactions = [{ on = "fall", save = { base = 10 }, then = { hp = 1 } }]

[tables]
injuries = ["A notched ear."]
"""


async def report(table):
    return await table.tabletop.ask({"type": "get_rules"})


async def rules_tab(visit, table):
    gm = await visit(table.link() + "&tab=rules")
    gm.decision = gm.page.get_by_role("region", name="What the rules do")
    await expect(gm.decision).to_be_visible()
    return gm


async def option(gm, name):
    """An option's control, with its group opened."""
    control = gm.page.locator(f"#option-{name}")
    if not await control.is_visible():
        await gm.page.locator("details", has=control).locator("summary").click()
    return control


async def load(gm, content):
    async with gm.page.expect_file_chooser() as opened:
        await press(gm.page, "Load rule file")
    file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": content}
    await (await opened.value).set_files(file)


async def test_every_option_is_in_the_form_in_a_gms_words(game, visit):
    table = await game(medicine_dc="off")
    gm = await rules_tab(visit, table)
    options = (await report(table))["options"]
    labels = await gm.page.locator(".option label").all_text_contents()
    assert sorted(labels) == sorted(each["label"] for each in options)
    assert "_" not in "".join(labels + await gm.page.locator(".option option").all_text_contents())
    await expect(await option(gm, "medicine_dc")).to_have_value("off")
    await expect(await option(gm, "massive_damage_save")).to_be_disabled()
    await expect(gm.page.get_by_role("button", name="Save rules")).to_be_disabled()


async def test_a_change_is_charted_first_and_only_what_was_edited_is_sent(game, visit):
    table = await game(sheet(5))
    gm = await rules_tab(visit, table)
    await (await option(gm, "failures")).select_option("1")
    await (await option(gm, "successes")).select_option("1")
    await expect(gm.decision).to_contain_text("would kill 45.0% of the time, up from 40.5%")
    await table.play(command("rules confirm_death=true"))
    await expect(gm.page.get_by_role("banner")).to_contain_text("standard + 1 house rule")

    await gm.page.reload()
    await expect(gm.page.get_by_role("navigation")).to_contain_text("Rules unsaved")
    assert (await report(table))["rules"]["failures"] == 3
    await press(gm.page, "Save rules")
    await expect(gm.decision).to_contain_text("a fresh drop kills 45.0%")
    await expect(gm.page.get_by_role("navigation")).not_to_contain_text("unsaved")
    saved = (await report(table))["rules"]
    assert (saved["failures"], saved["successes"], saved["confirm_death"]) == (1, 1, True)


async def test_a_change_says_what_it_would_do_to_each_creature_and_then_what_it_did(game, visit):
    table = await game(sheet(5), sheet(5, "borin"))
    gm = await rules_tab(visit, table)
    await (await option(gm, "failures")).select_option("1")
    await expect(gm.decision).to_contain_text("changes no creature")
    await table.play(hp(sheet(0), 5), roll(4))
    await expect(gm.decision).to_contain_text(re.compile("changes 1 creature.*Aria"))
    await press(gm.page, "Save rules")
    await expect(gm.notice).to_contain_text("Aria")


async def test_the_chart_shows_a_rule_that_bites_only_on_later_drops(game, visit):
    gm = await rules_tab(visit, await game())
    await (await option(gm, "rising_dc")).select_option("2")
    await expect(gm.decision).to_contain_text("still kills 40.5%")
    day = gm.page.get_by_role("figure", name="each drop of one day")
    figures = await day.locator("[data-series=proposed] b").all_text_contents()
    chances = [float(figure.rstrip("%")) for figure in figures]
    assert 40.5 == chances[0] < chances[1] < chances[2]


async def test_a_proposal_downloads_as_a_rule_file_and_can_be_discarded(game, visit):
    table = await game()
    gm = await rules_tab(visit, table)
    await gm.page.get_by_role("radio", name="deadlier").check()
    await (await option(gm, "massive_damage_save")).select_option("true")
    await expect(gm.page.get_by_text("with the damage as its DC")).to_be_visible()
    async with gm.page.expect_download() as started:
        await press(gm.page, "Download rule file")
    download = await started.value
    assert download.suggested_filename == "deadlier.toml"
    saved = tomllib.loads((await download.path()).read_text())
    assert (saved["preset"], saved["massive_damage_save"]) == ("deadlier", True)

    await press(gm.page, "Discard")
    await expect(gm.page.get_by_role("radio", name="standard")).to_be_checked()
    await table.play(command("rules save_dc=12"))
    await expect(await option(gm, "save_dc")).to_have_value("12")


async def test_a_file_is_loaded_whole_with_edits_on_top(game, visit):
    table = await game(sheet(5, features=["grit"]))
    gm = await rules_tab(visit, table)
    await load(gm, RULE_FILE.replace("\n", "\r\n").encode("utf-8-sig"))
    await expect(gm.decision).to_contain_text("From ours.toml, not yet saved")
    await (await option(gm, "failures")).select_option("4")
    await press(gm.page, "Save rules")
    await expect(gm.page.get_by_role("banner")).to_contain_text("standard + 3 house rules")
    own = gm.page.get_by_role("region", name="From the rule file")
    await expect(own).to_contain_text(re.compile("Café <b>Grit</b>.*DC 10.*A notched ear"))
    await expect(gm.decision).to_contain_text("leave out Café <b>Grit</b>")
    async with gm.page.expect_download() as started:
        await press(gm.page, "Download rule file")
    assert (await started.value).suggested_filename == "ours.toml"
    await gm.open_tab("Table")
    await gm.shows("Aria", "Café <b>Grit</b>")


async def test_a_recipe_is_played_from_a_phone_and_taken_off_again(game, visit):
    table = await game(sheet(5), hidden_saves=True)
    await table.play(hp(sheet(0), 5))
    gm = await rules_tab(visit, table)
    await gm.page.set_viewport_size(PHONE)
    await gm.page.get_by_text("Start from the cookbook").click()
    recipe = gm.page.get_by_role("button", name=re.compile("^dying-track"))
    await expect(recipe).to_contain_text("30.2% at a day's first drop")
    await recipe.click()
    await press(gm.page, "Review and save")
    await expect(gm.decision).to_contain_text("Aria's chance of dying goes from 40.5% to")
    assert await gm.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    await press(gm.page, "Save rules")
    await expect(gm.page.get_by_role("button", name="Discard")).to_be_disabled()
    assert (await report(table))["label"].endswith("hidden_saves=true + rule file")

    await press(gm.page, "Remove these")
    await expect(gm.decision).to_contain_text("Dying Track is removed.")

    await table.play(command("rules wounds"), command("rules reset"))
    await gm.open_tab("Table")
    await expect(gm.card("Aria").get_by_role("img", name="Successes")).to_have_count(0)
    await press(gm.page, "Reset the rules")
    await expect(gm.page.get_by_role("banner")).to_contain_text("standard rules")


async def test_a_draft_is_one_in_every_tab_and_is_never_lost_or_stale_unsaid(game, visit):
    table = await game()
    gm, other = await rules_tab(visit, table), await rules_tab(visit, table)
    await (await option(gm, "exhaustion_on_drop")).select_option("true")
    await (await option(other, "exhaustion_save_dc")).select_option("15")
    await expect(await option(gm, "exhaustion_save_dc")).to_have_value("15")
    await (await option(gm, "save_dc")).select_option("12")
    await (await option(gm, "exhaustion_on_drop")).select_option("false")
    await expect(await option(gm, "exhaustion_save_dc")).to_be_disabled()
    await gm.page.reload()
    await expect(gm.page.get_by_role("button", name="Save rules")).to_be_enabled()

    await gm.page.get_by_role("radio", name="standard").click()
    await press(gm.page.get_by_role("dialog"), "Cancel")
    await table.play(command("rules save_dc=14"))
    await expect(gm.decision).to_contain_text(re.compile(r"changed elsewhere.*DC: 12 \(was 14\)"))
    await table.play(command("rules save_dc=12"))
    await expect(other.page.get_by_role("button", name="Discard")).to_be_disabled()


async def test_a_wrong_file_says_why_and_changes_nothing(game, visit):
    gm = await rules_tab(visit, await game())
    for content, reason in {
        b"save_dcc = 12": "save_dcc",
        b"": "It is empty",
        RULE_FILE.encode("cp1252"): "not UTF-8",
        RULE_FILE.encode("utf-16"): "not UTF-8",
        b"#" * 40_000: "at most 32,000 characters",
    }.items():
        await load(gm, content)
        await expect(gm.notice).to_contain_text(re.compile(f"ours.toml was not loaded.*{reason}"))
    await expect(gm.page.get_by_role("button", name="Discard")).to_be_disabled()


async def test_an_injury_shows_until_it_is_mended(game, visit):
    table = await game(sheet(5), injuries="drop")
    await table.play(hp(sheet(0), 5), hp(sheet(5), 0), hp(sheet(0), 5), hp(sheet(5), 0))
    gm = await visit(table.link())
    injuries = gm.card("Aria").get_by_role("list", name="Injuries").get_by_role("listitem")
    await expect(injuries).to_have_count(2)
    first, _ = await injuries.all_text_contents()
    await press(gm.card("Aria"), "More")
    await injuries.last.get_by_role("button", name="Mend").click()
    await expect(injuries.locator("p")).to_have_text([first])
