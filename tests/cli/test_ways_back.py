"""No command loses a table, or brings a revoked key back."""

import shutil
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from tests.store.test_damage import EVENTS, change_a_byte, two_tables
from tests.support.admin import Admin
from tests.support.frames import command, hp, sheet
from tests.support.peer import Peer
from tests.support.server import running
from vttbridge.admin import removing
from vttbridge.admin.keeper import Keeper
from vttbridge.server.host import command_as_host
from vttbridge.store import postgres_shelf
from vttbridge.store.location import open_store


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.sqlite3"


async def seqs(admin):
    return {table["table"]: table["seq"] for table in await admin.json("table", "list")}


async def test_what_is_deleted_or_replaced_is_kept_and_comes_back(location, file, monkeypatch):
    monkeypatch.setattr(postgres_shelf, "PART_BYTES", 10_000)
    admin = Admin(location)
    async with running(location) as server:
        tables = [await server.create_table() for _ in range(2)]
        await admin.text("backup", file)
        for keys in tables:
            await (await server.join(keys)).ask(hp(sheet(0), 5))
        assert ": table1, table2?" in await admin.error("restore", file, typed="n\n")
        assert "It has: table1, table2" in await admin.error("restore", file, "--table=table3")

        (restored,) = await admin.json("restore", file, "--table=table1", "--yes")
        (deleted,) = await admin.json("table", "delete", "table2", "--yes")
        assert await seqs(admin) == {"table1": 0}
        copies = {restored["kept"]["table1"], deleted["kept"]}
        assert {backup["file"] for backup in await admin.json("backups")} >= copies
        for copy in copies:
            await admin.text("restore", copy, "--yes")
        for keys in tables:
            assert (await server.join(keys)).welcome["creatures"][0]["status"] == "dying"


async def test_the_copy_has_an_event_that_lands_while_it_is_being_made(location):
    admin = Admin(location)
    await admin.text("table", "create", "game")
    async with open_store(location) as store:
        info = await store.find_table("game")
        async with removing.keeping_a_copy(store, info, "deleted") as backup:
            await command_as_host(store, info, "pause")
            await store.withdraw_table(info.id)
    await admin.text("restore", backup.file)
    assert await seqs(admin) == {"game": 1}


async def test_even_a_table_that_cannot_be_played_is_kept(tmp_path):
    await two_tables(store := str(tmp_path / "store"))
    await change_a_byte(store, "creatures", "record", "table_id = 1")
    (deleted,) = await Admin(store).json("table", "delete", "table1", "--yes")
    story = await Admin(deleted["kept"]).text("history", "table1")
    assert len(story.splitlines()) == EVENTS


async def test_without_a_copy_nothing_is_deleted_or_replaced(tmp_path, file):
    admin = Admin(tmp_path / "store")
    await admin.text("table", "create", "game")
    await admin.text("backup", file)
    before = await admin.json("table", "list")
    (tmp_path / "store-backups").write_text("in the way")
    for words in (("table", "delete", "game"), ("restore", file)):
        assert "store-backups" in await admin.error(*words, "--yes")
    assert await admin.json("table", "list") == before


async def test_a_copy_lasts_thirty_days_unless_it_is_erased(location, tmp_path, monkeypatch):
    async def kept_after(days):
        clock = SimpleNamespace(now=lambda: datetime.now() + timedelta(days=days))
        monkeypatch.setattr(removing, "datetime", clock)
        await removing.drop_expired_copies(store)
        return [backup["table"] for backup in await admin.json("backups") if backup["table"]]

    admin = Admin(location)
    await admin.text("table", "create", "secret-campaign", "other")
    async with open_store(location) as store:
        await admin.text("table", "rules", "secret-campaign", "--set", "save_dc=12")
        await Keeper(store).back_up()
        for name in ("secret-campaign", "other"):
            await admin.text("table", "delete", name, "--yes")
        await admin.text("table", "erase", "secret-campaign", "--yes")
        assert "no table" in await admin.error("table", "erase", "secret-campaign", "--yes")
        assert await kept_after(29) == ["other"]
        assert await kept_after(31) == []
    left = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"secret-campaign" not in left
    assert b"save_dc=12" not in left


async def test_a_revoked_key_comes_back_by_no_road(location, tmp_path, file):
    admin = Admin(location)
    async with running(location) as server:
        leaked = await server.create_table()
        await admin.text("backup", file)
        (fresh,) = await admin.json("table", "rotate-key", "table1", "--only", "gm")
        await admin.text("backup", tmp_path / "later")
        await admin.text("table", "delete", "table1", "--yes")
        await admin.text("restore", file)
        assert (await Peer.refusal(server.url, leaked)).code == 4001
        assert (await (await server.join(fresh)).ask(command("pause")))["seq"] == 1
        assert (await server.join(leaked, "viewer")).welcome["access"] == "viewer"

        assert "For new links" in await admin.text("table", "import", file, "--name=twin")
        assert (await Peer.refusal(server.url, leaked | {"table": "twin"})).code == 4001

    moved = Admin(tmp_path / "moved")
    await moved.text("restore", tmp_path / "later")
    await moved.text("table", "erase", "table1", "--yes")
    assert "For new links" in await moved.text("restore", file)
    async with running(moved.location) as server:
        assert (await Peer.refusal(server.url, leaked)).code == 4001


async def test_nor_when_a_backup_is_copied_over_the_store(tmp_path, file):
    admin = Admin(tmp_path / "store")
    (leaked,) = await admin.json("table", "create", "game")
    await admin.text("backup", file)
    await admin.text("table", "import", file, "--name=twin")
    await admin.text("table", "rotate-key", "twin")
    async with running(admin.location) as server:
        assert (await server.join(leaked)).welcome["active"], "A copy's keys are its own affair."
    await admin.text("table", "rotate-key", "game")
    shutil.copyfile(file, admin.location)
    async with running(admin.location) as server:
        assert (await Peer.refusal(server.url, leaked)).code == 4001


async def test_a_deleted_table_returns_with_its_latest_keys_and_not_a_namesakes(tmp_path, file):
    admin = Admin(tmp_path / "store")
    await admin.text("table", "create", "game")
    await admin.text("table", "rules", "game", "--set", "save_dc=12")
    await admin.text("backup", file)
    (added,) = await admin.json("table", "links", "game")
    await admin.text("table", "delete", "game", "--yes")
    (namesakes,) = await admin.json("table", "create", "game")
    await admin.text("table", "delete", "game", "--yes")
    await admin.text("restore", file)
    async with running(admin.location) as server:
        assert (await server.join(added)).welcome["seq"] == 1
        assert (await Peer.refusal(server.url, namesakes)).code == 4001
