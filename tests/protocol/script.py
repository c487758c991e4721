"""Plays the sidecar's part in the cases of `connector-conformance.json`, as its `about` says."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

import pytest
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from tests.protocol.contract import ROOT, cut_to, text_of, validate
from vttbridge.wire.codec import CODECS

CASES = json.loads(text_of("connector-conformance.json"))
DEFAULTS = CASES["defaults"]
PATIENCE_SECONDS = 30
ASIDES = ("sync", "time", "discarded")


def every_case(*groups):
    cases = [case for group in groups for case in CASES[group]]
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["name"])


def filled(part, kind):
    part = DEFAULTS.get(kind, {}) | part
    for key, inner in (("creatures", "state"), ("cards", "card")):
        if key in part:
            part[key] = [filled(each, inner) for each in part[key]]
    return part | {"shown": filled(part["shown"], "state")} if "shown" in part else part


def has(actual, expected):
    """Whether it has these fields, where None stands for an absent one too."""
    return json.dumps(cut_to(actual, expected)).replace('"(absent)"', "null") == json.dumps(
        expected
    )


class Script:
    """Each kind of step is a method. `connector` is an adapter round the client under test."""

    def __init__(self):
        self.address = self.connector = self.socket = self.last_welcome = None
        self.seq = 0
        self.heard = asyncio.Queue()
        self.ids = {}
        self.texts = set()

    async def play(self, case, connector):
        self.connector = connector
        for number, step in enumerate(case["steps"]):
            [(kind, value)] = step.items()
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await getattr(self, kind)(value)
            except (AssertionError, TimeoutError) as error:
                error.add_note(f"At step {number}: {step}")
                raise

    async def converse(self, socket):
        codec = CODECS[socket.subprotocol]
        with suppress(ConnectionClosed):
            async for data in socket:
                frame = codec.loads(data)
                if frame["type"] == "ping":
                    await socket.send(
                        codec.dumps({"type": "pong", "cause": frame["id"], "tabletop": True})
                    )
                else:
                    self.heard.put_nowait((socket, frame))

    async def next_frame(self):
        self.socket, frame = await self.heard.get()
        validate(frame)
        return frame

    async def hello(self, expected):
        while (frame := await self.next_frame())["type"] != "hello":
            assert frame["type"] in ASIDES, frame
        assert has(frame, expected), frame

    async def welcome(self, fields):
        self.last_welcome = frame = filled(fields, "welcome")
        await self.send(frame)
        status = "connected" if frame["active"] else "standby"
        await self.until(self.connector.status, status.__eq__)

    async def send(self, frame):
        frame = self.with_ids(filled(frame, frame["type"]))
        self.seq = frame.get("seq", self.seq)
        self.texts |= {card["text"] for card in frame.get("cards", ())}
        with suppress(ConnectionClosed):  # A client may answer `retry` by connecting again.
            await self.socket.send(CODECS[self.socket.subprotocol].dumps(frame))

    async def close(self, code):
        await self.socket.close(code)

    async def happens(self, event):
        await self.connector.report(event)

    async def restart(self, _):
        await self.connector.restart()

    async def expect(self, expected):
        fields = {key: value for key, value in expected.items() if key != "id"}
        while not has(frame := await self.next_frame(), fields):
            if frame["type"] == "hello":
                await self.welcome(self.last_welcome | {"seq": self.seq, "cards": []})
            else:
                assert frame["type"] in ASIDES, frame
                assert not frame.get("baseline"), frame
                await self.send({"type": "update", "seq": self.seq, "cause": frame["id"]})
        if name := expected.get("id"):
            assert self.ids.setdefault(name, frame["id"]) == frame["id"]
            assert len({*self.ids.values()}) == len(self.ids)

    async def shown(self, expected):
        def cards(said):
            return [list(each) for each in said if each[1] in self.texts]

        said = await self.until(
            self.connector.shown, lambda said: len(cards(said)) >= len(expected)
        )
        assert cards(said) == expected

    async def sheet(self, expected):
        await self.until(self.connector.sheet, lambda sheet: has(sheet, expected))

    async def stops(self, _):
        await self.until(self.connector.status, "closed".__eq__)

    async def until(self, read, is_right):
        while not is_right(value := await read()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return value

    def with_ids(self, frame):
        if "reported" in frame:
            return frame | {"reported": [*map(self.with_ids, frame["reported"])]}
        return (
            frame | {"cause": self.ids[frame["cause"]]} if frame.get("cause") in self.ids else frame
        )


def serve_browser_client(connection, request):
    """An empty page, and beside it the files of `vttbridge/browser`."""
    if request.path == "/ws":
        return None
    is_script = request.path.endswith(".js")
    file = ROOT / "vttbridge" / "browser" / request.path.rpartition("/")[2]
    response = connection.respond(200, file.read_text(encoding="utf-8") if is_script else "")
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = "text/javascript" if is_script else "text/html"
    return response


@asynccontextmanager
async def scripted_sidecar():
    script = Script()
    options = {"subprotocols": list(CODECS), "process_request": serve_browser_client}
    async with serve(script.converse, "127.0.0.1", 0, close_timeout=0.1, **options) as server:
        script.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield script
