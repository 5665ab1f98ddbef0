"""Consuming: each event takes effect once, however often it is delivered."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from sqlalchemy import select, tuple_

from chassis import bulk, metrics
from chassis.batch import Batch
from chassis.broker import Record
from chassis.failure import isolate
from chassis.inputs import Input, Origin
from chassis.node import Node
from chassis.parking import park
from chassis.tables import inbox
from contracts.envelope import Envelope

PRUNE_BATCH = 1000


class TooManyHops(Exception):
    pass


async def consume(node: Node, wait_seconds: float = 1) -> bool:
    """One step: take a batch from the broker, handle it or park it, and only then commit its offsets."""
    records = await node.consumer.poll(node.settings.batch_size, wait_seconds)
    if records:
        await handle_or_park(node, records)
        await node.consumer.commit()
    return not node.role.pause_seconds or len(records) in (0, node.settings.batch_size)


async def handle_or_park(node: Node, records: Sequence[Record]) -> None:
    async def together(records: Sequence[Record]) -> Sequence[None]:
        inputs = [read(node, record) for record in records]
        await node.transact(partial(handle, inputs=inputs))
        return [None] * len(records)

    # A record with no type is nobody's to skip: it goes on, fails to be read, and is parked.
    wanted = [r for r in records if (name := r.header("ce_type")) in node.role.events or not name]
    if wanted:
        metrics.BATCH_SIZE.labels(node.role.name).observe(len(wanted))
        for record, error in zip(wanted, await isolate(together, wanted), strict=True):
            if error:
                await park(node, record, error)


def read(node: Node, record: Record) -> Input:
    envelope = Envelope.read(record.headers)
    if envelope.hops > node.settings.max_hops:
        raise TooManyHops(f"over {node.settings.max_hops} hops from its first cause, so probably in a loop")
    event = node.role.events[envelope.type].model_validate_json(record.value or b"")
    origin = Origin(envelope.subject, envelope.id, envelope.hops, envelope.traceparent)
    return Input(event, node.role.row_key(event, envelope.subject), origin)


def handle(batch: Batch, inputs: Sequence[Input]) -> None:
    """The consume transaction. The inbox rows commit with the effects, or neither does.

    If a replica is inserting the same inbox row, this waits for it, and then finds the event done.
    """
    by_id: dict[str, Input] = {}
    for input_ in inputs:
        by_id.setdefault(str(input_.origin.event_id), input_)
    fresh = bulk.insert_new(batch.db, inbox, [(batch.role.name, id_, batch.now) for id_ in sorted(by_id)])
    batch.apply([input_ for id_, input_ in by_id.items() if id_ in fresh])


async def prune_inbox(node: Node) -> bool:
    """One step: forget a few old events. Should one come again, the rows' statuses make it harmless."""
    cutoff = node.clock() - timedelta(seconds=node.settings.inbox_retention)
    oldest = select(*inbox.primary_key).where(inbox.c.handled_at < cutoff).order_by(inbox.c.handled_at)
    some = oldest.limit(PRUNE_BATCH).with_for_update(skip_locked=True)  # Replicas take different rows.
    forget = inbox.delete().where(tuple_(*inbox.primary_key).in_(some)).returning(inbox.c.role)
    return len(await node.database.run(lambda db: db.execute(forget).all())) == PRUNE_BATCH
