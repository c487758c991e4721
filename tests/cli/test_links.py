"""Links can be had again, and no key that is in use is lost to that."""

import asyncio
import subprocess

import pytest

from tests.store.released import sql
from tests.support.admin import Admin
from tests.support.frames import sheet, sync
from tests.support.peer import Peer
from tests.support.process import vttbridge
from tests.support.server import running
from vttbridge.cli.shell.advice import command, table_command
from vttbridge.tables import keys as keyring
from vttbridge.tables.keys import add_keys, key_hash, rotate_keys, use_key


@pytest.fixture
def admin(tmp_path):
    return Admin(tmp_path / "store.sqlite3")


async def test_new_links_work_beside_the_old_and_are_stored_hashed(server, admin, tmp_path):
    (old,) = await admin.json("table", "create", "game")
    tabletop = await server.join(old)
    (new,) = await admin.json("table", "links", "game")
    assert list(new) == list(old)
    for access in ("gm", "viewer"):
        assert new[f"{access}_key"] != old[f"{access}_key"]
        for keys in (old, new):
            assert (await server.join(keys, access, role="console")).welcome["access"] == access
    assert (await tabletop.ask(sync(sheet(5))))["seq"] == 1
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir() if path.is_file())
    assert new["gm_key"].encode() not in stored
    printed = await admin.text("table", "links", "game")
    for words in ("Pairing code  ws://", "GM console", "Viewer link", "not on a phone"):
        assert words in printed


async def test_only_a_key_that_never_connected_makes_room(location, monkeypatch):
    monkeypatch.setattr(keyring, "MAX_KEYS", 4)
    admin = Admin(location)
    async with running(location) as server:
        (first,) = await admin.json("table", "create", "game")
        (paired,) = await admin.json("table", "links", "game")
        await (await server.join(paired)).close()
        dropped, *kept = [(await admin.json("table", "links", "game"))[0] for _ in range(3)]
        assert len((await server.store.find_table("game")).keys) == 8
        assert (await Peer.refusal(server.url, dropped)).code == 4001
        for keys in (first, paired, *kept):
            assert (await server.join(keys, role="console")).welcome["access"] == "gm"
        refusal = await admin.error("table", "links", "game")
        assert "4 GM keys in use" in refusal
        assert "disconnects everyone" in refusal
        assert "table rotate-key game --only gm --store" in refusal


async def test_rotating_kills_added_keys_too_and_nothing_stale_brings_one_back(location):
    async with running(location) as server:
        store, name = server.store, (await server.create_table())["table"]
        added = await add_keys(store, await store.find_table(name), ["gm"], "secret")
        stale = await store.find_table(name)
        assert await add_keys(store, stale, ["gm"], "secret") == added
        await rotate_keys(store, stale, ["gm"])

        hashed = key_hash(added["gm"])
        assert hashed not in (await use_key(store, stale, hashed)).keys
        assert await add_keys(store, await store.find_table(name), ["gm"], "secret") != added
        await add_keys(store, stale, ["viewer"])
        assert (await Peer.refusal(server.url, {"table": name, "gm_key": added["gm"]})).code == 4001


async def test_keys_made_at_the_same_moment_all_work(server):
    info = await server.store.find_table((await server.create_table())["table"])
    for keys in await asyncio.gather(*(add_keys(server.store, info, ["viewer"]) for _ in range(5))):
        peer = await server.join({"table": info.name, "viewer_key": keys["viewer"]}, "viewer")
        assert peer.welcome["access"] == "viewer"


def test_advice_works_as_printed(tmp_path):
    store = tmp_path / "Aria's games.sqlite3"
    advice = vttbridge("table", "list", "--store", store).stdout
    subprocess.run(advice.partition("with: ")[2], shell=True, check=True)
    advice = vttbridge("table", "links", "fryday", "--store", store, check=False).stderr
    followed = subprocess.run(advice.partition("See: ")[2], shell=True, capture_output=True)
    assert b"my-table" in followed.stdout


def test_advice_works_for_a_name_that_looks_like_a_flag(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.argv", ["__main__.py"])
    store = tmp_path / "store.sqlite3"
    vttbridge("table", "create", "--store", store, "--", "-= Friday =-")
    advice = table_command("links", "-= Friday =-", store=str(store))
    assert b"Pairing code" in subprocess.check_output(advice, shell=True)


@pytest.mark.parametrize("verb", ["links", "rotate-key"])
async def test_new_links_mend_a_table_whose_keys_are_damaged(location, verb):
    admin = Admin(location)
    await admin.text("table", "create", "game")
    await sql(location, "UPDATE tables SET keys = '{oops'")
    assert "table links game --store" in (await admin.run("check")).stdout
    (keys,) = await admin.json("table", verb, "game")
    assert "1 sound" in await admin.text("check")
    async with running(location) as server:
        assert (await server.join(keys)).welcome["active"]


@pytest.mark.parametrize("url", ["postgresql://gm:hush@db/x", "postgresql://db/x?password=hush"])
def test_advice_holds_no_password(url):
    assert "hush" not in command("table", "list", store=url)
