"""A role's transactional outbox. The pattern is in `messaging/outbox.py` and `messaging/relay.py`.

The unit of work stores a whole batch's events at once, and each role relays its own rows.
"""

from collections.abc import Iterable
from datetime import datetime
from functools import cache, partial
from typing import Any

from sqlalchemy import Connection, Select

from chassis import direct
from chassis.inputs import Input, Origin, StoredEvent
from chassis.role import RunningRole
from chassis.tables import MESSAGING, outbox
from messaging import Event, envelope
from messaging.envelope import Record
from messaging.outbox import store
from messaging.relay import oldest, up_to_bytes
from messaging.relay import relay as relay_batch


def write(db: Connection, role: str, events: Iterable[tuple[Input, Event]], now: datetime) -> list[StoredEvent]:
    """Store these events, in order. Each is given with the input that caused it."""
    time = now.isoformat(timespec="microseconds")
    records = [to_record(role, event, cause.origin, time) for cause, event in events]
    returned = store(db, role, records, now, MESSAGING, direct.place_in_line(len(records)))
    return direct.stored_events(returned, records, now)


def to_record(role: str, event: Event, origin: Origin, time: str) -> Record:
    """The id follows from the fact, so a handler that runs again after a restore does not make a second event."""
    subject, cause, hops, trace = origin
    return envelope.to_record(event, event.identify(subject), subject, role, time, cause, hops + 1, trace)


async def relay(node: RunningRole) -> bool:
    """One step of the relay. Returns whether more rows are waiting."""
    limit = node.settings.max_unacked
    begin = partial(node.database.begin, flush=False)  # A lost delete only repeats a send.
    sent = await relay_batch(begin, node.publish, outbox, _batch(node.role.name, limit))
    return len(sent) == limit or sum(len(record.value or b"") for record in sent) >= STEP_BYTES


# What only production needs. A step ends with the row that takes it to this size, which bounds the relay's memory.
# And on a slow link a larger step might always time out, and so be sent again for ever.
STEP_BYTES = envelope.MAX_RECORD_BYTES


@cache
def _batch(role: str, limit: int) -> Select[Any]:
    """The role's oldest rows, as far as they fit in a step."""
    return up_to_bytes(oldest(outbox).where(outbox.c.role == role).limit(limit), outbox, STEP_BYTES)
