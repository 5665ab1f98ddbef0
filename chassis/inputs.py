"""What handlers are given, and the provider calls that they may ask for in return."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Column, Index, Integer, Text, text
from sqlalchemy.schema import SchemaItem

from chassis.columns import Instant, Json
from contracts.envelope import Value


class Origin(NamedTuple):
    """Whom an input is about, and the event that led to it. What the handler emits inherits this."""

    subject: str
    event_id: str | None = None
    hops: int = 0
    trace: str | None = None


class Input(NamedTuple):
    """An event, a provider's answer, or something local such as a request or a timer."""

    value: Any
    key: str  # Of the row that it concerns.
    origin: Origin
    call: "QueuedCall | None" = None  # The stored call, if this is its claim or its answer.
    digest: str | None = None  # Of an event's data, to tell a duplicate from another event with its id.

    @classmethod
    def local(cls, value: object, subject: str) -> "Input":
        return cls(value, subject, Origin(subject))


class Call(Value):
    """A request to an outside provider. A handler returns it; a worker makes it, after the commit."""


class QueuedCall(NamedTuple):
    name: str
    arguments: str  # The call, as JSON.
    origin: Origin


@dataclass(kw_only=True, slots=True)
class Calling:
    """A row whose handlers ask for calls. They are made one at a time, in order, each until it is answered."""

    calls: tuple[QueuedCall, ...] = ()
    next_call: str | None = None
    due_at: datetime | None = None
    attempts: int = 0

    def queue_call(self, call: Call, origin: Origin, now: datetime) -> None:
        self.calls += (QueuedCall(type(call).__name__, call.model_dump_json(), origin),)
        if self.next_call is None:
            self.next_call, self.due_at = self.calls[0].name, now

    def awaits(self, call: QueuedCall) -> bool:
        """Whether this call is the one being made. If not, an answer to it is a duplicate."""
        return self.attempts > 0 and self.calls[0] == call

    def finish_call(self, now: datetime) -> None:
        self.calls, self.attempts = self.calls[1:], 0
        self.next_call, self.due_at = (self.calls[0].name, now) if self.calls else (None, None)


def calling_columns(table: str) -> list[SchemaItem]:
    """The columns of `Calling`, and the index by which the workers find what is due."""
    waiting = text("due_at IS NOT NULL")
    return [
        Column("calls", Json(tuple[QueuedCall, ...]), nullable=False),
        Column("next_call", Text),
        Column("due_at", Instant),
        Column("attempts", Integer, nullable=False),
        Index(f"{table}_due", "next_call", "due_at", sqlite_where=waiting, postgresql_where=waiting),
    ]
