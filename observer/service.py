"""The two onlookers, wired together. Neither has a handler, so neither can emit anything."""

from functools import partial

from chassis.node import Node
from chassis.role import Role
from contracts.events import TOPICS
from observer import watching
from observer.alerts.watch import WATCHED
from observer.recorder import record
from observer.routes import routes
from observer.tables import STORE


async def keep_recording(node: Node) -> None:
    await node.repeat(partial(record, node), rest_seconds=0.5)  # Nobody waits for it, so let batches fill.


OBSERVER = Role("observer", STORE, routes=routes, chore=keep_recording, watches=TOPICS)
MONITOR = Role("monitor", routes=watching.routes, chore=watching.monitor, watches=WATCHED)
