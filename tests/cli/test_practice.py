"""`vttbridge demo --web`, as a real process."""

import asyncio
import os
import re
import socket
import subprocess
import sys
from urllib.parse import parse_qs

from tests.support.frames import command, hp, sheet
from tests.support.peer import Peer
from tests.support.process import COMMAND, vttbridge
from vttbridge.cli.demo import practice
from vttbridge.cli.shell.options import rules_command
from vttbridge.rules.dice import seeded_dice, system_dice


def environment(folder, **more):
    return {**os.environ, "XDG_DATA_HOME": str(folder), "BROWSER": "true", **more}


class PracticeProcess:
    """Its data folder is under `folder`. It is killed when the block ends."""

    def __init__(self, folder, *flags, port=0, **variables):
        self.process = subprocess.Popen(
            [*COMMAND, "demo", "--web", "--port", str(port), *flags],
            stdout=subprocess.PIPE,
            text=True,
            env=environment(folder, **variables),
        )

    def __enter__(self):
        self.banner = "".join(self.process.stdout.readline() for _ in range(5))
        self.links = dict(re.findall(r"^  (\w.*?)  +(\S+)$", self.banner, re.MULTILINE))
        self.port = int(re.search(r"serving at \S+:(\d+)", self.banner)[1])
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def join(self, link="GM console", **hello):
        fields = parse_qs(self.links[link].partition("#")[2])
        keys = {"table": fields["table"][0], "gm_key": fields["key"][0]}
        return Peer.join(f"ws://127.0.0.1:{self.port}/ws", keys, **hello)


async def test_it_honours_its_flags_and_leaves_the_real_store_alone(tmp_path):
    real = tmp_path / "real.sqlite3"
    flags = ("--rules", "deadlier", "--set", "save_dc=12", "--seed", "7")
    with PracticeProcess(tmp_path, *flags, VTTBRIDGE_STORE=str(real)) as sidecar:
        assert "Rules: deadlier save_dc=12." in sidecar.banner
        viewer = await sidecar.join("Overlay")
        assert viewer.welcome["access"] == "viewer"
        gm = await sidecar.join()
        assert gm.welcome["world"] == "vttbridge-practice"
        assert len(gm.welcome["creatures"]) == len(practice.CAST)
        await gm.ask(hp(sheet(0, "pc1", name="Aria"), 9))
        (card,) = (await gm.ask(command("roll aria")))["cards"]
        assert card["facts"][0]["die"] == seeded_dice(7)(20)

        sidecar.process.terminate()
        assert await asyncio.to_thread(sidecar.process.wait) == 0
    assert [path.name for path in tmp_path.rglob("*.sqlite3")] == ["practice.sqlite3"]


def test_it_opens_the_gms_link_in_the_browser(tmp_path):
    browser = f"{sys.executable} -c 'import sys; print(sys.argv[1])' %s"
    with PracticeProcess(tmp_path, BROWSER=browser) as sidecar:
        assert sidecar.process.stdout.readline().strip() == sidecar.links["GM console"]


def test_a_busy_port_or_a_bad_option_is_explained(tmp_path):
    def complaint(*flags):
        done = vttbridge("demo", "--web", *flags, check=False, env=environment(tmp_path))
        assert done.returncode == 1
        return done.stderr

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is already in use" in complaint("--port", taken.getsockname()[1])
    assert "save_dc cannot be '99'" in complaint("--port", 0, "--set", "save_dc=99")


def start(folder, rule_words=""):
    return practice.practice_table(folder / "p.sqlite3", "127.0.0.1", 0, rule_words, system_dice)


async def hello(table, keys, **fields):
    peer = await Peer.open(f"ws{table.base.removeprefix('http')}/ws")
    await peer.say_hello({"table": keys.table, "gm_key": keys.gm_key}, **fields)
    return peer


async def test_the_party_and_its_rules_last_between_runs(tmp_path):
    async with start(tmp_path, "deadlier") as table:
        gm = await hello(table, table.keys)
        await gm.ask(command("kill aria"))
        await gm.ask({"type": "remove", "creature": "npc1"})
    async with start(tmp_path, "massive_damage_save=true") as table:
        welcome = await (await hello(table, table.keys)).receive()
    assert table.rules == "deadlier massive_damage_save=true"
    statuses = {state["name"]: state["status"] for state in welcome["creatures"]}
    assert statuses["Aria"] == "dead"
    assert "Goblin" not in statuses


async def test_it_plays_a_rule_file(tmp_path):
    file = tmp_path / "ours.toml"
    file.write_text('[features.grit]\nname = "Grit"')
    async with start(tmp_path, rules_command(str(file))) as table:
        welcome = await (await hello(table, table.keys)).receive()
    assert welcome["features"][-1]["name"] == "Grit"


async def test_its_links_last_and_no_real_game_can_join_it(tmp_path):
    async with start(tmp_path) as first:
        pass
    async with start(tmp_path) as second:
        assert second.keys == first.keys
        assert (await (await hello(second, first.keys)).receive())["access"] == "gm"
        intruder = await hello(second, second.keys, world="a-real-game")
        assert (await intruder.ending()).reason.startswith("wrong_world")
