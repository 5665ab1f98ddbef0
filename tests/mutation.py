"""`make mutation`: how many mutants of the handlers do the default `verify` and `simulate` kill?

mutmut makes the mutants. Each is tried in a copy of its package, ahead of the real one on the path.
"""

import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mutmut.mutation.file_mutation import create_mutations

ROOT = Path(__file__).parents[1]
SERVICES = ("orders", "payments", "inventory", "logistics")
# The same checks as the default commands, in the order that finds a fault soonest, and without retelling it.
CHECK = """
import sys
from workbench.verify.command import explore, searches
from workbench.simulate.command import main
def verify(first_case):
    for search in searches():
        if (search.case == 0) == first_case and ((found := explore(search, None, 500_000)).findings or found.cut_short):
            sys.exit(1)
verify(True)
if main(0, 100, None, True):
    sys.exit(1)
verify(False)
"""


def mutants(service):
    """mutmut leaves decorated functions alone, so it gets the handlers without their decorators."""
    source = (ROOT / service / "handlers.py").read_text()
    module, mutations, *_ = create_mutations(
        f"{service}/handlers.py", re.sub(r"^(@\w+\.on)$", r"#\1", source, flags=re.M)
    )
    for mutation in mutations:
        code = module.deep_replace(mutation.original_node, mutation.mutated_node).code
        mutated = re.sub(r"^#(@\w+\.on)$", r"\1", code, flags=re.M)
        if mutation.contained_by_top_level_function and mutated != source:
            changes = difflib.unified_diff(source.splitlines(), mutated.splitlines(), n=0, lineterm="")
            yield service, mutated, "\n".join([f"{service}/handlers.py", *list(changes)[2:]])


def survives(service, source, change):
    with tempfile.TemporaryDirectory() as folder:
        (shutil.copytree(ROOT / service, Path(folder, service)) / "handlers.py").write_text(source)
        env = os.environ | {"PYTHONPATH": folder}
        done = subprocess.run([sys.executable, "-c", CHECK], cwd=folder, env=env, capture_output=True, text=True)
    if not done.returncode or "Traceback" in done.stderr:
        print(
            f"\n{'A checker crashed on' if done.returncode else 'Survived:'} {change}\n{done.stderr[-500:]}", flush=True
        )
    return not done.returncode or "Traceback" in done.stderr


if __name__ == "__main__":
    every = [mutant for service in sys.argv[1:] or SERVICES for mutant in mutants(service)]
    print(f"{len(every)} mutants", flush=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        survivors = sum(pool.map(lambda mutant: survives(*mutant), every))
    print(f"{len(every) - survivors} of {len(every)} killed")
    sys.exit(survivors > 0.05 * len(every))
