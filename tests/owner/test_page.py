"""The owner's page, in a browser."""

import json
import zipfile

import platformdirs
from playwright.async_api import expect

from tests.chromium import browser_fixture, in_browser, tab_to
from tests.owner.support import owned
from tests.support.frames import hp, sheet
from tests.support.peer import Peer
from tests.web.console import PHONE, Console, press
from tests.web.test_accessibility import assert_sound
from vttbridge import __version__
from vttbridge.rules.rulesets.ruleset import STANDARD
from vttbridge.tables.keys import create_table, rotate_keys

pytestmark = in_browser


@browser_fixture
async def site(servers, context, tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name, **_: tmp_path / name)
    await context.grant_permissions(["clipboard-read", "clipboard-write"])
    return await servers.enter_async_context(owned(tmp_path))


async def test_three_steps_by_keyboard_lead_to_a_paired_game(site, visit, servers, tmp_path):
    (modules := tmp_path / "FoundryVTT/Data/modules").mkdir(parents=True)
    page = (await visit(site.link)).page
    keyboard, ticked = page.keyboard, page.get_by_role("heading", name=": done")
    await expect(page.get_by_text("It ignores bonuses")).to_be_visible()
    await expect(page.get_by_text("What Foundry's dnd5e plays")).to_have_count(2)
    assert page.url == f"{site.base}/owner"
    await assert_sound(page)

    await tab_to(page.get_by_role("radio", name="standard"))
    await keyboard.press("ArrowDown")
    await tab_to(page.get_by_label("Table name"))
    await keyboard.type("<b>Friday</b> & co\n")
    await expect(page.get_by_text("<b>Friday</b> & co plays by srd-2014")).to_be_visible()
    await expect(ticked).to_have_count(1)

    await tab_to(page.get_by_role("button", name="Install in Foundry"))
    await keyboard.press("Enter")
    await expect(ticked).to_have_count(2)
    assert (modules / "vttbridge/module.json").exists()

    await tab_to(page.get_by_role("button", name="Copy"))
    await keyboard.press("Enter")
    await expect(page.get_by_role("button", name="Copied")).to_be_visible()
    code = await page.evaluate("navigator.clipboard.readText()")
    keys = {"table": "<b>Friday</b> & co", "gm_key": code.partition("&key=")[2]}
    assert keys["gm_key"] not in await page.content()
    foundry = await Peer.join(code.partition("#")[0], keys, world="crag")
    servers.push_async_callback(foundry.close)
    await expect(ticked).to_have_count(3)
    await page.set_viewport_size(PHONE)
    await assert_sound(page)

    await foundry.ask(hp(sheet(0), 5))
    await page.reload()
    await press(page, "Done")
    await expect(page.get_by_role("article")).to_contain_text("1 tabletopAria is dying")
    await press(page, "New table")
    await expect(page.get_by_role("heading", name="Set up a table")).to_be_visible()
    number = await page.locator(".step-number").first.bounding_box()
    assert number["width"] == number["height"]
    await page.go_back()

    await press(page, "Links and more")
    await press(page.get_by_role("region", name="For you alone"), "Revoke GM links")
    await press(page.get_by_role("dialog"), "Revoke GM links")
    await expect(page.get_by_role("article")).to_contain_text("not paired")
    await press(page, "Set-up steps")
    await expect(page.get_by_text("The old code was revoked")).to_be_visible()
    await expect(ticked).to_have_count(2)

    (manifest := modules / "vttbridge/module.json").write_text('{"version": "1.0.0"}')
    await page.go_back()
    await page.reload()
    await expect(page.get_by_text("has version 1.0.0 of the module")).to_be_visible()
    await press(page, "Update the module")
    await expect(page.get_by_role("alert")).to_contain_text(f"now version {__version__}")
    assert json.loads(manifest.read_bytes())["version"] == __version__


async def test_a_table_that_the_console_tracks_needs_no_more_steps(site, visit, context):
    await site.server.create_table()
    page = (await visit(site.link)).page
    await expect(page.get_by_text("Playing with no Foundry?")).to_be_visible()
    async with context.expect_page() as opening:
        await press(page, "Open the console")
    gm = Console(await opening.value)
    await press(gm.page, "Run the fight here")
    await expect(gm.control("Next turn")).to_be_enabled()
    await gm.do("add Aria 9", "hit Aria 9")
    page = (await visit(site.link)).page
    await expect(page.get_by_role("article")).to_contain_text("Aria is dying")


async def test_a_foundry_elsewhere_gets_its_folder_asked_for_or_the_zip(site, visit, tmp_path):
    (modules := tmp_path / "Mes données/Data/modules").mkdir(parents=True)
    page = (await visit(site.link)).page
    async with page.expect_download() as download:
        await page.get_by_role("link", name="download the zip").click()
    assert "module.json" in zipfile.ZipFile(await (await download.value).path()).namelist()
    await press(page, "Install in Foundry on this computer")
    await expect(page.get_by_role("alert")).to_contain_text("has no Data/modules folder")
    await page.get_by_label("User Data Path").fill(f' "{modules.parents[1]}" ')
    await press(page, "Install there")
    await expect(page.get_by_text(f"Installed in {modules}")).to_be_visible()


async def test_tables_are_found_opened_suspended_saved_deleted_and_brought_back(
    site, visit, context, tmp_path
):
    store, long_name = site.server.store, "Wolfeschlegelstein" * 5
    for name in (long_name, *(f"game {number:02}" for number in range(21))):
        await create_table(store, name, STANDARD)
    page = (await visit(site.link)).page
    await page.set_viewport_size(PHONE)
    await page.emulate_media(color_scheme="dark")
    rows = page.get_by_role("article")
    await press(page, "Next")
    await expect(rows.get_by_role("heading")).to_have_text(["game 20", long_name])
    await page.get_by_label("Search by name").fill("wolf")
    await expect(page.get_by_text("1 of 22 tables")).to_be_visible()

    async with context.expect_page() as opening:
        await press(rows, "Open")
    gm = Console(await opening.value)
    await expect(gm.command_line).to_be_visible()
    assert site.key not in await gm.page.evaluate("JSON.stringify(sessionStorage)")
    await page.bring_to_front()
    await press(rows, "Links and more")
    await expect(rows).to_contain_text("not on a phone")
    await assert_sound(page)
    await press(rows.get_by_role("group", name="Viewer link"), "Show")
    await expect(rows.get_by_role("button", name="Hide")).to_be_visible()
    await rotate_keys(store, await store.find_table(long_name), ["viewer"])
    await expect(rows.get_by_role("button", name="Hide")).to_have_count(0)  # A new link is masked.

    await tab_to(hiding := rows.get_by_label("Hide NPCs' hit points"))
    await page.keyboard.press("Space")
    await expect(rows).to_contain_text("standard npc_hp=shown")
    await expect(hiding).not_to_be_checked()
    await press(rows, "Suspend")
    await expect(page.get_by_role("dialog")).to_contain_text("That disconnects 1 console.")
    await press(page.get_by_role("dialog"), "Suspend")
    await expect(gm.alerts).to_contain_text("suspended")
    await press(rows, "Resume")
    await expect(rows).not_to_contain_text("Suspended")
    async with page.expect_download() as download:
        await press(page, "Download a backup")
    await (await download.value).save_as(backup := tmp_path / "backup.sqlite3")
    await expect(rows).to_contain_text("1 console")

    await press(rows, "Delete")
    await assert_sound(page)
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    assert await store.find_table(long_name)
    await press(rows, "Delete")
    await press(page.get_by_role("dialog"), "Delete")
    await expect(page.get_by_text("0 of 21 tables")).to_be_visible()
    await expect(gm.command_line).to_have_count(0)

    await press(page, "Backups")
    await press(deleted := page.get_by_role("region", name="Deleted and replaced"), "Bring back")
    await expect(gm.command_line).to_be_visible()
    await page.get_by_label("A backup or an export").set_input_files(tmp_path / "owner-key")
    await expect(page.get_by_role("alert")).to_contain_text("not a vttbridge backup")
    await page.get_by_label("A backup or an export").set_input_files(backup)
    uploaded = page.get_by_role("group", name=backup.name)
    await uploaded.get_by_label("Search by name").fill("wolf")
    await expect(uploaded.get_by_role("listitem")).to_have_count(1)
    await assert_sound(page)
    await press(uploaded, "Bring back")
    await press(page.get_by_role("dialog"), "Bring back")
    await expect(deleted).to_contain_text("Replaced")


async def test_without_the_key_it_says_how_to_get_in(site, visit):
    keys = await site.server.create_table()
    page = (await visit(f"{site.base}/owner")).page
    await expect(page.get_by_role("main")).to_contain_text("needs the owner's key")
    await page.goto(f"{site.base}/owner#table={keys['table']}&key={keys['gm_key']}")
    await expect(page.get_by_role("main")).to_contain_text("A table's key does not open this page")
    await assert_sound(page)
