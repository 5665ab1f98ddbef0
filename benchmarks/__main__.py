"""Runs the measurements in rounds, so that the machine's moods fall on all alike, and prints their medians."""

import gc
import statistics
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Annotated, Any

import typer
import uvloop

from benchmarks import callbacks, ours, peers
from benchmarks.work import BATCHES, LONG_RUN, MEMORY, SINGLES, Figures
from workbench.cli import GC_THRESHOLD
from workbench.text.terminal import note, say, say_table

Measurement = Callable[[], Coroutine[Any, Any, Figures]]
Runs = dict[tuple[str, str], list[float]]

MEASUREMENTS: dict[str, Measurement] = {
    "kafka": partial(ours.measure, True, 12_000, in_full=True),
    "dbos": partial(peers.measure, "dbos", 2, 2000),
    "temporal": partial(peers.measure, "temporal", 1, 500),
    "slow-providers": partial(ours.measure, True, 12_000, SAGA_SANDBOX_LATENCY="0.1"),
    "embedded": partial(ours.measure, False, 10_000),
    "batches-of-1": partial(ours.measure, True, 250, SAGA_BATCH_SIZE="1"),
    "batches-of-10": partial(ours.measure, True, 1500, SAGA_BATCH_SIZE="10"),
    "batches-of-100": partial(ours.measure, True, 6000, SAGA_BATCH_SIZE="100"),
}
OTHERS = ("soak", "acks")  # These run once, whatever the rounds.
# The first table: one of our figures, and the peer's figure to compare it with.
HEADLINES = (
    (("kafka", BATCHES), ("dbos", "sagas/s")),
    (("kafka", SINGLES), ("dbos", "sagas/s")),
    (("kafka", "p50 ms at 20/s"), ("dbos", "p50 ms at 20/s")),
    (("kafka", "p50 ms at half the peak"), None),
    (("soak", f"audit of {LONG_RUN:,} orders, s"), None),
    (("soak", MEMORY), None),
)


def main(
    names: Annotated[list[str] | None, typer.Argument(help=f"Of: {', '.join([*MEASUREMENTS, *OTHERS])}.")] = None,
    rounds: int = 3,
) -> None:
    gc.set_threshold(GC_THRESHOLD)  # The load is sent as `saga import` sends it.
    names = names or ["kafka", "dbos", "soak"]
    if unknown := [name for name in names if name not in (*MEASUREMENTS, *OTHERS)]:
        raise typer.BadParameter(f"no measurement is called {unknown[0]}")
    runs: Runs = {}

    def record(name: str, figures: Figures) -> None:
        note(f"{name}: {'; '.join(f'{figure} {_number(value)}' for figure, value in figures.items())}")
        for figure, value in figures.items():
            runs.setdefault((name, figure), []).append(value)

    for name in [name for name in names if name in MEASUREMENTS] * rounds:
        record(name, uvloop.run(MEASUREMENTS[name]()))
    for figures in uvloop.run(ours.soak(audits=rounds)) if "soak" in names else ():
        record("soak", figures)
    for name, figures in uvloop.run(callbacks.measure()).items() if "acks" in names else ():
        record(name, figures)
    _report(runs)


def _report(runs: Runs) -> None:
    medians = {key: statistics.median(values) for key, values in runs.items()}
    rows = [(*key, _number(medians[key]), " ".join(map(_number, values))) for key, values in runs.items()]
    say_table(("what", "figure", "median", "runs"), rows)
    say()
    headlines = []
    for this, peer in HEADLINES:
        if this in medians:
            theirs = medians.get(peer) if peer else None
            compared = (_number(theirs), f"{medians[this] / theirs:.1f}") if theirs else ("", "")
            headlines.append((this[1], _number(medians[this]), *compared))
    if headlines:
        say_table(("median", "this", f"DBOS {peers.version('dbos')}", "ratio"), headlines)


def _number(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"


typer.run(main)
