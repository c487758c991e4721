"""Updating the module, from what each release left in a browser, a world and a store.

In each, Aria is dying and owes a save, Borin has a choice to make, and the GM has a card about the
Lurker. With the link down, Aria was hit and the Captain was marked stable. In the second, Aria then
rolled a 15 with no GM online.
"""

import json
import zipfile

import pytest
from playwright.async_api import expect

from tests.browser.tables import Table
from tests.chromium import in_browser
from tests.foundry.game import DOWN
from tests.foundry.server import MODULE
from tests.store.released import FIXTURES, sql
from tests.support.process import Sidecar

pytestmark = in_browser


@pytest.mark.parametrize("release", [1, 2])
async def test_it_keeps_the_pairing_the_cards_and_the_backlog(new_game, tmp_path, release):
    with zipfile.ZipFile(FIXTURES / f"world-{release}.zip") as saved:
        store, world = saved.extract("store.sqlite3", tmp_path), json.load(saved.open("world.json"))
    [(epoch,)] = await sql(store, "SELECT epoch FROM tables ORDER BY id DESC LIMIT 1")
    with Sidecar(tmp_path) as sidecar:
        # A store that has been moved gets a new epoch, which one that is updated in place does not.
        await sql(store, f"UPDATE tables SET epoch = '{epoch}'")
        game = await new_game(table=Table(sidecar, **world["keys"]))
        game.foundry.log[:] = world["writes"]
        storage = {
            key: value.replace("ws://127.0.0.1:8720/ws", game.cable.url)
            for key, value in world["localStorage"].items()
        }
        gm = await game.join("GM", storage=storage)

        await expect(gm.tray).to_contain_text(["Lurker"])
        await expect(gm.cards.first).to_contain_text("Aria takes 20")
        assert await game.state("Captain", "status") == "stable"
        await gm.reload()
        if release == 1:
            await gm.press("Roll death save", 15)
        assert await gm.sheet("Aria", "successes", "failures", "conditions") == (1, 1, DOWN)
        assert await game.state("Aria", "successes", "failures") == (1, 1)
        await gm.press("Go down")
        assert await game.state("Borin", "status") == "dying"


async def test_the_gm_is_told_which_side_to_update(game, gm):
    await expect(gm.tray).to_have_count(0)
    for version, advice in (("1.9.0", "Update the module"), ("10.0.0", "Update vttbridge")):
        manifest = json.loads(MODULE["module.json"]) | {"version": version}
        game.foundry.module = MODULE | {"module.json": json.dumps(manifest).encode()}
        await gm.reload()
        await expect(gm.tray.first).to_contain_text(version)
        await expect(gm.tray.first).to_contain_text(advice)
