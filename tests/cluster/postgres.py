"""PostgreSQL servers, a standby, PgBouncer and a proxy that can go silent, all on loopback."""

import asyncio
import os
import select
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import asyncpg
import psutil
import pytest
from sqlalchemy import make_url

from tests.stack import wait_for
from workbench.stack import local_postgres
from workbench.stack.child import Child, accepts, free_port

REPLICATING = {"wal_level": "replica", "max_wal_senders": 2}


def complete(coroutine):
    """In a thread, so that it also works inside an async test."""
    with ThreadPoolExecutor(1) as elsewhere:
        return elsewhere.submit(asyncio.run, coroutine).result()


@dataclass
class Server:
    folder: Path
    child: Child
    port: int
    password: str

    @classmethod
    def prepare(cls, folder, **settings):
        if needs := local_postgres.missing():
            pytest.skip(f"needs {needs[0]}")
        child, url = complete(local_postgres.prepare(folder, port := free_port()))
        child.command = [*child.command, *(f"--{name}={value}" for name, value in settings.items())]
        return cls(folder, child, port, make_url(url).password)

    def standby(self, folder, **settings):
        """Call it before this server starts: a copy of a stopped server is a base backup."""
        with self:  # A standby reads the settings that its primary last ran with.
            folder.mkdir()
        subprocess.run(["cp", "-a", self.folder / "postgres", folder], check=True)
        (folder / "postgres" / "data" / "standby.signal").touch()
        source = f"host=127.0.0.1 port={self.port} user=saga password={self.password}"
        return Server.prepare(folder, primary_conninfo=source, **REPLICATING, **settings)

    def url(self, *ports):
        return f"postgresql://saga:{self.password}@" + ",".join(f"127.0.0.1:{port}" for port in ports or [self.port])

    def sql(self, statement, database="postgres"):
        async def run():
            connection = await asyncpg.connect(self.url(), database=database)
            try:
                return await connection.fetchval(statement)
            finally:
                await connection.close()

        return complete(run())

    def start(self):
        self.child.start()
        complete(self.child.until(lambda: local_postgres.answers(self.url())))

    def kill(self):
        """The postmaster and its backends at once, as when their machine dies."""
        self.child.send(signal.SIGSTOP)
        for backend in psutil.Process(self.child.pid).children():
            with suppress(psutil.NoSuchProcess):
                backend.kill()
        self.child.send(signal.SIGKILL)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        complete(self.child.stop())


@contextmanager
def pgbouncer(server, **settings):
    """Yields its process and its port. All that is not an address or a login is left at PgBouncer's default."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("needs pgbouncer")
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        settings |= {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": "", "auth_file": "users"}
        lines = ["[databases]", f"* = host=127.0.0.1 port={server.port}", "[pgbouncer]"]
        (folder / "ini").write_text("\n".join([*lines, *(f"{key} = {value}" for key, value in settings.items()), ""]))
        (folder / "users").write_text(f'"saga" "{server.password}"\n')
        options = {"cwd": folder}
        if os.geteuid() == 0:  # It refuses to run as root.
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        child = Child("pgbouncer", [program, "ini"], folder / "log", stop_signal=signal.SIGKILL, options=options)
        child.start()
        try:
            complete(child.until(lambda: accepts(port)))
            yield child, port
        finally:
            complete(child.stop())


class Proxy:
    """Forwards TCP to a port. A silenced connection drops every byte, and neither end hears that the other closed.

    Later connections work, as when a firewall has forgotten its table.
    """

    def __init__(self, target, port=None):
        self.target, self.port = target, port or free_port()
        self._listener = socket.create_server(("127.0.0.1", self.port))
        self._other_end, self._clients, self._silent = {}, set(), set()
        self._marker, self._forward_marker, self._open = None, True, True
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def silence(self):
        self._silent |= set(self._other_end)

    def silence_at(self, marker, forward=True):
        """Silence all connections when a client next sends these bytes. The server still gets them, by default."""
        self._forward_marker, self._marker = forward, marker

    def wait_until_silenced(self):
        wait_for(lambda: not self._marker)

    def _serve(self):
        while self._open:
            for end in select.select([self._listener, *(set(self._other_end) - self._silent)], [], [], 0.05)[0]:
                if end is self._listener:
                    self._accept()
                elif end in self._other_end and end not in self._silent:
                    self._forward(end)

    def _accept(self):
        client = self._listener.accept()[0]
        try:
            server = socket.create_connection(("127.0.0.1", self.target))
        except OSError:
            client.close()
            return
        for end in (client, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._other_end |= {client: server, server: client}
        self._clients.add(client)

    def _forward(self, end):
        with suppress(OSError):
            if data := end.recv(1 << 16):
                if self._marker and end in self._clients and self._marker in data:
                    self.silence()
                    self._marker, data = None, data if self._forward_marker else b""
                self._other_end[end].sendall(data)
                return
        for each in (end, self._other_end[end]):
            del self._other_end[each]
            each.close()

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._open = False
        self._thread.join(10)
        for end in (self._listener, *self._other_end):
            end.close()
