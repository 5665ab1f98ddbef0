"""A shortcut past the relay: a transaction's events are sent from memory, straight after its commit.

Nothing depends on it. The events are in the outbox all the same, and the relay sends whatever is left there, as after
a crash. It only spares a lone event the relay's transaction. The rows that it has sent are deleted later, together.

Problem: an earlier event with the same key may still be in the outbox, written by another replica or before a crash.

Guarantee: the insert returns the row that each event is behind. The shortcut is taken only if there is none, or if
this process has sent that row, with that key. The saga's row is locked during the insert, so every earlier event of
that saga has been committed, and can be seen.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, bindparam, literal_column, select

from chassis.inputs import StoredEvent
from chassis.role import RunningRole
from chassis.tables import outbox
from messaging.envelope import Record

MOST_EVENTS = 16  # More than this means load, under which the relay's batches are as good.
DELETE_AFTER_SECONDS = 0.2  # Meanwhile another replica's relay may send a row again. The inbox drops that repeat.

# The search for the key's previous row goes only 100 rows back. Any row before those counts as if it had the key.
BEHIND = literal_column(
    "(SELECT max(earlier.id) FROM outbox AS earlier WHERE earlier.id < outbox.id "
    "AND (earlier.role = outbox.role AND earlier.key = outbox.key OR earlier.id < outbox.id - 100))",
    BigInteger,
)
# After a failover that lost commits, a new row can get the id of one that was sent. So the time must match too.
SENT = select(outbox.c.id).filter_by(id=bindparam("sent_id"), written_at=bindparam("sent_written_at"))
# A row that another relay has locked is that one's to delete.
DELETE = outbox.delete().where(outbox.c.id.in_(SENT.with_for_update(skip_locked=True)))


def place_in_line(events: int) -> tuple[ColumnElement[Any], ...]:
    """What the insert of so many events is to return."""
    return (outbox.c.id, BEHIND) if events <= MOST_EVENTS else ()


def stored_events(returned: Sequence[Any], records: Sequence[Record], now: datetime) -> list[StoredEvent]:
    """The ids rise in the order of the records."""
    return [StoredEvent(id_, now, behind, records[n]) for n, (id_, behind) in enumerate(sorted(returned))]


class DirectSender:
    def __init__(self, node: RunningRole) -> None:
        self.has_ready, self.has_sent = asyncio.Event(), asyncio.Event()
        self._node = node
        self._turn = asyncio.Lock()  # Or this process's own relay would repeat what is being sent.
        self._ready: Sequence[StoredEvent] = ()
        self._sent: list[StoredEvent] = []  # The broker has these, and the outbox still does.

    def take(self, events: Sequence[StoredEvent]) -> bool:
        """After their commit. False leaves them to the relay."""
        if self._ready or self._turn.locked() or not 0 < len(events) <= self._node.settings.max_unacked:
            return False
        ahead = {event.id: event.record.key for event in (*self._sent, *events)}
        if any(event.behind and ahead.get(event.behind) != event.record.key for event in events):
            return False
        self._ready = events
        self.has_ready.set()
        return True

    async def send(self) -> bool:
        """One step."""
        async with self._turn:
            events, self._ready = self._ready, ()
            if events:
                try:
                    await self._node.publish([event.record for event in events])
                except Exception:
                    self._node.outbox_filled.set()
                    raise
                self._sent += events
                self.has_sent.set()
        return False

    async def delete(self) -> None:
        if rows := {(event.id, event.written_at) for event in self._sent}:
            given = [{"sent_id": id_, "sent_written_at": at} for id_, at in sorted(rows)]
            await self._node.database.run(lambda db: db.execute(DELETE, given), flush=False)
            self._sent = [event for event in self._sent if (event.id, event.written_at) not in rows]

    async def delete_soon(self) -> bool:
        """One step."""
        if self._sent:
            await asyncio.sleep(DELETE_AFTER_SECONDS)
            await self.delete()
        return False

    async def give_way(self, relay: Callable[[RunningRole], Awaitable[bool]]) -> bool:
        """One step of the relay, which then finds in the outbox only what has not been sent."""
        async with self._turn:
            self._ready = ()
            await self.delete()
            return await relay(self._node)
