"""A node: one running instance of a role."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Self, TypeVar

from sqlalchemy import Connection

from chassis import metrics
from chassis.backend import Backend
from chassis.batch import Batch
from chassis.broker import Consumer
from chassis.database import Database
from chassis.failure import Unavailable
from chassis.role import Role

T = TypeVar("T")
log = logging.getLogger(__name__)


class Node:
    database: Database
    consumer: Consumer
    provider: Any

    def __init__(self, role: Role, backend: Backend) -> None:
        self.role, self.backend = role, backend
        self.settings, self.clock, self.broker = backend.settings, backend.clock, backend.broker
        self.partitions: Callable[[], dict[str, list[int]] | None] = dict
        self.stopping = asyncio.Event()
        self.outbox_filled = asyncio.Event()
        self.call_queued = {name: asyncio.Event() for name in role.calls}

    async def open(self) -> Self:
        if self.role.store:
            self.database = await self.backend.database(self.role.store)
        if self.role.provider:
            self.provider = await self.role.provider.open(self.backend)
        if self.role.topics:
            self.consumer = self.broker.consumer(self.role.name, self.role.topics)
            self.partitions = self.consumer.partitions
        return self

    async def transact(self, work: Callable[[Batch], T]) -> T:
        """Do the work in one transaction, then wake whoever has something to do because of it."""

        def transaction(db: Connection) -> tuple[Batch, T]:
            batch = Batch(self.role, db, self.clock())
            result = work(batch)
            batch.save()
            return batch, result

        batch, result = await self.database.run(transaction)
        if self.call_queued and batch.rows:
            for name in {row.next_call for row in batch.rows.values() if row.due_at == batch.now} & {*self.call_queued}:
                self.call_queued[name].set()
        if batch.emitted:
            self.outbox_filled.set()
            self._report(batch)
        return result

    def _report(self, batch: Batch) -> None:
        metrics.count_emitted(self.role.name, [event for _, event, _ in batch.emitted])
        if log.isEnabledFor(logging.INFO):
            log.info("emitted", extra={"events": [event.identify(o.subject) for o, event, _ in batch.emitted]})
        if self.role.committed:
            for _, event, row in batch.emitted:
                self.role.committed(row, event)

    async def repeat(
        self,
        step: Callable[[], Awaitable[bool]],
        *,
        rest_seconds: float = 1,
        wake: asyncio.Event | None = None,
    ) -> None:
        """Do a step until the node stops: again at once if it says there is more, else after a rest.

        An outage is waited out. Any other error ends the process, to be started again from what is stored.
        """
        backoff_seconds = 0.0
        while not self.stopping.is_set():
            if wake:
                wake.clear()
            try:
                more = await step()
            except Unavailable as error:
                backoff_seconds = min(max(2 * backoff_seconds, 0.1), 2)
                log.warning("waiting for %s", error)
                await _wait(self.stopping, backoff_seconds)
                continue
            backoff_seconds = 0
            if not more:
                await _wait(wake or self.stopping, rest_seconds)

    def stop(self) -> None:
        for event in (self.stopping, self.outbox_filled, *self.call_queued.values()):
            event.set()


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
