"""Idempotent consumer: an event takes effect once, however often the broker delivers it.

Problem: delivery is at-least-once. A consumer that crashes before it commits its offset gets the same
records again, and so does the new owner after a consumer-group rebalance. A relay that crashes publishes
the same events again. Committing the offset first would not help: a crash would then lose the event.

Guarantee: the inbox table holds the id of each event that a role has handled. The id is inserted in the
transaction that handles the event, so it is there exactly when the effects are. A duplicate finds the id,
and its handler does not run.

Limit: ids are pruned after `SAGA_INBOX_RETENTION`, and events on different topics can come in any order. So
each handler also checks its row's status. It ignores a late event, and remembers a cancellation that is early.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection, select, tuple_

from chassis import dead_letters
from chassis.brokers.interface import Record
from chassis.db import bulk
from chassis.failure import IdReused, isolate
from chassis.inputs import Input, Message
from chassis.role import RunningRole
from chassis.tables import inbox

PRUNE_BATCH = 1000


async def consume(node: RunningRole, wait_seconds: float = 1) -> bool:
    """One step of the consumer. The offsets are committed last, when every record is handled or parked.

    Until then `poll` gives the same records again. Returns whether to take the next step without a pause.
    """
    records = await node.consumer.poll(node.settings.batch_size, wait_seconds)
    if records:
        await handle_or_park(node, await node.without_false_gaps(records))
        await node.consumer.commit()
    return not node.role.pause_seconds or len(records) in (0, node.settings.batch_size)


async def handle_or_park(node: RunningRole, records: Sequence[Record]) -> None:
    """Handle the records in one unit of work. If that fails, handle them singly and park those that fail.

    A database outage parks nothing: `isolate` passes it on, and the same records are tried again later.
    """

    async def handle(records: Sequence[Record]) -> None:
        await node.handle([node.role.read(record, node.settings.max_hops) for record in records])

    # A record without `ce_type` is malformed, so it is not skipped: it goes to the dead-letter queue.
    wanted = [record for record in records if (name := record.header("ce_type")) in node.role.events or not name]
    await dead_letters.park(node, await isolate(handle, wanted))


def admit(db: Connection, role: str, inputs: Sequence[Input], now: datetime) -> tuple[list[Input], list[Input]]:
    """Insert the messages' ids. Returns the inputs to handle, and the duplicates.

    If another replica is inserting the same id, the primary key makes this one wait for that transaction.
    Inputs that are not messages, such as HTTP requests, have no id and always pass.
    """
    digests = {each.id: each.digest for each in reversed(inputs) if isinstance(each, Message)}
    new_ids = bulk.insert_new(db, inbox, [(role, id_, now, digests[id_]) for id_ in sorted(digests)])
    fresh: list[Input] = []
    duplicates: list[Message] = []
    for input_ in inputs:
        if not isinstance(input_, Message):
            fresh.append(input_)
        elif input_.id in new_ids:
            new_ids.remove(input_.id)  # A second copy in this batch is a duplicate too.
            fresh.append(input_)
        else:
            duplicates.append(input_)
    if namesakes := _from_other_sources(db, role, duplicates):  # An id is unique only within its source.
        more, repeats = admit(db, role, [replace(each, id=f"{each.source} {each.id}") for each in namesakes], now)
        return fresh + more, [each for each in duplicates if each not in namesakes] + repeats
    return fresh, [*duplicates]


def _from_other_sources(db: Connection, role: str, duplicates: Sequence[Message]) -> list[Message]:
    """A different event with a known id is no duplicate. If it has the same source too, it is parked."""
    if not duplicates:
        return []
    known = bulk.among_keys(db.dialect.name, inbox.c.event_id)
    query = select(inbox.c.event_id, inbox.c.digest).where(inbox.c.role == role, known)
    digests = dict(bulk.with_keys(db, query, {message.id for message in duplicates}).all())
    different = [message for message in duplicates if digests.get(message.id) not in (None, message.digest)]
    for message in different:
        if digests[message.id].rpartition(" ")[0] == message.source:
            raise IdReused(f"another event had the id {message.id}; give its class a discriminator()")
    return different


async def prune(node: RunningRole) -> bool:
    """One step: delete a small batch of old ids. Replicas skip each other's rows, so none waits."""
    cutoff = node.clock() - timedelta(seconds=node.settings.inbox_retention)
    oldest = select(*inbox.primary_key).where(inbox.c.handled_at < cutoff).order_by(inbox.c.handled_at)
    batch = oldest.limit(PRUNE_BATCH).with_for_update(skip_locked=True)
    delete = inbox.delete().where(tuple_(*inbox.primary_key).in_(batch)).returning(inbox.c.role)
    deleted = await node.database.run(lambda db: db.execute(delete).all())
    return len(deleted) == PRUNE_BATCH
