"""What the owner's socket does, on either store."""

import asyncio
from base64 import b64decode

import pytest

from tests.owner.support import listing, owned
from tests.support.admin import Admin
from tests.support.frames import hp, sheet
from tests.support.peer import Peer
from vttbridge.rules.rulesets.ruleset import STANDARD
from vttbridge.server import network
from vttbridge.server.owner import backups
from vttbridge.tables.keys import create_table


async def aim_at(owner, name):
    return {"table": name, "table_id": (await owner.ask(listing(also=name)))["also"]["id"]}


async def keys_of(owner, name):
    keys = await owner.ask({"type": "keys", **await aim_at(owner, name)})
    return {"table": name, "gm_key": keys["gm"], "viewer_key": keys["viewer"]}


async def test_a_table_is_made_played_backed_up_and_restored(location, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "PART_BYTES", 10_000)
    async with owned(tmp_path, location) as site:
        owner = await site.enter()
        await owner.ask({"type": "create", "name": "friday", "rules": "srd-2024"})
        tabletop = await site.server.join(await keys_of(owner, "friday"), world="crag")
        await tabletop.ask(hp(sheet(0), 5))
        await tabletop.ask(hp(sheet(0, "goblin", kind="npc"), 5))
        (row,) = (await owner.ask(listing()))["tables"]
        assert (row["play"]["rules"], row["world"], row["connected"]["tabletops"]) == (
            "srd-2024",
            "crag",
            1,
        )
        assert row["play"]["down"] == [{"name": "Aria", "status": "dying"}]

        frame, backup = await owner.ask({"type": "backup"}), b""
        while frame["type"] == "part":
            backup += b64decode(frame["base64"])
            frame = await owner.receive()
        await tabletop.ask(hp(sheet(3), 0))
        assert (await owner.ask(listing()))["tables"][0]["play"]["down"] == []
    (tmp_path / "backup").write_bytes(backup)
    elsewhere = Admin(tmp_path / "elsewhere.sqlite3")
    await elsewhere.text("restore", tmp_path / "backup")
    assert "Aria (dying)" in await elsewhere.text("table", "show", "friday")


async def test_the_links_stay_the_same_until_their_kind_is_revoked(tmp_path):
    async with owned(tmp_path) as site:
        owner, name = await site.enter(), (await site.server.create_table())["table"]
        keys = await keys_of(owner, name)
        tabletop, viewer = await site.server.join(keys), await site.server.join(keys, "viewer")
        assert await keys_of(await site.enter(), name) == keys
        await owner.ask({"type": "revoke", "access": "viewer", **await aim_at(owner, name)})
        assert (await viewer.ending()).code == 4003
        fresh = await keys_of(owner, name)
        assert fresh["gm_key"] == keys["gm_key"]
        assert (await Peer.refusal(site.server.url, keys, "viewer")).code == 4001
        assert (await site.server.join(fresh, "viewer")).welcome["access"] == "viewer"
        assert (await tabletop.ask(hp(sheet(0), 5)))["seq"] == 1


async def test_hiding_npc_hp_reaches_a_viewer_who_is_already_watching(location, tmp_path):
    async with owned(tmp_path, location) as site:
        owner, keys = await site.enter(), await site.server.create_table(npc_hp="shown")
        await (await site.server.join(keys)).ask(hp(sheet(5, "goblin", kind="npc"), 7, damage=2))
        viewer = await site.server.join(keys, "viewer", role="console")
        assert viewer.welcome["creatures"][0]["hp"] == 5
        await owner.ask({"type": "npc_hp", "value": "hidden", **await aim_at(owner, keys["table"])})
        (goblin,) = (await viewer.receive())["creatures"]
        assert (goblin["hp"], goblin["hp_hidden"]) == (1, True)
        (row,) = (await owner.ask(listing()))["tables"]
        assert row["play"]["rules"] == "standard"


async def test_two_thousand_tables_are_searched_and_paged(tmp_path):
    async with owned(tmp_path) as site:
        store, names = site.server.store, [f"Game {number:04}" for number in range(2000)]
        made = await asyncio.gather(*(create_table(store, name, STANDARD) for name in names))
        await site.server.join({"table": names[1500], "gm_key": made[1500].gm_key})
        owner = await site.enter()

        async def shown(**wanted):
            return [row["name"] for row in (await owner.ask(listing(**wanted)))["tables"]]

        assert await shown() == names[:20]
        assert await shown(page=1000) == names[-20:]
        assert await shown(search="1999 gAME") == names[-1:]
        assert await shown(in_play=True) == [names[1500]]


async def test_names_are_found_and_ordered_as_people_read_them(tmp_path):
    family = "\U0001f9d9\u200d\u2640\ufe0f"
    names = ["\u00c9owyn\u2019s Ride", "Table 2", "table 10", f"Witches {family}"]
    async with owned(tmp_path) as site:
        owner = await site.enter(language="de")
        for name in reversed(names):
            await owner.ask({"type": "create", "name": name, "rules": "standard"})
        for search, found in (("", names), ("eowyn's", names[:1]), ("EOWYNS", names[:1])):
            rows = (await owner.ask(listing(search=search)))["tables"]
            assert [row["name"] for row in rows] == found
        welcome = (await site.server.join(await keys_of(owner, "Table 2"))).welcome
        assert welcome["rules"]["language"] == "de"


async def test_a_table_is_paired_only_with_a_world_that_can_still_join_it(location, tmp_path):
    async def do(**request):
        await owner.ask(request | await aim_at(owner, name))

    async def pairing():
        (row,) = (await owner.ask(listing()))["tables"]
        return row["world"], row["paired"]

    async with owned(tmp_path, location) as site:
        owner, name = await site.enter(), (await site.server.create_table())["table"]
        await site.server.join(await keys_of(owner, name), world="crag")
        await do(type="revoke", access="gm")
        await site.server.join(keys := await keys_of(owner, name), role="console")
        assert await pairing() == ("crag", False)
        await site.server.join(keys, world="crag")
        assert await pairing() == ("crag", True)

        await do(type="rebind")
        assert (await Peer.refusal(site.server.url, keys, world="crag")).code == 4002
        await site.server.join(keys, world="vale")
        assert await pairing() == ("vale", True)
        await do(type="rebind")
        await site.server.join(keys, world="crag")
        assert await pairing() == ("crag", True)


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"type": "create", "name": "table1", "rules": "standard"}, "already a table"),
        ({"type": "create", "name": "\ud800", "rules": "standard"}, "valid Unicode"),
        ({"type": "create", "name": "\u202eevil", "rules": "standard"}, "cannot name a table"),
        ({"type": "create", "name": "new", "rules": "homebrew"}, "standard"),
        ({"type": "delete", "table": "table1", "table_id": 99}, "deleted or replaced"),
        ({"type": "suspend", "table": "table1", "table_id": 1, "suspended": "no"}, "true or false"),
        (
            {"type": "npc_hp", "table": "table1", "table_id": 1, "value": "x deadlier"},
            "one of shown",
        ),
        ({"type": "install", "folder": "~nobody-at-all"}, "no Data/modules"),
        ({"type": "look_into", "file": "../store.sqlite3", "search": ""}, "no longer kept"),
        ({"type": "look_into", "file": None, "search": ""}, "not a vttbridge backup"),
        ({"type": "upload", "size": 2**52, "offset": 0, "base64": ""}, "too little room"),
        ({"type": "upload", "size": 9, "offset": 3, "base64": "AAAA"}, "does not follow"),
        ({"type": ["stop"]}, "not take"),
    ],
)
async def test_a_bad_request_is_explained_and_changes_nothing(tmp_path, request_, cause):
    async with owned(tmp_path) as site:
        await site.server.create_table()
        before = await site.server.store.tables()
        assert cause in (await (await site.enter()).ask(request_))["message"]
        assert await site.server.store.tables() == before


async def test_phones_are_let_in_until_shut_out_and_a_restart_remembers(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "home_addresses", lambda: ["127.0.0.2"])
    async with owned(tmp_path, phones_marker=tmp_path / "phones") as site:
        keys = await site.server.create_table()
        owner = await site.enter()
        assert (await owner.ask(listing()))["nearby"] == []
        await owner.ask({"type": "phones", "welcome": True})
    async with owned(tmp_path, phones_marker=tmp_path / "phones") as site:
        owner, url = await site.enter(), f"ws://127.0.0.2:{site.server.port}/ws"
        assert (await owner.ask(listing()))["nearby"] == [f"http://127.0.0.2:{site.server.port}"]
        phone, tabletop = await Peer.join(url, keys, "viewer"), await site.server.join(keys)
        await owner.ask({"type": "phones", "welcome": False})
        await phone.ending()
        with pytest.raises(ConnectionRefusedError):
            await Peer.open(url, proxy=None)
        assert (await tabletop.ask(hp(sheet(0), 5)))["seq"] == 1
