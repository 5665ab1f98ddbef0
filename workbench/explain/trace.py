"""Following one order through every place where its next step could be sitting."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import Connection, select

from chassis.backend import Backend
from chassis.brokers.interface import Record
from chassis.ops.edges import emitted
from chassis.ops.troubled_calls import describe_call
from chassis.role import Role
from chassis.tables import dead_letters, outbox
from observer import recorder
from observer.history import ObservedEvent, in_order
from observer.service import store_of
from workbench.roles import saga


class PendingWork(BaseModel):
    role: str
    owes: list[str]  # One of these events comes next. Empty if it only has to take note.
    where: Literal["outbox", "topic", "provider call", "parked call", "dead letter"]
    detail: str
    help: str | None = None


@dataclass
class Trace:
    story: list[ObservedEvent] = field(default_factory=list)
    pending: list[PendingWork] = field(default_factory=list)
    deadline: datetime | None = None


async def trace(backend: Backend, roles: Sequence[Role], order: str) -> Trace:
    """Looks in the order in which work moves, so that an event on its way is not missed between two places."""
    found = Trace()
    for role in roles:
        assert role.store
        await (await backend.database(role.store)).read(partial(_in_database, role=role, order=order, found=found))
    for role in roles:
        async for record in backend.broker.unread(role.name, role.topics):
            if record.header("ce_subject") == order and (name := record.header("ce_type")) in role.events:
                detail = f"{name} is unread in {record.topic}, partition {record.partition}"
                found.pending.append(PendingWork(role=role.name, owes=_after(role, name), where="topic", detail=detail))
    # The observer's record, and what it has yet to read: so this works while the observer is down.
    unread = [r async for r in backend.broker.unread("observer", saga().topics) if r.header("ce_subject") == order]
    recorded = await (await backend.database(store_of(saga()))).read(lambda db: recorder.histories(db, [order]))
    found.story += recorded[order] + list(_observed(unread, backend.clock()))
    found.story = in_order(sorted(found.story, key=lambda observed: observed.hops))
    return found


def _in_database(db: Connection, role: Role, order: str, found: Trace) -> None:
    if role.timer and role.rows and saga().has_deadline(role):
        for _, due in db.execute(role.timer.due().where(role.rows.key == order)):
            found.deadline = due
    for letter in db.execute(select(dead_letters).where(dead_letters.c.role == role.name)):
        if (record := Record(letter.topic, letter.key, letter.headers, letter.value)).header("ce_subject") == order:
            name, help_ = record.header("ce_type"), f"saga dlq redrive {letter.id}"
            detail = f"{name} is parked as {letter.id}: {letter.error}"
            found.pending.append(
                PendingWork(role=role.name, owes=_after(role, name), where="dead letter", detail=detail, help=help_)
            )
    for key, row in _calling(db, role, order).items():
        call, owes = describe_call(role, key, row), _names(emitted(role, role.calls[row.calls[0].name]))
        what = f"{call.call}({', '.join(f'{n}={v}' for n, v in call.arguments.items() if isinstance(v, str) and v)})"
        if call.parked:
            detail = f"{what} is parked as {call.id}, and an operator must act: {call.error}"
            help_ = f"saga calls retry {call.id}, or saga calls resolve {call.id} {'|'.join(call.answers)}"
            found.pending.append(PendingWork(role=role.name, owes=owes, where="parked call", detail=detail, help=help_))
        else:
            tries = f"has had no answer after {row.attempts} tries" if row.attempts else "is queued"
            detail = f"{what} {tries}; it is next due at {row.due_at:%H:%M:%S} UTC"
            found.pending.append(PendingWork(role=role.name, owes=owes, where="provider call", detail=detail))
    for unsent in db.execute(select(outbox).where(outbox.c.role == role.name)):
        if (record := Record(unsent.topic, unsent.key, unsent.headers, unsent.value)).header("ce_subject") == order:
            name = str(record.header("ce_type"))
            found.story += _observed([record], unsent.written_at)
            found.pending.append(
                PendingWork(role=role.name, owes=[name], where="outbox", detail=f"{name} is written, but unsent")
            )


def _calling(db: Connection, role: Role, order: str) -> dict[str, Any]:
    if not (role.provider and role.rows):
        return {}
    rows = map(role.rows.build, db.execute(select(role.rows.table).where(role.rows.table.c.due_at.is_not(None))))
    return {getattr(row, role.rows.key.name): row for row in rows if row.calls[0].origin.subject == order}


def _after(role: Role, event: str | None) -> list[str]:
    return _names(emitted(role, role.events[event])) if event in role.events else []


def _names(kinds: Iterable[type]) -> list[str]:
    return sorted(kind.__name__ for kind in kinds)


def _observed(records: Iterable[Record], now: datetime) -> Iterator[ObservedEvent]:
    return filter(None, (saga().observe(record, now) for record in records))
