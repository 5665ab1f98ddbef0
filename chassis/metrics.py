"""The Prometheus metrics that every role has."""

from collections import Counter as Tally
from collections.abc import Iterable

from prometheus_client import Counter, Gauge, Histogram

BATCH_SIZE = Histogram(
    "saga_batch_size", "Events in a consume transaction", ["role"], buckets=(1, 2, 5, 10, 50, 100, 500, 1000)
)
EMITTED = Counter("saga_events_emitted", "Events committed to the outbox", ["role", "type"])
DUPLICATES = Counter("saga_duplicates", "Events and provider answers dropped as duplicates", ["role", "type"])
UNANSWERED_CALLS = Counter("saga_unanswered_calls", "Provider calls of unknown outcome", ["role", "call"])
LAG = Gauge("saga_consumer_lag", "Records that the role's group has not read; NaN if unknown", ["role"])
OUTBOX_AGE = Gauge("saga_outbox_age_seconds", "Age of the oldest unsent event; NaN if unknown", ["role"])
DEAD_LETTERS = Gauge("saga_dead_letters", "Records parked now; NaN if unknown", ["role"])


def count_emitted(role: str, events: Iterable[object]) -> None:
    for kind, count in Tally(map(type, events)).items():
        EMITTED.labels(role, kind.__name__).inc(count)
