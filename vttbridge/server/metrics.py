"""What `/metrics` reports. No label comes from a user, so no name can reach it."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import get_args

from prometheus_client import REGISTRY, Counter, Gauge
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.registry import Collector

from vttbridge.wire.errors import ErrorCode

BUCKET_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0)


class _EventSeconds(Collector):
    """A histogram that only the event loop touches, and so needs none of the library's locks."""

    def __init__(self) -> None:
        self._counts = [0] * (len(BUCKET_SECONDS) + 1)
        self._sum = 0.0

    def observe(self, seconds: float) -> None:
        self._counts[bisect_left(BUCKET_SECONDS, seconds)] += 1
        self._sum += seconds

    def collect(self) -> Iterator[HistogramMetricFamily]:
        bounds = [*map(str, BUCKET_SECONDS), "+Inf"]
        yield HistogramMetricFamily(
            "vttbridge_event_seconds",
            "From each stored event's turn to its update.",
            buckets=list(zip(bounds, accumulate(self._counts), strict=True)),
            sum_value=self._sum,
        )


EVENT_SECONDS = _EventSeconds()
REGISTRY.register(EVENT_SECONDS)
ERRORS = Counter("vttbridge_errors", "Frames answered with an error.", ["code"])
DISMISSALS = Counter("vttbridge_dismissals", "Connections closed by the sidecar.", ["name"])
CONNECTIONS = Gauge("vttbridge_connections", "Open connections, whether welcomed or not.")
TABLES = Gauge("vttbridge_tables_loaded", "Tables in memory.")
STORE_UP = Gauge("vttbridge_store_up", "1 while /healthz says that the store can be written.")

for code in get_args(ErrorCode):
    ERRORS.labels(code)  # From 0, or an alert on its increase would miss the first.
