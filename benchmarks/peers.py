"""Running a bare workflow's workers against a PostgreSQL that is set up as ours is, and checking their books."""

import asyncio
import json
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import asyncpg

from benchmarks import work
from benchmarks.peer_schema import BOOKS, SCHEMA
from benchmarks.work import Figures
from workbench.stack import local_postgres
from workbench.stack.child import Child, accepts, free_port

PYTHON = str(Path(__file__).parents[1] / ".venv-peers" / "bin" / "python")  # `make bench` makes it.


async def measure(name: str, workers: int, count: int) -> Figures:
    async with AsyncExitStack() as stack:
        url, extra = await stack.enter_async_context(_servers(name))
        db = await asyncpg.connect(url)
        await db.execute(SCHEMA)
        await db.executemany("INSERT INTO stock VALUES ($1, $2)", [(sku, work.PLENTY) for sku in work.SKUS])
        running = [await stack.enter_async_context(_worker(name, url, f"worker-{n}", *extra)) for n in range(workers)]
        placed = 0

        async def run(label: str, count: int, rate: float) -> list[float]:
            nonlocal placed
            placed, start = placed + count, time.time() + 0.1
            batch = [(order, start + n / rate) for n, order in enumerate(work.orders(label, count))]
            for n, worker in enumerate(running):
                assert worker.stdin
                worker.stdin.write(json.dumps(batch[n::workers]).encode() + b"\n")
            return [each for w in running if w.stdout for each in json.loads(await w.stdout.readline())]

        await run("warm", count // 5, float("inf"))
        figures = {work.WORKFLOWS: count / max(await run("bulk", count, float("inf")))}
        figures |= work.latency_figures("20/s", await run("rate20", 20 * work.LATENCY_SECONDS, 20))
        assert tuple(await db.fetchrow(BOOKS, work.PLENTY)) == (placed, 0, 0, 0), f"{name}'s books do not balance"
        await db.close()
    return figures


@asynccontextmanager
async def _worker(name: str, *arguments: str) -> AsyncIterator[asyncio.subprocess.Process]:
    pipe = asyncio.subprocess.PIPE
    command = PYTHON, "-m", f"benchmarks.on_{name}", *arguments
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, limit=2**24)
    try:
        assert process.stdout and await process.stdout.readline() == b"ready\n", f"{name}'s worker did not start"
        yield process
    finally:
        process.kill()
        await process.wait()


@asynccontextmanager
async def postgres(folder: Path) -> AsyncIterator[tuple[Child, str]]:
    """The server that `saga up --kafka` starts, and a database's URL."""
    server, url = await local_postgres.prepare(folder, free_port())
    server.start()
    try:
        await server.until(lambda: local_postgres.answers(url))
        yield server, f"{url}/postgres"
    finally:
        await server.stop()


@asynccontextmanager
async def _servers(name: str) -> AsyncIterator[tuple[str, list[str]]]:
    async with AsyncExitStack() as stack:
        folder, port, extra = Path(stack.enter_context(tempfile.TemporaryDirectory())), free_port(), []
        _, url = await stack.enter_async_context(postgres(folder))
        if name == "temporal":
            command = ["temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", str(port)]
            command += ["--db-filename", str(folder / "temporal.db"), "--sqlite-pragma", "journal_mode=WAL"]
            command += ["--dynamic-config-value", "system.enableEagerWorkflowStart=true"]
            stack.push_async_callback((temporal := Child("temporal", command, folder / "temporal.log")).stop)
            temporal.start()

            async def announced() -> bool:
                return await accepts(port) and "Server:" in temporal.log.read_text()

            await temporal.until(announced)
            extra = [f"127.0.0.1:{port}"]
        yield url, extra
