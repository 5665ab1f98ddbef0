"""A saga declares itself: what the workbench cannot derive from the handlers' signatures.

A package names its `Saga` in the `order_saga.sagas` entry point group. examples/trips has one.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, get_type_hints

from pydantic import BaseModel
from sqlalchemy import Column

from chassis.calls import Retry
from chassis.failure import describe
from chassis.inputs import Input
from chassis.invariants import AtRest, Instance, Invariant, Totals
from chassis.ops.troubled_calls import CannotDo, resolution
from chassis.role import Role
from observer.history import ObservedEvent
from observer.outline import Demonstration, Outline, Summary, Transfer
from workbench import outside_inputs
from workbench.outside_inputs import kind_of, step_name

__all__ = ["Bug", "Case", "Cause", "Demonstration", "Remedy", "Saga", "Summary", "Supply", "Transfer", "Workload"]


class Supply(NamedTuple):
    """Shared rows that a scenario sets up, such as stock."""

    role: str
    value: Any  # The type of what a scenario gives for each key.
    row: Callable[[str, Any], Any]  # Makes the row from that key and value.
    left: Callable[[Any], int]  # What a scenario's `expect` compares.


class Workload(NamedTuple):
    """Both parts are written as in a scenario file. Each request has an `id`."""

    supplies: Mapping[str, Any]
    requests: Sequence[Mapping[str, Any]]

    def without_faults(self, bug: str | None) -> dict[str, Any]:
        """As a scenario. Its operator sends each input that an instance waits for."""
        steps = [{"place": each} for each in self.requests]
        return {"name": "a run without faults", "bug": bug, **self.supplies, "operator": True, "steps": steps}


class Case(NamedTuple):
    """Small workloads whose every interleaving `verify` explores."""

    name: str
    workloads: Sequence[Workload]
    max_faults: int | None = None
    remedies: Sequence["Remedy"] = ()  # Besides following the runbook, the operator may take any of these that applies.


class Bug(NamedTuple):
    role: str  # Empty for a bug in the consume step of every role.
    faulty: Callable[..., Any]  # Replaces the handler or provider call for its input. Its docstring is the lesson.
    # For its level in `saga play`.
    goal: str = ""  # One sentence. By default the level quotes the finding of its shortest counter-example.
    workload: Workload | None = None  # By default the first among the cases in which the bug breaks a rule.
    guard: str = ""  # What the real code does to prevent it, in a sentence or two. A win shows it above the code.


class Remedy(NamedTuple):
    finding: str  # What an operator finds, or has done.
    command: str  # After `saga calls`: "retry ID", or "resolve ID ANSWER FIELD=VALUE". A VALUE in capitals is a blank.
    # Whether the checkers' operator finds this, given the row and the provider's records.
    applies: Callable[[Any, Sequence[Any]], bool] = lambda row, records: False

    @property
    def answer(self) -> str | None:
        """None for a retry."""
        words = self.command.split()
        return words[2] if len(words) > 2 else None

    @property
    def fields(self) -> dict[str, str]:
        return dict(each.split("=") for each in self.command.split()[3:])

    def as_input(self, role: Role, key: str, row: Any) -> Input:
        """For the row's parked call. The checkers report a `CannotDo` as a finding."""
        if not self.answer:
            return Retry(None, key, row.calls[0].origin, row.calls[0])
        try:
            return resolution(role, key, row, self.answer, self.fields)
        except CannotDo as error:
            raise CannotDo(f"for {key}, {role.name} refuses the remedy `{self.command}`: {error}") from None


RETRY = Remedy("no other remedy applies", "retry ID")


class Cause(NamedTuple):
    """Why a call is parked or failing, and what an operator does about it."""

    name: str
    advice: str
    remedies: Sequence[Remedy] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Saga(Outline):
    request: type[BaseModel]  # What starts an instance. It has an `id`.
    cases: Sequence[Case]  # The first workload of the first case succeeds if nothing interrupts it.
    scenarios: Path
    invariants: tuple[Invariant, ...]
    # What can reach an instance from outside: classes with no fields, and example values of those that have some.
    # Success may need one, such as an approval.
    # A timer's input belongs here if it is a deadline, which ends an instance early.
    inputs: tuple[object, ...] = ()
    supplies: Mapping[str, Supply] = field(default_factory=dict)
    facts: tuple[Callable[[Instance], Any], ...] = ()  # A scenario can expect each, by the function's name.
    tally: Callable[[Instance], Iterable[tuple[Any, Any]]] = lambda instance: ()  # Keys and amounts for `Totals`.
    bugs: Sequence[Bug] = ()

    # These are derived. Give one only where its default is wrong.
    noun: str = ""  # The name of the first role's row class, in lower case.
    start: Callable[[Any, datetime], Input] = lambda request, now: Input.local(request, request.id)
    status: Callable[[Any], str] = lambda row: row.status  # Of the first role's row.
    workload: Callable[[Random], Workload] | None = None  # For `simulate`, which otherwise draws from the cases.

    # For operating a saga with real money. No checker needs them.
    started: Column[Any] | None = None  # When each instance began, in the first role's table. For `audit --since`.
    figures: Callable[[Totals], Mapping[str, object]] = lambda totals: {}  # For the audit's report.
    # For a row whose call is parked or failing. `explain` shows the cause, and the checkers' operator follows it.
    runbook: Callable[[Any], Cause | None] = lambda row: None
    # Writes the scenario for `explain --scenario`, given an instance, its events, and whether it has finished.
    retell: Callable[["Saga", Instance, list[ObservedEvent], bool], dict[str, Any]] | None = None
    listener_template: Path | None = None  # The files that `saga new` writes for a service that listens to this saga.

    def __post_init__(self) -> None:
        if not (self.roles and self.owner.rows):
            raise TypeError(f"the first role of {self.name} decides how each instance ends, so it needs rows")
        if self.status is Saga.status and not hasattr(self.owner.rows.blank(""), "status"):
            raise TypeError(f"{self.owner.rows.kind.__name__} has no `status`. Add one, or declare status=FUNCTION")
        if not self.noun:
            object.__setattr__(self, "noun", self.owner.rows.kind.__name__.lower())
        for declared in self.inputs:
            outside_inputs.check(declared)
        for kind in map(kind_of, self.inputs):
            if not any(kind in role.handlers for role in self.roles):
                raise TypeError(f"{kind.__name__} is among the inputs of {self.name}, but no role has a handler for it")

    @cached_property
    def steps(self) -> list[Role]:
        """The roles that have handlers: the first, the saga's others by name, and then added ones."""
        ordered = (self.owner, *sorted(self.roles[1:], key=lambda role: role.name), *self.added)
        return [role for role in ordered if role.handlers]

    @cached_property
    def sandboxed(self) -> list[Role]:
        """Those of `steps` that a checker may run: a provider that is no sandbox might be real."""
        return [role for role in self.steps if not role.provider or role.provider.sandbox]

    @cached_property
    def sandboxes(self) -> dict[str, str]:
        """The name of each sandbox's role, by the sandbox's."""
        return {r.provider.sandbox.name: r.name for r in self.steps if r.provider and r.provider.sandbox}

    @cached_property
    def actions(self) -> dict[str, str]:
        """What can happen at a sandbox with no call, each with the name of that sandbox's role."""
        sandboxes = [(r.provider.sandbox, r.name) for r in self.steps if r.provider and r.provider.sandbox]
        return {action: role for sandbox, role in sandboxes for action in sandbox.actions}

    @cached_property
    def input_kinds(self) -> set[type]:
        return set(map(kind_of, self.inputs))

    @cached_property
    def examples(self) -> list[Any]:
        """The inputs that the checkers send. A timer's is not among them: it comes when it is due."""
        timers = {role.timer.input for role in self.everyone if role.timer}
        sent = [each for each in self.inputs if kind_of(each) not in timers]
        return [each() if isinstance(each, type) else each for each in sent]

    @cached_property
    def commands(self) -> dict[str, type]:
        """The classes of those, by their step's name in a scenario."""
        return {step_name(type(each)): type(each) for each in self.examples}

    def receiver(self, input_: object) -> Role:
        """The first role that has a handler for it."""
        return next((role for role in self.roles if type(input_) in role.handlers), self.owner)

    def draw_workload(self, random: Random) -> Workload:
        """By default one of the cases' workloads, with up to three of each request competing for its supplies."""
        if self.workload:
            return self.workload(random)
        supplies, requests = random.choice([each for case in self.cases for each in case.workloads])
        copies = [{**each, "id": f"{each['id']}-{n}"} for n in range(2, random.randint(2, 4)) for each in requests]
        return Workload(supplies, [*requests, *copies])

    def operate(self, role: Role, key: str, row: Any, records: Sequence[Any] = ()) -> Input:
        """What the checkers' operator does about the row's parked call: the first remedy that applies, or a retry."""
        remedies = cause.remedies if (cause := self.runbook(row)) else ()
        remedy = next((each for each in remedies if each.applies(row, records)), None)
        return (remedy or RETRY).as_input(role, key, row)

    def has_deadline(self, role: Role) -> bool:
        """Whether the role's timer interrupts the saga. Any other timer is a step of it."""
        return role.timer is not None and role.timer.input in self.input_kinds

    def status_in(self, instance: Instance) -> str | None:
        """None if it was never started."""
        assert self.owner.rows
        row = instance.rows[self.owner.name]
        return None if row == self.owner.rows.blank(instance.id) else str(self.status(row))

    def add_up(self, totals: Totals, instance: Instance) -> None:
        try:
            for key, amount in self.tally(instance):
                totals.sums[key] += amount
                totals.examples[key] = instance.id
        except KeyError as error:
            if not _needs_external_rows(error, instance):
                raise
            totals.is_partial = True

    def faults_in(self, fact: object, skipped: set[str] | None = None) -> Iterator[str]:
        """What the invariants find in one of the classes of `chassis.invariants`.

        One that asks for an external role's rows ends there, and its name is added to `skipped`.
        """
        if isinstance(fact, AtRest) and (status := self.status_in(fact)) not in self.endings:
            if status:
                yield self.stalled(fact.id, status)
            else:
                yield f"{self.noun} {fact.id} is unknown to {self.owner.name.title()}, but others hold records of it"
            return
        for invariant in self._invariants:
            if isinstance(fact, checked_by(invariant)):
                try:
                    yield from (f"{fault} (invariant {invariant.__name__})" for fault in invariant(fact))
                except Exception as error:
                    if skipped is not None and _needs_external_rows(error, fact):
                        skipped.add(invariant.__name__)
                    else:
                        yield f"the invariant {invariant.__name__} could not be checked: {describe(error)}"

    def stalled(self, id_: str, status: str) -> str:
        return f"{self.noun} {id_} is {status}, but nothing is under way to end it"

    @cached_property
    def _invariants(self) -> tuple[Invariant, ...]:
        return self.invariants + tuple(each for role in self.everyone for each in role.invariants)


def _needs_external_rows(error: Exception, fact: object) -> bool:
    is_missing = isinstance(error, KeyError) and isinstance(fact, Instance | Totals)
    return is_missing and any(error.args == (role,) for role in getattr(fact, "external", ()))


@cache
def checked_by(invariant: Invariant) -> type:
    hints = [hint for name, hint in get_type_hints(invariant).items() if name != "return"]
    if len(hints) != 1 or getattr(hints[0], "__module__", "") != Instance.__module__:
        raise TypeError(f"{invariant.__name__} must take one parameter, annotated with a class of chassis.invariants")
    kind: type = hints[0]
    return kind
