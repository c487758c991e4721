"""`vttbridge table`, beside a running server."""

import pytest
from attrs import evolve

from tests.support.admin import Admin
from tests.support.frames import hp, sheet, sync, turn
from tests.support.peer import Peer
from tests.support.server import running
from vttbridge.rules.rulesets.presets import PRESETS


@pytest.fixture
def admin(tmp_path):
    return Admin(tmp_path / "store.sqlite3")


@pytest.fixture
async def keys(server, admin):
    (keys,) = await admin.json("table", "create", "game")
    return keys


async def test_create_prints_keys_that_work_and_stores_none(server, admin, tmp_path):
    made = await admin.json("table", "create", "a", "b", "--rules=deadlier", "--set=save_dc=12")
    assert [list(keys) for keys in made] == [["table", "gm_key", "viewer_key"]] * 2
    rules = (await server.join(made[1])).welcome["rules"]
    assert (rules["preset"], rules["save_dc"]) == ("deadlier", 12)
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert not [k for k in made for kind in ("gm_key", "viewer_key") if k[kind].encode() in stored]


async def test_links_point_at_the_url_given(admin):
    printed = await admin.text("table", "create", "a & b", "--url", "https://dying.example.org/")
    assert "wss://dying.example.org/ws#table=a%20%26%20b&key=" in printed


@pytest.mark.parametrize("bad", ["game", "fine", "", " padded", "a\x1b[31m", "x" * 101])
async def test_one_bad_name_makes_no_table(admin, keys, bad):
    assert repr(bad) in await admin.error("table", "create", "fine", bad)
    assert [table["table"] for table in await admin.json("table", "list")] == ["game"]


@pytest.mark.parametrize(
    "verb", ["show", "links", "rules", "rotate-key", "rebind", "suspend", "resume", "delete"]
)
async def test_an_unknown_table_is_named(admin, verb):
    assert "no table called 'absent'" in await admin.error("table", verb, "absent")


async def test_list_and_show_say_who_is_there_and_what_last_happened(server, admin, keys):
    tabletop = await server.join(keys, world="crag")
    viewers = [await server.join(keys, "viewer") for _ in range(2)]
    await tabletop.ask(hp(sheet(0, name="[red]Aria\x1b[2J"), 5))
    (listed,) = await admin.json("table", "list")
    assert listed["connected"] == {"tabletops": 1, "consoles": 0, "viewers": len(viewers)}
    assert (listed["rules"], listed["seq"], listed["world"]) == ("standard", 1, "crag")
    assert listed["last_event"]["action"] == "hp"
    assert "1 tabletop, 2 viewers" in await admin.text("table", "list")
    assert r"[red]Aria\x1b[2J (dying)" in await admin.text("table", "show", "game")


async def test_a_change_of_rules_reaches_the_table_in_play(location):
    admin = Admin(location)
    async with running(location) as server:
        (keys,) = await admin.json("table", "create", "game")
        peer = await server.join(keys)
        await peer.ask(hp(sheet(0), 5))
        (changed,) = await admin.json("table", "rules", "game", "--set", "save_dc=15")
        assert changed["rules"] == "standard save_dc=15"
        assert (await peer.receive())["rules"]["save_dc"] == 15
        assert (await peer.ask(turn(1)))["creatures"][0]["awaiting"]["dc"] == 15
        assert "save_dc" in await admin.error("table", "rules", "game", "--set", "save_dc=many")
        await admin.text("table", "rules", "game", "--rules", "deadlier")
        assert (await peer.receive())["rules"]["preset"] == "deadlier"


async def test_a_later_change_to_a_preset_leaves_a_table_as_it_was(
    server, admin, keys, monkeypatch
):
    monkeypatch.setitem(PRESETS, "standard", evolve(PRESETS["standard"], fatal_exhaustion=2))
    await admin.text("table", "rules", "game", "--set", "save_dc=11")
    assert (await server.join(keys)).welcome["rules"]["fatal_exhaustion"] == 6


async def test_rotating_a_key_closes_only_its_own_connections(location):
    admin = Admin(location)
    async with running(location) as server:
        (keys,) = await admin.json("table", "create", "game")
        tabletop, viewer = await server.join(keys), await server.join(keys, "viewer")
        await admin.json("table", "rotate-key", "game", "--only", "viewer")
        assert (await viewer.ending()).code == 4003
        assert (await tabletop.ask(sync(sheet(5))))["seq"] == 1
        (new_keys,) = await admin.json("table", "rotate-key", "game")
        assert (await tabletop.ending()).code == 4003
        assert (await Peer.refusal(server.url, keys)).code == 4001
        assert (await server.join(new_keys)).welcome["active"]


async def test_a_suspended_table_is_closed_until_it_is_resumed(server, admin, keys):
    peer = await server.join(keys)
    assert await admin.json("table", "suspend", "game") == [{"table": "game", "suspended": True}]
    assert (await peer.ending()).code == 4100
    assert (await Peer.refusal(server.url, keys, "viewer")).code == 4100
    assert "suspended" in await admin.text("table", "list")
    await admin.text("table", "resume", "game")
    assert (await server.join(keys)).welcome["active"]


async def test_rebind_lets_the_old_world_go_and_the_next_one_in(server, admin, keys):
    old = await server.join(keys, world="old")
    console = await server.join(keys, role="console")
    await admin.text("table", "rebind", "game")
    new = await server.join(keys, world="new")
    assert new.welcome["active"]
    assert new.welcome["epoch"] != old.welcome["epoch"]
    assert [(await peer.ending()).code for peer in (old, console)] == [4002, 4106]
    await admin.text("table", "rebind", "game", "--world", "old")
    assert (await Peer.refusal(server.url, keys, world="new")).code == 4002


async def test_delete_asks_first_and_a_namesake_starts_afresh(server, admin, keys):
    peer = await server.join(keys)
    for answer in ("", "n\n"):
        assert "Nothing was changed" in await admin.error("table", "delete", "game", typed=answer)
    assert (await peer.ask(sync(sheet(5))))["seq"] == 1
    await admin.text("table", "delete", "game", typed="y\n")
    (namesake,) = await admin.json("table", "create", "game")
    assert (await peer.ending()).code == 4003
    assert (await server.join(namesake)).welcome["seq"] == 0
