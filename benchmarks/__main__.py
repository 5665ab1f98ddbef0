"""Runs the measurements in rounds, so that the machine's moods fall on all alike, and prints their medians."""

import statistics
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Annotated, Any

import typer
import uvloop

from benchmarks import callbacks, ours, peers
from benchmarks.work import Figures
from workbench.terminal import note, say, say_table

Measurement = Callable[[], Coroutine[Any, Any, Figures]]

SIDE_BY_SIDE: dict[str, Measurement] = {
    "kafka": partial(ours.measure, True, 12_000, in_full=True),
    "dbos": partial(peers.measure, "dbos", 2, 800),
    "kafka, 100 ms providers": partial(ours.measure, True, 12_000, SAGA_SANDBOX_LATENCY="0.1"),
}
ONCE: dict[str, Measurement] = {
    "temporal": partial(peers.measure, "temporal", 1, 500),
    "embedded": partial(ours.measure, False, 5000),
    "kafka, batches of 1": partial(ours.measure, True, 250, SAGA_BATCH_SIZE="1"),
    "kafka, batches of 10": partial(ours.measure, True, 1500, SAGA_BATCH_SIZE="10"),
    "kafka, batches of 100": partial(ours.measure, True, 6000, SAGA_BATCH_SIZE="100"),
    "soak": partial(ours.soak, 200_000),
}
RATIOS = (
    (("kafka", "sagas/s"), ("dbos", "sagas/s")),
    (("kafka", "sagas/s"), ("temporal", "sagas/s")),
    (("kafka", "p50 ms at 20/s"), ("dbos", "p50 ms at 20/s")),
    (("kafka", "p99 ms at 20/s"), ("kafka", "p50 ms at 20/s")),
    (("kafka, 100 ms providers", "sagas/s"), ("kafka", "sagas/s")),
    (("soak", "last tenth, decisions/s"), ("soak", "second tenth, decisions/s")),
)


def main(
    only: Annotated[list[str] | None, typer.Argument(help="Names from the table, or `acks`.")] = None, rounds: int = 3
) -> None:
    runs: dict[tuple[str, str], list[float]] = {}
    for name, measurement in [*SIDE_BY_SIDE.items()] * rounds + [*ONCE.items()]:
        if not only or name in only:
            figures = uvloop.run(measurement())
            note(f"{name}: {', '.join(f'{_number(value)} {figure}' for figure, value in figures.items())}")
            for figure, value in figures.items():
                runs.setdefault((name, figure), []).append(value)
    if not only or "acks" in only:
        for name, figures in uvloop.run(callbacks.measure()).items():
            runs |= {(name, figure): [value] for figure, value in figures.items()}
    _report(runs)


def _report(runs: dict[tuple[str, str], list[float]]) -> None:
    medians = {key: statistics.median(values) for key, values in runs.items()}
    rows = [(*key, _number(medians[key]), " ".join(map(_number, values))) for key, values in runs.items()]
    say_table(("what", "figure", "median", "runs"), rows)
    say()
    rates = {name: value for (name, figure), value in medians.items() if figure == "sagas/s"}
    for name, value in rates.items():
        say(f"{name:<24} {'█' * round(40 * value / max(rates.values()))} {value:.0f} sagas/s")
    say()
    for top, bottom in RATIOS:
        if top in medians and bottom in medians:
            say(f"{medians[top] / medians[bottom]:6.2f}  {' '.join(top)} / {' '.join(bottom)}")


def _number(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"


typer.run(main)
