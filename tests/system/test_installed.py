"""The wheel, in a clean environment outside the checkout, and a service generated and installed beside it."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest

from tests.shop import order
from tests.stack import ROOT, saga, saga_here, up, wait_for

pytestmark = pytest.mark.slow


@pytest.mark.long
def test_the_wheel_runs_everything_and_takes_a_generated_service(tmp_path):
    run, bin_ = partial(subprocess.run, check=True, cwd=tmp_path), tmp_path / "venv" / "bin"
    run([sys.executable, "-m", "venv", bin_.parent])
    run([bin_ / "pip", "wheel", "--quiet", "--no-deps", ROOT])
    run([bin_ / "pip", "install", "--quiet", "--no-compile", "-c", ROOT / "constraints.txt", *tmp_path.glob("*.whl")])
    installed = partial(saga, program=bin_ / "saga", cwd=tmp_path)
    assert json.loads(installed("demo", "--json").stdout)["verdict"] == "ok"
    assert installed("replay").stdout.endswith(f"{len(list(ROOT.glob('workbench/scenarios/*')))} passed, 0 failed\n")

    assert "starts reading at the oldest event" in installed("new", "loyalty-points").stdout
    run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path / "loyalty-points")
    run([bin_ / "pip", "install", "--quiet", "-e", "./loyalty-points"])
    listening = {"role": "loyalty-points", "on": "PedidoConfirmado", "emits": []}
    assert listening in json.loads(installed("flow", "--check", "--format", "json").stdout)["edges"]
    with up(tmp_path, program=bin_ / "saga") as stack, closing(sqlite3.connect(stack.data / "loyalty_points.db")) as db:
        stack.place(order("A", payment_token="declined")).raise_for_status()
        notices = wait_for(lambda: db.execute("SELECT message FROM notices").fetchall())
        assert notices == [("Order A was cancelled: payment_declined.",)]
        dashboard = stack.urls["dashboard"]
        assert listening in stack.http.get(f"{dashboard}/api/flow").json()["edges"]
        assert [stack.http.get(dashboard + path).status_code for path in ("/", "/static/flow.js")] == [200, 200]


@pytest.mark.parametrize("name", ["../up", "Loud", "class", "orders", "email", "carrier", "httpx", "taken"])
def test_a_name_that_cannot_work_is_refused_and_nothing_is_written(name, tmp_path):
    (tmp_path / "taken").mkdir()
    assert saga_here("new", name, cwd=tmp_path).exit_code == 2
    assert [path.name for path in tmp_path.rglob("*")] == ["taken"]
