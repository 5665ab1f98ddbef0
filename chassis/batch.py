"""One transaction of one role: lock the rows, run the handlers, write state and outbox together."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from chassis import bulk, tracing
from chassis.broker import MAX_RECORD_BYTES
from chassis.inputs import Input, Origin
from chassis.role import Role
from chassis.rows import Locked
from chassis.tables import outbox
from contracts.envelope import Event, write_headers


class Batch:
    """Owning a partition excludes nobody: a subject's inputs come by several topics, by HTTP and by timers.

    The row locks do. Every batch takes them once and in one order (inbox, rows, shared rows; each sorted),
    so that no two can deadlock.
    """

    def __init__(self, role: Role, db: Connection, now: datetime) -> None:
        self.role, self.db, self.now = role, db, now
        self.rows: Locked[Any] | None = None
        self.emitted: list[tuple[Origin, Event, Any]] = []
        self._shared: Locked[Any] | None = None

    def lock(self, keys: Collection[str]) -> Locked[Any]:
        """For callers that must see the rows before they know their inputs."""
        assert self.role.rows and self.rows is None, "a batch locks its rows once"
        self.rows = self.role.rows.lock(self.db, set(keys))
        return self.rows

    def apply(self, inputs: Sequence[Input]) -> None:
        if self.role.rows and self.rows is None:
            self.lock([input_.key for input_ in inputs])
        rows: dict[str, Any] = self.rows or {}
        locked: set[str] = set()
        if shared := self.role.shared:
            assert self._shared is None, "a batch locks its shared rows once"
            locked = {key for input_ in inputs for key in shared.keys(input_.value, rows.get(input_.key))}
            self._shared = shared.rows.lock_existing(self.db, locked)
        for input_ in map(tracing.handled, inputs):
            row = rows.get(input_.key)
            given = (
                shared.given(self._shared or {}, locked.intersection(shared.keys(input_.value, row))) if shared else {}
            )
            for event in self.role.decide(input_, row, given, self.now):
                self.emit(event, input_.origin, row)

    def emit(self, event: Event, origin: Origin, row: object = None) -> None:
        self.emitted.append((origin, event, row))

    def save(self) -> None:
        time = self.now.isoformat(timespec="microseconds")
        events = bulk.Write(outbox, [self._outbox_row(event, origin, time) for origin, event, _ in self.emitted])
        bulk.write(self.db, *(locked.changes() for locked in (self.rows, self._shared) if locked), events)
        if self.rows:
            self.rows.drop_placeholders(self.db)

    def _outbox_row(self, event: Event, origin: Origin, time: str) -> tuple[object, ...]:
        subject, cause, hops, trace = origin
        value = event.__pydantic_serializer__.to_json(event)
        if len(value) > MAX_RECORD_BYTES:
            raise ValueError(f"{type(event).__name__} would be over {MAX_RECORD_BYTES} bytes, too large to send")
        headers = write_headers(
            event, subject=subject, source=self.role.name, time=time, cause=cause, hops=hops + 1, trace=trace
        )
        return self.role.name, self.now, event.topic, event.key(subject).encode(), headers, value
