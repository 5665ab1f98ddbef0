"""Consuming: each event takes effect once, however often it is delivered."""

import hashlib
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
from contracts.envelope import DEAD_LETTERS, Envelope

PRUNE_BATCH = 1000


class TooManyHops(Exception):
    pass


class IdReused(Exception):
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
    content = repr((envelope.source, envelope.cause, record.value)).encode()
    digest = None if event.topic == DEAD_LETTERS else hashlib.blake2b(content, digest_size=8).hexdigest()
    return Input(event, node.role.row_key(event, envelope.subject), origin, digest=digest)


def handle(batch: Batch, inputs: Sequence[Input]) -> None:
    """The consume transaction. The inbox rows commit with the effects, or neither does.

    If a replica is inserting the same inbox row, this waits for it, and then finds the event done.
    """
    role, by_id = batch.role.name, {str(input_.origin.event_id): input_ for input_ in reversed(inputs)}
    fresh = bulk.insert_new(batch.db, inbox, [(role, id_, batch.now, by_id[id_].digest) for id_ in sorted(by_id)])
    new = [
        input_ for input_ in inputs if input_.origin.event_id in fresh and by_id[str(input_.origin.event_id)] is input_
    ]
    if len(new) < len(inputs):
        among = bulk.among_keys(batch.db.dialect.name, inbox.c.event_id)
        seen = select(inbox.c.event_id, inbox.c.digest).where(inbox.c.role == role, among)
        digests = dict(bulk.with_keys(batch.db, seen, by_id).all())
        for input_ in inputs:
            if digests.get(input_.origin.event_id) not in (None, input_.digest):
                raise IdReused(f"another event had the id {input_.origin.event_id}; give its class a discriminator()")
        for input_ in inputs:
            if not any(input_ is each for each in new):
                metrics.DUPLICATES.labels(role, type(input_.value).__name__).inc()
    batch.apply(new)


async def prune_inbox(node: Node) -> bool:
    """One step: forget a few old events. Should one come again, the rows' statuses make it harmless."""
    cutoff = node.clock() - timedelta(seconds=node.settings.inbox_retention)
    oldest = select(*inbox.primary_key).where(inbox.c.handled_at < cutoff).order_by(inbox.c.handled_at)
    some = oldest.limit(PRUNE_BATCH).with_for_update(skip_locked=True)  # Replicas take different rows.
    forget = inbox.delete().where(tuple_(*inbox.primary_key).in_(some)).returning(inbox.c.role)
    return len(await node.database.run(lambda db: db.execute(forget).all())) == PRUNE_BATCH
