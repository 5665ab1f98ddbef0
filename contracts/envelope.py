"""How any event travels: CloudEvents 1.0 in binary mode, with JSON data. Knows nothing of orders."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import AwareDatetime, ConfigDict, Field, StringConstraints, TypeAdapter, ValidationError
from pydantic_core import InitErrorDetails, PydanticCustomError

from contracts.limits import FailFast

Headers = Iterable[tuple[str, bytes | None]]

# No control characters: PostgreSQL cannot store NUL, and a terminal would obey the others.
PRINTABLE = r"^[^\x00-\x1f\x7f-\x9f]+$"
Label = Annotated[str, StringConstraints(max_length=256, pattern=PRINTABLE)]

DEAD_LETTERS = "saga.dead-letters"
MANY_VALUES = 10_000
ERRORS_KEPT = 3
ANY_JSON = TypeAdapter[Any](Any)
E = TypeVar("E", bound="Event")


class Value(FailFast):
    """Immutable data. Unknown fields are ignored, and errors never quote the input: it may be secret."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)


class Event(Value):
    """A fact about one subject. The class's name is its type on the wire."""

    topic: ClassVar[str]

    def identify(self, subject: str) -> str:
        """The id follows from the fact, so a fact stated twice is one fact."""
        return event_id(subject, type(self).__name__, self.discriminator())

    def discriminator(self) -> str:
        """What tells two events of this type apart, where a subject can have several."""
        return ""

    def key(self, subject: str) -> str:
        """Events with one key keep their order within a topic."""
        return subject


def read_event(kind: type[E], data: bytes) -> E:
    """The event in a record's value. An error holds none of the data, as a whole batch's errors are kept at once."""
    try:
        if sum(map(data.count, b",[{")) > MANY_VALUES:
            # From JSON, pydantic copies the data into the error of each missing field. From objects, they share it.
            kind.model_validate(ANY_JSON.validate_json(data), strict=False)
        return kind.model_validate_json(data)
    except ValidationError as error:
        errors = [
            InitErrorDetails(type=PydanticCustomError(each["type"], each["msg"]), loc=each["loc"], input=None)
            for each in error.errors()[:ERRORS_KEPT]
        ]
    raise ValidationError.from_exception_data(kind.__name__, errors, hide_input=True)


def event_id(subject: str, type_: str, discriminator: str = "") -> str:
    return f"{subject}/{type_}/{discriminator}" if discriminator else f"{subject}/{type_}"


class Envelope(Value):
    """An event's headers."""

    specversion: Annotated[Literal[b"1.0"], Field(alias="ce_specversion")]
    id: Annotated[Label, Field(alias="ce_id")]
    type: Annotated[Label, Field(alias="ce_type")]
    source: Annotated[Label, Field(alias="ce_source")]
    subject: Annotated[Label, Field(alias="ce_subject", max_length=128)]
    time: Annotated[AwareDatetime | None, Field(alias="ce_time")] = None
    cause: Annotated[Label | None, Field(alias="ce_causationid")] = None
    hops: Annotated[int, Field(alias="ce_hops", ge=0, lt=2**31)] = 0
    traceparent: Label | None = None

    @classmethod
    def read(cls, headers: Headers) -> Self:
        return cls.model_validate(dict(headers))


def write_headers(
    event: Event, *, subject: str, source: str, time: str, cause: str | None, hops: int, trace: str | None
) -> list[tuple[str, bytes | None]]:
    """The headers that `Envelope.read` reads back. `time` is RFC 3339."""
    headers = {
        "content-type": "application/json",
        "ce_specversion": "1.0",
        "ce_id": event.identify(subject),
        "ce_type": type(event).__name__,
        "ce_source": source,
        "ce_subject": subject,
        "ce_time": time,
        "ce_causationid": cause,
        "ce_hops": str(hops),
        "traceparent": trace,
    }
    return [(name, value.encode()) for name, value in headers.items() if value is not None]


class MensagemEstacionada(Event):
    """Message parked: a role could not handle it, and keeps it as a dead letter."""

    topic = DEAD_LETTERS
    letter: Label
    role: Label
    error: str

    def discriminator(self) -> str:
        return self.letter


class ChamadaSemResposta(Event):
    """Call unanswered: a provider has given neither yes nor no for several tries. The tries go on."""

    topic = DEAD_LETTERS
    call: Label
    role: Label
    attempts: int
    error: str

    def discriminator(self) -> str:
        return self.call


class ChamadaEstacionada(Event):
    """Call parked: it is not made again until an operator retries it or records its answer."""

    topic = DEAD_LETTERS
    call: Label
    role: Label
    error: str
    parked_at: AwareDatetime

    def discriminator(self) -> str:
        return f"{self.call}/{self.parked_at:%Y%m%dT%H%M%S.%f}"


ANNOUNCEMENTS: dict[str, type[Event]] = {
    event.__name__: event for event in (MensagemEstacionada, ChamadaSemResposta, ChamadaEstacionada)
}
