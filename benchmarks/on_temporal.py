"""The saga on Temporal: a worker process, with local activities, which starts its own workflows eagerly."""

import asyncio
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import Any

from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from benchmarks import peer_steps
from benchmarks.work import Order, jobs

AT_ONCE = 16
STEPS = ("place", "charge", "reserve", "book", "ship", "cancel", "refund")


@workflow.defn
class Saga:
    @workflow.run
    async def run(self, order: Order) -> float:
        async def step(name: str) -> Any:
            return await workflow.execute_local_activity(name, order, start_to_close_timeout=timedelta(seconds=30))

        await step("place")
        if not await step("charge"):
            return float(await step("cancel"))
        if not await step("reserve"):
            decided = await step("cancel")
            await step("refund")
            return float(decided)
        await step("book")
        return float(await step("ship"))


async def main(url: str, queue: str, server: str) -> None:
    peer_steps.connect(url, 4)
    client, room = await Client.connect(server), asyncio.Semaphore(AT_ONCE)

    async def run(order: Order, due: float) -> float:
        await asyncio.sleep(due - time.time())
        async with room:
            start = client.execute_workflow(Saga.run, order, id=order["id"], task_queue=queue, request_eager_start=True)
            return float(await start) - due

    async with Worker(
        client,
        task_queue=queue,
        workflows=[Saga],
        activities=[activity.defn(getattr(peer_steps, name)) for name in STEPS],
        activity_executor=ThreadPoolExecutor(AT_ONCE),
        max_concurrent_activities=AT_ONCE,
        workflow_runner=UnsandboxedWorkflowRunner(),
    ):
        asked = jobs()
        while job := await asyncio.to_thread(next, asked, None):
            batch, report = job
            report(await asyncio.gather(*(run(order, due) for order, due in batch)))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:4]))
