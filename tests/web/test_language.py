"""The pages in a browser that is not set to English."""

import re

from playwright.async_api import expect

from tests.chromium import in_browser
from tests.language.pseudo import (
    COMMAND_WORDS,
    PSEUDO,
    english_in,
    garbled,
    pseudo_language,
    text_of,
)
from tests.web.console import PHONE
from tests.web.test_accessibility import OVERFLOW
from vttbridge.language import LANGUAGES, native_name, render, t
from vttbridge.rules.rulesets.cookbook import cookbook

pytestmark = in_browser
NAMES = "vttbridge practice Aria Borin Cleo Dax Goblin Zombie GM AM PM"
OTHER_WORDS = " ".join([NAMES, COMMAND_WORDS, *cookbook(), *map(native_name, LANGUAGES)])
FIGHT = ("hit Cleo 11", "hit Borin 31", "hit Dax 17", "hit Zombie 22", "hit Goblin 7", "next")
FIGHT += ("hit Aria 40", "save Cleo 4 extra", "stabilise Borin", "temp Borin 3", "undo", "redo")


async def every_view(console, said):
    """Opens each tab, and all that folds out of it, in the words that `said` gives."""
    page = console.page
    tabs = page.get_by_role("navigation").get_by_role("button")
    await expect(tabs.first).to_be_visible()
    for tab in await tabs.all():
        await tab.click()
        await expect(tab).to_have_attribute("aria-current", "page")
        await expect(page.get_by_text(said("Loading…"))).to_have_count(0)
        if await tab.inner_text() == said("History"):
            await page.get_by_label(said("Creature")).select_option(label="Cleo")
            await expect(page.get_by_role("figure")).to_be_visible()
        await page.evaluate(
            "document.querySelectorAll('details').forEach((d) => { d.open = true })"
        )
        yield
        folded = page.locator("button[aria-expanded]").locator("visible=true")
        for index in range(await folded.count()):
            if await folded.nth(index).count():
                await folded.nth(index).press("Enter")
                yield


async def open_in(language, context, visit, link, said):
    await context.set_extra_http_headers({"Accept-Language": f"tlh, {language};q=0.9, en;q=0.1"})
    console = await visit(link)
    console.command_line = console.page.get_by_role("combobox", name=said("Command"))
    return console


async def test_no_english_is_left_in_the_console_or_the_overlay(context, practice, visit):
    with pseudo_language():
        table = await practice(f"language={PSEUDO} confirm_death=true", dice=[2] * 9)
        gm = await open_in(PSEUDO, context, visit, table.gm_link, garbled)
        await gm.do(*FIGHT)
        await gm.command("revive Dax")
        viewer = await visit(table.viewer_link)
        seen = [await text_of(gm.page) async for _ in every_view(gm, garbled)]
        seen += [await text_of(viewer.page) async for _ in every_view(viewer, garbled)]
        for link, words in (
            (table.overlay_link, "Dying"),
            (table.gm_link + "0", "revoked or cut short"),
            (table.gm_link.partition("&key")[0], "has no key"),
        ):
            other = await visit(link)
            await expect(other.page.get_by_text(garbled(words)).first).to_be_visible()
            seen.append(await text_of(other.page))
    assert english_in(re.sub(r"(http|ws)://\S+", "", "\n".join(seen)), OTHER_WORDS) == ""


async def test_german_fits_a_phone_while_the_table_plays_in_english(context, practice, visit):
    def said(english):
        return render(t(english), "de")

    gm = await open_in("de-AT", context, visit, (await practice(dice=[2] * 9)).gm_link, said)
    await gm.page.set_viewport_size(PHONE)
    await gm.do(*FIGHT[:-6], "save Cleo 4 extra")
    await expect(gm.page.locator("html")).to_have_attribute("lang", "de")
    await gm.shows("Cleo", "Sterbend", "That is one failure.")
    assert {await gm.page.evaluate(OVERFLOW) async for _ in every_view(gm, said)} == {0}
