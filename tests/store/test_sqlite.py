"""What only a SQLite file can get wrong."""

import sqlite3
from contextlib import closing

import pytest

from vttbridge.store.contract import StoreError
from vttbridge.store.location import open_store
from vttbridge.store.sqlite_file import connect_to_write


async def refusal_of(path):
    with pytest.raises(StoreError) as refused:
        async with open_store(str(path)):
            pass
    return str(refused.value)


async def test_a_newer_format_is_refused_by_name_and_left_alone(tmp_path):
    path = tmp_path / "store.sqlite3"
    async with open_store(str(path)):
        pass
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    assert f"{path} has store format 99" in await refusal_of(path)
    assert path.read_bytes() == before


async def test_another_programs_database_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    assert await refusal_of(path) == f"{path} is not a vttbridge store."
    assert path.read_bytes() == before


async def test_a_folder_or_a_text_file_is_refused_by_name(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Session 12: the party meets a dragon.\n" * 10)
    for path in (tmp_path, notes, notes / "beneath"):
        assert str(path) in await refusal_of(path)


async def test_a_path_is_only_a_path(tmp_path):
    path = tmp_path / "new folder" / "100% ?mode=ro #é@a:b.sqlite3"
    async with open_store(str(path)) as store:
        assert await store.tables() == []
    assert list(path.parent.iterdir()) == [path]


def test_a_commit_reaches_the_disk_itself_on_macos_too(tmp_path):
    with closing(connect_to_write(tmp_path / "store")) as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
