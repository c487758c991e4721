"""From format 1, on both stores. `test_releases.py` checks that every detail arrives."""

import asyncio
import sqlite3
import time
from contextlib import closing
from itertools import count

import pytest

from tests.store.released import FORMAT_1, format_1_in, sql
from tests.support.admin import Admin
from tests.support.waiting import eventually
from vttbridge.store.contract import FORMAT_VERSION, StoreError
from vttbridge.store.location import open_store


@pytest.fixture
async def old(location):
    return await format_1_in(location)


async def format_of(location):
    is_postgres = location.startswith("postgresql:")
    ((found,),) = await sql(
        location, "SELECT format FROM store" if is_postgres else "PRAGMA user_version"
    )
    return found


async def test_writing_raises_the_format_and_reading_does_not(old, tmp_path):
    admin = Admin(old)
    story = await admin.text("history", "friday")
    for words in (
        ["table", "list"],
        ["table", "show", "friday"],
        ["table", "rules", "friday"],
        ["check"],
    ):
        await admin.text(*words)
    await admin.text("backup", tmp_path / "backup")
    assert await format_of(old) == 1

    await admin.text("table", "create", "new")
    assert await format_of(old) == await format_of(str(tmp_path / "backup")) == FORMAT_VERSION
    assert await admin.text("history", "friday") == story
    assert await Admin(tmp_path / "backup").text("history", "friday") == story


async def test_processes_may_migrate_together(old):
    async def start():
        async with open_store(old) as store:
            return len(await store.tables())

    assert await asyncio.gather(*(start() for _ in range(4))) == [2] * 4


async def test_a_store_is_not_migrated_under_an_older_server(old, monkeypatch):
    monkeypatch.setattr("vttbridge.store.migration.LEASE_SECONDS", 3_600)
    monkeypatch.setattr("vttbridge.store.migration.monotonic", count(step=3_000).__next__)
    await sql(old, f"INSERT INTO nodes VALUES (1, {time.time()})")
    with pytest.raises(StoreError, match="An older vttbridge is serving"):
        async with open_store(old):
            pass
    assert await format_of(old) == 1


async def test_an_older_node_that_was_asleep_cannot_come_back(old):
    await sql(old, "INSERT INTO nodes VALUES (1, 0)")
    async with open_store(old):
        assert await sql(old, "SELECT * FROM nodes") == []
        with pytest.raises(Exception, match=r"3 columns|not-null"):
            await sql(old, "INSERT INTO nodes VALUES (1, 0)")
        with pytest.raises(Exception, match=r"(?i)check constraint"):
            await sql(old, "INSERT INTO nodes VALUES (1, 0, 2)")


async def test_a_server_indexes_the_old_history(old):
    async def is_indexed():
        return await store.seqs_about(table_id, "borin", 128, 10) == [8, 7, 1]

    async with open_store(old) as store:
        table_id = (await store.find_table("friday")).id
        upkeep = asyncio.create_task(store.keep_up())
        await eventually(is_indexed)
        upkeep.cancel()


async def test_a_sqlite_store_is_backed_up_in_its_old_format_first(tmp_path):
    async with open_store(await format_1_in(str(tmp_path / "store"))):
        (backup,) = (tmp_path / "store-backups").iterdir()
    assert await format_of(str(backup)) == 1
    with closing(sqlite3.connect(f"file:{FORMAT_1}?immutable=1", uri=True)) as db:
        journal = db.execute("SELECT * FROM journal").fetchall()
    assert await sql(str(backup), "SELECT * FROM journal") == journal


async def test_without_that_backup_there_is_no_migration(tmp_path):
    old = await format_1_in(str(tmp_path / "store"))
    (tmp_path / "store-backups").write_text("in the way")
    assert "store-backups" in await Admin(old).error("table", "create", "new")
    assert await format_of(old) == 1
