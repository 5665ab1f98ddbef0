"""`saga new`: a listening service, as a package of its own."""

import keyword
import re
from importlib.machinery import PathFinder
from pathlib import Path
from string import Template
from sys import stdlib_module_names

from workbench import roles
from workbench.text.terminal import BadInput, Exit, say

TEMPLATE = Path(__file__).with_name("template")
TAKEN = {"broker", "carrier", "payment_provider", "kafka", "postgres"}  # By a database or a server.


def files(name: str) -> dict[Path, str]:
    package = name.replace("-", "_")
    return {
        Path(*(package if part == "package" else part for part in path.relative_to(TEMPLATE).with_suffix("").parts)): (
            Template(path.read_text(encoding="utf-8")).substitute(name=name, package=package)
        )
        for path in sorted(TEMPLATE.rglob("*.in"))
    }


def main(name: str) -> Exit:
    package, folder = name.replace("-", "_"), Path(name)
    if not re.fullmatch(r"[a-z][a-z0-9]{0,14}([-_][a-z0-9]{1,14})?", name) or keyword.iskeyword(name):
        raise BadInput("a name is one or two short words in lower case, such as notifications or fraud-check")
    if folder.exists():
        raise BadInput(f"{folder} exists already")
    if {name, package} & {*roles.names(), *TAKEN, *stdlib_module_names} or PathFinder.find_spec(package):
        raise BadInput(f"{name} is the name of a role or a package here already; choose another")
    for path, text in files(name).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    say(f"Wrote {folder}/. Its handlers are in {folder / package}/handlers.py.", "bold")
    say(f"After `pip install -e ./{folder}` in this environment, `saga up` runs it and the checkers check it.")
    say("It starts reading at the oldest event that the broker still has, so it sees past orders too.")
    return Exit.FINE
