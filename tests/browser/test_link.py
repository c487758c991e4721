"""The browser client against a scripted sidecar, on a clock that only the test moves."""

from urllib.parse import urlsplit

import pytest

from tests.chromium import browser_fixture, in_browser
from tests.foundry.server import static

pytestmark = in_browser
WELCOME = {
    "type": "welcome",
    "seq": 5,
    "epoch": "one",
    "active": True,
    "access": "gm",
    "max_rate": 0,
}
SET_UP = """async () => {
    const { Link } = await import("/modules/vttbridge/browser/link.js");
    Object.assign(globalThis, { sockets: [], applied: [], refused: [], saved: undefined });
    globalThis.WebSocket = class {
        sent = [];
        constructor() { sockets.push(this); }
        send(text) { this.sent.push(JSON.parse(text)); }
        close() {}
    };
    globalThis.start = () => {
        globalThis.link = new Link({ address: "ws://sidecar.test", table: "t", key: "k" }, {
            role: "tabletop",
            storage: { load: () => saved, save: (value) => (saved = structuredClone(value)) },
            onUpdate: (update) => void applied.push(update.seq),
            onRefusal: (refusal, event) => refused.push([event.id, refusal.code]),
        });
        link.open();
    };
    start();
}"""


class Script:
    def __init__(self, page):
        self.run = page.evaluate
        self.wait = page.clock.run_for

    async def welcome(self, **fields):
        await self.run("sockets.at(-1).onopen()")
        await self.reply({**WELCOME, **fields})

    async def reply(self, frame):
        await self.run("(frame) => sockets.at(-1).onmessage({data: JSON.stringify(frame)})", frame)

    async def close(self, code, reason=""):
        await self.run("(close) => sockets.at(-1).onclose(close)", {"code": code, "reason": reason})

    async def send(self, *ids, **fields):
        events = [{"type": "combat_end", "id": id_, **fields} for id_ in ids]
        await self.run("(events) => events.forEach((event) => link.send(event))", events)

    async def sent(self, *fields):
        frames = (await self.run("sockets.at(-1).sent"))[1:]
        rows = [tuple(frame.get(field) for field in fields) for frame in frames]
        return [row if len(row) > 1 else row[0] for row in rows]


@browser_fixture
async def page(context):
    async def serve_file(route):
        path = urlsplit(route.request.url).path
        kind, body = ("text/html", b"") if path == "/" else static(path)
        await route.fulfill(content_type=kind, body=body)

    page = await context.new_page()
    await page.route("http://page.test/**", serve_file)
    await page.goto("http://page.test/")
    return page


@browser_fixture
async def script(page):
    await page.clock.install(time=0)
    await page.clock.pause_at(3600)
    await page.evaluate(SET_UP)
    return Script(page)


async def test_pairing_codes_and_ids_on_a_plain_http_page(page):
    parse = """async (code) => {
        const { parsePairing } = await import("/modules/vttbridge/browser/pairing.js");
        try { return Object.values(parsePairing(code)) } catch (error) { return error.missing }
    }"""
    for code, expected in {
        " ws://Host.test:80/a/ws#table=Caf%C3%A9+9&key=k%26\n": [
            "ws://Host.test:80/a/ws",
            "Café 9",
            "k&",
        ],
        "https://host.test/dying/#key=k&table=t": ["wss://host.test/dying/ws", "t", "k"],
        "http://127.0.0.1:8720#table=t&key=k": ["ws://127.0.0.1:8720/ws", "t", "k"],
        "  GM console   http://h.test/#table=t&key=k-_\r\n": ["ws://h.test/ws", "t", "k-_"],
        "At http://h.test. See <http://h.test/#table=t&key=k>.": ["ws://h.test/ws", "t", "k"],
        "ws://h.test/ws#table=The Crag&key=k": ["ws://h.test/ws", "The Crag", "k"],
        "host.test:8720/ws#table=t&key=k": "address",
        "ws://#table=t&key=k": "address",
        "ws://host.test/ws": "table",
        "ws://host.test/ws#table=t&key=": "key",
    }.items():
        assert await page.evaluate(parse, code) == expected
    ids = "import('/modules/vttbridge/browser/ids.js').then(({newId}) => [newId(), newId()])"
    assert await page.evaluate("isSecureContext") is False
    assert len(set(await page.evaluate(ids))) == 2


async def test_it_backs_off_and_never_gives_up(script):
    await script.run("Math.random = () => 1")
    for pause in (500, 1000, 2000, 4000, 8000, 15000, 15000):
        await script.close(1006)
        count = await script.run("sockets.length")
        await script.wait(pause - 1)
        assert await script.run("sockets.length") == count
        await script.wait(1)
        assert await script.run("sockets.length") == count + 1
    await script.run("Math.random = () => 0")
    await script.close(1006)
    await script.wait(7500)
    assert await script.run("sockets.length") == count + 2


@pytest.mark.parametrize(("code", "state", "retries"), [(4001, "refused", 0), (4103, "offline", 1)])
async def test_a_close_code_says_whether_and_when_to_come_back(script, code, state, retries):
    await script.close(code, "some_name: Some words.")
    ending = {"name": "some_name", "detail": "Some words.", "final": not retries}
    assert await script.run("link.status") == {"state": state, "ending": ending}
    await script.run("Math.random = () => 1")
    await script.wait(29_000)
    assert await script.run("sockets.length") == 1
    await script.wait(31_000)
    assert min(await script.run("sockets.length") - 1, 1) == retries


async def test_a_link_that_dies_silently_is_noticed(script):
    await script.welcome()
    await script.wait(10_000)
    [ping] = await script.sent("id")
    await script.reply({"type": "pong", "cause": ping})
    await script.wait(19_999)
    assert await script.run("link.status.state") == "connected"
    await script.wait(1)
    assert await script.run("link.status.ending.name") == "silent"


async def test_its_place_outlasts_the_page_and_old_answers_are_skipped(script):
    await script.welcome()
    await script.send("a", "b")
    await script.reply({"type": "update", "seq": 6, "cause": "a"})
    assert await script.sent("id", "late") == [("a", None), ("b", None)]

    await script.run("link.close(), start()")
    await script.send("b", "c")
    await script.welcome(seq=7)
    assert await script.run("sockets.at(-1).sent[0].since") == 6
    assert await script.sent("id", "late") == [("b", True), ("c", True)]
    await script.reply({"type": "update", "seq": 7, "cause": "b"})
    await script.reply({"type": "update", "seq": 8, "cause": "c"})
    assert await script.run("[applied, saved.since]") == [[6, 8], 8]


async def test_a_retry_keeps_the_order_and_a_refusal_is_final(script):
    await script.welcome()
    await script.send("a", "b", "c")
    await script.reply({"type": "error", "cause": "a", "code": "against_rules"})
    await script.reply({"type": "error", "cause": "b", "code": "unavailable", "retry": True})
    await script.send("d")
    await script.wait(5000)
    assert await script.sent("id") == ["a", "b", "c"]
    await script.reply({"type": "error", "cause": "c", "code": "unavailable", "retry": True})
    await script.wait(500)
    assert await script.sent("id") == ["a", "b", "c", "b", "c", "d"]
    assert await script.run("refused") == [["a", "against_rules"]]


async def test_an_event_sent_once_is_never_queued_or_sent_again(script):
    await script.run("""() => {
        globalThis.codes = {};
        globalThis.once = (id) => void link.sendOnce({ type: "command", text: "undo", id })
            .then((answer) => (codes[id] = answer.code ?? answer.type));
    }""")
    await script.run("once('early')")
    await script.welcome()
    await script.run("['answered', 'busy', 'cut'].forEach(once)")
    await script.send("kept")
    await script.reply({"type": "update", "seq": 6, "cause": "answered"})
    await script.reply({"type": "error", "cause": "busy", "code": "unavailable", "retry": True})
    await script.close(1006)
    await script.wait(500)
    await script.welcome(seq=6)
    assert await script.sent("id") == ["kept"]
    assert await script.run("codes") == {
        "early": "not_sent",
        "answered": "update",
        "busy": "unanswered",
        "cut": "unanswered",
    }


async def test_a_backlog_is_paced_after_ten_seconds_worth(script):
    await script.send(*map(str, range(30)))
    await script.welcome(max_rate=2)
    assert len(await script.sent("id")) == 20
    await script.wait(2000)
    assert await script.sent("id") == [str(number) for number in range(24)]


async def test_a_standby_holds_what_the_active_tabletop_has_not_sent(script):
    await script.welcome(active=False)
    await script.send("a", "b")
    await script.reply({"type": "update", "seq": 6, "cause": "a"})
    assert (await script.run("link.status.state"), await script.sent("id")) == ("standby", [])
    await script.reply({**WELCOME, "seq": 6})
    assert await script.sent("id", "late") == [("b", True)]


async def test_a_new_epoch_resets_the_numbering(script):
    await script.welcome()
    await script.send("a", seen=5)
    await script.run("link.open()")
    await script.welcome(epoch="two", seq=1)
    await script.reply({"type": "update", "seq": 2, "cause": "a"})
    assert (await script.sent("seen"), await script.run("applied")) == ([1], [2])


async def test_a_frame_that_is_too_big_is_dropped_and_half_an_emoji_is_mended(script):
    await script.welcome()
    await script.run("void link.send({type: 'command', id: 'small', text: '💀'[0]})")
    await script.send("big", text="x" * 1000)
    await script.close(1009)
    await script.wait(500)
    await script.welcome()
    assert await script.sent("id", "text") == [("small", "\ufffd")]
    assert await script.run("refused") == [["big", "too_big"]]


async def test_a_console_and_a_viewer_on_the_real_sidecar(context, new_table):
    table = new_table()
    page = await context.new_page()
    await page.goto(f"{table.sidecar.http}/healthz")
    visit = """async (code) => {
        const { Link } = await import("/browser/link.js");
        const { parsePairing } = await import("/browser/pairing.js");
        const { promise, resolve } = Promise.withResolvers();
        const link = new Link(parsePairing(code), { role: "console", onWelcome: resolve });
        const early = await link.ask({ type: "ping" }).catch((error) => error.message);
        link.open();
        await promise;
        const answer = await link.send({ type: "command", text: "rules deadlier" });
        const { rules } = await link.ask({ type: "get_rules" });
        const odds = await link.ask({ type: "get_odds" }).catch((error) => error.cause);
        return [early, answer.code ?? answer.type, rules.preset, odds.code ?? odds.type];
    }"""
    down = "The link to the sidecar is down."
    assert await page.evaluate(visit, table.code()) == [down, "update", "deadlier", "odds"]
    viewer = table.code(key=table.viewer_key)
    assert await page.evaluate(visit, viewer) == [down, "forbidden", "deadlier", "forbidden"]
