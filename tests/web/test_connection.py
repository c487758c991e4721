"""Getting in, being turned away, pairing, and losing the sidecar."""

from playwright.async_api import expect

from tests.chromium import in_browser
from tests.cli.test_practice import PracticeProcess
from tests.support.frames import sheet
from tests.web.console import press

pytestmark = in_browser


async def test_the_key_leaves_the_address_bar_and_a_reload_still_works(game, visit, context):
    requested = []
    context.on("request", lambda request: requested.append(request.url))
    table = await game(sheet(5))
    gm = await visit(table.link())
    await gm.shows("Aria", "5 / 20 HP")
    assert gm.page.url == f"{table.base}/?table=table1"
    await gm.page.reload()
    await gm.shows("Aria", "5 / 20 HP")
    assert {url.startswith(table.base) for url in requested} == {True}


async def test_the_title_stops_warning_once_the_key_is_revoked(game, visit):
    table = await game(sheet(0))
    viewer = await visit(table.link("viewer"))
    await expect(viewer.page).to_have_title("Aria is dying · table1 · vttbridge")
    await table.tabletop.ask({"type": "get_viewer_key", "revoke": True})
    await expect(viewer.page).to_have_title("Offline · table1 · vttbridge")


async def test_a_link_can_name_a_tab_and_back_and_reload_keep_it(game, visit):
    gm = await visit((await game(sheet(5))).link() + "&tab=rules")
    current = gm.page.locator("nav [aria-current]")
    await expect(current).to_have_text("Rules")
    await gm.open_tab("History")
    await gm.page.reload()
    await expect(current).to_have_text("History")
    await gm.page.go_back()
    await expect(current).to_have_text("Rules")


async def test_a_missing_partial_or_wrong_link_says_what_to_do(game, visit):
    table = await game(sheet(5))
    gm = await visit(table.base)
    main, link_box = gm.page.get_by_role("main"), gm.page.get_by_label("Console link")
    await expect(main).to_contain_text("needs the link that holds your table's key")
    await gm.page.goto(table.link().partition("&")[0])
    await expect(main).to_contain_text("has no key. Copy all of it")
    await gm.page.goto(table.link() + "0")
    await expect(main).to_contain_text("It was revoked or cut short")

    await link_box.fill("my-table")
    await press(gm.page, "Open")
    await expect(main.get_by_role("alert")).to_contain_text("starts with ws://")
    await link_box.fill(f"  GM console   {table.link()}.")
    await press(gm.page, "Open")
    await gm.shows("Aria", "Up")


async def test_an_empty_table_leads_to_a_pairing_code_that_is_masked_but_copies(
    game, visit, context
):
    await context.grant_permissions(["clipboard-read", "clipboard-write"])
    table = await game()
    await context.clock.install()
    gm = await visit(table.link())
    await expect(gm.page.get_by_text("Tabletop linked")).to_be_visible()
    await table.tabletop.close()
    await expect(gm.page.get_by_text("No tabletop")).to_be_visible()
    await press(gm.page, "Pair a tabletop")

    code = table.link(page="ws").replace("http", "ws", 1)
    copies = {"Manifest URL": f"{table.base}/foundry/module.json", "Pairing code": code}
    for label, text in copies.items():
        row = gm.page.get_by_role("group", name=label)
        await press(row, "Copy")
        await expect(row).to_contain_text("Copied")
        assert await gm.page.evaluate("navigator.clipboard.readText()") == text
    await context.clock.fast_forward(4_000)
    await expect(gm.page.get_by_text("Copied")).to_have_count(0)
    assert table.keys["gm_key"] not in await gm.page.content()


async def test_the_page_survives_a_restart_and_sends_nothing_meanwhile(visit, tmp_path):
    with PracticeProcess(tmp_path, "--no-browser") as sidecar:
        gm = await visit(sidecar.links["GM console"])
        await gm.deal("Hit", "Aria", 9)
        await gm.do("save Aria 4")
        await gm.shows("Aria", failures="1 of 3")
    await expect(gm.alerts).to_contain_text("Check that the sidecar is running.")
    await gm.control("Undo").click()
    await expect(gm.notice).to_contain_text("nothing was sent")

    with PracticeProcess(tmp_path, "--no-browser", port=sidecar.port):
        await expect(gm.alerts).to_be_empty()
        await gm.deal("Hit", "Aria", 1, "Melee")
        await gm.shows("Aria", "Dead")
        await expect(gm.latest).to_contain_text("Aria rolls 4")
