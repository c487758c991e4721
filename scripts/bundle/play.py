"""Tries a built file as a GM would. The arguments are the command that runs it.

It is started with none of its own, as by a double click, so port 8720 must be free.
"""

import asyncio
import io
import json
import os
import re
import socket
import struct
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from vttbridge.client import Client, Command, Hp, Sheet, new_id
from vttbridge.language import LANGUAGES, render, t
from vttbridge.server.console import FILES
from vttbridge.server.foundry_package import files

PATIENCE_SECONDS = 180
RESETS = 500
ABORT_ON_CLOSE = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
RULE_FILE = """preset = "deadlier" # Our own
[features.grit]
name = "Grit"
text = "A drop leaves 1 HP."
reactions = [{ on = "drop", then = { hp = 1 } }]
"""


def try_out(program: list[str], folder: Path) -> None:
    options: dict[str, Any] = {
        "env": os.environ
        | {
            "VTTBRIDGE_STORE": "store.sqlite3",
            "VTTBRIDGE_OWNER_KEY_FILE": "owner-key",
            "BROWSER": "true",
        },
        "cwd": folder,
        "text": True,
        "stdin": subprocess.DEVNULL,  # Under Wine, each stream must be a pipe or null.
        "stdout": subprocess.PIPE,
        "stderr": subprocess.STDOUT,
    }

    def output(*words: str, status: int = 0) -> str:
        done = subprocess.run([*program, *words], timeout=PATIENCE_SECONDS, **options)
        require(done.returncode == status, done.stdout)
        return str(done.stdout)

    require("The party" in output("demo", "--seed", "1"), "The demo did not play.")
    (folder / "house.toml").write_text(RULE_FILE)
    amended = output("rules", "house.toml", "--set", "save_dc=12", "--toml")
    require("save_dc = 12" in amended and "# Our own" in amended, "A rule file was not amended.")
    refusal = output("connect", "planarally", "nowhere", status=1)
    require("Give the game's address" in refusal, "PlanarAlly's connector is missing.")
    with subprocess.Popen(program, **options) as server:
        try:
            base, key = owner_link_from(server)
            require("already running" in output("start", "--no-browser"), "It started twice.")
            reset_connections(base)
            check_files(base)
            asyncio.run(asyncio.wait_for(play(base, key), PATIENCE_SECONDS))
            require(server.wait(PATIENCE_SECONDS) == 0, "It did not stop cleanly.")
        finally:
            server.terminate()
    require("Aria (dying)" in output("table", "show", "friday"), "The drop was not kept.")


def owner_link_from(server: subprocess.Popen[str]) -> tuple[str, str]:
    printed = ""
    for line in server.stdout or ():
        if link := re.search(r"(http://\S+)/owner#key=(\w+)", line):
            return link[1], link[2]
        printed += line
    sys.exit(f"It did not start:\n{printed}")


def reset_connections(base: str) -> None:
    """On Windows, asyncio's own listener closes for good if one lands during an accept."""
    address = urlsplit(base)
    for _ in range(RESETS):
        with socket.create_connection((address.hostname, address.port or 80)) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, ABORT_ON_CLOSE)


def check_files(base: str) -> None:
    opener = build_opener(ProxyHandler({}))
    for path in ("/owner", *FILES):
        opener.open(base + path).close()
    with opener.open(f"{base}/foundry/vttbridge.zip") as response:
        names = zipfile.ZipFile(io.BytesIO(response.read())).namelist()
    require(set(names) == set(files()), "The module is not whole.")


async def play(base: str, key: str) -> None:
    url = base.replace("http", "ws", 1)
    subprotocols = [Subprotocol("vttbridge.v1.json")]
    async with connect(f"{url}/owner/ws", subprotocols=subprotocols, proxy=None) as owner:
        await ask(owner, type="hello", key=key)
        await ask(owner, type="create", name="friday", rules="srd-2024")
        listing = await ask(owner, type="list", search="", in_play=False, page=0, also="friday")
        given = await ask(owner, type="keys", table="friday", table_id=listing["also"]["id"])
        async with Client(f"{url}/ws", table="friday", key=given["gm"]) as tabletop:
            aria = Sheet(id="aria", name="Aria", kind="pc", hp=0, max_hp=24)
            update = await tabletop.send(Hp(id=new_id(), creature=aria, previous_hp=9))
            await check_languages(tabletop)
        require(update.creatures[0].status == "dying", f"Aria is not dying: {update}")
        print(update.cards[0].text)
        await ask(owner, type="backup")
        await owner.send(json.dumps({"type": "stop"}))


async def check_languages(tabletop: Client) -> None:
    for language in reversed(LANGUAGES):
        for text in (f"rules language={language}", "odds Aria", "status Aria"):
            update = await tabletop.send(Command(id=new_id(), text=text))
        dying = render(t("{name} is dying.", name="Aria"), language)
        require(dying in update.cards[0].text, f"It does not speak {language}.")


async def ask(owner: ClientConnection, **request: object) -> Any:
    await owner.send(json.dumps({"id": new_id(), **request}))
    while (answer := json.loads(await owner.recv()))["type"] == "part":
        pass
    require(answer["type"] != "error", str(answer))
    return answer


def require(holds: bool, complaint: str) -> None:
    if not holds:
        sys.exit(complaint)


if __name__ == "__main__":
    *runner, built = sys.argv[1:]
    with TemporaryDirectory() as scratch:
        try_out([*runner, str(Path(built).resolve())], Path(scratch))
    print(f"{built} ({Path(built).stat().st_size / 1e6:.0f} MB) served, and played that drop.")
