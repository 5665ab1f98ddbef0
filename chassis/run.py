"""Production: a role's steps, each repeated in a task of its own, and its HTTP routes."""

import asyncio
from functools import partial

from fastapi import FastAPI

from chassis import calls
from chassis.consume import consume, prune_inbox
from chassis.failure import Misconfigured
from chassis.http.operations import operations
from chassis.http.server import application
from chassis.node import Node
from chassis.relay import relay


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
