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
OLDEST = select(outbox).where(outbox.c.role == bindparam("role")).order_by(outbox.c.id).limit(bindparam("limit"))
SIZES = OLDEST.with_only_columns(outbox.c.id, func.length(outbox.c.value).label("size")).subquery()
BEFORE = select(SIZES.c.id, (func.sum(SIZES.c.size).over(order_by=SIZES.c.id) - SIZES.c.size).label("bytes")).subquery()
UNSENT = OLDEST.where(outbox.c.id <= select(func.max(BEFORE.c.id)).where(BEFORE.c.bytes < STEP_BYTES).scalar_subquery())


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
    # One replica relays at a time, so that a later event cannot overtake an earlier one.
    async with node.database.advisory_lock(f"relay {role}") as (read, run):
        rows = await read(lambda db: db.execute(UNSENT, {"role": role, "limit": limit}).all())
        if rows:
            await node.publish([Record(row.topic, row.key, row.headers, row.value) for row in rows])
            # Row 11 can commit before row 10. So delete exactly these rows, not "all up to the last id".
            await run(lambda db: bulk.delete_by(db, outbox.c.id, [row.id for row in rows]))
    return len(rows) == limit or sum(len(row.value) for row in rows) >= STEP_BYTES
