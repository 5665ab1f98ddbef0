"""The chassis can be copied out, with only the envelope beside it."""

import json
import shutil
import subprocess
import sys
import sysconfig

from tests.stack import ROOT, environment


def test_it_runs_a_second_domain_where_no_order_code_can_be_imported(settings, tmp_path):
    shutil.copytree(ROOT / "tests" / "library", tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "chassis", tmp_path / "chassis")
    (tmp_path / "contracts").mkdir()
    shutil.copy(ROOT / "contracts" / "envelope.py", tmp_path / "contracts")

    def python(*arguments):  # -S skips the .pth file that puts this checkout on the path.
        env = environment(settings) | {"PYTHONPATH": sysconfig.get_path("purelib")}
        return subprocess.run([sys.executable, "-S", *arguments], cwd=tmp_path, env=env, capture_output=True, text=True)

    for module in ("orders", "contracts.events"):
        assert "ModuleNotFoundError" in python("-c", f"import {module}").stderr
    done = python("loans.py")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {"Iracema": "first", "Ubirajara": "second"}
