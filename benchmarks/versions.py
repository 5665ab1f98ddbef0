"""A version of this project, run by its own `saga` command: the checkout, or a release in a cache folder."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from signal import SIGINT

import typer

from workbench.stack.child import Child
from workbench.text.terminal import note

ROOT = Path(__file__).parents[1]


@dataclass
class Version:
    program: Path

    def saga(self, data: Path, *arguments: str, settings: Mapping[str, str] | None = None) -> Child:
        """Of the caller's settings none applies, so no real provider is ever called."""
        unset = {name: "" for name in os.environ if name.startswith("SAGA_") or name == "PYTHONPATH"}
        command = [str(self.program), "--data", str(data), *arguments]
        log = data / f"{arguments[0]}.log"
        return Child(f"saga {arguments[0]}", command, log, {**unset, **(settings or {})}, SIGINT, {"cwd": data})


CHECKOUT = Version(Path(sys.executable).with_name("saga"))


def release(revision: str) -> Version:
    """Installed on first use by its own Makefile, with its own pins and this Python."""
    ask = ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"]
    if not (commit := subprocess.run(ask, cwd=ROOT, capture_output=True, text=True).stdout.strip()):
        raise typer.BadParameter(f"git knows no commit called {revision}", param_hint="--beside")
    cache = Path(os.getenv("XDG_CACHE_HOME") or Path.home() / ".cache") / "order-saga"
    folder = cache / f"release-{commit[:12]}-{sys.implementation.cache_tag}"
    if not (folder / ".venv" / "installed").exists():
        note(f"Installing {revision} in {folder}")
        shutil.rmtree(folder, ignore_errors=True)  # What an interrupted install left.
        folder.mkdir(parents=True)
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        subprocess.run(["make", "-s", "install", "VENV=.venv", f"PYTHON={sys.executable}"], cwd=folder, check=True)
    return Version(folder / ".venv" / "bin" / "saga")
