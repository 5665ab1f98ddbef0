"""The orchestrated shop, run as its users run it, from the environment that has DBOS."""

import os
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

from tests.stack import ROOT, wait_for
from workbench.stack.child import free_port

EXAMPLE = ROOT / "examples/orchestrated"
PEERS = ROOT / ".venv-peers"


@dataclass
class Orchestrated:
    """`example` is the folder with the package. Set it to another copy before `start`, to deploy that copy."""

    folder: Path
    example: Path
    arguments: tuple
    env: dict
    port: int
    http: httpx.Client
    process: subprocess.Popen = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def data(self):
        return self.folder / "orchestrated-data"

    @property
    def log(self):
        return self.folder / "orchestrated.log"

    def start(self):
        """Returns once it answers, on the same port and data each time."""
        command = [PEERS / "bin/python", "-m", "orchestrated", "--data", self.data, "--port", str(self.port)]
        env = os.environ | {"PYTHONPATH": str(self.example)} | self.env
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, *self.arguments], env=env, stdout=log, stderr=log, cwd=self.folder
            )
        wait_for(self._answers, 180)

    def kill(self):
        """SIGKILL."""
        self.process.kill()
        self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return self.http.get("/stats").is_success
        except httpx.TransportError:
            return False


def skip_without_dbos():
    if not (PEERS / "installed").exists():
        pytest.skip("needs DBOS, which `make .venv-peers/installed` installs")


@contextmanager
def orchestrated(folder, *arguments, example=EXAMPLE, env=None):
    skip_without_dbos()
    port = free_port()
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=30, trust_env=False) as http:
        shop = Orchestrated(folder, example, arguments, env or {}, port, http)
        try:
            shop.start()
            yield shop
        finally:
            if shop.process:
                shop.kill()
