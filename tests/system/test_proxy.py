"""The hosting page's nginx recipe, with only its ports and paths changed."""

import json
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.admin import Admin
from tests.support.frames import hp, sheet
from tests.support.peer import Peer
from tests.support.postgres import free_port
from tests.support.tls import certify
from tests.support.waiting import eventually, get

RECIPE = Path(__file__).parents[2] / "docs/hosting/nginx.conf"


@pytest.fixture
async def proxy(tmp_path, nodes):
    def is_listening():
        assert nginx.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    port, trusting = free_port(), certify(tmp_path)
    nginx = start_nginx(tmp_path, port, nodes)
    try:
        await eventually(is_listening)
        yield f"127.0.0.1:{port}", trusting
    finally:
        nginx.terminate()
        nginx.wait()


def start_nginx(folder, port, nodes):
    recipe = RECIPE.read_text()
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8720;": f":{nodes[0].port};",
        ":8730;": f":{nodes[1].port};",
        "/etc/letsencrypt/live/dying.example.org": str(folder),
    }.items():
        assert theirs in recipe
        recipe = recipe.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
        f"http {{ access_log off; {temporary}\n{recipe} }}"
    )
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    return subprocess.Popen([program, "-p", folder, "-c", "nginx.conf"])


async def test_a_table_plays_over_tls_across_two_nodes_and_outlives_one(proxy, nodes):
    async def join(**hello):
        peer = await Peer.open(f"wss://{address}/ws", ssl=trusting)
        await peer.say_hello(keys, **hello)
        peer.welcome = await peer.receive()
        return peer

    address, trusting = proxy
    assert sum("Made your first table" in node.log.read_text() for node in nodes) == 1
    (keys,) = await Admin(nodes[0].store).json("table", "create", "game")
    tabletop, console = await join(), await join(role="console")
    assert await tabletop.ask(hp(sheet(0), 5)) == await console.receive()
    assert ["tabletop joined" in node.log.read_text() for node in nodes] == [True, False]
    assert ["console joined" in node.log.read_text() for node in nodes] == [False, True]

    _, manifest = await get(f"https://{address}/foundry/module.json", trusting)
    assert json.loads(manifest)["download"].startswith(f"https://{address}/")
    assert (await get(f"https://{address}/metrics", trusting))[0] == 404

    assert nodes[0].stop() == 0
    assert (await tabletop.ending()).code == 1012
    welcome = (await join()).welcome
    assert (welcome["active"], welcome["seq"]) == (True, 1)
