"""The module in a Foundry that is not set to English."""

import json
import re

from playwright.async_api import expect

from tests.browser.tables import Table
from tests.chromium import in_browser
from tests.foundry.game import WORLD
from tests.foundry.server import MODULE
from tests.foundry.world import first_writes
from tests.language.pseudo import (
    COMMAND_WORDS,
    PSEUDO,
    english_in,
    garbled,
    pseudo_language,
    text_of,
)
from tests.support.server import running

pytestmark = in_browser
OURS = "[class*=vttbridge], .application, #notifications"
THE_SYSTEMS = "bloodied unconscious prone"  # dnd5e names these effects.
ENGLISH = json.loads(MODULE["foundry/lang/en.json"])


async def test_no_english_is_left_in_its_cards_windows_and_notices(new_game, tmp_path):
    async with running(tmp_path / "store.sqlite3") as server:
        keys = await server.create_table(language=PSEUDO, confirm_death=True, injuries="drop")
        game = await new_game(table=Table(server, keys["table"], keys["gm_key"], ""))
        game.foundry.module = MODULE | {
            f"locales/{PSEUDO}/foundry.json": json.dumps(garbled(ENGLISH)).encode()
        }
        with pseudo_language():
            seen = "\n".join(await play(game))
    for words in ("Dead: ", "Confirm death", "Injured: ", "Run the check", "Features at 0 HP"):
        assert garbled(words) in seen
    names = " ".join(re.findall(r'"name": "(.*?)"', json.dumps(first_writes())))
    assert english_in(seen, f"{names} {COMMAND_WORDS} table ws {THE_SYSTEMS}") == ""


async def play(game):
    code = game.table.code(game.cable.url)
    storage = {"core.language": PSEUDO, f"vttbridge/{WORLD}/code": code}
    gm = await game.join("GM", garbled("Connected"), storage=storage)
    await gm.start_combat("Goblin 1", "Aria")
    await gm.attack("Ogre 1", "Goblin 1", "Goblin 2", damage=28, type="fire")
    await gm.damage("Aria", 20)
    await gm.advance()
    seen = [await text_of(gm.page, OURS)]
    await gm.press(garbled("Roll death save"), 4)
    await gm.damage("Aria", 50)
    await gm.type("/dying revive Ogre 1")
    effects = "actor('Aria').effects.contents"
    seen += await gm.read(f"{effects}.map(({{name}}) => name)")

    await gm.status.click()
    await gm.press(garbled("Check this world"))
    await gm.read(
        "Promise.all([...game.settings.menus.values()].filter((menu) => /Features/.test(menu.name))"
        ".map((menu) => new menu.type().render())).then(() => {})"
    )
    await expect(gm.page.locator(".application")).to_have_count(3)
    seen.append(await text_of(gm.page, OURS))

    game.cable.cut()
    await gm.shows(garbled("Offline"))
    await gm.type("/dying undo")
    return [*seen, await text_of(gm.page, OURS)]
