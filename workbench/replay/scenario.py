"""What a scenario file may say. The loader gives every scalar as text, and these types say what it means."""

import re
from collections.abc import Callable, Collection
from datetime import timedelta
from difflib import get_close_matches
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, WithJsonSchema, model_validator

from chassis.ops.http.server import Body
from contracts.events import EVENTS, TOPICS
from contracts.values import Name, Reason, Warehouse
from orders.request import NewOrder
from workbench.bugs import BUGS
from workbench.parts import real_parts

SECONDS = {"s": 1, "m": 60, "h": 3600}
DURATION = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,6})?) ?([smh])")
Point = Literal["before_commit", "after_commit", "after_publish", "after_call"]


def suggest(word: object, known: Collection[str]) -> str:
    close = get_close_matches(str(word), known, n=1)
    return f"did you mean {close[0]}?" if close else f"there are: {', '.join(known)}"


def _one_of(what: str, known: Collection[str]) -> Callable[[str], str]:
    def check(name: str) -> str:
        if name not in known:
            raise ValueError(f"no {what} is called {name!r}; {suggest(name, known)}")
        return name

    return check


def _duration(text: object) -> timedelta:
    if not (match := DURATION.fullmatch(str(text))):
        raise ValueError("must be a time such as 30s, 10m or 2h")
    return timedelta(seconds=float(match[1]) * SECONDS[match[2]])


def _whole_quantities(body: Any) -> Any:
    """`POST /orders` insists on JSON numbers for quantities."""
    if not isinstance(body, dict) or not isinstance(body.get("lines"), list):
        return body
    return body | {"lines": [_whole_quantity(line) for line in body["lines"]]}


def _whole_quantity(line: Any) -> Any:
    match = isinstance(line, dict) and re.fullmatch(r"(-?[0-9]{1,18})(\.00?)?", str(line.get("quantity")))
    return line | {"quantity": int(match[1])} if match else line


def _enum(names: Collection[str]) -> WithJsonSchema:
    return WithJsonSchema({"enum": list(names)})


ROLES = list(real_parts().roles)
RoleName = Annotated[str, AfterValidator(_one_of("role", ROLES)), _enum(ROLES)]
EventName = Annotated[str, AfterValidator(_one_of("event", EVENTS)), _enum(EVENTS)]
TopicName = Annotated[str, AfterValidator(_one_of("topic", TOPICS)), _enum(TOPICS)]
BugName = Annotated[str, AfterValidator(_one_of("bug", BUGS)), _enum(BUGS)]
Duration = Annotated[
    timedelta, PlainValidator(_duration), WithJsonSchema({"type": "string", "pattern": DURATION.pattern})
]
Number = Annotated[int, Field(ge=0, le=10**12)]
OrNull = BeforeValidator(lambda text: None if text in ("null", "~", "") else text)


class Selector(Body):
    event: EventName
    to: RoleName
    order: Name | None = None

    def covers(self, event: str | None, to: str, order: str | None) -> bool:
        return (event, to) == (self.event, self.to) and self.order in (None, order)


class Crash(Body):
    role: RoleName
    at: Point


class Deliver(Body):
    to: RoleName
    events: list[str]


class Answer(Body):
    role: RoleName
    key: str
    lose: Literal["request", "reply"] | None = None


class ExpectedOrder(Body):
    status: Literal["pending", "confirmed", "shipped", "cancelled"] | None = None
    reason: Annotated[Reason | None, OrNull] = None
    charges: Number | None = None
    refunds: Number | None = None
    parcels: Number | None = None
    events: list[EventName] | None = None
    sequence: list[EventName] | None = None


class Expectation(Body):
    orders: dict[Name, ExpectedOrder] = Field(default_factory=dict)
    stock: dict[Name, Number] = Field(default_factory=dict)
    slots: dict[Name, Number] = Field(default_factory=dict)
    dead_letters: Number | None = None


class Step(Body):
    """Exactly one of these. docs/scenarios.md says what each does."""

    place: Annotated[NewOrder | None, BeforeValidator(_whole_quantities)] = None
    refuse: Annotated[dict[str, Any] | None, BeforeValidator(_whole_quantities)] = None
    cancel: Name | None = None
    wait: Duration | None = None
    hold: Selector | None = None
    release: Selector | None = None
    duplicate: Selector | None = None
    forget: RoleName | None = None
    stop: RoleName | None = None
    start: RoleName | None = None
    disconnect: RoleName | None = None
    reconnect: RoleName | None = None
    crash: Crash | None = None
    break_: Selector | None = Field(None, alias="break")
    junk: TopicName | None = None
    redrive: RoleName | None = None
    discard: RoleName | None = None
    expect: Expectation | None = None
    # Single moves, for `manual` scenarios.
    relay: RoleName | None = None
    deliver: Deliver | None = None
    claim: RoleName | None = None
    answer: Answer | None = None
    sweep: Literal["orders"] | None = None

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        if len(self.model_fields_set) != 1:
            raise ValueError("a step does exactly one thing; start each with a dash")
        return self

    def only(self) -> tuple[str, Any]:
        (name,) = self.model_fields_set
        return name, getattr(self, name)


class Shelf(Body):
    available: Number
    warehouse: Warehouse | None = None


def _shelf(value: object) -> object:
    return value if isinstance(value, dict) else {"available": value}


class Scenario(Body):
    name: str = ""
    stock: dict[Name, Annotated[Shelf, BeforeValidator(_shelf, json_schema_input_type=Number | Shelf)]] = Field(
        default_factory=dict
    )
    slots: dict[Name, Number] = Field(default_factory=dict)
    bug: BugName | None = None
    manual: bool = False
    steps: list[Step]
    expect: Expectation = Field(default_factory=Expectation)


def json_schema() -> dict[str, Any]:
    """For editors, which read YAML's plain scalars as numbers where they look like numbers."""

    def allow_numbers(node: Any) -> Any:
        if isinstance(node, list):
            return [allow_numbers(each) for each in node]
        if not isinstance(node, dict):
            return node
        either = {"type": ["string", "number"]} if node.get("type") == "string" else {}
        return {key: allow_numbers(value) for key, value in node.items()} | either

    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **allow_numbers(Scenario.model_json_schema())}
