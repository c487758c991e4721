from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.process import Sidecar
from tests.support.stores import cluster

__all__ = ["cluster"]


@pytest.fixture
def nodes(tmp_path, cluster):
    """Two servers, started together on an empty database."""
    url = cluster.empty_database()
    pair = [Sidecar(tmp_path, "--max-rate", 0, store=url, name=name) for name in ("one", "two")]
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        yield list(threads.map(stack.enter_context, pair))
