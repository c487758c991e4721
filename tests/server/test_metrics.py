from prometheus_client import REGISTRY

from vttbridge.server.metrics import EVENT_SECONDS


def samples():
    def value(part, **labels):
        return REGISTRY.get_sample_value(f"vttbridge_event_seconds_{part}", labels)

    buckets = [value("bucket", le=bound) for bound in ("0.1", "0.25", "1.0", "5.0", "+Inf")]
    return [*buckets, value("count"), value("sum")]


def test_a_duration_counts_in_every_bucket_that_it_does_not_exceed():
    before = samples()
    for seconds in (0.25, 0.5, 60):
        EVENT_SECONDS.observe(seconds)
    gains = [round(new - old, 6) for new, old in zip(samples(), before, strict=True)]
    assert gains == [0, 1, 2, 2, 3, 3, 60.75]
