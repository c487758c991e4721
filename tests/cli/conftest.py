from tests.support.stores import cluster, location

__all__ = ["cluster", "location"]
