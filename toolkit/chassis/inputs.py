"""What goes into a unit of work and what comes out, and the provider calls that a handler may return."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, ClassVar, NamedTuple, NewType, Self

from pydantic import PlainSerializer, TypeAdapter
from sqlalchemy import Column, Index, Integer, Text, text
from sqlalchemy.schema import SchemaItem

from chassis.columns import Instant, Json
from messaging.envelope import Event, Record
from messaging.inbox import inbox_key
from messaging.validation import Value

END_OF_TIME = datetime(9000, 1, 1, tzinfo=UTC)


def name_of(kind: type) -> str:
    """As records, scenarios and diagrams have it. An event keeps this name when its class is renamed."""
    return kind.type_name if issubclass(kind, Event) else kind.__name__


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
class Received(Input):
    """An event from the broker."""

    id: str
    source: str
    digest: str  # Its source, a space, and a hash of its content.

    @property
    def inbox_key(self) -> str:
        return inbox_key(self.source, self.id)


@dataclass(frozen=True, slots=True)
class Timeout(Input):
    """A timer that is due."""


class StoredEvent(NamedTuple):
    id: int
    written_at: datetime
    behind: int | None  # The latest row in the outbox that may have to be sent before this one.
    record: Record


@dataclass
class Outcome:
    rows: Mapping[str, Any]
    duplicates: list[Input] = field(default_factory=list)
    events: list[tuple[Input, Event]] = field(default_factory=list)  # Each with its cause.
    stored: Sequence[StoredEvent] = ()  # The events' rows in the outbox, if they are few. See `direct.py`.
    granted: list[Any] = field(default_factory=list)  # The claims that got a lease.


IdempotencyKey = NewType("IdempotencyKey", str)  # A call's function asks for it with a third parameter of this type.


class Call(Value):
    """A request to an outside provider. A handler returns it, and a worker makes it after the commit."""

    # The chassis makes each call's key, unless this names the field in which the handler has put one.
    key_field: ClassVar[str | None] = None

    _delay: timedelta = timedelta()
    _error: str | None = None
    _key_prefix: str = ""

    def idempotency_key(self, key: str) -> str:
        """The key to send to the provider, given one that is unique within this database.

        A provider remembers keys after a database is deleted. It would answer a reused id with the earlier result.
        """
        return self._key_prefix + key

    def delayed_by(self, delay: timedelta) -> Self:
        self._delay = delay
        return self

    def parked_because(self, error: str) -> Self:
        """It is not made until an operator says so."""
        self._error = error
        return self


class Poll(Call):
    """A call that names the provider's own reference, and so is safe to repeat with no idempotency key.

    The row's next call replaces it, even while it is under way. Its answer is then dropped.
    """


def key_safe(subject: str) -> str:
    """A saga's id in a form that fits an idempotency key, which is often an HTTP header."""
    plain = re.fullmatch(r"[\w.-]+", subject, re.ASCII)
    return subject if plain else "~" + hashlib.blake2b(subject.encode(), digest_size=16).hexdigest()


class QueuedCall(NamedTuple):
    name: str
    arguments: str  # The call, as JSON.
    origin: Origin
    since: datetime | None = None  # When it was queued or, if that is unknown, when it first failed.
    error: str | None = None  # Why its last attempt failed, or why it is parked.
    key: str | None = None  # The idempotency key, if the chassis made it.

    def is_same_call(self, other: "QueuedCall") -> bool:
        return self[:4] == other[:4]


# Only a call that has a key is stored with one. A replica that knows nothing of stored keys can read the others,
# and cannot read these, which it would send under a key of its own.
StoredCall = Annotated[QueuedCall, PlainSerializer(lambda call: call[:] if call.key else call[:-1])]
QUEUE = TypeAdapter(tuple[StoredCall, ...])


@dataclass(kw_only=True, slots=True)
class CallQueue:
    """The base class of a row whose handlers return calls. Only `chassis.calls` changes these fields."""

    calls: tuple[QueuedCall, ...] = ()
    next_call: str | None = None
    due_at: datetime | None = None
    attempts: int = 0

    @property
    def call_is_parked(self) -> bool:
        return self.due_at == END_OF_TIME


def call_queue_columns(table: str) -> list[SchemaItem]:
    """The columns of `CallQueue`, and the index by which the workers find what is due."""
    waiting = text("due_at IS NOT NULL")
    return [
        Column("calls", Json(tuple[StoredCall, ...]), nullable=False),
        Column("next_call", Text),
        Column("due_at", Instant),
        Column("attempts", Integer, nullable=False),
        Index(f"{table}_due", "next_call", "due_at", sqlite_where=waiting, postgresql_where=waiting),
    ]
