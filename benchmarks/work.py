"""The work that everyone is given, and how a run is summed up."""

import statistics
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

Order = dict[str, Any]
Figures = dict[str, float]

SKUS = [f"SKU-{n:03}" for n in range(200)]
PLENTY = 10**9
LATENCY_SECONDS = {20: 15, 200: 8}  # By orders a second.


def orders(name: str, count: int) -> Iterator[Order]:
    """One to three lines each; 5% are declined, and 5% want more than there is."""
    random = Random(name)
    for n in range(count):
        lines = [
            {"sku": sku, "quantity": random.randint(1, 3), "unit_price": f"{random.randint(1, 200)}.90"}
            for sku in random.sample(SKUS, random.randint(1, 3))
        ]
        fate = random.random()
        if 0.05 <= fate < 0.10:
            lines[-1]["sku"] = "SOLD-OUT"
        yield {"id": f"{name}-{n:06}", "payment_token": "declined" if fate < 0.05 else "ok", "lines": lines}


def latency_figures(rate: int, seconds: Sequence[float]) -> Figures:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return {f"p50 ms at {rate}/s": 1000 * cuts[49], f"p99 ms at {rate}/s": 1000 * cuts[98]}
