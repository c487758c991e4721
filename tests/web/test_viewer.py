"""The read-only page and the overlay."""

import json
import re

from playwright.async_api import expect

from tests.chromium import in_browser
from tests.support.frames import command, hp, roll, sheet, sync
from tests.web.console import press

pytestmark = in_browser

AS_CHROMIUM_103 = """
    for (const [owner, names] of [
        [URL, "canParse parse"], [Promise, "withResolvers try"], [Array, "fromAsync"],
        [Map, "groupBy"], [Object, "groupBy"], [String.prototype, "toWellFormed isWellFormed"],
        [Array.prototype, "toReversed toSorted toSpliced with"],
        [Set.prototype, "union intersection difference"],
        [Iterator.prototype, "map filter find some toArray"],
    ]) for (const name of names.split(" ")) delete owner[name];
"""
STYLES = """[...document.styleSheets].flatMap(({ cssRules }) => [...cssRules])
    .map(({ cssText }) => cssText).join()"""


async def test_a_viewer_learns_no_hidden_save(practice, visit, context):
    frames = []

    def eavesdrop(page):
        page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))

    table = await practice("hidden_saves=true", dice=[1, 7, 15])
    gm = await visit(table.gm_link)
    context.on("page", eavesdrop)
    viewer, overlay = await visit(table.viewer_link), await visit(table.overlay_link)
    await gm.page.bring_to_front()
    await gm.deal("Hit", "Aria", 9)
    await gm.do("roll Aria")
    await gm.shows("Aria", "Players do not know these results", failures="2 of 3")
    await gm.do("roll Aria")
    await gm.shows("Aria", "Dead")

    await gm.deal("Hit", "Cleo", 11)  # Once they have this, they have all that came before.
    for watcher in (viewer, overlay):
        await watcher.shows("Cleo", "Dying")
        await watcher.shows("Aria", "Dying", successes="at least 0 of 3", failures="at least 0")
    await viewer.open_tab("History")
    await viewer.page.get_by_label("Creature").select_option(label="Aria")
    await expect(viewer.page.get_by_role("img", name="Hidden save")).to_have_count(2)
    heard = json.dumps([frame for frame in map(json.loads, frames) if frame["type"] != "rules"])
    assert "Only the GM knows the result" in heard
    for secret in ('"die"', '"dead"', '"failures": 2', '"shown":', '"odds"', '"buttons"', "dies."):
        assert secret not in heard

    await press(await gm.more("Aria"), "Reveal")
    await overlay.shows("Aria", "Dead")
    await gm.do("roll Cleo", "reveal Cleo")
    await viewer.open_tab("Table")
    await viewer.shows("Cleo", successes="at least 1 of 3")
    await expect(viewer.card("Cleo")).not_to_contain_text("Only the GM knows")


async def test_what_is_hidden_leaves_an_open_page_and_its_history_at_once(game, visit):
    def ogre(points, **fields):
        return sheet(points, "ogre", kind="npc", **fields)

    table = await game(sheet(5), ogre(17), npc_hp="shown")
    viewer, gm = await visit(table.link("viewer")), await visit(table.link())
    await viewer.shows("Aria", "5 / 20 HP")
    await gm.shows("Ogre", "Players have not met them")
    await expect(viewer.card("Ogre")).to_have_count(0)
    await press(gm.card("Ogre"), "Reveal")
    await viewer.shows("Ogre", "17 / 20 HP")
    await expect(gm.card("Ogre")).not_to_contain_text("not met")

    await table.play(hp(ogre(13), 17))
    await viewer.open_tab("History")
    main = viewer.page.get_by_role("main")
    await expect(main).to_contain_text("Ogre goes from 17 to 13 HP.")
    await gm.open_tab("Pairing")
    await gm.page.get_by_role("checkbox", name="Hide NPCs' hit points").click()
    await expect(main).to_contain_text("Ogre is up.")
    await expect(viewer.page.locator("body")).not_to_contain_text(re.compile(r"\b1[37] HP"))

    await table.play(sync(ogre(13, hidden=True)), hp(sheet(4), 5))
    await expect(main).to_contain_text("Aria goes from 5 to 4 HP.")
    await expect(viewer.page.locator("body")).not_to_contain_text("Ogre")


async def test_pips_that_are_still_secret_stay_unknown_once_saves_are_shown(game, visit):
    table = await game(sheet(5), hidden_saves=True)
    await table.play(hp(sheet(0), 5), roll(4), command("rules hidden_saves=false"))
    viewer = await visit(table.link("viewer"))
    await viewer.shows("Aria", "?", failures="at least 0 of 3")
    await table.play(command("reveal aria"))
    await viewer.shows("Aria", failures="1 of 3")


async def test_a_viewer_can_change_nothing_and_sees_no_odds_timer_or_hidden_creature(game, visit):
    table = await game(sheet(5), sheet(5, "borin"), sheet(9, "lurker", hidden=True))
    await table.play(hp(sheet(0), 5), hp(sheet(0, "borin"), 5), command("stabilise borin"))
    viewer = await visit(table.link("viewer"))
    await expect(viewer.latest).to_contain_text("Borin is stable.")
    main = viewer.page.get_by_role("main")
    await expect(main.get_by_role("button")).to_have_count(0)
    await expect(viewer.command_line).to_have_count(0)
    for secret in ("Lurker", "%", "game time"):
        await expect(main).not_to_contain_text(secret)

    await table.play(sync(sheet(0, "borin", hidden=True)))
    await expect(viewer.names_in("In danger")).to_have_text(["Aria"])
    await viewer.open_tab("Rules")
    await expect(main).to_contain_text("In plain words", ignore_case=True)
    await expect(main.locator("select, input, button")).to_have_count(0)
    await expect(main).not_to_contain_text("%")
    await viewer.open_tab("Pairing")
    await press(viewer.page.get_by_role("group", name="Overlay link"), "Show")
    overlay_link = viewer.page.get_by_role("textbox", name="Overlay link")
    await expect(overlay_link).to_have_value(table.link("viewer", "overlay"))


async def test_the_overlay_is_transparent_and_shows_the_dying_and_how_it_ended(
    game, visit, context
):
    table = await game(sheet(5), sheet(5, "borin"))
    await table.play(hp(sheet(0), 5), roll(4))
    await context.clock.install()
    overlay = await visit(table.link("viewer", "overlay"))
    await overlay.shows("Aria", "Dying", failures="1 of 3")
    await expect(overlay.page.get_by_role("article")).to_have_count(1)
    for part in ("html", "body", "main"):
        await expect(overlay.page.locator(part)).to_have_css("background-color", "rgba(0, 0, 0, 0)")

    await table.play(roll(20))
    await overlay.shows("Aria", "Up")
    await context.clock.fast_forward(8_000)
    await expect(overlay.page.get_by_role("article")).to_have_count(0)


async def test_the_overlay_puts_the_dying_first_and_counts_the_rest(game, visit):
    names = [f"pc{number}" for number in range(11)]
    table = await game(*(sheet(0, name) for name in names))
    overlay = await visit(table.link("viewer", "overlay"))
    await expect(overlay.page.get_by_text("And 3 more dying")).to_be_visible()
    await table.play(hp(sheet(5, "pc0"), 0))
    await expect(overlay.page.get_by_text("And 2 more dying")).to_be_visible()
    plates = overlay.page.get_by_role("article").get_by_role("heading")
    await expect(plates).to_have_text([name.capitalize() for name in names[1:9]])


async def test_the_overlay_needs_nothing_that_obs_30_lacks(game, visit, context):
    await context.add_init_script(AS_CHROMIUM_103)
    table = await game(sheet(0))
    overlay = await visit(table.link("viewer", "overlay"))
    await overlay.shows("Aria", "Dying")
    await table.play(roll(4))
    await overlay.shows("Aria", failures="1 of 3")
    styles = await overlay.page.evaluate(STYLES)
    assert ".plate" in styles
    assert re.findall(r"&|light-dark\(|:has\(|dvh|width [<>]", styles) == []


async def test_the_overlay_refuses_the_gms_key(game, visit):
    table = await game(sheet(0))
    overlay = await visit(table.link("gm", "overlay"))
    await expect(overlay.page).to_have_title(re.compile("would show secrets"))
    await expect(overlay.page.locator(".plate")).to_have_count(0)
