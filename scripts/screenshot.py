"""Plays a few turns at a throw-away practice table, and saves the README's picture of it.

python scripts/screenshot.py
"""

import asyncio
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import Page, async_playwright

from vttbridge.cli.demo.practice import practice_table
from vttbridge.rules.dice import seeded_dice

PICTURE = Path(__file__).parent.parent / "docs/console.png"
INITIATIVES = "Aria 19; Borin 16; Cleo 12; Goblin 11; Zombie 8; Dax 5"


async def hit(page: Page, name: str, damage: int) -> None:
    card = page.get_by_role("article", name=name)
    await card.get_by_label("Amount").fill(str(damage))
    await card.get_by_role("button", name="Hit", exact=True).click()
    await card.get_by_text(re.compile("^(Dying|Dead)$")).wait_for()


async def turn(page: Page, name: str, die: int | None = None) -> None:
    await page.get_by_role("button", name="Next turn").click()
    card = page.get_by_role("article", name=name)
    await card.get_by_text("Their turn").wait_for()
    if die:
        await card.get_by_label("d20").fill(str(die))
        await card.get_by_role("button", name="Enter").click()
        await page.get_by_role("img", name=f"d20: {die}", exact=True).wait_for()


async def play(page: Page) -> None:
    await page.get_by_role("combobox", name="Command").fill(f"init {INITIATIVES}")
    await page.keyboard.press("Enter")
    await page.get_by_role("img", name="Initiative 19").wait_for()
    await hit(page, "Goblin", 8)
    await hit(page, "Cleo", 13)
    await hit(page, "Aria", 12)
    for name, die in {"Aria": 6, "Borin": None, "Cleo": 14, "Zombie": None, "Dax": None}.items():
        await turn(page, name, die)
    await turn(page, "Aria")
    await (
        page.get_by_role("region", name="Latest").get_by_text("must make a death").nth(2).wait_for()
    )


async def main(folder: str) -> None:
    table = practice_table(Path(folder, "practice.sqlite3"), "127.0.0.1", 0, "", seeded_dice(1))
    async with table as practice, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 1360, "height": 860}, color_scheme="dark")
        await page.goto(practice.gm_link)
        await play(page)
        await page.mouse.move(0, 0)
        await page.evaluate("scrollTo(0, 0)")
        await page.screenshot(path=PICTURE, animations="disabled")
    print(f"Saved {PICTURE}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(scratch))
