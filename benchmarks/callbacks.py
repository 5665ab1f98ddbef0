"""A lesson: where to put the slow work that follows a send's acknowledgement, such as deleting an outbox row."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from aiokafka import AIOKafkaProducer

from benchmarks.work import Figures
from chassis.brokers.kafka.broker import KafkaBroker
from chassis.settings import Settings
from workbench.stack.servers import throwaway

SENDS, BATCH = 2000, 500


def slow_work(*_: object) -> None:
    time.sleep(0.002)  # As long as one small committed statement, whether for one row or for a batch.


async def inside_callbacks(sends: list[Any]) -> None:
    for send in sends:
        send.add_done_callback(slow_work)
    await asyncio.gather(*sends)


async def handed_to_threads(sends: list[Any]) -> None:
    async def follow(send: Any) -> None:
        await send
        await asyncio.to_thread(slow_work)

    await asyncio.gather(*map(follow, sends))


async def once_for_the_batch(sends: list[Any]) -> None:
    await asyncio.gather(*sends)
    await asyncio.to_thread(slow_work)


async def measure() -> dict[str, Figures]:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(8))
    results = {}
    async with throwaway(Settings(), kafka=True) as settings:
        await (broker := KafkaBroker(settings)).prepare(["lesson"])
        await broker.close()
        async with AIOKafkaProducer(bootstrap_servers=settings.kafka_servers, enable_idempotence=True) as producer:
            for way in (
                once_for_the_batch,
                inside_callbacks,
                handed_to_threads,
                once_for_the_batch,
            ):  # The first warms up.
                results[f"acks: {way.__name__.replace('_', ' ')}"] = await _run(
                    producer, f"{settings.prefix}lesson", way
                )
    return results


async def _run(producer: Any, topic: str, way: Any) -> Figures:
    longest = 0.0

    async def feel_stalls() -> None:
        nonlocal longest
        while True:
            before = time.perf_counter()
            await asyncio.sleep(0.001)
            longest = max(longest, time.perf_counter() - before)

    feeling, started = asyncio.create_task(feel_stalls()), time.perf_counter()
    for start in range(0, SENDS, BATCH):
        await way([await producer.send(topic, b"x" * 300, b"%d" % n) for n in range(start, start + BATCH)])
    seconds = time.perf_counter() - started
    await asyncio.sleep(0.01)
    feeling.cancel()
    return {"sends/s": SENDS / seconds, "longest stall of the loop, ms": 1000 * longest}
