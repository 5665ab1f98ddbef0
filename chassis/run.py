"""Production: a role's steps, each repeated in a task of its own, and its HTTP routes."""

import asyncio
import gc
import logging
import os
import signal
from functools import partial

from fastapi import FastAPI

from chassis import calls, logs, tracing
from chassis.backend import Backend
from chassis.consume import consume, prune_inbox
from chassis.failure import Misconfigured, Unavailable
from chassis.http.operations import operations
from chassis.http.server import application, listen, serving
from chassis.node import Node
from chassis.relay import relay
from chassis.role import Role
from chassis.settings import Settings

log = logging.getLogger(__name__)

ONLOOKER_NICENESS = 10  # On a busy machine the saga goes first, and those who only watch catch up after.


async def run_steps(node: Node) -> None:
    """Until `node.stop()`. Each step under way is finished, and then the consumer leaves its group."""
    try:
        async with asyncio.TaskGroup() as tasks:
            if node.role.events:
                tasks.create_task(node.repeat(partial(consume, node), rest_seconds=node.role.pause_seconds))
                tasks.create_task(node.repeat(partial(prune_inbox, node), rest_seconds=60))
            if node.role.handlers:
                # A commit wakes the relay. The rest only ends for rows that another process left behind.
                tasks.create_task(node.repeat(partial(relay, node), wake=node.outbox_filled))
            for name in node.role.calls:
                tasks.create_task(calls.work(node, name))
            if node.role.chore:
                await node.role.chore(node)
    except* Misconfigured as errors:
        raise errors.exceptions[0] from None
    finally:
        if node.role.topics:
            await node.consumer.close()


def app_of(node: Node) -> FastAPI:
    own = [node.role.routes(node)] if node.role.routes else []
    return application(node.role.name, node.settings, *own, operations(node))


async def serve(role: Role, settings: Settings) -> None:
    """Be this role, as a whole process, until SIGINT or SIGTERM."""
    logs.configure(role.name, settings.log_level)
    flush_traces = tracing.start(role.name)
    with listen(settings) as listener:
        async with Backend(settings) as backend:
            node = Node(role, backend)
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, node.stop)
            if await _open(node):
                app = app_of(node)
                if role.watches:
                    os.nice(ONLOOKER_NICENESS)
                gc.freeze()  # What start-up made lives for good, so the collector need not walk it again.
                gc.set_threshold(20_000)  # A batch makes thousands of objects, and few cycles.
                async with serving(app, listener):
                    log.info("serving", extra={"address": f"{settings.host}:{listener.getsockname()[1]}"})
                    await run_steps(node)
    flush_traces()


async def _open(node: Node) -> bool:
    """Wait for the database. False if the node is stopped first."""
    while not node.stopping.is_set():
        try:
            await node.open()
        except Unavailable as error:
            log.warning("waiting for %s", error)
            await asyncio.sleep(1)
        else:
            return True
    return False
