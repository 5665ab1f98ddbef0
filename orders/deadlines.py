"""Deadlines: an order still pending when its time runs out is cancelled."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, select

from chassis.broker import Progress, Record
from chassis.dead_letters import TIMER
from chassis.failure import Unavailable, isolate
from chassis.inputs import Input
from chassis.node import Node
from chassis.parking import park
from chassis.tables import dead_letters
from orders.handlers import Deadline
from orders.tables import IS_OPEN, Status, orders

SWEEP_BATCH = 200
EXPIRED = (
    select(orders.c.id)
    .where(IS_OPEN, orders.c.status == Status.PENDING, orders.c.deadline <= bindparam("cutoff"))
    .order_by(orders.c.deadline)
    .limit(SWEEP_BATCH)
)


@dataclass
class Sweep:
    cutoff: datetime
    waiting: Progress | None = None  # Where Orders' topics ended when the sweep began.


class Sweeper:
    """After an outage, the events that would confirm an expired order may be waiting unread.

    So a sweep first lets Orders read what was there when it began, but for no longer than the grace.
    """

    def __init__(self, node: Node, grace_seconds: float) -> None:
        self._node, self._grace = node, timedelta(seconds=grace_seconds)
        self._sweep: Sweep | None = None

    async def step(self) -> bool:
        # Put back only if the database answers: after its outage the grace starts again.
        sweep, self._sweep = self._sweep or Sweep(self._node.clock()), None
        expired = await self._expired(sweep.cutoff)
        if not expired:
            return False
        due = self._node.clock() - sweep.cutoff >= self._grace or await self._caught_up(sweep)
        if due:
            for id_, error in zip(expired, await isolate(self._expire, expired), strict=True):
                if error:
                    headers = [("ce_type", b"Deadline"), ("ce_subject", id_.encode())]
                    await park(self._node, Record(TIMER, id_.encode(), headers, None), error)
        if not due or len(expired) == SWEEP_BATCH:
            self._sweep = sweep
        return due

    async def _expire(self, ids: Sequence[str]) -> Sequence[None]:
        await self._node.transact(lambda batch: batch.apply([Input.local(Deadline(), id_) for id_ in ids]))
        return [None] * len(ids)

    async def _expired(self, cutoff: datetime) -> Sequence[str]:
        def find(db: Connection) -> Sequence[str]:
            parked = [key.decode() for key in db.scalars(select(dead_letters.c.key).filter_by(topic=TIMER))]
            return db.execute(EXPIRED.where(orders.c.id.not_in(parked)), {"cutoff": cutoff}).scalars().all()

        return await self._node.database.read(find)

    async def _caught_up(self, sweep: Sweep) -> bool:
        with suppress(Unavailable):
            progress = await self._node.broker.progress(self._node.role.name, self._node.role.topics)
            sweep.waiting = sweep.waiting or progress
            return all(at.read >= min(sweep.waiting[p].end, at.end) for p, at in progress.items())
        return False
