"""`make mutation`: how many mutants of the handlers do the default `verify` and `simulate` kill?

mutmut makes most of the mutants, and `SLIPS` adds kinds that it lacks. Each is tried in a
copy of its package, ahead of the real one on the path.
"""

import difflib
import logging
import multiprocessing
import os
import re
import shutil
import sys
import tempfile
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mutmut.mutation.file_mutation import create_mutations

from workbench import installed
from workbench.check.simulate.command import check
from workbench.check.verify.command import explore, searches
from workbench.check.workers import in_this_process
from workbench.text import terminal

ROOT = Path(__file__).parents[1]
FILES = {
    "orders": ["handlers.py"],
    "payments": ["handlers.py", "pending.py", "failed_refunds.py", "outputs.py"],
    "inventory": ["handlers.py"],
    "logistics": ["handlers.py"],
}
SLIPS = {
    r"^( +)[a-z_.]+(?:, [a-z_.]+)* = (?:.*\($(?s:.*?)^\1\)|.*)$|^( +)(?:stock|slots)\.\w+\(.*$": lambda m: (
        f"{m[1] or m[2]}pass"
    ),  # A lost line.
    r"^( +(?:el)?if ).*:(  #.*)?$": lambda m: f"{m[1]}False:",  # A lost guard.
    r"(?<= in \()Status\.\w+|(?<=[A-Z], )Status\.\w+(?=\))": lambda m: "None",  # A lost case.
}
PATIENCE_SECONDS = 300
SIMULATE = "simulate"  # Any other check is a search of `verify`.
# Each mutant's process is a copy of one that has imported the checkers, but not the shop.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload([each.__module__ for each in (installed.named, check, explore, create_mutations)])


def mutants(service, file):
    """mutmut leaves decorated functions alone, so it gets the handlers without their decorators."""
    source = (ROOT / service / file).read_text()
    module, mutations, *_ = create_mutations(f"{service}/{file}", re.sub(r"^(@\w+\.on)$", r"#\1", source, flags=re.M))
    codes = [
        re.sub(r"^#(@\w+\.on)$", r"\1", module.deep_replace(each.original_node, each.mutated_node).code, flags=re.M)
        for each in mutations
        if each.contained_by_top_level_function
    ]
    for pattern, slip in SLIPS.items():
        codes += [source[: m.start()] + slip(m) + source[m.end() :] for m in re.finditer(pattern, source, re.M)]
    for mutated in dict.fromkeys(code for code in codes if code != source):
        changes = difflib.unified_diff(source.splitlines(), mutated.splitlines(), n=0, lineterm="")
        yield service, file, mutated, "\n".join([f"{service}/{file}", *list(changes)[2:]])


def finds_a_fault(shop, what):
    """As the default command does, but without retelling it."""
    if what == SIMULATE:
        return check(shop, range(100), None, False, Path(), in_this_process)[0]["violations"]
    return explore(shop, what, None, 500_000).findings


def run_checks(folder, checks, answer):
    logging.disable()
    terminal.err.quiet = True
    os.chdir(folder)
    sys.path.insert(0, folder)
    try:
        shop = installed.named("shop")
        killer = next((each for each in checks if finds_a_fault(shop, each)), None)
        answer.send(("Killed" if killer else "Survived", killer))
    except Exception:
        answer.send((f"A checker crashed: {traceback.format_exc()[-300:]}", None))


def outcome(service, file, source, checks):
    """And the check that killed it."""
    with tempfile.TemporaryDirectory() as folder:
        (shutil.copytree(ROOT / service, Path(folder, service)) / file).write_text(source)
        answers, answer = PROCESSES.Pipe(duplex=False)
        process = PROCESSES.Process(target=run_checks, args=(folder, checks, answer))
        process.start()
        try:
            return answers.recv() if answers.poll(PATIENCE_SECONDS) else ("The checkers did not finish", None)
        finally:
            process.kill()
            process.join()


def count_killed(every):
    """Mutants of one line mostly die of one check, so the check that killed last is tried first."""
    checks = [*searches(installed.named("shop")), SIMULATE]
    last_kill, killed = dict.fromkeys(checks, 0), 0

    def try_mutant(number):
        service, file, source, change = every[number - 1]
        result, killer = outcome(service, file, source, sorted(checks, key=last_kill.get, reverse=True))
        if killer:
            last_kill[killer] = number
        else:
            print(f"\n{result}\n{change}\n", flush=True)
        return bool(killer)

    unchanged = (ROOT / "orders" / "handlers.py").read_text()
    assert outcome("orders", "handlers.py", unchanged, checks) == ("Survived", None), "the real handlers fail"
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for number, is_killed in enumerate(pool.map(try_mutant, range(1, len(every) + 1)), start=1):
            killed += is_killed
            if number % 25 == 0:
                print(f"{number} of {len(every)} tried, {killed} killed", flush=True)
    return killed


if __name__ == "__main__":
    every = [
        mutant for service in sys.argv[1:] or FILES for file in FILES[service] for mutant in mutants(service, file)
    ]
    print(f"{len(every)} mutants", flush=True)
    killed = count_killed(every)
    print(f"{killed} of {len(every)} killed")
    sys.exit(killed < 0.95 * len(every))
