"""Backpressure: admission control refuses new orders when the saga is behind, and never drops what it has accepted."""

import asyncio
import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select

from chassis import Input, RunningRole
from chassis.brokers.interface import lag
from chassis.failure import Denied, Unavailable
from chassis.tables import outbox
from contracts.events import ORDERS
from orders import commands
from orders.answer_rate import SLOWEST_RATE, answers_per_second
from orders.handlers import Place
from orders.settings import OrdersSettings
from orders.tables import IS_OPEN, Order, Status, orders

log = logging.getLogger(__name__)

FRESH = timedelta(seconds=0.8)  # Past this, a new reading is taken while requests go on.
STALE = timedelta(seconds=1)  # Past this, they wait for it, unless the saga was far from full.
ANSWER_FIRST_SECONDS = 0.01  # A reading that nobody waits for starts this much later, so as not to delay an answer.
BROKER_PATIENCE_SECONDS = 0.4
SHARE_OF_DEADLINE = 0.5  # That an order may spend in the queue. The rest is for its payer, and for a falling rate.


class AdmissionControl:
    """The backlog is the longest of three queues: open orders, the outbox, and the slowest step's lag.

    Open orders alone would bound nothing. With Payments down, deadlines would keep closing them and
    making room for more, while Payments' unread events piled up.

    Below that limit, an order is also refused if those ahead of it would not be answered in time.
    """

    def __init__(self, node: RunningRole, settings: OrdersSettings) -> None:
        self._node, self._settings = node, settings
        self._admitted = 0  # By this instance, ever.
        self._limit = 0  # What that may rise to, by the last reading.
        self._answered = 0  # `_admitted` less this is the queue for a first answer.
        self._rate: float | None = None  # Answers a second, if known.
        self._read_at: datetime | None = None
        self._reading: asyncio.Task[None] | None = None
        self._lag = 0
        self._reading_lag: asyncio.Task[None] | None = None

    async def admit(self, requests: Sequence[Input]) -> Sequence[Order | commands.Refusal]:
        if self._age() >= STALE and not self._is_far_from_full(requests):
            await self._start_reading()
        outcomes, new = await commands.place(self._node, requests, self._room_for)
        self._admitted += new
        if self._age() >= FRESH:
            self._start_reading(ANSWER_FIRST_SECONDS)
        return outcomes

    def _age(self) -> timedelta:
        return self._node.clock() - self._read_at if self._read_at else STALE

    def _is_far_from_full(self, requests: Sequence[Input]) -> bool:
        """Whether even an old reading shows room, so that the first order after a quiet spell need not wait.

        An order adds two events to the lag, so a backlog can at most double by itself. Other replicas may have
        added more, which is why this holds for one order only.
        """
        if len(requests) > 1 or (self._reading and not self._reading.done()):
            return False
        is_under_half = self._limit - self._admitted > self._settings.max_backlog / 2
        return is_under_half and self._room_in_queue(requests[0].value, SLOWEST_RATE) > 0

    def _room_for(self, request: Place) -> float:
        room = self._limit - self._admitted
        if self._rate is None:
            return room
        return min(room, self._room_in_queue(request, self._rate))

    def _room_in_queue(self, request: Place, rate: float) -> float:
        seconds = (request.order.deadline - request.at).total_seconds() * SHARE_OF_DEADLINE
        return rate * seconds - (self._admitted - self._answered)

    def _start_reading(self, delay_seconds: float = 0) -> asyncio.Task[None]:
        if not self._reading or self._reading.done():
            self._reading = asyncio.create_task(self._read(delay_seconds))
            self._reading.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._reading

    async def _read(self, delay_seconds: float) -> None:
        await asyncio.sleep(delay_seconds)
        started, admitted = self._node.clock(), self._admitted
        open_orders, unanswered, unsent = await self._node.database.read(_own_queues)
        rate = await self._node.database.read(lambda db: answers_per_second(db, started)) if unanswered else None
        # With the broker down the last known lag stands, and the outbox becomes the longest queue.
        if not self._reading_lag or self._reading_lag.done():
            self._reading_lag = asyncio.create_task(self._read_lag())
            await asyncio.wait([self._reading_lag], timeout=BROKER_PATIENCE_SECONDS)
        self._limit = admitted + self._settings.max_backlog - max(open_orders, unsent, self._lag)
        self._answered, self._rate = admitted - unanswered, rate
        self._read_at = started

    async def _read_lag(self) -> None:
        try:
            groups = self._settings.backlog_groups
            self._lag = max([lag(await self._node.broker.progress(group, [ORDERS])) for group in groups], default=0)
        except Unavailable as error:
            if isinstance(error, Denied):  # It may concern only these groups, so nothing else would report it.
                log.warning("backpressure cannot read the lag: %s", error)


def _own_queues(db: Connection) -> tuple[int, int, int]:
    """The open orders, those of them that await their first answer, and the outbox."""
    waiting = func.count().filter(orders.c.status == Status.PENDING, orders.c.answered_at.is_(None))
    unsent = select(func.count(outbox.c.id)).scalar_subquery()
    query = select(func.count(), waiting, unsent).select_from(orders).where(IS_OPEN)
    open_orders, unanswered, in_outbox = db.execute(query).one()
    return open_orders, unanswered, in_outbox
