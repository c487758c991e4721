"""The daily backups beside a SQLite store. `test_migration.py` has the one before an upgrade."""

import shutil
from types import SimpleNamespace

import pytest

from tests.owner.support import listing, owned
from tests.store.test_damage import EVENTS, change_a_byte, newest, two_tables, wipe_the_page_of
from tests.support.admin import Admin
from tests.support.frames import hp, sheet
from tests.support.server import running
from tests.support.waiting import eventually
from vttbridge.admin.keeper import Keeper
from vttbridge.server.host import command_as_host
from vttbridge.store.contract import Damaged, StoreError
from vttbridge.store.location import open_store
from vttbridge.store.sqlite_shelf import folder_of


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store.sqlite3"


@pytest.fixture
def back_up_on(store, monkeypatch):
    async def back_up_on(day, playing=None):
        calendar = SimpleNamespace(today=lambda: f"2030-01-{day:02}")
        async with open_store(str(store), daily_backups=3) as opened:
            if playing:
                info = await opened.find_table(playing)
                await command_as_host(opened, info, f"rules save_dc={day + 1}")
            with monkeypatch.context() as patch:
                patch.setattr("vttbridge.store.sqlite_shelf.date", calendar)
                await Keeper(opened).back_up()
        return [int(path.stem[-2:]) for path in sorted(folder_of(store).glob("2030*"))]

    return back_up_on


async def played(store):
    """With none of the backups that its server took."""
    await two_tables(store)
    shutil.rmtree(folder_of(store), ignore_errors=True)


async def test_a_server_takes_one_unasked_and_it_restores(store):
    async with running(store) as server:
        keys = await server.create_table()
        await (await server.join(keys)).ask(hp(sheet(0), 5))
    async with running(store) as server:
        (backup,) = await eventually(lambda: list(folder_of(store).glob("*.sqlite3")))
        await (await server.join(keys)).ask(hp(sheet(5), 0))
        await Admin(store).text("restore", backup.name, "--yes")
        assert (await server.join(keys)).welcome["creatures"][0]["status"] == "dying"


async def test_the_latest_days_of_play_are_kept(store, back_up_on):
    await Admin(store).text("table", "create", "game")
    assert await back_up_on(1) == [], "Nothing has been played."
    for day, kept in ((2, [2]), (3, [2, 3]), (4, [2, 3, 4]), (5, [3, 4, 5])):
        assert await back_up_on(day, "game") == kept
    assert await back_up_on(6) == [3, 4, 5], "An idle day pushes none out."


async def test_a_damaged_tables_last_sound_backup_outlasts_the_dailies(
    store, back_up_on, tmp_path, caplog
):
    await played(store)
    await back_up_on(1)
    await change_a_byte(str(store), "journal", "change", "table_id = 1 AND seq = 100")
    await back_up_on(2, "table1")
    await change_a_byte(str(store), "creatures", "record", "table_id = 1")
    for day in range(3, 7):
        dailies = await back_up_on(day, "table2")
    assert dailies == [4, 5, 6]
    whole, playable = sorted(folder_of(store).glob("sound-*"))
    assert (await newest(whole), await newest(playable)) == (
        {"table1": EVENTS},
        {"table1": EVENTS + 1},
    )
    assert "Table 'table1' is damaged" in caplog.text
    assert str(playable) in caplog.text

    async with owned(tmp_path) as site:
        owner = await site.enter()
        row = (await owner.ask(listing()))["tables"][0]
        assert (row["damaged"], row["play"], row["last_sound"]["file"]) == (
            True,
            None,
            playable.name,
        )
        wanted = {"file": playable.name, "table": "table1", "replaces": row["id"]}
        assert (await owner.ask({"type": "bring_back", **wanted}))["lost_entries"] == 1
        assert not any(row["damaged"] for row in (await owner.ask(listing()))["tables"])


async def test_a_damaged_file_pushes_no_backup_out_and_the_owner_is_told(
    store, back_up_on, tmp_path
):
    await played(store)
    wipe_the_page_of(store, 50)
    with pytest.raises(Damaged, match="older backups are kept"):
        await back_up_on(1)
    assert list(folder_of(store).iterdir()) == []
    async with owned(tmp_path) as site:
        owner = await site.enter()

        async def failure():
            return (await owner.ask(listing()))["backup_failure"]

        assert "is damaged" in await eventually(failure)


async def test_a_backup_never_fills_the_disk(store, back_up_on, monkeypatch):
    await played(store)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=store.stat().st_size))
    with pytest.raises(StoreError, match="too little room"):
        await back_up_on(1)
