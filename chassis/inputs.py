"""What goes into a unit of work and what comes out, and the provider calls that a handler may return."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple, Self

from pydantic import TypeAdapter
from sqlalchemy import Column, Index, Integer, Text, text
from sqlalchemy.schema import SchemaItem

from chassis.columns import Instant, Json
from contracts.envelope import Event, Value

END_OF_TIME = datetime(9000, 1, 1, tzinfo=UTC)


class Origin(NamedTuple):
    """The saga that an input is about, and the event that led to it. The handler's events inherit this."""

    subject: str
    event_id: str | None = None
    hops: int = 0
    trace: str | None = None


@dataclass(frozen=True, slots=True)
class Input:
    value: Any  # Its type chooses the handler.
    key: str  # Of the row that it concerns.
    origin: Origin

    @classmethod
    def local(cls, value: object, subject: str) -> Self:
        """An input that no event caused, such as an HTTP request."""
        return cls(value, subject, Origin(subject))


@dataclass(frozen=True, slots=True)
class Message(Input):
    """An event from the broker."""

    id: str
    digest: str | None  # Of its content.


@dataclass(frozen=True, slots=True)
class Timeout(Input):
    """A timer that is due."""


@dataclass
class Outcome:
    rows: Mapping[str, Any]
    duplicates: list[Input] = field(default_factory=list)
    events: list[tuple[Input, Event]] = field(default_factory=list)  # Each with its cause.
    granted: list[Any] = field(default_factory=list)  # The claims that got a lease.


class Call(Value):
    """A request to an outside provider. A handler returns it, and a worker makes it after the commit."""


class QueuedCall(NamedTuple):
    name: str
    arguments: str  # The call, as JSON.
    origin: Origin


QUEUE = TypeAdapter(tuple[QueuedCall, ...])


@dataclass(kw_only=True, slots=True)
class CallQueue:
    """The base class of a row whose handlers return calls. Only `chassis.calls` changes these fields."""

    calls: tuple[QueuedCall, ...] = ()
    next_call: str | None = None
    due_at: datetime | None = None
    attempts: int = 0


def call_queue_columns(table: str) -> list[SchemaItem]:
    """The columns of `CallQueue`, and the index by which the workers find what is due."""
    waiting = text("due_at IS NOT NULL")
    return [
        Column("calls", Json(tuple[QueuedCall, ...]), nullable=False),
        Column("next_call", Text),
        Column("due_at", Instant),
        Column("attempts", Integer, nullable=False),
        Index(f"{table}_due", "next_call", "due_at", sqlite_where=waiting, postgresql_where=waiting),
    ]


Calling, calling_columns = CallQueue, call_queue_columns  # Their names in the first release.
