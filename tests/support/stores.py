"""Fixtures that put a test on each kind of store."""

from contextlib import ExitStack

import pytest

from tests.support.postgres import Cluster

CLUSTER = pytest.StashKey()


@pytest.fixture
def cluster(pytestconfig):
    """One for the whole run, however many folders import this fixture."""
    if CLUSTER not in pytestconfig.stash:
        stack = ExitStack()
        pytestconfig.add_cleanup(stack.close)
        pytestconfig.stash[CLUSTER] = stack.enter_context(Cluster())
    return pytestconfig.stash[CLUSTER]


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "store.sqlite3")
    return request.getfixturevalue("cluster").empty_database()
