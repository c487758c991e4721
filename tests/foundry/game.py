"""A game in progress: a stand-in Foundry, a table on the real sidecar, and people's browsers."""

import asyncio
import json
from contextlib import AsyncExitStack
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import pytest
from playwright.async_api import expect
from websockets.asyncio.server import serve

from tests.browser.cable import Cable
from tests.foundry.server import DND5E_DIR, FoundryServer
from tests.foundry.world import first_writes, id_of

WORLD = "crag"
DOWN = ["unconscious", "prone", "dying"]

in_both_versions = pytest.mark.parametrize("system", ["real"] if DND5E_DIR else ["5", "6"])
in_every_version = pytest.mark.parametrize(
    "system", ["real"] if DND5E_DIR else ["5", "5 on 14", "6"]
)


class Seat:
    """One browser tab. Whatever it does, the whole game has settled by the time that it returns."""

    def __init__(self, game, page):
        self.game = game
        self.page = page
        self.sent = []
        self.status = page.locator(".vttbridge-status")
        self.cards = page.locator("#chat-log .vttbridge-card")
        self.tray = page.locator(".vttbridge-tray .vttbridge-card")
        self.notices = page.locator("#notifications")
        page.on("websocket", self.overhear)

    def overhear(self, socket):
        if socket.url.endswith("/ws"):
            socket.on("framesent", lambda frame: self.sent.append(json.loads(frame)))

    def reports(self, *kinds):
        return [frame for frame in self.sent if frame["type"] in kinds]

    async def read(self, script, *arguments):
        """`script` sees the functions of play.js, and its arguments as `$`."""
        scope = "const {actor, token} = play; const [combat] = game.combats;"
        return await self.page.evaluate(f"async ($) => {{ {scope} return {script} }}", [*arguments])

    async def do(self, script, *arguments):
        await self.read(f"void await ({script})", *arguments)
        await self.game.settle()

    async def sheet(self, name, *fields):
        sheet = await self.read("play.sheet($[0])", name)
        values = tuple(sheet[field] for field in fields)
        return values if len(values) > 1 else values[0]

    async def damage(self, name, amount):
        await self.do("actor($[0]).applyDamage($[1])", name, amount)

    async def heal(self, name, amount):
        await self.damage(name, -amount)

    async def attack(self, by, *on, **hit):
        await self.do("play.attack($[0])", {"by": by, "on": on, **hit})

    async def edit(self, name, path, value):
        await self.do(
            "actor($[0]).update({[$[1]]: $[2]})", name, f"system.attributes.{path}", value
        )

    async def give(self, name, *items):
        await self.do("actor($[0]).createEmbeddedDocuments('Item', $[1])", name, items)

    async def add_effect(self, name, effect):
        await self.do("actor($[0]).createEmbeddedDocuments('ActiveEffect', [$[1]])", name, effect)

    async def use(self, by, item, on):
        await self.do("play.use(...$)", by, item, on)

    async def apply_effect(self, by, item, on):
        await self.read("play.pause()")
        await self.do("play.applyEffect(...$)", by, item, on)

    def profile(self, name, field):
        """As last reported."""
        sheets = [
            sheet
            for frame in self.reports("sync", "hp")
            for sheet in frame.get("creatures") or [frame["creature"]]
            if sheet["name"] == name
        ]
        return sheets[-1][field]

    async def toggle(self, name, status):
        await self.read("play.pause()")
        await self.do("actor($[0]).toggleStatusEffect($[1])", name, status)

    async def start_combat(self, *names):
        await self.do("play.startCombat(...$)", *names)

    async def advance(self, turns=1):
        for _ in range(abs(turns)):
            await self.do("combat.step($[0])", turns // abs(turns))

    async def roll_from_sheet(self, name, *dice):
        await self.read("play.loadDice(...$)", *dice)
        await self.do("actor($[0]).rollDeathSave({}, {configure: false})", name)

    async def roll_blind(self):
        whisper = "(message) => message.updateSource({whisper: [$[0]], blind: true})"
        await self.do(f"Hooks.on('preCreateChatMessage', {whisper})", id_of("GM"))

    def button(self, label):
        return self.page.get_by_role("button", name=label)

    async def press(self, label, *dice):
        await self.read("play.loadDice(...$)", *dice)
        await self.button(label).last.click()
        await self.game.settle()

    async def type(self, text):
        await self.page.fill("#chat-message", text)
        await self.page.press("#chat-message", "Enter")
        await self.game.settle()

    async def pair(self, code):
        await self.status.click()
        await self.page.get_by_label("Pairing code").fill(code)
        await self.button("Test").click()

    async def ready(self, status):
        await self.page.wait_for_function("globalThis.quietAt !== undefined")
        await self.shows(status)

    async def shows(self, status):
        await expect(self.status).to_contain_text(status)
        await self.game.settle()

    async def reload(self, status="Connected"):
        await self.page.reload()
        await self.ready(status)

    async def leave(self):
        self.game.seats.remove(self)
        await self.page.close()


class Game(AsyncExitStack):
    def __init__(self, profile, table, system):
        super().__init__()
        self.profile = profile
        self.table = table
        self.system = system
        self.foundry = FoundryServer(first_writes())
        self.seats = []
        self.errors = []
        # dnd5e races with itself for this effect when two changes of HP come close together.
        self.expected_errors = ["dnd5ebloodied000"]

    async def __aenter__(self):
        foundry = self.foundry
        server = await self.enter_async_context(
            serve(foundry.serve_socket, "127.0.0.1", 0, process_request=foundry.serve_file)
        )
        self.port = server.sockets[0].getsockname()[1]
        self.cable = await self.enter_async_context(Cable(self.table.sidecar.port))
        return self

    async def join(
        self, user, status="Connected", *, code=None, beside=None, world=WORLD, storage=None
    ):
        """A new browser, or a second tab `beside` a seat. A GM's is paired, unless `code` is ""."""
        # Each has an origin, and so a storage, of its own. That costs far less than a profile.
        host = urlsplit(beside.page.url).hostname if beside else f"{uuid4().hex}.test"
        seat = await self.new_seat()
        if storage:
            fill = f"if (!localStorage.length) Object.assign(localStorage, {json.dumps(storage)})"
            await seat.page.add_init_script(fill)
        elif "GM" in user:
            code = self.table.code(self.cable.url) if code is None else code
            await seat.page.add_init_script(f"localStorage['vttbridge/{world}/code'] ??= '{code}'")
        query = urlencode({"user": id_of(user), "system": self.system, "world": world})
        await seat.page.goto(f"http://{host}:{self.port}/index.html?{query}")
        self.seats.append(seat)
        await seat.ready(status)
        return seat

    async def new_seat(self):
        page = await self.profile.new_page()
        self.push_async_callback(page.close)
        page.on("pageerror", self.note_uncaught)
        page.on("console", self.note_failed_write)
        return Seat(self, page)

    def note_uncaught(self, uncaught):
        if not any(expected in uncaught.message for expected in self.expected_errors):
            self.errors.append(uncaught.stack)

    def note_failed_write(self, message):
        if message.type == "error" and "/modules/vttbridge/foundry/" in message.location["url"]:
            self.errors.append(message.text)

    async def settle(self):
        """Until every browser is idle, twice over, with nothing said to Foundry in between."""
        last = None
        while True:
            marks = set(await asyncio.gather(*(seat.read("quietAt()") for seat in self.seats)))
            assert not self.errors, self.errors[0]
            if marks == last and None not in marks and len(marks) <= 1:
                return
            last = marks

    async def state(self, name, *fields):
        state = (await self.table.states())[name]
        values = tuple(state[field] for field in fields)
        return values if len(values) > 1 else values[0]

    async def cut_link(self):
        self.cable.cut()
        for seat in self.seats:
            await seat.shows("Offline")

    async def mend_link(self):
        self.cable.mend()
        for seat in self.seats:
            await seat.shows("Connected")
