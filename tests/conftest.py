import pytest
from hypothesis import settings

from tests.support.server import running

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

QUICK_FOLDERS = ("protocol", "rules", "wire")


def pytest_itemcollected(item):
    """`scripts/test` shares the tests out between its two Pythons by these marks."""
    if "browser" in item.fixturenames or "firefox" in item.path.stem:
        item.add_marker("browser")
    elif item.path.parent.name in QUICK_FOLDERS and item.path.stem != "test_odds":
        item.add_marker("quick")


@pytest.fixture
async def server(tmp_path):
    async with running(tmp_path / "store.sqlite3") as server:
        yield server
