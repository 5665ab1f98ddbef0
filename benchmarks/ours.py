"""This saga, as users get it: `saga up`, orders by HTTP, observers on, and the audit at the end."""

import asyncio
import os
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

import aiohttp
import httpx
import psutil
from pydantic_core import to_json
from sqlalchemy import select

from benchmarks import work
from benchmarks.work import Figures
from chassis.backend import Backend
from chassis.brokers.interface import lag
from chassis.settings import Settings
from orders.tables import STORE, orders
from workbench import roles
from workbench.operate.audit.rest import survey
from workbench.shop.importing import client
from workbench.shop.importing.order_file import Ready
from workbench.stack import status
from workbench.stack.child import Child
from workbench.stack.stack_file import StackFile, find

SAGA = (sys.executable, "-m", "workbench")


@dataclass
class Stack:
    backend: Backend
    http: httpx.AsyncClient
    launcher: psutil.Process

    async def throughput(self, name: str, count: int) -> float:
        """Sagas a second, until all are shipped or compensated and the observers have caught up too."""
        ready = [Ready(order["id"], 0, Decimal(0), "", to_json(order)) for order in work.orders(name, count)]
        started = time.time()
        async for order, refusal in client.send(self.http, ready):
            assert not refusal, (order.id, refusal)
        await self.rest()
        return count / (time.time() - started)

    async def singles(self, count: int) -> float:
        """The same, with one order in each request. Each client sends its next order once it has an answer."""
        bodies = iter([to_json(order) for order in work.orders("single", count)])
        async with self.placing() as place:

            async def send(bodies: Iterator[bytes]) -> None:
                for body in bodies:
                    await place(body)

            started = time.time()
            await asyncio.gather(*(send(bodies) for _ in range(work.CLIENTS)))
        await self.rest()
        return count / (time.time() - started)

    @asynccontextmanager
    async def placing(self) -> AsyncIterator[Callable[[bytes], Coroutine[Any, Any, None]]]:
        """With aiohttp, as httpx would take more of the cores than Orders does."""
        options: Any = {"connector": aiohttp.TCPConnector(limit=0), "headers": {"content-type": "application/json"}}
        async with aiohttp.ClientSession(str(self.http.base_url), **options) as http:

            async def place(body: bytes) -> None:
                while True:
                    async with http.post("/orders", data=body) as response:
                        answer = await response.read()
                    if response.status != 429:
                        assert response.status == 202, answer
                        return
                    await asyncio.sleep(int(response.headers["Retry-After"]))

            yield place

    async def rest(self) -> None:
        async with asyncio.timeout(600):
            while (await survey(self.backend, roles.steps())).left:
                await asyncio.sleep(0.3)
            for observer in roles.load_all(["observer", "monitor"]):
                while lag(await self.backend.broker.progress(observer.name, observer.topics)):
                    await asyncio.sleep(0.1)

    async def latency(self, rate: int) -> list[float]:
        """Open loop: each order is timed from when it was due to be sent, so a stall counts in full."""
        bodies = {order["id"]: to_json(order) for order in work.orders(f"rate{rate}", rate * work.LATENCY_SECONDS)}
        start = time.time() + 0.2
        due = {id_: start + n / rate for n, id_ in enumerate(bodies)}
        async with self.placing() as place, asyncio.TaskGroup() as tasks:
            for id_, body in bodies.items():
                await asyncio.sleep(due[id_] - time.time())
                tasks.create_task(place(body))
        await self.rest()
        decided = await self.decided(f"rate{rate}")
        return [decided[id_].timestamp() - at for id_, at in due.items()]

    async def decided(self, name: str) -> dict[str, datetime]:
        query = select(orders.c.id, orders.c.decided_at).where(orders.c.id.startswith(f"{name}-"))
        return await (await self.backend.database(STORE)).read(lambda db: dict(db.execute(query).all()))

    def processes(self) -> dict[str, psutil.Process]:
        stack = StackFile.read(self.backend.settings.data) or StackFile()
        return {each.role: psutil.Process(each.pid) for each in stack.processes} | {"launcher": self.launcher}

    def python(self) -> list[psutil.Process]:
        return [process for role, process in self.processes().items() if role not in status.SERVERS]

    def cpu_seconds(self) -> Counter[str]:
        used: dict[str, float] = {"load generator": time.process_time()}
        for role, process in self.processes().items():
            used[role] = sum(process.cpu_times()[:4]) if role == "postgres" else sum(process.cpu_times()[:2])
            for child in process.children() if role == "postgres" else ():
                with suppress(psutil.NoSuchProcess):
                    used[role] += sum(child.cpu_times()[:2])
        return Counter(used)

    async def audit(self) -> tuple[float, float]:
        """The seconds that `saga audit` took to say ok, and the megabytes of its largest process."""
        data, started, largest = self.backend.settings.data, time.time(), 0
        child = Child("audit", [*SAGA, "--data", str(data), "audit", "--wait", "60"], data / "audit.log")
        run = asyncio.create_task(child.succeed())
        while not (await asyncio.wait([run], timeout=0.1))[0]:
            with suppress(psutil.Error):
                family = [own := psutil.Process(child.pid), *own.children(recursive=True)]
                largest = max(largest, *(each.memory_info().rss for each in family))
        run.result()
        return time.time() - started, largest / 1e6


@asynccontextmanager
async def running(kafka: bool, environment: Mapping[str, str] | None = None) -> AsyncIterator[Stack]:
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        command = [*SAGA, "--data", folder, "up", "--port", "0", *(["--kafka"] if kafka else [])]
        # Of the caller's settings none applies, so no real provider is ever called.
        own = dict.fromkeys((name for name in os.environ if name.startswith("SAGA_")), "") | dict(environment or {})
        up = Child("saga up", command, data / "up.log", own, signal.SIGINT)

        async def greeted() -> bool:
            return "Ready" in up.log.read_text()

        up.start()
        try:
            await up.until(greeted, 600)
            settings = find(Settings(data=data))
            async with Backend(settings) as backend, httpx.AsyncClient(timeout=60, trust_env=False) as http:
                urls = (await status.look(settings, http)).urls
                http.base_url = urls["inventory"]
                await client.restock(http, dict.fromkeys(work.SKUS, work.PLENTY))
                http.base_url = urls["orders"]
                yield Stack(backend, http, psutil.Process(up.pid))
        finally:
            await up.stop(60)


async def measure(kafka: bool, count: int, in_full: bool = False, **environment: str) -> Figures:
    async with running(kafka, environment) as stack:
        await stack.throughput("warm", count // 5)
        figures: Figures = {}

        @contextmanager
        def cost(kind: str, sagas: int) -> Iterator[None]:
            before = stack.cpu_seconds()
            yield
            for role, used in (stack.cpu_seconds() - before).items() if in_full else ():
                figures[f"CPU ms a saga, {kind}: {role}"] = 1000 * used / sagas

        with cost("batches", count):
            figures[work.BATCHES] = await stack.throughput("bulk", count)
        if in_full:
            with cost("singles", count // 2):
                figures[work.SINGLES] = await stack.singles(count // 2)
            figures["half the peak, orders/s"] = half = int(figures[work.BATCHES] / 2)
            figures |= work.latency_figures("half the peak", await stack.latency(half))
            with cost("20/s", 20 * work.LATENCY_SECONDS):
                figures |= work.latency_figures("20/s", await stack.latency(20))
            figures["idle, % of a core"] = await _idle(stack)
            figures[work.MEMORY] = max(process.memory_info().rss for process in stack.python()) / 1e6
        await stack.audit()
    return figures


async def _idle(stack: Stack, seconds: float = 5) -> float:
    def used() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in stack.python())

    before = used()
    await asyncio.sleep(seconds)
    return 100 * (used() - before) / seconds


async def soak(audits: int, count: int = work.LONG_RUN) -> list[Figures]:
    """One long run, to see whether it slows down or grows, and then each audit of it."""
    async with running(kafka=True) as stack:
        sizes: list[tuple[float, list[int]]] = []
        run = asyncio.create_task(stack.throughput("soak", count))
        while not run.done():
            sizes.append((time.time(), [process.memory_info().rss for process in stack.python()]))
            await asyncio.wait([run], timeout=1)
        times = sorted(time.timestamp() for time in (await stack.decided("soak")).values())
        figures = {work.BATCHES: run.result(), work.MEMORY: max(max(each) for _, each in sizes) / 1e6}
        audited = [await stack.audit() for _ in range(audits)]
    tenth = count // 10
    for name, (start, end) in {
        "second": (times[tenth], times[2 * tenth]),
        "last": (times[-tenth - 1], times[-1]),
    }.items():
        figures[f"{name} tenth, decisions/s"] = tenth / (end - start)
        figures[f"{name} tenth, all Python MB"] = max(sum(each) for at, each in sizes if start <= at <= end) / 1e6
    return [figures, *({f"audit of {count:,} orders, s": s, "the audit's process, MB": mb} for s, mb in audited)]
