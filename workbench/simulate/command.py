"""`saga simulate`. It stops at the first seed that fails."""

import asyncio
import hashlib
import logging
import multiprocessing
import os
import signal
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from chassis.settings import Settings
from workbench.bugs import lesson, planted
from workbench.replay.files import dump
from workbench.replay.play import Failure
from workbench.replay.stage import open_stage
from workbench.simulate.director import Run, run_seed
from workbench.simulate.shrink import shrink
from workbench.state_table import TABLE, Transition
from workbench.terminal import Exit, progress_bar, say, say_json, say_table

SEEDS_PER_STAGE = 25


def main(first: int, count: int, bug: str | None, as_json: bool) -> Exit:
    planted(bug)
    digest, faults, reached = hashlib.sha256(), Counter[str](), Counter[Transition]()
    result: dict[str, Any] = {"seeds": 0, "violations": 0}
    with progress_bar() as bar:
        for run in bar.track(_runs(range(first, first + count), bug), total=count, description="Seeds"):
            result["seeds"] += 1
            digest.update(run.digest.encode())
            faults.update(run.faults)
            reached.update(run.reached)
            if run.failures:
                break
    if run.failures:
        scenario, failures = asyncio.run(_shrink(run))
        (path := Path(f"seed-{run.seed}.yaml")).write_text(dump(scenario), encoding="utf-8")
        result |= {"violations": 1, "seed": run.seed, "scenario": str(path), "findings": [f.message for f in failures]}
    result |= {"digest": digest.hexdigest(), "faults": dict(sorted(faults.items()))}
    result["rows"] = {str(row): reached[row] for row in TABLE}
    say_json(result) if as_json else _show(result, bug)
    return Exit.FAILED if run.failures else Exit.FINE


def _runs(seeds: range, bug: str | None) -> Iterator[Run]:
    shares = [seeds[start : start + SEEDS_PER_STAGE] for start in range(0, len(seeds), SEEDS_PER_STAGE)]
    if len(shares) == 1:
        yield from _run_share(seeds, bug)
        return
    start, workers = multiprocessing.get_context("spawn"), min(len(shares), os.cpu_count() or 1)
    with tempfile.TemporaryDirectory() as scratch, start.Pool(workers, _become_worker, [scratch]) as pool:
        for runs in pool.imap(partial(_run_share, bug=bug), shares):
            yield from runs


def _become_worker(scratch: str) -> None:
    logging.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = scratch  # A worker may be ended before it can tidy up.


def _run_share(seeds: range, bug: str | None) -> list[Run]:
    async def until_one_fails() -> list[Run]:
        runs: list[Run] = []
        async with open_stage(Settings.model_construct(), kafka=False) as stage:
            for seed in seeds:
                runs.append(await run_seed(stage, seed, bug))
                if runs[-1].failures:
                    break
        return runs

    return asyncio.run(until_one_fails())


async def _shrink(run: Run) -> tuple[dict[str, Any], list[Failure]]:
    async with open_stage(Settings.model_construct(), kafka=False) as stage:
        return await shrink(stage, run.scenario, run.failures[0].kind)


def _show(result: dict[str, Any], bug: str | None) -> None:
    if result["violations"]:
        say(f"Seed {result['seed']} fails. Shrunk, it is:\n", "bold red")
        say(Path(result["scenario"]).read_text(encoding="utf-8"))
        for finding in result["findings"]:
            say(finding, "red")
        say(f"\nSee it again with `saga replay {result['scenario']}`.")
    else:
        say_table(("fault", "fired"), result["faults"].items())
        say()
        say_table(("row of the state tables", "reached"), result["rows"].items())
        reached = sum(map(bool, result["rows"].values()))
        say(f"\n{result['seeds']} seeds, no violation, {reached} of {len(TABLE)} rows reached.", "bold green")
        say(f"Digest {result['digest']}")
    if bug:
        say(f"Planted: {lesson(bug)}")
