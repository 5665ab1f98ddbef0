"""Calls to an outside provider, such as a charge: made at least once, with one effect.

Problem: a provider cannot take part in our transaction. If a handler called it, a rollback would forget
money that had moved. And a time-out is neither yes nor no: the request may have arrived, or may yet arrive.

Guarantee: a handler only returns the call, and the unit of work stores it in the saga's row. Then:

1. Claim, in a transaction: a worker takes a lease on the call.
2. Call, outside any transaction, with an idempotency key that is the same for every attempt. The service's
   `provider.py` makes that key from the saga's id.
3. Record, in a transaction: the answer goes to its handler, and the call leaves the queue.

If the call fails or times out, it is due again after a wait. If the process dies after step 1, it is due
again when the lease ends. Either way the provider sees the same key, and repeats its answer, not its work.
The inbox plays no part in this. A row's calls are made one at a time, in order.
"""

import asyncio
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from sqlalchemy import Connection, Executable, Text, bindparam, select, type_coerce

from chassis import outbox
from chassis.db import bulk
from chassis.failure import describe, isolate
from chassis.inputs import QUEUE, Call, CallQueue, Input, Origin, Outcome, QueuedCall
from chassis.role import Role, RunningRole
from chassis.rows import Rows
from contracts.envelope import ChamadaSemResposta

LEASE_MARGIN_SECONDS = 2
MAX_WAIT_SECONDS = 30
ALERT_AFTER_ATTEMPTS = 6  # The alert is the event ChamadaSemResposta, "call unanswered".

RunHandler = Callable[[], list[Any]]


@dataclass(frozen=True, slots=True)
class Claim(Input):
    """A worker asks for a lease. The value is the call."""

    queued: QueuedCall
    lease: timedelta


@dataclass(frozen=True, slots=True)
class Reply(Input):
    """A worker reports back. The value is the provider's answer, or a `NoAnswer`."""

    queued: QueuedCall


@dataclass(frozen=True)
class NoAnswer:
    """The outcome is unknown."""

    error: str


# What a worker does.


async def claim(node: RunningRole, name: str, limit: int) -> list[Claim]:
    """Step 1: lease up to `limit` due calls of one kind."""
    lease = lease_of(node)
    granted: list[Claim] = []

    async def ask(rows: Sequence[Any]) -> None:
        claims = [claim_of(node.role, key, QUEUE.validate_json(calls)[0], lease) for key, calls in rows]
        granted.extend((await node.handle(claims)).granted)

    wanted = {"name": name, "now": node.clock(), "limit": limit}
    due = await node.database.read(lambda db: db.execute(_due(node.role.rows), wanted).all())
    for (key, _), error in await isolate(ask, due):
        await _postpone(node, name, key, lease, describe(error))
    return granted


async def call(node: RunningRole, claim: Claim) -> Reply:
    """Step 2: call the provider."""
    assert node.role.provider
    make_call = node.role.provider.calls[type(claim.value)].function
    try:
        async with asyncio.timeout(node.settings.call_timeout):
            answer = await make_call(claim.value, node.provider)
    except Exception as error:
        answer = NoAnswer(describe(error, about=claim.value))
    return Reply(answer, claim.key, claim.origin, claim.queued)


async def report(node: RunningRole, replies: Sequence[Reply]) -> None:
    """Step 3: record the replies. If an answer's handler fails, the call counts as unanswered."""
    for reply, error in await isolate(node.handle, replies):
        unanswered = Reply(NoAnswer(describe(error)), reply.key, reply.origin, reply.queued)
        await isolate(node.handle, [unanswered])  # If this fails too, the lease ends and the call is claimed again.


# What the unit of work does, with the row locked.


def queue(row: CallQueue, call: Call, origin: Origin, now: datetime) -> None:
    row.calls += (QueuedCall(type(call).__name__, call.model_dump_json(), origin),)
    if row.next_call is None:
        _start_next(row, now)


def grant(
    role: Role, claim: Claim, row: CallQueue, run_handler: RunHandler, now: datetime, outcome: Outcome
) -> list[Any]:
    """Grant the lease if the call is still due. A handler for the call, if there is one, has the last word.

    That handler can change the row before the call is made. It withdraws the call by not returning it.
    It runs before every attempt, so it must not withdraw a call that may have been made.
    """
    if row.calls[:1] != (claim.queued,) or row.due_at is None or row.due_at > now:  # Another replica was first.
        return []
    outputs = run_handler() if type(claim.value) in role.handlers else [claim.value]
    if claim.value in outputs:
        row.due_at = now + claim.lease
        row.attempts += 1
        outcome.granted.append(claim)
    else:
        _finish(row, now)
    return [output for output in outputs if output != claim.value]


def record(
    role: Role, reply: Reply, row: CallQueue, run_handler: RunHandler, now: datetime, outcome: Outcome
) -> list[Any]:
    """Give an answer to its handler. Without an answer, make the call due again after a wait."""
    if row.calls[:1] != (reply.queued,) or row.attempts == 0:  # Another worker's answer has ended that call.
        outcome.duplicates.append(reply)
        return []
    if not isinstance(reply.value, NoAnswer):
        _finish(row, now)
        return run_handler()
    jitter = 1 + zlib.crc32(reply.key.encode()) % 256 / 1024  # It spreads retries out, and is the same in a replay.
    row.due_at = now + timedelta(seconds=jitter * min(2 ** (row.attempts - 1), MAX_WAIT_SECONDS))
    if row.attempts < ALERT_AFTER_ATTEMPTS:
        return []
    return [ChamadaSemResposta(call=reply.queued.name, role=role.name, attempts=row.attempts, error=reply.value.error)]


def lease_of(node: RunningRole) -> timedelta:
    return timedelta(seconds=node.settings.call_timeout + LEASE_MARGIN_SECONDS)


def claim_of(role: Role, key: str, queued: QueuedCall, lease: timedelta) -> Claim:
    return Claim(role.calls[queued.name].model_validate_json(queued.arguments), key, queued.origin, queued, lease)


def _finish(row: CallQueue, now: datetime) -> None:
    row.calls = row.calls[1:]
    _start_next(row, now)


def _start_next(row: CallQueue, now: datetime) -> None:
    row.attempts = 0
    row.next_call = row.calls[0].name if row.calls else None
    row.due_at = now if row.calls else None


@cache
def _due(rows: Rows[Any]) -> Executable:
    """The queue is read as text, so that one damaged row cannot fail the query."""
    columns = rows.table.c
    query = select(rows.key, type_coerce(columns.calls, Text))
    query = query.where(columns.next_call == bindparam("name"), columns.due_at <= bindparam("now"))
    return query.order_by(columns.due_at).limit(bindparam("limit"))


async def _postpone(node: RunningRole, name: str, key: str, wait: timedelta, error: str) -> None:
    """The claim failed: the row is damaged, or the call's handler raised. Alert, and try again later."""
    role, rows, now = node.role.name, node.role.rows, node.clock()
    assert rows
    alert = ChamadaSemResposta(call=name, role=role, attempts=0, error=error)

    def write(db: Connection) -> None:
        db.execute(rows.table.update().where(rows.key == key, rows.table.c.next_call == name).values(due_at=now + wait))
        bulk.write(db, outbox.entries(role, [(Input.local(None, key), alert)], now))

    await node.database.run(write)
    node.outbox_filled.set()
