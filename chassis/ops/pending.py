"""What one role has yet to do for one saga, by its own database."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import Connection, select

from chassis.db import bulk
from chassis.ops.edges import emitted
from chassis.ops.troubled_calls import describe_call
from chassis.ports import Record
from chassis.role import Role
from chassis.tables import dead_letters, inbox, outbox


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
