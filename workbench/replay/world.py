"""The engine. Production repeats the chassis's steps side by side; this calls the same steps one at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, Self

from sqlalchemy import Column, func, select

from chassis import calls
from chassis.brokers.interface import Record
from chassis.db.database import Database
from chassis.failure import Unavailable
from chassis.outbox import relay
from chassis.runtime.node import Node
from chassis.timers import Sweeper
from orders.settings import OrdersSettings
from orders.tables import IS_OPEN, STORE, orders
from payments.sandbox import LEDGER, ledger
from workbench.parts import Parts
from workbench.replay.faults import Died, Faults, FragileDatabase, LossyProvider, watched
from workbench.replay.scenario import Point
from workbench.replay.stage import Stage

DEFAULTS = OrdersSettings.model_construct()
MAX_ROUNDS = 1000


class Restless(Exception):
    """Things go on moving for ever."""


class World:
    def __init__(self, stage: Stage, parts: Parts) -> None:
        self.stage, self.parts, self.faults = stage, parts, Faults()
        self.nodes: dict[str, Node] = {}
        self.stopped: set[str] = set()
        self.claimed: dict[str, list[calls.Claim]] = {}  # Calls that each role has leased and not yet made.

    async def open(self) -> Self:
        await self.stage.clear(self.faults)
        for name, role in self.parts.roles.items():
            node = self.nodes[name] = await Node(watched(role, self.faults), self.stage).open()
            node.database = FragileDatabase(node.database, name, self.faults)
            self.restart(name)
        return self

    def restart(self, role: str) -> None:
        """What it had in memory is gone, and it looks for work as any process does when it starts."""
        node, self.claimed[role] = self.nodes[role], []
        for event in (node.outbox_filled, *node.call_queued.values()):
            event.set()
        if node.role.timer:
            self._sweeper, self._sweep_due = Sweeper(node, node.role.timer), True

    def can_move(self, role: str) -> bool:
        return role not in self.stopped and role not in self.faults.disconnected

    @contextmanager
    def moving(self, role: str, *points: Point) -> Iterator[Node]:
        """One step of one role, in which it may die at these points, or find its database down."""
        self.faults.exposed = role, points
        try:
            yield self.nodes[role]
        except Died:
            self.restart(role)
        except Unavailable:
            if role not in self.faults.disconnected:
                raise
        finally:
            self.faults.exposed = "", ()

    async def relay(self, role: str) -> None:
        with self.moving(role, "after_publish") as node:
            if not await relay(node):
                node.outbox_filled.clear()

    async def deliver(self, role: str, records: Sequence[Record]) -> None:
        self.stage.wire.mailboxes[role].offered = list(records)
        with self.moving(role, "before_commit", "after_commit") as node:
            await self.parts.consume(node)

    async def claim(self, role: str) -> None:
        with self.moving(role) as node:
            for name, queued in node.call_queued.items():
                queued.clear()
                self.claimed[role] += await calls.claim(node, name, node.settings.max_calls)

    async def answer(self, role: str, claim: calls.Claim, lose: str | None = None) -> None:
        self.claimed[role].remove(claim)
        with self.moving(role, "after_call") as node:
            real = node.provider
            node.provider = LossyProvider(real, lose) if lose else real
            reply = await calls.call(node, claim)
            node.provider = real
            if isinstance(reply.value, calls.NoAnswer):
                self.faults.fired[f"lost {lose}" if lose else "provider's own time-out or failure"] += 1
            self.faults.reach("after_call")
            await calls.report(node, [reply])

    async def sweep(self) -> bool:
        with self.moving("orders"):
            return await self._sweeper.step()
        return False

    def set_clock(self, now: datetime) -> None:
        self.stage.now, self._sweep_due = now, True
        for node in self.nodes.values():
            for queued in node.call_queued.values():
                queued.set()

    async def run(self) -> None:
        """Until nothing can move, with the clock standing still."""
        for _ in range(MAX_ROUNDS):
            # The sweep goes first, as nothing in production makes it wait for the consumer but its own care.
            moved = self._sweep_due and "orders" not in self.stopped and await self.sweep()
            for role in self.nodes:
                moved |= role not in self.stopped and await self._move(role)
            if not moved:
                self._sweep_due = False
                return
        raise Restless

    async def _move(self, role: str) -> bool:
        """A role whose database is down tries too, and gets nowhere."""
        node, moved = self.nodes[role], False
        if records := await self.stage.wire.mailboxes[role].deliverable():
            await self.deliver(role, records)
            moved = True
        if any(queued.is_set() for queued in node.call_queued.values()):
            await self.claim(role)
            moved = True
        while self.claimed[role]:
            await self.answer(role, self.claimed[role][0])
            moved = True
        if node.outbox_filled.is_set():
            await self.relay(role)
            moved = True
        return moved and self.can_move(role)

    async def pass_time(self, until: datetime) -> None:
        """Fire each timer when it is due, up to then. The clock is left at the last."""
        while (due := await self._next_timer()) and due <= until:
            self.set_clock(due)
            await self.run()

    async def _next_timer(self) -> datetime | None:
        async def first(database: Database, column: Column[Any], *conditions: Any) -> datetime | None:
            query = select(func.min(column)).where(column > self.stage.now, *conditions)
            due: datetime | None = await database.read(lambda db: db.scalar(query))
            return due

        timers = [await first(await self.stage.database(LEDGER), ledger.c.lands_at)]
        if self.can_move("orders"):
            timers.append(await first(await self.stage.database(STORE), orders.c.deadline, IS_OPEN))
        for name, node in self.nodes.items():
            if node.role.provider and node.role.rows and self.can_move(name):
                timers.append(await first(node.database, node.role.rows.table.c.due_at))
        return min(filter(None, timers), default=None)
