"""A full disk, a missing role and another stack's process: what can go on does, and the rest is called down."""

import asyncio
import os
import signal
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from chassis.db import database
from chassis.settings import Settings
from observer.neighbours import Neighbours
from tests.shop import STEPS, only_embedded, order, sql
from tests.stack import SAGA, up, wait_for
from workbench.stack.child import is_free
from workbench.stack.stack_file import StackFile, find


@contextmanager
def run_by_hand(data, role, port=0):
    with subprocess.Popen([SAGA, "--data", data, "run", role, "--port", str(port)]) as process:
        try:
            yield process
        finally:
            process.kill()


@only_embedded
async def test_a_role_whose_writes_find_the_disk_full_is_not_ready_and_names_the_disk(shop, monkeypatch):
    orders = shop.http["orders"]
    await sql(
        shop.backend, STEPS["orders"].store, "PRAGMA max_page_count = 1"
    )  # SQLite then answers as it does to a full disk.
    large = order("A", {f"SKU-{n}": 1 for n in range(300)})
    assert (await orders.post("/orders", json=large)).status_code == 503
    ready = await orders.get("/ready")
    assert (ready.status_code, "the disk of database orders is full" in ready.text) == (503, True)

    await sql(shop.backend, STEPS["orders"].store, "PRAGMA max_page_count = 1000000")
    monkeypatch.setattr(database, "DISK_TROUBLE_SECONDS", 0)
    assert (await orders.post("/orders", json=large)).status_code == 202
    assert (await orders.get("/ready")).status_code == 200


@pytest.mark.long
def test_a_launcher_that_cannot_write_keeps_the_others_running_and_restarts_the_child_when_it_can(tmp_path):
    with up(tmp_path) as stack:
        before = {process["role"]: process["pid"] for process in stack.json("status")["processes"]}
        (log,) = stack.data.glob("logs/payments*.log")
        log.unlink()
        for unwritable in (log, record := stack.data / "stack.json.new"):
            unwritable.mkdir()
        os.kill(before["payments"], signal.SIGKILL)
        wait_for(lambda: stack.process.poll() or (tmp_path / "up.log").read_text().count("Is a directory") >= 4)
        log.rmdir()
        record.rmdir()

        after = {process["role"]: process["pid"] for process in stack.wait_until_ready()["processes"]}
        assert [role for role in before if after[role] != before[role]] == ["payments"]
        wait_for(lambda: after["payments"] in [each.pid for each in StackFile.read(stack.data).processes])


@pytest.mark.long
def test_a_stack_is_not_ready_while_a_role_that_was_left_out_has_no_instance(tmp_path):
    with up(tmp_path, "--replicas", "inventory=0", ready=False) as stack:
        wait_for(lambda: StackFile.read(stack.data))
        with run_by_hand(stack.data, "inventory"):
            wait_for(lambda: "inventory" in stack.json("status").get("urls", ()))
            stack.wait_until_ready()
        status = stack.json("status")
        assert (status["ready"], "inventory has no instance that answers" in status["warnings"]) == (False, True)


@pytest.mark.long
def test_another_stacks_process_on_a_dead_roles_port_is_not_counted(tmp_path):
    with up(tmp_path, "--no-restart") as stack:
        (inventory,) = stack.instances("inventory")
        address, port = inventory["url"], httpx.URL(inventory["url"]).port

        def is_on_the_dashboard():
            return address in asyncio.run(Neighbours(find(Settings(data=stack.data))).look())

        wait_for(is_on_the_dashboard)
        os.kill(inventory["pid"], signal.SIGKILL)
        wait_for(lambda: not stack.instances("inventory"))

        with run_by_hand(tmp_path / "other", "inventory", port):
            wait_for(lambda: not is_free(port) and stack.http.get(f"{address}/ready").is_success)
            status = stack.json("status")
            assert (status["ready"], stack.instances("inventory"), is_on_the_dashboard()) == (False, [], False)
            assert f"{address} is a process of another stack" in status["warnings"]
