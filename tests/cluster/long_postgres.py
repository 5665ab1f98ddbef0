"""One stack under traffic loses its primary, then PgBouncer, then its connections, and then its disk fills."""

import errno
import os
import signal
import subprocess
import threading
import time
from contextlib import contextmanager

import pytest

from tests.cluster.postgres import REPLICATING, Proxy, Server, complete, pgbouncer
from tests.cluster.traffic import MAX_READY_WITHOUT_PROGRESS_SECONDS, traffic
from tests.shop import order
from tests.stack import up, wait_for
from workbench.stack.child import free_port
from workbench.stack.launcher import _stop_leftovers
from workbench.stack.stack_file import Running, StackFile


@contextmanager
def small_disk(folder):
    folder.mkdir()
    mounted = subprocess.run(["mount", "-t", "tmpfs", "-o", "size=600m", "tmpfs", folder], capture_output=True)
    if mounted.returncode:
        pytest.skip(f"needs the right to mount a tmpfs: {mounted.stderr.decode()}")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def fill(path):
    with path.open("ab", buffering=0) as file, pytest.raises(OSError) as raised:
        while True:
            file.write(bytes(2**20))
    assert raised.value.errno == errno.ENOSPC


def test_the_saga_rides_out_a_failover_pgbouncer_and_silence(can_start_servers, tmp_path):
    """The URL lists the primary, and two ways to the standby: through PgBouncer, and through a proxy."""
    primary = Server.prepare(tmp_path / "primary", synchronous_standby_names="*", **REPLICATING)
    with primary.standby(tmp_path / "standby") as standby, primary, pgbouncer(standby) as (bouncer, bouncer_port):
        wait_for(lambda: primary.sql("SELECT sync_state FROM pg_stat_replication") == "sync")
        url = primary.url(primary.port, bouncer_port, proxy_port := free_port()) + "?sslmode=disable"
        with up(tmp_path, "--kafka", env={"SAGA_POSTGRES_URL": url}) as stack, traffic(stack, 2500, 110) as flowing:
            wait_for(lambda: stack.http.get(f"{stack.urls['orders']}/orders/o100").is_success)
            flowing.ships("no fault")

            primary.kill()
            assert standby.sql("SELECT pg_promote()")
            flowing.ships("the primary is killed and its standby promoted")

            complete(bouncer.stop())
            bouncer.start()
            flowing.ships("PgBouncer is killed and started again")

            with Proxy(standby.port, proxy_port) as proxy:
                complete(bouncer.stop())
                flowing.ships("PgBouncer is gone, and the URL lists another way")
                proxy.silence()
                assert flowing.ships("every connection goes silent") < MAX_READY_WITHOUT_PROGRESS_SECONDS
                proxy.silence_at(b"COMMIT")
                proxy.wait_until_silenced()
                assert flowing.ships("silence just after COMMIT") < MAX_READY_WITHOUT_PROGRESS_SECONDS
                bouncer.start()
            flowing.ships("the proxy is gone, and PgBouncer is back")


def test_a_new_stack_starts_behind_a_default_pgbouncer_and_rides_out_a_full_disk(can_start_servers, tmp_path):
    with small_disk(tmp_path / "disk") as disk:
        server = Server.prepare(disk)
        server.child.log = log = tmp_path / "postgres.log"
        with (
            server,
            pgbouncer(server) as (_, port),
            up(tmp_path, "--kafka", env={"SAGA_POSTGRES_URL": server.url(port)}) as stack,
            traffic(stack, 500, 15) as flowing,
        ):
            flowing.ships("no fault")
            fill(disk / "filler")
            wait_for(lambda: log.read_text().count("No space left on device") >= 10 or not server.child.pid)
            time.sleep(3)  # The length of the fault.
            (disk / "filler").unlink()
            if not server.child.pid:  # PostgreSQL stops when it cannot write its WAL. A supervisor starts it again.
                server.start()
            flowing.ships("the disk was full")


def test_the_embedded_stack_names_a_full_disk_and_outlasts_it(tmp_path):
    with small_disk(tmp_path / "disk") as disk, up(disk) as stack:
        stack.stock("CAFE", 2)
        fill(disk / "filler")
        ready = stack.http.get(f"{stack.urls['orders']}/ready")
        assert (ready.status_code, "disk" in ready.text) == (503, True)

        (payments,) = stack.instances("payments")
        os.kill(payments["pid"], signal.SIGKILL)
        time.sleep(5)  # The length of the fault.
        (disk / "filler").unlink()

        stack.wait_until_ready()
        assert stack.place(order("A")).status_code == 202
        wait_for(lambda: stack.status_of("A") == "shipped")


def test_up_waits_for_a_leftover_server_that_is_slow_to_stop(can_start_servers, tmp_path):
    with Server.prepare(tmp_path) as server:
        leftover = Running.of("postgres", server.child.pid)
        server.child.send(signal.SIGSTOP)
        (thaw := threading.Timer(8, server.child.send, [signal.SIGCONT])).start()
        _stop_leftovers(StackFile(processes=[leftover]))
        still_running = leftover.process()
        thaw.join()
    assert not still_running
