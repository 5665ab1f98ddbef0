"""Following one order through every place where its next step could be sitting."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from pydantic import BaseModel
from sqlalchemy import Connection

from chassis.backend import Backend
from chassis.ops.pending import PendingWork, follows, pending, unsent
from chassis.ops.troubled_calls import troubled
from chassis.ports import Record
from chassis.role import Role
from observer import recorder
from observer.history import ObservedEvent, in_order
from observer.service import store_of
from workbench.roles import saga


class Advice(BaseModel):
    when: str
    run: str


class Diagnosis(BaseModel):
    """What the saga's runbook says about one call that is parked or failing."""

    call: str
    cause: str
    advice: str
    remedies: list[Advice]


@dataclass
class Trace:
    story: list[ObservedEvent] = field(default_factory=list)
    pending: list[PendingWork] = field(default_factory=list)
    deadline: datetime | None = None
    causes: list[Diagnosis] = field(default_factory=list)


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
                found.pending.append(
                    PendingWork(role=role.name, owes=follows(role, name), where="topic", detail=detail)
                )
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
    found.pending += pending(db, role, order)
    _follow_runbook(db, role, order, found)
    for record, written_at in unsent(db, role, order):
        found.story += _observed([record], written_at)


def _follow_runbook(db: Connection, role: Role, order: str, found: Trace) -> None:
    for key, call in troubled(db, role).items():
        row = role.rows.read(db, [key]).get(key) if role.rows and call.order == order else None
        if row and row.calls and (cause := saga().runbook(row)):
            remedies = [
                Advice(when=each.finding, run="saga calls " + each.command.replace("ID", call.id, 1))
                for each in cause.remedies
            ]
            found.causes.append(Diagnosis(call=call.id, cause=cause.name, advice=cause.advice, remedies=remedies))


def _observed(records: Iterable[Record], now: datetime) -> Iterator[ObservedEvent]:
    return filter(None, (saga().observe(record, now) for record in records))
