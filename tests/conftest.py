import pytest
from hypothesis import settings

from tests.support.server import running

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
async def server(tmp_path):
    async with running(tmp_path / "store.sqlite3") as server:
        yield server
