"""`vttbridge serve`, as a real process."""

import asyncio
import json
import os
import re
import resource
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.admin import Admin
from tests.support.peer import Peer
from tests.support.process import COMMAND, Sidecar, vttbridge
from tests.support.tls import certify
from tests.support.waiting import get


async def test_a_first_start_makes_a_table_and_ctrl_c_stops_it_cleanly(tmp_path):
    with Sidecar(tmp_path) as sidecar:
        pairing = r"Pairing code  (\S+)#table=(\S+)&key=(\w+)"
        url, table, key = re.search(pairing, sidecar.log.read_text()).groups()
        peer = await Peer.join(url, {"table": table, "gm_key": key})
        assert await get(f"{sidecar.http}/healthz") == (200, "ok\n")
        sidecar.process.send_signal(signal.SIGINT)
        assert (await peer.ending()).code == 1012
        assert await asyncio.to_thread(sidecar.process.wait) == 0
        assert sidecar.log.read_text().endswith("Stopped.\n")
        assert "Traceback" not in sidecar.log.read_text()
        assert "key=" not in sidecar.start().log.read_text()


def test_closing_the_terminal_is_a_clean_stop(tmp_path):
    store = tmp_path / "store.sqlite3"
    window, terminal = os.openpty()
    serve = ["setsid", "--ctty", *COMMAND, "serve", "--port", "0", "--store", store]
    with subprocess.Popen(serve, stdin=terminal, stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        with os.fdopen(window, "rb") as screen:
            assert any(b"owner's page" in line for line in screen)  # The last that it prints.
        assert process.wait() == 0
    assert not Path(f"{store}-wal").exists()


def test_under_nohup_a_hangup_stops_nothing(tmp_path):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with Sidecar(tmp_path) as sidecar:
            status = Path(f"/proc/{sidecar.process.pid}/status").read_text()
    finally:
        signal.signal(signal.SIGHUP, before)
    assert int(re.search(r"SigIgn:\s(\w+)", status)[1], 16) >> (signal.SIGHUP - 1) & 1


def test_a_second_ctrl_c_ends_a_stop_that_is_stuck():
    program = (
        "import asyncio, threading\n"
        "from vttbridge.cli.shell.process import stop_signal\n"
        "async def main():\n"
        "    stop = stop_signal()\n"
        "    print(flush=True)\n"
        "    await stop.wait()\n"
        "    await asyncio.sleep(0.1)\n"
        "    print(flush=True)\n"
        "    threading.Event().wait()\n"
        "asyncio.run(main())"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        for _ in range(2):
            assert process.stdout.readline()
            process.send_signal(signal.SIGINT)
        assert process.wait() == 130


def test_help_speaks_of_no_python_type():
    assert not re.search(r"<(bool|str|list)", vttbridge("serve", "--help").stdout)


def test_a_taken_port_is_said_plainly_and_spends_no_keys(tmp_path):
    store = tmp_path / "store.sqlite3"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = vttbridge("serve", "--port", port, "--store", store, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"vttbridge: Port {port} is already in use. Pick another with --port.\n"


async def test_the_json_log_is_json_and_holds_no_key(tmp_path):
    with Sidecar(tmp_path, "--log-format", "json", "--no-first-table") as sidecar:
        (keys,) = await Admin(sidecar.store).json("table", "create", 'a "game"')
        key = keys["gm_key"]
        await Peer.join(f"{sidecar.url}?key={key}", keys)
        await Peer.refusal(sidecar.url, {"table": key, "gm_key": keys["table"]})
        await Peer.refusal(sidecar.url, keys, role=key)
        with socket.create_connection(("127.0.0.1", sidecar.port)) as stranger:
            stranger.sendall(f"GET /?key={key} NONSENSE\r\n\r\n".encode())
            stranger.recv(1)
        await asyncio.to_thread(sidecar.stop)
    banner, *lines, farewell = sidecar.log.read_text().splitlines()
    assert ("serving at" in banner, farewell) == (True, "Stopped.")
    messages = [json.loads(line)["message"] for line in lines]
    assert messages[0] == "A tabletop joined table 'a \"game\"'"
    assert "wrong_key" in messages[1]
    assert key[:12] not in sidecar.log.read_text()


async def test_tls_and_a_list_of_origins(tmp_path):
    trusting = certify(tmp_path)
    files = ("--tls-cert", tmp_path / "fullchain.pem", "--tls-key", tmp_path / "privkey.pem")
    with Sidecar(tmp_path, *files, "--allow-origin", "https://Foundry.example:443/game") as sidecar:
        own, url = f"https://127.0.0.1:{sidecar.port}", f"wss://127.0.0.1:{sidecar.port}/ws"
        assert f"Pairing code  {url}#" in sidecar.log.read_text()
        assert own in (await get(f"{own}/foundry/module.json", trusting))[1]
        (keys,) = await Admin(sidecar.store).json("table", "create", "game")
        for origin in ("https://foundry.example", own, None):
            peer = await Peer.open(url, ssl=trusting, origin=origin)
            await peer.say_hello(keys)
            assert (await peer.receive())["type"] == "welcome"
        for origin in ("https://foundry.example.org", "http://foundry.example", "null"):
            with pytest.raises(InvalidStatus, match="403"):
                await Peer.open(url, ssl=trusting, origin=origin)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--tls-key", __file__], "needs --tls-cert"),
        (["--tls-cert", "absent.pem"], "Cannot read absent.pem"),
        (["--tls-cert", __file__], "takes a PEM certificate"),
        (["--allow-origin", "foundry.example"], "such as https://"),
    ],
)
async def test_a_bad_flag_is_explained(tmp_path, flags, cause):
    assert cause in await Admin(tmp_path / "store.sqlite3").error("serve", *flags)


def test_a_low_limit_on_open_files_is_raised(tmp_path):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
    try:
        with Sidecar(tmp_path) as sidecar:
            raised, _ = resource.prlimit(sidecar.process.pid, resource.RLIMIT_NOFILE)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    assert raised >= min(hard, 10_240)
