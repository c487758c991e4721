from contextlib import AsyncExitStack

import pytest
import pytest_asyncio

from tests.browser.tables import new_table
from tests.chromium import PATIENCE_MS, browser, browser_fixture
from tests.foundry.game import Game
from tests.foundry.server import DND5E_DIR

__all__ = ["browser", "new_table"]


@pytest.fixture
def system():
    """`DND5E_DIR` puts the real system's source in place of the stand-in's 5.3."""
    return "real" if DND5E_DIR else "5"


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def profile(browser):
    async with await browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        await context.new_page()  # Keeps the window open between tests.
        yield context


@browser_fixture
async def new_game(profile, new_table, system):
    games = []
    async with AsyncExitStack() as stack:

        async def start(rules=None, table=None):
            table = table or new_table()
            if rules:
                await table.command(f"rules {rules}")
            games.append(await stack.enter_async_context(Game(profile, table, system)))
            return games[-1]

        yield start
    assert [error for game in games for error in game.errors] == []


@browser_fixture
async def game(new_game):
    return await new_game()


@browser_fixture
async def gm(game):
    return await game.join("GM")


@browser_fixture
async def sam(game, gm):
    return await game.join("Sam")
