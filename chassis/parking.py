"""Parking: a record that cannot be handled is set aside unchanged, so that it blocks nothing."""

import hashlib
import logging

from pydantic import ValidationError

from chassis import bulk
from chassis.batch import Batch
from chassis.broker import Record
from chassis.failure import describe
from chassis.inputs import Origin
from chassis.node import Node
from chassis.tables import dead_letters
from contracts.envelope import Envelope, MensagemEstacionada

log = logging.getLogger(__name__)


async def park(node: Node, record: Record, error: Exception) -> None:
    """No inbox row is written, or the inbox would swallow the redrive."""
    role, why = node.role.name, describe(error)
    # The id follows from the delivery, so a crash before the offset's commit parks nothing twice.
    delivery = (role, record.topic, record.partition, record.offset, record.key, record.value)
    letter = hashlib.blake2b(repr(delivery).encode(), digest_size=8).hexdigest()
    try:
        envelope = Envelope.read(record.headers)
        origin = Origin(envelope.subject, envelope.id, trace=envelope.traceparent)
    except ValidationError:
        origin = Origin(letter)

    def store(batch: Batch) -> None:
        if bulk.insert_new(batch.db, dead_letters, [(letter, role, why, batch.now, *record)]):
            batch.emit(MensagemEstacionada(letter=letter, role=role, error=why), origin)

    await node.transact(store)
    log.error("parked", extra={"subject": origin.subject, "letter": letter, "error": why})
