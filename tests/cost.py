"""What a piece of work costs, in measures that do not depend on the machine's load."""

import cProfile
import tracemalloc
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass

from chassis.runtime.node import Node
from workbench.stack.in_process import client_of

MIB = 2**20


@dataclass
class Cost:
    peak_bytes: int = 0
    kept_bytes: int = 0
    calls: int = 0


@contextmanager
def measured():
    cost, profile = Cost(), cProfile.Profile()
    tracemalloc.start()
    try:
        with profile:
            yield cost
        cost.kept_bytes, cost.peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    cost.calls = sum(entry.callcount for entry in profile.getstats())


@asynccontextmanager
async def routes_of(role, backend):
    """A client for a role that does nothing but answer it."""
    node = await Node(role, backend).open()
    async with client_of(node) as http:
        yield http
    await node.consumer.close()


async def send(http, method, path, body):
    """In parts, as a server receives it."""

    async def parts():
        for start in range(0, len(body), 2**16):
            yield body[start : start + 2**16]

    return await http.request(method, path, content=parts(), headers={"content-type": "application/json"})


def repeated(item, count):
    return b"[%b]" % b",".join([item] * count)
