"""Where things go wrong: wrappers around a role's real database, provider and handlers."""

from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import wraps
from types import NoneType
from typing import Any, TypeVar

from sqlalchemy import Connection

from chassis.db.database import Database, Work
from chassis.failure import Unavailable
from chassis.handlers import Handler, Handlers
from chassis.inputs import Origin
from chassis.role import Role
from workbench.replay.scenario import Crash, Point, Selector
from workbench.state_table import Transition

T = TypeVar("T")


class Died(BaseException):
    """The process is gone. Nothing that handles errors gets to see this."""


@dataclass
class Faults:
    crashes: list[Crash] = field(default_factory=list)
    broken: list[Selector] = field(default_factory=list)
    holds: list[tuple[Selector, bool]] = field(default_factory=list)  # The last that covers an event decides.
    disconnected: set[str] = field(default_factory=set)
    exposed: tuple[str, tuple[Point, ...]] = ("", ())  # The role that is moving, and where it can die now.
    fired: Counter[str] = field(default_factory=Counter)
    transitions: list[tuple[str, Transition]] = field(default_factory=list)  # Committed, with their subjects.

    def reach(self, point: Point) -> None:
        role, points = self.exposed
        if self.crashes and point in points and (crash := Crash(role=role, at=point)) in self.crashes:
            self.crashes.remove(crash)
            self.fired[f"crash {point}"] += 1
            raise Died

    def held(self, event: str | None, to: str, order: str | None) -> bool:
        return next((held for rule, held in reversed(self.holds) if rule.covers(event, to, order)), False)


class FragileDatabase(Database):
    def __init__(self, real: Database, role: str, faults: Faults) -> None:
        self._real, self._role, self._faults = real, role, faults

    async def read(self, work: Work[T]) -> T:
        return await self._connected().read(work)

    async def run(self, work: Work[T]) -> T:
        def with_a_crash_point(db: Connection) -> T:
            commit = db.commit

            def perhaps_die_first() -> None:
                if db.in_transaction():
                    self._faults.reach("before_commit")
                commit()

            db.commit = perhaps_die_first  # type: ignore[method-assign]
            return work(db)

        committed = len(self._faults.transitions)
        try:
            return await self._connected().run(with_a_crash_point)
        except BaseException:
            del self._faults.transitions[committed:]
            raise

    def _connected(self) -> Database:
        if self._role in self._faults.disconnected:
            self._faults.fired["database down"] += 1
            raise Unavailable(f"database {self._real.name}")
        return self._real


def watched(role: Role, faults: Faults) -> Role:
    """The role with handlers that a scenario can break, and whose transitions are noted."""

    def wrap(handler: Handler) -> Handler:
        needs = (Origin, role.rows.kind if role.rows else NoneType, *handler.needs)

        @wraps(handler.function)
        def function(value: object, origin: Origin, row: Any, *given: object) -> object:
            name, before = handler.takes.__name__, getattr(row, "status", None)
            outputs = handler.function(value, *given)
            if any(rule.covers(name, role.name, origin.subject) for rule in faults.broken):
                raise RuntimeError("this handler was broken by the scenario")  # After its work, which must be undone.
            if before and before != row.status:
                faults.transitions.append((origin.subject, Transition(role.name, str(before), name, str(row.status))))
            return outputs

        return Handler(function, handler.takes, needs, handler.gives)

    return replace(role, handlers=Handlers({kind: wrap(handler) for kind, handler in role.handlers.items()}))


@dataclass
class LossyProvider:
    """Every call times out: before it reaches the provider, or after."""

    real: object
    lose: str

    def __getattr__(self, name: str) -> Callable[..., Awaitable[None]]:
        async def call(*arguments: object) -> None:
            if self.lose == "reply":
                await getattr(self.real, name)(*arguments)
            raise TimeoutError(f"the {self.lose} was lost")

        return call
