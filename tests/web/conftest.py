from contextlib import AsyncExitStack

from attrs import define

from tests.chromium import browser, browser_fixture, context  # noqa: F401
from tests.support.frames import sync
from tests.support.peer import Peer
from tests.support.server import running
from tests.web.console import Console
from vttbridge.cli.demo.practice import practice_table
from vttbridge.cli.shell.links import base_url, console_link


@browser_fixture
async def servers(context):  # noqa: F811
    """Holds a test's servers, and stops them after its pages have closed."""
    async with AsyncExitStack() as stack:
        yield stack
        for page in context.pages:
            await page.close()


@browser_fixture
async def visit(context):  # noqa: F811
    """Opens a link in a new tab. Anything that the page's security policy blocks fails the test."""
    messages = []
    context.on("console", lambda message: messages.append(message.text))

    async def visit(link):
        page = await context.new_page()
        await page.goto(link)
        return Console(page)

    yield visit
    assert [text for text in messages if "Content Security Policy" in text] == []


@browser_fixture
async def practice(servers, tmp_path):
    """Starts a practice table whose sidecar rolls the given dice, in order."""

    async def start(rules="", dice=()):
        faces = iter(dice)
        table = practice_table(tmp_path / "p.sqlite3", "127.0.0.1", 0, rules, lambda _: next(faces))
        return await servers.enter_async_context(table)

    return start


@define
class Game:
    """An ordinary table, with a tabletop that is not the console."""

    port: int
    keys: dict
    tabletop: Peer

    @property
    def base(self):
        return base_url(port=self.port)

    def link(self, access="gm", page=""):
        link = console_link(self.base, self.keys["table"], self.keys[f"{access}_key"])
        return link.replace("/#", f"/{page}#")

    async def play(self, *frames):
        for frame in frames:
            answer = await self.tabletop.ask(frame)
            assert answer["type"] == "update", answer


@browser_fixture
async def game(servers, tmp_path):
    async def start(*sheets, world="a-real-game", **rules):
        server = await servers.enter_async_context(running(tmp_path / "store.sqlite3"))
        keys = await server.create_table(**rules)
        game = Game(server.port, keys, await server.join(keys, world=world))
        # It reads only its own answers, so it could not finish a closing handshake.
        servers.callback(game.tabletop.socket.transport.abort)
        await game.play(sync(*sheets))
        return game

    return start
