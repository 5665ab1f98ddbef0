"""The real roles as a state machine: which moves a state allows, and where each leads.

There is no inbox here. Any event that was ever published can arrive again at any time, and any call that
was ever claimed can be made again, so the handlers are checked against duplicates that outlive the inbox.
Rows and inputs are numbered, and each handler runs once for each combination that it is given.
"""

from collections.abc import Hashable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache
from typing import Any, NamedTuple

from chassis.calls import Reply, claim_of
from chassis.inputs import Call, Input, Origin
from chassis.inputs import Outcome as Result
from chassis.unit_of_work import handle
from contracts.envelope import Event
from orders import commands
from orders.handlers import Cancel, Deadline
from orders.request import NewOrder
from workbench.parts import Parts
from workbench.replay.stage import START
from workbench.state_table import Transition
from workbench.verify.outside import OUTCOMES, Ledger, Outcome, Outside, answer_of

DEADLINE_SECONDS = 300
LATE = START + timedelta(seconds=DEADLINE_SECONDS)
MAX_CELLS = 20


class State(NamedTuple):
    cells: tuple[int, ...]  # The number of each row, and of each role's shared rows. 0 is "no row yet".
    owed: int  # A bit for each delivery that has yet to be made once.
    issued: int  # A bit for each delivery or call that can be made, again and again.
    ledger: Ledger
    expired: frozenset[str]


class Move(NamedTuple):
    told: str
    fault: bool
    to: State


@dataclass(frozen=True, eq=False)
class Job:
    """An input for a role."""

    role: str
    input: Input
    cell: int
    bit: int
    told: str


class Effect(NamedTuple):
    row: int
    shared: int
    published: int
    claimed: int


@dataclass(eq=False)
class Machine:
    parts: Parts
    orders: list[NewOrder]
    transitions: set[Transition] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._things: list[Any] = [None]
        self._cells: dict[tuple[str, str], int] = {}
        self._jobs: dict[tuple[str, Input], Job] = {}
        self._by_bit: list[Job] = []
        self._decide, self._call, self._claim = cache(self._run_handler), cache(self._run_call), cache(self._due_call)
        self._issued, self._local = cache(self._jobs_in), cache(self._local_job)

    def start(self, shared: Mapping[str, list[Any]]) -> State:
        """Every order just placed, with these shelves and regions."""
        cells = [0] * MAX_CELLS
        for role, rows in shared.items():
            cells[self._cell(role, "")] = self._number(repr(rows), rows)
        state = State(tuple(cells), 0, 0, frozenset(), frozenset())
        for order in self.orders:
            state = self._apply(state, self._job("orders", commands.placing(order, START, DEADLINE_SECONDS)))
        return state

    def moves(self, state: State) -> Iterator[Move]:
        """Those that change something."""
        return (move for move in self._moves(state) if move.to != state)

    def _moves(self, state: State) -> Iterator[Move]:
        due = [job for cell in range(len(self._cells)) if (job := self._claim(cell, state.cells[cell]))]
        for job in due:
            yield Move(f"{job.role} claims {job.told}", False, self._apply(state, job))
        for job in self._issued(state.issued):
            if not isinstance(job.input.value, Call):
                again = not state.owed & job.bit
                yield Move(f"{job.role} gets {job.told}{' again' * again}", again, self._apply(state, job))
                continue
            for outcome, ledger, answer in self._call(job, state.ledger):
                after = state._replace(ledger=ledger)
                told = f"{job.told}{'' if job in due else ', by a worker whose lease had ended,'} is {outcome.told}"
                yield Move(told, not outcome.replies or job not in due, self._apply(after, answer) if answer else after)
        for order in self.orders:
            id_ = str(order.id)
            yield Move(f"the customer cancels {id_}", True, self._apply(state, self._local(Cancel, id_)))
            if id_ in state.expired:
                yield Move(f"orders' timer fires for {id_}", False, self._apply(state, self._local(Deadline, id_)))
            else:
                yield Move(f"the deadline of {id_} passes", True, state._replace(expired=state.expired | {id_}))

    def at_rest(self, state: State) -> bool:
        if state.owed or any(self._claim(cell, state.cells[cell]) for cell in range(len(self._cells))):
            return False
        return all(self.row(state, "orders", id_).status != "pending" for id_ in state.expired)

    def row(self, state: State, role: str, key: str) -> Any:
        """With no key, the role's shared rows."""
        rows = self.parts.roles[role].rows
        return self._things[state.cells[self._cell(role, key)]] or (rows.blank(key) if key and rows else [])

    def published(self, state: State) -> Iterator[Input]:
        return (job.input for job in self._issued(state.issued))

    def _apply(self, state: State, job: Job) -> State:
        shared_cell = self._cell(job.role, "")
        late = job.input.origin.subject in state.expired
        effect = self._decide(job, state.cells[job.cell], state.cells[shared_cell], late)
        cells = list(state.cells)
        cells[job.cell], cells[shared_cell] = effect.row, effect.shared
        owed = state.owed & ~job.bit | effect.published & ~state.issued
        return State(tuple(cells), owed, state.issued | effect.published | effect.claimed, state.ledger, state.expired)

    def _run_handler(self, job: Job, row_number: int, shared_number: int, late: bool) -> Effect:
        role, value, subject = self.parts.roles[job.role], job.input.value, job.input.origin.subject
        row: Any = copy(self._things[row_number]) or (role.rows and role.rows.blank(job.input.key))
        shared = [copy(each) for each in self._things[shared_number] or ()]
        by_key = {getattr(each, role.shared.rows.key.name): each for each in shared} if role.shared else {}
        given = role.shared_view(value, row, by_key, set(role.shared_keys(value, row)))
        before, result = getattr(row, "status", None), Result({})
        handle(role, job.input, row, given, LATE if late else START, result)
        events = [event for _, event in result.events]
        if result.granted:
            row.attempts = 1
        if row and before != row.status:
            self.transitions.add(Transition(job.role, str(before), type(value).__name__, str(row.status)))
        for name in ("due_at", "decided_at"):  # When something happened decides nothing later.
            if getattr(row, name, None):
                setattr(row, name, START)
        return Effect(
            row=self._number((job.cell, repr(row)), row) if role.rows and row != role.rows.blank(job.input.key) else 0,
            shared=self._number(repr(shared), shared) if shared else 0,
            published=sum({each.bit for event in events for each in self._deliveries(event, subject)}),
            claimed=job.bit if result.granted else 0,
        )

    def _run_call(self, job: Job, ledger: Ledger) -> list[tuple[Outcome, Ledger, Job | None]]:
        provider = self.parts.roles[job.role].provider
        assert provider
        call, results = job.input.value, dict[tuple[bool, Ledger, Job | None], Outcome]()
        for outcome in OUTCOMES:
            outside = Outside(ledger, outcome)
            answer = answer_of(provider.calls[type(call)].function(call, outside))
            recording = Reply(answer, job.input.key, job.input.origin, job.input.queued)  # type: ignore[attr-defined]
            result = outcome.replies, outside.ledger, self._job(job.role, recording) if answer else None
            results.setdefault(result, outcome)
        return [(outcome, ledger, answer) for (_, ledger, answer), outcome in results.items()]

    def _due_call(self, cell: int, row_number: int) -> Job | None:
        role, key = list(self._cells)[cell]
        row = self._things[row_number]
        if not getattr(row, "calls", ()):
            return None
        return self._job(role, claim_of(self.parts.roles[role], key, row.calls[0], timedelta()))

    def _deliveries(self, event: Event, subject: str) -> Iterator[Job]:
        for role in self.parts.roles.values():
            if type(event) in role.handlers:
                yield self._job(role.name, Input(event, role.row_key(event, subject), Origin(subject)))

    def _local_job(self, kind: type, id_: str) -> Job:
        return self._job("orders", Input.local(kind(), id_))

    def _job(self, role: str, input_: Input) -> Job:
        if (role, input_) not in self._jobs:
            value = input_.value
            told = value.identify(input_.origin.subject) if isinstance(value, Event) else None
            told = told or f"{type(value).__name__}({input_.key})"
            job = Job(role, input_, self._cell(role, input_.key), 1 << len(self._by_bit), told)
            self._jobs[role, input_] = job
            self._by_bit.append(job)
        return self._jobs[role, input_]

    def _jobs_in(self, bits: int) -> list[Job]:
        return [job for job in self._by_bit if job.bit & bits]

    def _cell(self, role: str, key: str) -> int:
        return self._cells.setdefault((role, key), len(self._cells))

    def _number(self, identity: Hashable, thing: object) -> int:
        if identity not in self._numbers:
            self._numbers[identity] = len(self._things)
            self._things.append(thing)
        return self._numbers[identity]
