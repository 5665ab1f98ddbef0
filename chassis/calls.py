"""Provider calls, in three steps: claim in a transaction, call outside any, record in another.

An error or a time-out is neither yes nor no. The same call is repeated until it is one of them: asking
the provider "did it happen?" is not enough, as it may yet happen.
"""

import asyncio
import logging
import zlib
from collections.abc import Sequence
from datetime import timedelta
from functools import cache, partial
from typing import Any, NamedTuple

from sqlalchemy import Executable, bindparam, select

from chassis import metrics, tracing
from chassis.batch import Batch
from chassis.batcher import Batcher
from chassis.failure import describe, isolate
from chassis.inputs import Calling, Input, Origin
from chassis.node import Node
from chassis.role import Role
from chassis.rows import Rows
from contracts.envelope import ChamadaSemResposta

log = logging.getLogger(__name__)

LEASE_MARGIN_SECONDS = 2
MAX_WAIT_SECONDS = 30
ALERT_AFTER_ATTEMPTS = 6


class Reply(NamedTuple):
    claim: Input
    answer: object  # An exception, when the outcome is unknown.


def next_claim(role: Role, key: str, row: Calling) -> Input:
    name, arguments, origin = row.calls[0]
    return Input(role.calls[name].model_validate_json(arguments), key, origin, row.calls[0])


async def claim(node: Node, name: str, limit: int) -> list[Input]:
    """Lease some due calls of one kind. If this process dies, the lease ends and another repeats them."""
    lease = timedelta(seconds=node.settings.call_timeout + LEASE_MARGIN_SECONDS)

    def take(batch: Batch, keys: Sequence[str]) -> list[Input | None]:
        rows = batch.lock(keys)
        due = {k: r for k, r in rows.items() if r.next_call == name and r.due_at <= batch.now}  # Still?
        claims = {key: next_claim(node.role, key, row) for key, row in due.items()}
        asked = {key: row.calls[0] for key, row in due.items()}
        batch.apply(list(claims.values()))
        granted = {key for key, row in due.items() if row.calls and row.calls[0] is asked[key]}
        for key in granted:
            rows[key].due_at, rows[key].attempts = batch.now + lease, rows[key].attempts + 1
        return [claims[key] if key in granted else None for key in keys]

    def postpone(batch: Batch, key: str, error: Exception) -> None:
        """In SQL, since the row may be one that cannot be read."""
        rows, why = node.role.rows, describe(error)
        assert rows
        waiting = rows.table.update().where(rows.key == key, rows.table.c.next_call == name)
        batch.db.execute(waiting.values(due_at=batch.now + lease))
        log.error("cannot claim a call", extra={"subject": key, "call": name, "error": why})
        batch.emit(ChamadaSemResposta(call=name, role=node.role.name, attempts=0, error=why), Origin(key))

    wanted = {"name": name, "now": node.clock(), "limit": limit}
    keys = await node.database.read(lambda db: db.execute(_due(node.role.rows), wanted).scalars().all())
    results = await isolate(lambda keys: node.transact(partial(take, keys=keys)), keys) if keys else []
    for key, result in zip(keys, results, strict=True):
        if isinstance(result, Exception):
            await node.transact(partial(postpone, key=key, error=result))
    return [result for result in results if isinstance(result, Input)]


async def call(node: Node, claim: Input) -> Reply:
    assert node.role.provider
    make = node.role.provider.calls[type(claim.value)].function
    try:
        with tracing.calling(claim) as claim:
            async with asyncio.timeout(node.settings.call_timeout):
                return Reply(claim, await make(claim.value, node.provider))
    except Exception as error:
        return Reply(claim, error)


async def record(node: Node, replies: Sequence[Reply]) -> Sequence[None]:
    """Give each answer to its handler. Without one, the call is due again after a wait."""

    def write(batch: Batch) -> None:
        rows, answers = batch.lock([claim.key for claim, _ in replies]), []
        for claim, answer in replies:
            if not isinstance(answer, Exception):
                answers.append(claim._replace(value=answer))
            elif rows[claim.key].awaits(claim.call):
                _retry_later(batch, claim.key, rows[claim.key], describe(answer, about=claim.value))
        batch.apply(answers)

    await node.transact(write)
    return [None] * len(replies)


def _retry_later(batch: Batch, key: str, row: Calling, why: str) -> None:
    (name, _, origin), role = row.calls[0], batch.role.name
    jitter = 1 + zlib.crc32(key.encode()) % 256 / 1024  # Spread out, yet the same in every replay.
    row.due_at = batch.now + timedelta(seconds=jitter * min(2 ** (row.attempts - 1), MAX_WAIT_SECONDS))
    metrics.UNANSWERED_CALLS.labels(role, name).inc()
    log.warning("no answer", extra={"subject": origin.subject, "call": name, "attempts": row.attempts, "error": why})
    if row.attempts >= ALERT_AFTER_ATTEMPTS:
        batch.emit(ChamadaSemResposta(call=name, role=role, attempts=row.attempts, error=why), origin)


@cache
def _due(rows: Rows[Any]) -> Executable:
    columns = rows.table.c
    due = select(rows.key).where(columns.next_call == bindparam("name"), columns.due_at <= bindparam("now"))
    return due.order_by(columns.due_at).limit(bindparam("limit"))


async def work(node: Node, name: str) -> None:
    """Keep up to `max_calls` of one kind under way. Each kind has its own, so none can crowd out another."""
    recorder = Batcher(partial(record, node), node.settings.batch_size)
    under_way: set[asyncio.Task[None]] = set()
    wake, limit, more_due = node.call_queued[name], node.settings.max_calls, False

    async def complete(claim: Input) -> None:
        reply = await call(node, claim)
        try:
            await recorder.submit(reply)
        except Exception as error:  # The answer's handler failed, or the database did.
            await asyncio.wait([retry := recorder.submit(Reply(claim, error))])
            if retry.exception():
                log.warning("not recorded; due again when its lease ends", extra={"subject": claim.origin.subject})

    def done(task: asyncio.Task[None]) -> None:
        under_way.discard(task)
        if more_due:
            wake.set()

    async def step() -> bool:
        nonlocal more_due
        room = limit - len(under_way)
        claims = await claim(node, name, room) if room else []
        more_due = len(claims) == room
        for task in map(asyncio.create_task, map(complete, claims)):
            under_way.add(task)
            task.add_done_callback(done)
        return more_due and len(under_way) < limit

    await node.repeat(step, wake=wake)
    if under_way:
        await asyncio.wait(under_way, timeout=3)
    for task in under_way:
        task.cancel()
