"""One sidecar process for all the browser tests, and a fresh table on it for each."""

import json
from dataclasses import dataclass
from uuid import uuid4

import pytest
from websockets.asyncio.client import connect

from tests.support.process import Sidecar

BATCH = 100


@dataclass
class Table:
    sidecar: Sidecar
    table: str
    gm_key: str
    viewer_key: str

    def code(self, url=None, key=None):
        return f"{url or self.sidecar.url}#table={self.table}&key={key or self.gm_key}"

    async def ask(self, *frames):
        """As a console. Gives the last answer, which with no frames is the welcome."""
        hello = {"type": "hello", "table": self.table, "key": self.gm_key, "role": "console"}
        async with connect(self.sidecar.url, subprotocols=["vttbridge.v1.json"]) as socket:
            await socket.send(json.dumps(hello))
            answer = json.loads(await socket.recv())
            for frame in frames:
                cause = uuid4().hex
                await socket.send(json.dumps({**frame, "id": cause}))
                while answer.get("cause") != cause:
                    answer = json.loads(await socket.recv())
                assert answer["type"] != "error", answer
        return answer

    async def command(self, text):
        return await self.ask({"type": "command", "text": text})

    async def states(self):
        return {state["name"]: state for state in (await self.ask())["creatures"]}


@pytest.fixture(scope="session")
def new_table(tmp_path_factory):
    def batches(sidecar):
        while True:
            for keys in sidecar.create_tables(*(uuid4().hex for _ in range(BATCH))):
                yield Table(sidecar, keys["table"], keys["gm_key"], keys["viewer_key"])

    with Sidecar(tmp_path_factory.mktemp("sidecar")) as sidecar:
        yield batches(sidecar).__next__
