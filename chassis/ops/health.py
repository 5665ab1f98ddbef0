"""An instance's state, found by asking its database and the broker. An empty poll proves nothing."""

import asyncio
import os
from collections.abc import Callable
from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import Connection, select

from chassis import dead_letters
from chassis.brokers.interface import Progress, lag
from chassis.failure import Unavailable
from chassis.ops.edges import Edge, edges
from chassis.ops.troubled_calls import count_parked
from chassis.role import RunningRole
from chassis.tables import outbox

Partitions = Callable[[], dict[str, list[int]] | None]  # Those that it owns; None while it is not in its group.

PATIENCE_SECONDS = 2
STALLED_AFTER_SECONDS = 10


class Report(BaseModel):
    role: str
    pid: int
    stack: str = ""
    sandbox: bool | None = None  # Whether its provider is a sandbox, if it has a provider.
    edges: list[Edge]
    partitions: dict[str, list[int]] = {}
    partition_counts: dict[str, int] = {}
    lag: int | None = None
    outbox_age: float | None = None
    dead_letters: int | None = None
    parked_calls: int | None = None
    problems: dict[str, str] = {}


class HealthCheck:
    def __init__(self, node: RunningRole, partitions: Partitions) -> None:
        self._node, self._partitions, self._edges = node, partitions, edges(node.role)
        self._stuck: tuple[object, datetime] | None = None

    async def report(self) -> Report:
        node = self._node
        owned = self._partitions()
        report = Report(role=node.role.name, pid=os.getpid(), stack=node.settings.stack(), edges=self._edges)
        report.partitions = owned or {}
        report.sandbox = bool(node.role.provider.sandbox) if node.role.provider else None
        if owned is None:
            report.problems["group"] = "not in its consumer group yet"
        for part, examine in (("database", self._database), ("consumer", self._consumer)):
            try:
                await asyncio.wait_for(examine(report), PATIENCE_SECONDS)
            except (Unavailable, TimeoutError) as error:
                report.problems[part] = str(error) or f"{part}: no answer in {PATIENCE_SECONDS} s"
        return report

    async def _database(self, report: Report) -> None:
        def measure(db: Connection) -> tuple[datetime | None, int, int]:
            oldest = select(outbox.c.written_at).where(outbox.c.role == report.role).order_by(outbox.c.id)
            return db.scalar(oldest.limit(1)), dead_letters.count(db, report.role), count_parked(db, self._node.role)

        written_at, letters, calls = None, 0, 0
        if self._node.role.handlers:
            written_at, letters, calls = await self._node.database.read(measure)
        elif self._node.role.store:
            await self._node.database.read(lambda db: db.scalar(select(1)))
        report.outbox_age = (self._node.clock() - written_at).total_seconds() if written_at else 0
        report.dead_letters, report.parked_calls = letters, calls

    async def _consumer(self, report: Report) -> None:
        topics = self._node.role.topics
        progress = await self._node.broker.progress(report.role, topics) if topics else {}
        report.lag = lag(progress)
        report.partition_counts = {topic: sum(t == topic for t, _ in progress) for topic in topics}
        if "group" not in report.problems:
            progress = {(t, p): at for (t, p), at in progress.items() if p in report.partitions.get(t, ())}
        if (seconds := self._seconds_stuck(progress)) >= STALLED_AFTER_SECONDS:
            report.problems["consumer"] = (
                f"stalled: {lag(progress)} records wait, and none was read for {seconds:.0f} s"
            )

    def _seconds_stuck(self, mine: Progress) -> float:
        """For how long these reports have found records waiting and no offset moving."""
        now, read = self._node.clock(), {partition: at.read for partition, at in mine.items()}
        if not lag(mine):
            self._stuck = None
        elif not self._stuck or self._stuck[0] != read:
            self._stuck = read, now
        return (now - self._stuck[1]).total_seconds() if self._stuck else 0
