"""A server with an owner's page, in the test's own event loop."""

from contextlib import asynccontextmanager

from attrs import define

from tests.support.peer import Peer
from tests.support.server import Server, running
from vttbridge.server.owner.key import KeyFile
from vttbridge.server.owner.settings import OwnerSettings


@define
class Owned:
    server: Server
    key_file: KeyFile
    key: str

    @property
    def base(self):
        return f"http://127.0.0.1:{self.server.port}"

    @property
    def link(self):
        return f"{self.base}/owner#key={self.key}"

    async def knock(self, key, language="en", **options):
        peer = await Peer.open(f"ws://127.0.0.1:{self.server.port}/owner/ws", "json", **options)
        await peer.send({"type": "hello", "key": key, "language": language})
        return peer

    async def enter(self, **options):
        peer = await self.knock(self.key, **options)
        peer.welcome = await peer.receive()
        return peer


@asynccontextmanager
async def owned(folder, location=None, limits=None, **settings):
    key_file = KeyFile(folder / "owner-key")
    options = {"owner": OwnerSettings(key_file=key_file, store_name="store", **settings)}
    options |= {"limits": limits} if limits else {}
    async with running(location or folder / "store.sqlite3", **options) as server:
        yield Owned(server, key_file, key_file.read_or_make())


def listing(**wanted):
    return {"type": "list", "search": "", "in_play": False, "page": 0, "also": "", **wanted}
