"""What one role has yet to do for one saga, by its own database."""

from collections.abc import Collection, Iterator
from datetime import datetime
from decimal import Decimal
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import Connection, Select, func, select

from chassis.db import bulk
from chassis.inputs import END_OF_TIME
from chassis.ops.edges import emitted
from chassis.ops.troubled_calls import describe_call
from chassis.ports import Record
from chassis.role import Role
from chassis.tables import dead_letters, inbox, outbox

Place = Literal["topic", "dead letter", "timer", "provider call", "parked call", "outbox"]


class PendingWork(BaseModel):
    role: str
    owes: list[str]  # One of these events comes next. Empty if it only has to take note.
    where: Literal["outbox", "topic", "provider call", "parked call", "dead letter"]
    detail: str
    since: datetime | None = None
    help: str | None = None


def follows(role: Role, name: str | None) -> list[str]:
    """The events that an event or a call of that name can lead to in this role."""
    start = {**role.events, **role.calls}.get(name or "")
    return sorted(kind.__name__ for kind in emitted(role, start)) if start else []


def pending(db: Connection, role: Role, subject: str) -> Iterator[PendingWork]:
    """It looks in the order in which work moves, so that nothing is missed between two places."""
    c = dead_letters.c
    for letter in db.execute(select(c.id, c.headers, c.error, c.parked_at).where(c.role == role.name)):
        if (record := Record("", None, letter.headers, None)).header("ce_subject") == subject:
            yield PendingWork(
                role=role.name,
                owes=follows(role, name := record.header("ce_type")),
                where="dead letter",
                detail=f"{name} is parked as {letter.id}: {letter.error}",
                since=letter.parked_at,
                help=f"saga dlq redrive {letter.id}",
            )
    if role.provider and (rows := role.rows):
        for row in map(rows.build, db.execute(select(rows.table).where(rows.table.c.due_at.is_not(None)))):
            if row.calls[0].origin.subject == subject:
                yield _call(role, getattr(row, rows.key.name), row)
    for record, written_at in unsent(db, role, subject):
        detail = f"{(name := str(record.header('ce_type')))} is written, but unsent"
        yield PendingWork(role=role.name, owes=[name], where="outbox", detail=detail, since=written_at)


def unsent(db: Connection, role: Role, subject: str) -> Iterator[tuple[Record, datetime]]:
    for row in db.execute(select(outbox).where(outbox.c.role == role.name)):
        if (record := Record(row.topic, row.key, row.headers, row.value)).header("ce_subject") == subject:
            yield record, row.written_at


def handled(db: Connection, role: Role, event_ids: Collection[str]) -> list[str]:
    query = select(inbox.c.event_id).where(
        inbox.c.role == role.name, bulk.among_keys(db.dialect.name, inbox.c.event_id)
    )
    return list(bulk.with_keys(db, query, event_ids).scalars())


def _call(role: Role, key: str, row: Any) -> PendingWork:
    call = describe_call(role, key, row)
    what = f"{call.call}({', '.join(f'{n}={v}' for n, v in call.arguments.items() if isinstance(v, str) and v)})"
    work = PendingWork(
        role=role.name, owes=follows(role, call.call), where="provider call", detail="", since=call.since
    )
    if call.parked:
        work.where = "parked call"
        work.detail = f"{what} is parked as {call.id}, and an operator must act: {call.error}"
        work.help = f"saga calls retry {call.id}, or saga calls resolve {call.id} {'|'.join(call.answers)}"
    else:
        tries = f"has had no answer after {row.attempts} tries" if row.attempts else "is queued"
        work.detail = f"{what} {tries}; it is next due at {row.due_at:%H:%M:%S} UTC"
    return work


class Owed(BaseModel):
    """What a role owes to customers."""

    count: int = 0
    totals: dict[str, Decimal] = {}  # By currency.
    unknown: int = 0  # How many of the debts are of an unknown amount, and so in no total.


def places(role: Role) -> dict[Place, Select[*tuple[Any, ...]]]:
    """Where work waits, in the order in which it moves, so that a reader misses nothing between two places."""
    letters = dead_letters.c
    found: dict[Place, Select[*tuple[Any, ...]]] = {}
    found["dead letter"] = select(letters.id, letters.headers, letters.error, letters.parked_at).filter_by(
        role=role.name
    )
    if role.timer:
        found["timer"] = role.timer.due()
    if role.provider and role.rows:
        c = role.rows.table.c
        found["parked call"] = select(role.rows.table).where(c.next_call.in_(role.calls), c.due_at == END_OF_TIME)
        found["provider call"] = select(role.rows.table).where(c.due_at < END_OF_TIME, c.due_at.is_not(None))
    found["outbox"] = select(outbox.c.written_at, outbox.c.headers).filter_by(role=role.name).order_by(outbox.c.id)
    return found


def count(db: Connection, role: Role, place: Place) -> int:
    query = places(role).get(place)
    return 0 if query is None else db.scalar(select(func.count()).select_from(query.order_by(None).subquery())) or 0


def owed(db: Connection, role: Role) -> Owed:
    """Equal amounts are counted in the database and added here, since SQLite would add them as floats."""
    found = Owed()
    if role.debts is not None:
        c = role.debts.subquery().c
        for amount, currency, times in db.execute(select(c[0], c[1], func.count()).group_by(c[0], c[1])):
            found.count += times
            if amount is None:
                found.unknown += times
            else:
                found.totals[currency] = found.totals.get(currency, 0) + amount * times
    return found
