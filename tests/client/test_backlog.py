"""A backlog counts once, whoever ran the table meanwhile and whatever became of the store."""

import asyncio

import pytest
from attrs import evolve

from tests.browser.cable import Cable
from tests.client.support import aria, client_for, hit, texts
from tests.support import frames
from tests.support.admin import Admin
from tests.support.waiting import eventually
from vttbridge.client import Command, Hp, Refused, Roll, Sheet, Sync, User, new_id


@pytest.fixture
async def cable(server):
    async with Cable(server.port) as cable:
        yield cable


async def cut(cable, client):
    cable.cut()
    await eventually(lambda: client.status == "offline")


async def test_a_takeover_drops_what_the_other_tabletop_has_reported(server):
    keys, heard = await server.create_table(), []
    active = await server.join(keys)
    await active.ask(frames.sync(frames.sheet(5)))
    async with client_for(server.url, keys, on_frame=heard.append) as client:
        twice = client.send(hit(5, 5))
        once = client.send(evolve(hit(5, 5), creature=evolve(aria(0), id="borin", name="Borin")))
        await active.ask(frames.hp(frames.sheet(0), 5, damage=5))
        await active.ask(frames.roll(4))
        await active.close()
        with pytest.raises(Refused) as refused:
            await twice
        await once
        await eventually(lambda: any(text.endswith("Check Aria.") for text in texts(heard)))
    assert (refused.value.code, client.overtaken) == ("superseded", True)
    assert (client.states["aria"].failures, client.states["borin"].status) == (1, "dying")
    assert sum("Aria" in text and "drops" in text for text in texts(heard)) == 1


@pytest.mark.parametrize("updates_read", [0, 2_000])
async def test_so_does_one_that_came_and_went_while_the_link_was_down(
    server, cable, monkeypatch, updates_read
):
    monkeypatch.setattr("vttbridge.server.takeover.UPDATES_IN_A_WELCOME", updates_read)
    keys = await server.create_table()
    async with client_for(cable.url, keys) as client:
        await client.send(hit(5, 5))
        await cut(cable, client)
        twice = client.send(hit(0, 3))
        other = await server.join(keys)
        if not other.welcome["active"]:
            await other.next_of("welcome")
        await other.ask(frames.hp(frames.sheet(0), 0, damage=3))
        await other.close()
        cable.mend()
        with pytest.raises(Refused, match="would count twice"):
            await twice
    assert client.states["aria"].failures == 1


async def test_its_own_lost_answer_and_a_consoles_command_are_no_takeover(server, cable):
    keys = await server.create_table()
    console = await server.join(keys, role="console")
    async with client_for(cable.url, keys) as client:
        cable.lose_answers()
        drop = client.send(hit(5, 5))
        await console.next_of("update")
        await cut(cable, client)
        await console.ask(frames.roll(4))
        wound = client.send(hit(0, 3))
        cable.mend()
        assert [update.seq for update in await asyncio.gather(drop, wound)] == [1, 3]
    assert (client.states["aria"].failures, client.overtaken) == (2, False)


@pytest.mark.parametrize("backup_has_the_hit", [False, True])
async def test_a_backlog_crosses_a_restore(server, cable, tmp_path, backup_has_the_hit):
    keys, heard = await server.create_table(), []
    admin, backup = Admin(tmp_path / "store.sqlite3"), tmp_path / "backup.sqlite3"
    console = await server.join(keys, role="console")
    async with client_for(cable.url, keys, on_frame=heard.append) as client:
        await client.send(Sync(id=new_id(), creatures=(aria(12),)))
        if not backup_has_the_hit:
            await admin.text("backup", backup)
        await client.send(hit(12, 12))
        await client.send(hit(0, 1))
        heard.clear()
        cable.lose_answers()
        wound = client.send(Hp(id="wound", creature=aria(0), previous_hp=0, damage=3, seen=3))
        while (await console.receive())["cause"] != "wound":
            pass
        if backup_has_the_hit:
            await admin.text("backup", backup)
        await cut(cable, client)
        press = client.send(Command(id=new_id(), text="kill Aria", prompt="entry-1"))
        await admin.text("restore", backup, "--yes")
        await console.ending()
        cable.mend()
        await wound
        with pytest.raises(Refused, match="restored"):
            await press
    assert (client.states["aria"].status, client.states["aria"].failures) == ("dying", 2)
    assert not any("drops" in text for text in texts(heard))


async def test_a_baseline_has_all_that_the_sheets_said(server, cable, tmp_path):
    keys, sam = await server.create_table(), User(id="sam", name="Sam", gm=False)
    admin, backup = Admin(tmp_path / "store.sqlite3"), tmp_path / "backup.sqlite3"
    troll = Sheet(id="troll", name="Troll", kind="npc", hp=9, max_hp=84)
    console = await server.join(keys, role="console")
    await admin.text("backup", backup)
    async with client_for(cable.url, keys) as client:
        known = evolve(aria(5), owners=("sam",)), evolve(troll, features=("regeneration",))
        await client.send(Sync(id=new_id(), creatures=known))
        await client.send(hit(5, 5))
        await client.send(Hp(id=new_id(), creature=evolve(troll, hp=0), previous_hp=9))
        await cut(cable, client)
        save = client.send(Roll(id=new_id(), creature="aria", check="death", die=4, user=sam))
        await admin.text("restore", backup, "--yes")
        await console.ending()
        cable.mend()
        await save
    assert (client.states["aria"].failures, client.states["troll"].down_by) == (1, "regeneration")
