"""`vttbridge start` and the ways from `serve` to the owner's page, as real processes."""

import asyncio
import os
import re
import shlex
import socket
import subprocess
from contextlib import contextmanager, suppress

import pytest

from tests.support.peer import Peer
from tests.support.process import COMMAND, Sidecar, vttbridge
from tests.support.tls import certify
from tests.support.waiting import eventually, get


@pytest.fixture(autouse=True)
def opened(tmp_path, monkeypatch):
    """Gives the processes a data folder and a browser of their own, and lists what that opened."""
    log = tmp_path / "browser.log"
    log.touch()
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("BROWSER", f"""sh -c 'echo "$0" >> {log}' %s""")
    return lambda: log.read_text().split()


@contextmanager
def started(*flags):
    with subprocess.Popen(
        [*COMMAND, "start", *flags], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def port_with_room_above():
    """Below the range that the system hands out, so that no other test takes the practice port."""
    for port in range(20_000 + os.getpid() % 10_000, 32_000):
        with (
            suppress(OSError),
            socket.create_server(("127.0.0.1", port)),
            socket.create_server(("127.0.0.1", port + 2)),
        ):
            return port
    pytest.fail("No port is free.")


async def enter(link, **options):
    page, _, key = link.partition("#key=")
    owner = await Peer.open(f"{page.replace('http', 'ws', 1)}/ws", "json", **options)
    await owner.send({"type": "hello", "key": key})
    assert (await owner.receive())["type"] == "welcome"
    return owner


async def test_start_opens_the_page_and_a_second_start_only_opens_it_again(opened, tmp_path):
    with started("--port", "0") as process:
        (link,) = await eventually(opened)
        port = re.search(r":(\d+)/owner", link)[1]
        owner = await enter(link)
        again = await asyncio.to_thread(vttbridge, "start", "--port", port)
        assert "already running" in again.stdout
        assert opened() == [link, link]

        flags = ("--port", port, "--store", tmp_path / "other")
        other = await asyncio.to_thread(vttbridge, "start", *flags, check=False)
        assert "already in use" in other.stderr

        practice = (await owner.ask({"type": "practise"}))["link"]
        assert (await get(practice))[0] == 200
        assert (await owner.ask({"type": "practise"}))["link"] == practice
        await owner.send({"type": "stop"})
        assert (await owner.ending()).code == 1012
        assert await asyncio.to_thread(process.wait) == 0
        assert link in process.stdout.read()


async def test_the_practice_link_outlasts_a_restart_and_links_name_the_port(opened):
    port = str(port_with_room_above())
    with started("--port", port) as process:
        (link,) = await eventually(opened)
        bookmark = (await (await enter(link)).ask({"type": "practise"}))["link"]
    with started("--port", port, "--no-browser") as process:
        await asyncio.to_thread(process.stdout.readline)
        base, _, key = re.split(r"/#|&key=", bookmark)
        keys = {"table": "practice", "gm_key": key}
        await Peer.join(f"{base.replace('http', 'ws')}/ws", keys, role="console")
    made = await asyncio.to_thread(vttbridge, "table", "create", "friday")
    assert f"ws://127.0.0.1:{port}/ws#table=friday" in made.stdout


async def test_a_stranger_on_the_port_is_never_sent_the_key(opened, tmp_path):
    heard = []

    async def answer(reader, writer):
        heard.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok")
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as stranger:
        port = stranger.sockets[0].getsockname()[1]
        done = await asyncio.to_thread(vttbridge, "start", "--port", port, check=False)
    assert (done.returncode, opened()) == (1, [])
    assert (tmp_path / "vttbridge/owner-key").read_bytes().strip() not in heard[0]


async def test_serve_makes_no_key_and_its_advice_works_as_printed(opened, tmp_path):
    store = tmp_path / "Aria's games.sqlite3"
    vttbridge("table", "create", "friday night", "--store", store)
    with Sidecar(tmp_path, store=store) as sidecar:
        assert not (tmp_path / "vttbridge/owner-key").exists()
        for_links, for_page = re.findall(r"^(?:For|To) [^:]*: (.*)", sidecar.log.read_text(), re.M)
        printed = await asyncio.to_thread(
            subprocess.check_output, shlex.split(for_links), text=True
        )
        url, key = re.search(r"Pairing code  (\S+)#\S+&key=(\w+)", printed).groups()
        tabletop = await Peer.join(url, {"table": "friday night", "gm_key": key})
        assert tabletop.welcome["active"]
        await asyncio.to_thread(subprocess.check_output, shlex.split(for_page))
        await enter(*opened())


async def test_a_host_uses_it_through_tls_or_turns_it_off(tmp_path):
    trusting = certify(tmp_path)
    files = ("--tls-cert", tmp_path / "fullchain.pem", "--tls-key", tmp_path / "privkey.pem")
    with Sidecar(tmp_path, *files, "--owner-key-file", tmp_path / "key") as sidecar:
        advice = shlex.split(re.search(r"owner's page: (.*)", sidecar.log.read_text())[1])
        link = (await asyncio.to_thread(subprocess.check_output, advice, text=True)).strip()
        assert link.startswith("https://")
        await enter(link, ssl=trusting)
    with Sidecar(tmp_path, "--no-owner-page") as sidecar:
        assert (await get(f"{sidecar.http}/owner"))[0] == 404
        assert "owner" not in sidecar.log.read_text().replace(str(tmp_path), "")
