"""The two observers, wired together. Neither has a handler, so neither can emit anything."""

from functools import partial

from chassis.role import Role
from chassis.runtime.node import Node
from contracts.events import TOPICS
from observer import watching
from observer.alerts.watch import WATCHED
from observer.recorder import record
from observer.routes import routes
from observer.tables import STORE


async def keep_recording(node: Node) -> None:
    await node.repeat(partial(record, node), rest_seconds=0.5)  # Nobody waits for it, so let batches fill.


OBSERVER = Role("observer", STORE, routes=routes, background_task=keep_recording, watches=TOPICS)
MONITOR = Role("monitor", routes=watching.routes, background_task=watching.monitor, watches=WATCHED)
