"""The roles of `saga up` start as copies of the launcher, and are processes of their own all the same."""

import os
import re
import signal
import subprocess
import sys

import psutil
import pytest

from tests.stack import up, wait_for

pytestmark = pytest.mark.slow

WATCHED = ["alembic", "chassis.runtime.process", "fastapi", "payments.handlers", "sqlalchemy"]
THREE_SPARES = """
import os, sys, threading, time
from pathlib import Path
from workbench.stack.spare import forked

def main(arguments):
    print(*arguments, os.environ["WHO"], os.getpgrp() == os.getpid(), repr(os.read(0, 9)))
    sys.exit(7)

if sys.argv[1] == "thread":
    threading.Thread(target=threading.Event().wait, daemon=True).start()
with forked(3, main) as spares:
    if sys.argv[1] == "killed":
        os.kill(os.getpid(), 9)
    for spare in spares[:1]:
        spare.start(["hello"], {"WHO": "spare"}, Path("log"))
while any(spare.poll() is None for spare in spares):
    time.sleep(0.01)
print([spare.returncode for spare in spares])
"""


def three_spares(folder, how):
    """It returns only once the spares have ended too, as they hold its output open."""
    command = [sys.executable, "-c", THREE_SPARES, how]
    return subprocess.run(command, cwd=folder, input="typed", capture_output=True, text=True, timeout=60)


def imported(log):
    return sorted(name for name in re.findall(r"^import time:.*\| +(\S+)$", log.read_text(), re.M) if name in WATCHED)


def test_the_first_start_imports_the_code_once_and_a_restart_reads_it_again(tmp_path):
    with up(tmp_path, env={"PYTHONPROFILEIMPORTTIME": "1"}) as stack:
        assert sorted(set(imported(tmp_path / "up.log"))) == WATCHED
        assert [imported(log) for log in (stack.data / "logs").iterdir()] == [[]] * 8
        (payments,) = stack.instances("payments")
        assert psutil.Process(payments["pid"]).ppid() == stack.process.pid
        os.kill(payments["pid"], signal.SIGKILL)
        wait_for(lambda: "payments.handlers" in imported(stack.data / "logs" / "payments-1.log"))


def test_a_spare_has_its_own_log_environment_group_and_status_and_an_unused_one_ends(tmp_path):
    assert three_spares(tmp_path, "plain").stdout == "[7, 0, 0]\n"
    assert (tmp_path / "log").read_text() == "hello spare True b''\n"


def test_unused_spares_end_with_a_launcher_that_is_killed(tmp_path):
    done = three_spares(tmp_path, "killed")
    assert (done.returncode, done.stderr) == (-signal.SIGKILL, "")


def test_a_process_with_a_second_thread_is_not_forked(tmp_path):
    assert three_spares(tmp_path, "thread").stdout == "[]\n"
