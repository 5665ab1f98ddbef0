"""A role: everything that one kind of process is made of. Each service's `service.py` builds its own."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from chassis import metrics
from chassis.backend import Backend
from chassis.handlers import Handlers
from chassis.inputs import Call, Calling, Input
from chassis.rows import Declared, Rows
from chassis.sandbox import Sandbox
from chassis.schema import Store
from contracts.envelope import Event

if TYPE_CHECKING:
    from fastapi import APIRouter

    from chassis.node import Node


@dataclass(frozen=True)
class Shared:
    """Rows that subjects compete for. A batch locks them once, and all its handlers see the same ones."""

    rows: Rows[Any]
    keys: Callable[[Any, Any], Iterable[str]]  # Those that an input and its own row may need.
    view: type  # What handlers ask for. It is built from the locked rows, by key.

    def given(self, existing: Mapping[str, Any], keys: Collection[str]) -> dict[type, object]:
        return {self.view: self.view(Declared(existing, keys))}


@dataclass(frozen=True)
class Provider:
    """An outside system: how to reach it, and an async function for each call, which returns its answer."""

    connect: type[Sandbox[Any]] | Callable[[Backend], Awaitable[Any]]
    calls: Handlers
    setting: str = ""  # The environment variable that names a real provider. See `with_real_provider`.

    @property
    def sandbox(self) -> type[Sandbox[Any]] | None:
        return self.connect if isinstance(self.connect, type) and issubclass(self.connect, Sandbox) else None

    async def open(self, backend: Backend) -> Any:
        connect: Any = self.sandbox.connect if self.sandbox else self.connect
        return await connect(backend)


@dataclass(frozen=True)
class Role:
    name: str
    store: Store | None = None
    handlers: Handlers = field(default_factory=Handlers)
    rows: Rows[Any] | None = None  # One for each subject, unless `row_key` says otherwise.
    row_key: Callable[[Any, str], str] = lambda event, subject: subject
    shared: Shared | None = None
    provider: Provider | None = None
    routes: Callable[["Node"], "APIRouter"] | None = None
    chore: Callable[["Node"], Awaitable[None]] | None = None  # Runs beside the steps, until the node stops.
    committed: Callable[[Any, Event], None] | None = None  # Told of each event emitted, with its row.
    pause_seconds: float = 0  # After a batch that was not full. For a role that nobody is waiting on.
    watches: tuple[str, ...] = ()  # Topics that the chore reads for itself, in a role with no handlers.

    def __post_init__(self) -> None:
        """Refuse wiring that would drop an output in silence."""
        for handler in self.handlers.values():
            for kind in handler.gives:
                what = f"{handler.function.__name__} returns {kind.__name__}"
                if not issubclass(kind, Event | Call):
                    raise TypeError(f"{what}, which is neither an Event nor a Call")
                if issubclass(kind, Call) and kind not in self.calls.values():
                    raise TypeError(f"{what}, but the provider of {self.name} has no such call")
        if self.calls and not (self.rows and issubclass(self.rows.kind, Calling)):
            raise TypeError(f"{self.name} has a provider, so its row must be a {Calling.__name__}")
        if len({kind.__name__ for kind in self.handlers}) < len(self.handlers):
            raise TypeError(f"{self.name} handles two classes with one name, and messages carry only the name")

    @cached_property
    def events(self) -> dict[str, type[Event]]:
        """The events that it subscribes to, by name."""
        return {kind.__name__: kind for kind in self.handlers if issubclass(kind, Event)}

    @cached_property
    def calls(self) -> dict[str, type[Call]]:
        return {kind.__name__: kind for kind in (self.provider.calls if self.provider else ())}

    @cached_property
    def topics(self) -> tuple[str, ...]:
        return self.watches or tuple(sorted({event.topic for event in self.events.values()}))

    def decide(self, input_: Input, row: Any, shared: Mapping[type, object], now: datetime) -> list[Event]:
        """Run an input's handler. It changes the row; calls are queued there, and events are returned.

        A call that is due is an input too, a claim: it is made only if its handler gives it back.
        """
        value = input_.value
        handler = self.handlers.get(type(value))
        if handler is None and isinstance(value, Call):
            return []
        answers = None if isinstance(value, Call) else input_.call
        if answers and not row.awaits(answers):
            metrics.DUPLICATES.labels(self.name, type(value).__name__).inc()
            return []
        outputs = self.handlers[type(value)](value, {type(row): row, datetime: now, **shared})
        if (isinstance(value, Call) and value not in outputs) or answers:
            row.finish_call(now)
        for output in outputs:
            if isinstance(output, Call) and output != value:
                row.queue_call(output, input_.origin, now)
        return [output for output in outputs if isinstance(output, Event)]
