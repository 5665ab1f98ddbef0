"""Transactional outbox: an event is published if, and only if, the change that it reports was committed.

Problem: a database and a broker cannot commit together. Publishing before the commit may announce a change
that is then rolled back. Publishing after it loses the event if the process dies in between.

Guarantee: the unit of work inserts its events into the outbox table, in its own transaction. The relay
publishes them afterwards, oldest first, and deletes a row only when the broker has acknowledged it. So
delivery is at-least-once: if the process dies after publishing and before the delete, the rows are published
again with the same event ids, and the consumers' inboxes drop them.
"""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import bindparam, func, select

from chassis.brokers.interface import MAX_RECORD_BYTES, Record
from chassis.db import bulk
from chassis.inputs import Input, Origin
from chassis.role import RunningRole
from chassis.tables import outbox
from contracts.envelope import Event, write_headers

# A step ends with the row that takes it to this size. That bounds the relay's memory. And on a slow link a
# larger step might always time out, and so be sent again for ever.
STEP_BYTES = MAX_RECORD_BYTES
# The rows are locked, oldest first. Another replica's relay waits for them, so its later events cannot overtake.
OLDEST = select(outbox.c.id, func.length(outbox.c.value).label("size")).where(outbox.c.role == bindparam("role"))
SIZES = OLDEST.order_by(outbox.c.id).limit(bindparam("limit")).with_for_update().subquery()
BEFORE = select(SIZES.c.id, (func.sum(SIZES.c.size).over(order_by=SIZES.c.id) - SIZES.c.size).label("bytes")).subquery()
UNSENT = select(BEFORE.c.id).where(BEFORE.c.bytes < STEP_BYTES)


def entries(role: str, events: Iterable[tuple[Input, Event]], now: datetime) -> bulk.Write:
    """The outbox rows for these events, each given with the input that caused it."""
    time = now.isoformat(timespec="microseconds")
    records = [to_record(role, event, cause.origin, time) for cause, event in events]
    return bulk.Write(outbox, [(role, now, r.topic, r.key, r.headers, r.value) for r in records])


def to_record(role: str, event: Event, origin: Origin, time: str) -> Record:
    value = event.__pydantic_serializer__.to_json(event)
    if len(value) > MAX_RECORD_BYTES:  # The broker would refuse it, and it would block every later row.
        raise ValueError(f"{type(event).__name__} would be over {MAX_RECORD_BYTES} bytes, too large to send")
    subject, cause, hops, trace = origin
    headers = write_headers(event, subject=subject, source=role, time=time, cause=cause, hops=hops + 1, trace=trace)
    return Record(event.topic, event.key(subject).encode(), headers, value)


async def relay(node: RunningRole) -> bool:
    """One step of the relay. Returns whether more rows are waiting."""
    role, limit = node.role.name, node.settings.max_unacked
    # Row 11 can commit before row 10. So exactly these rows are deleted, not "all up to the last id".
    async with node.database.deleting_after(outbox.c.id, UNSENT, role=role, limit=limit) as rows:
        if rows:
            await node.publish([Record(topic, key, headers, value) for *_, topic, key, headers, value in rows])
    return len(rows) == limit or sum(len(row.value) for row in rows) >= STEP_BYTES
