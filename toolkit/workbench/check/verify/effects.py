"""What one handler or one provider call does, found by running the real code on rows in memory."""

from collections.abc import Collection, Coroutine, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Select, Table, create_engine, select

from chassis.calls import Claim, NoAnswer, Reply, attempt
from chassis.db import bulk
from chassis.failure import Refused, describe
from chassis.inputs import CallQueue, Input, Origin, Outcome
from chassis.outbox import to_record
from chassis.role import Role
from chassis.rows import Rows
from chassis.unit_of_work import handle
from messaging.envelope import Record
from workbench.check.coverage import Coverage
from workbench.check.replay.stage import START
from workbench.check.witness import WatchedProvider, Witness

Entries = frozenset[tuple[Any, ...]]


class Handled(NamedTuple):
    row: Any
    shared: Mapping[str, Any]
    records: list[Record]
    granted: bool


@dataclass
class MemoryLedger:
    """A sandbox's ledger."""

    entries: Entries

    async def enter(self, entry: Any) -> Any:
        standing = next((earlier for earlier in self.entries if earlier[0] == entry[0]), entry)
        self.entries |= {standing}
        return standing

    async def about(self, subjects: Collection[str]) -> list[Any]:
        return sorted((entry for entry in self.entries if entry[1] in subjects), key=lambda entry: entry[0])

    async def subjects(self) -> Collection[str]:
        return {entry[1] for entry in self.entries}


@dataclass
class Effects:
    witness: Witness
    coverage: Coverage = field(default_factory=Coverage)
    last_error: str = ""  # Of a provider call that failed with no fault injected.

    def __post_init__(self) -> None:
        self._db = create_engine("sqlite://").connect()
        self._selects: dict[Table, Select[Any]] = {}  # For each table that it has.
        self._read_back: dict[tuple[Table, str], Any] = {}  # Many steps end in the same row, and a query is slow.

    def findings(self) -> tuple[str, ...]:
        """Those since the last time."""
        found, self.witness.findings = tuple(self.witness.findings), []
        return found

    def handle(self, role: Role, input_: Input, row: Any, shared: Mapping[str, Any], now: datetime) -> Handled | None:
        """The unit of work's own `handle`, with its rules for locks, claims and timers. None if it failed."""
        row, outcome = role.rows and role.rows.copy(row), Outcome({})
        shared = {key: role.shared.rows.copy(each) for key, each in shared.items()} if role.shared else {}
        try:
            view = role.shared_view(input_.value, row, shared, set(role.shared_keys(input_.value, row)))
            handle(role, input_, row, view, now, outcome)
            make_calls_due(row)
            if isinstance(row, CallQueue) and len({each[:2] for each in row.calls}) < len(row.calls):
                raise ValueError("it queues a call that is queued already, so its calls can pile up")
            row = role.rows and self._stored(role.rows, input_.key, row)
            shared = {key: self._stored(role.shared.rows, key, each) for key, each in shared.items() if role.shared}
            origin = Origin(input_.origin.subject)
            records = [to_record(role.name, event, origin, START.isoformat()) for _, event in outcome.events]
        except Exception as error:
            if not self.witness.findings:
                self.witness.findings.append(f"{role.name} fails on {type(input_.value).__name__}: {describe(error)}")
            return None
        while self.witness.steps:
            self.coverage.note(step := self.witness.steps.pop())
            self.witness.findings += self.witness.saga.faults_in(step)
        return Handled(row, shared, records, bool(outcome.granted))

    def call(
        self, role: Role, claim: Claim, entries: Entries, now: datetime, lose: str | None
    ) -> tuple[Entries, Reply | None]:
        """The sandbox's ledger after the call, and the reply if there is one."""
        sandbox, ledger = self.sandbox(role, entries, now)
        provider = WatchedProvider(sandbox, self.witness, role.name, claim.origin.subject, lose)
        try:
            answer = at_once(attempt(role, claim, provider))
        except Refused as error:
            answer = NoAnswer(describe(error), refused=True)
        except Exception as error:
            self.last_error = self.last_error if lose else f"{claim.queued.name} failed with {describe(error)}"
            return ledger.entries, None
        return ledger.entries, Reply(answer, claim.key, claim.origin, claim.queued)

    def sandbox(self, role: Role, entries: Entries, now: datetime) -> tuple[Any, MemoryLedger]:
        assert role.provider and role.provider.sandbox
        ledger = MemoryLedger(entries)
        return role.provider.sandbox(ledger, lambda: now), ledger

    def timer(self, role: Role, row: Any) -> datetime | None:
        """When the row's timer is due, by the query that the sweep uses."""
        assert role.rows and role.timer
        with self._holding(role.rows, row):
            return next((due for _, due in self._db.execute(role.timer.due).all()), None)

    def _stored(self, rows: Rows[Any], key: str, row: Any) -> Any:
        """The row as a database gives it back. This raises for a value that its column cannot hold."""
        rows.check(key, row)
        if (written := (rows.table, repr(rows.values(row)))) not in self._read_back:
            with self._holding(rows, row):
                self._read_back[written] = rows.build(self._db.execute(self._selects[rows.table]).one())
        return self._read_back[written]

    @contextmanager
    def _holding(self, rows: Rows[Any], row: Any) -> Iterator[None]:
        """Meanwhile it is its table's only row."""
        if rows.table not in self._selects:
            rows.table.create(self._db, checkfirst=True)
            self._db.commit()
            self._selects[rows.table] = select(rows.table)
        try:
            bulk.write(self._db, bulk.Write(rows.table, [rows.values(row)]))
            yield
        finally:
            self._db.rollback()


def make_calls_due(row: Any) -> None:
    """Here a call can be made at any time, and any number of times."""
    if isinstance(row, CallQueue) and row.due_at:
        row.due_at, row.attempts = row.due_at if row.call_is_parked else START, min(row.attempts, 1)
        row.calls = tuple(each._replace(since=None) for each in row.calls)


def at_once(work: Coroutine[Any, Any, Any]) -> Any:
    """Nothing waits for a ledger in memory, so a sandbox's coroutine runs to its end at once."""
    try:
        work.send(None)
    except StopIteration as finished:
        return finished.value
    raise RuntimeError("a provider call waited for something other than its sandbox")
