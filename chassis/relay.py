"""The relay: it moves committed events from the outbox to the broker, at least once and in order."""

from sqlalchemy import bindparam, select

from chassis import bulk
from chassis.broker import Record
from chassis.node import Node
from chassis.tables import outbox

UNSENT = (
    select(outbox.c.id, outbox.c.topic, outbox.c.key, outbox.c.headers, outbox.c.value)
    .where(outbox.c.role == bindparam("role"))
    .order_by(outbox.c.id)
    .limit(bindparam("limit"))
)


async def relay(node: Node) -> bool:
    """One step: publish the oldest rows, wait for the broker to have them all, then delete exactly those.

    Ids become visible out of order, so neither a cursor nor "delete up to the last id" would be safe.
    If the delete is lost the rows go out again, and inboxes drop the repeats. Replicas take turns, so that
    a later row cannot overtake an earlier one.
    """
    role, limit = node.role.name, node.settings.max_unacked
    async with node.database.turn(f"relay {role}") as (read, run):
        rows = await read(lambda db: db.execute(UNSENT, {"role": role, "limit": limit}).all())
        if rows:
            await node.broker.publish([Record(*row[1:]) for row in rows])
            await run(lambda db: bulk.delete_by(db, outbox.c.id, [row[0] for row in rows]))
    return len(rows) == limit
