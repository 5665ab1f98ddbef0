"""The relay: it moves committed events from the outbox to the broker, at least once and in order."""

from bisect import bisect
from itertools import accumulate

from sqlalchemy import bindparam, select

from chassis import bulk
from chassis.broker import MAX_RECORD_BYTES, Record
from chassis.node import Node
from chassis.tables import outbox

# More might never be acknowledged in time on a slow link, and so be sent again for ever.
MAX_BYTES = 2 * MAX_RECORD_BYTES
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
        unsent = await read(lambda db: db.execute(UNSENT, {"role": role, "limit": limit}).all())
        rows = unsent[: bisect(list(accumulate(len(row.value) for row in unsent)), MAX_BYTES)]
        if rows:
            await node.broker.publish([Record(*row[1:]) for row in rows])
            await run(lambda db: bulk.delete_by(db, outbox.c.id, [row[0] for row in rows]))
    return len(rows) == limit or len(rows) < len(unsent)
