"""A short fight in Firefox."""

from tests.firefox import ENTER, firefox, needs_firefox
from vttbridge.cli.demo.practice import practice_table

pytestmark = needs_firefox


async def test_a_drop_a_save_every_tab_and_the_overlay(tmp_path):
    serving = practice_table(tmp_path / "p.sqlite3", "127.0.0.1", 0, "", lambda _: 4)
    async with serving as table, firefox() as browser:
        await browser.visit(table.gm_link)
        await browser.shows("//footer", "Next turn")
        await browser.type("//article[@aria-label='Aria']//*[@name='amount']", "12" + ENTER)
        await browser.shows("//article", "40.5%")
        await browser.press("Next turn")
        await browser.shows("//article", "Death save, DC 10")
        await browser.type("//*[@role='combobox']", "roll Aria" + ENTER)
        await browser.shows("//*[@aria-label='Failures: 1 of 3']")
        for tab, text in {"History": "rolls 4", "Rules": "40.5%", "Pairing": "Foundry"}.items():
            await browser.press(tab)
            await browser.shows(f"//main[@aria-label='{tab}']", text)

        await browser.visit(table.overlay_link)
        await browser.shows("//article", "Aria")
