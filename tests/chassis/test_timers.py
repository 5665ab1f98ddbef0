"""Any service can have a deadline."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import pytest
from sqlalchemy import Column, Integer, MetaData, Table, Text

from chassis.columns import Instant
from chassis.inbox import handle_or_park
from chassis.inputs import Timeout
from chassis.ops.letters import letters
from chassis.role import Role, Timer
from chassis.rows import Rows
from chassis.runtime.node import Node
from chassis.tables import service_store
from chassis.timers import Sweeper
from tests.chassis.test_silent_losses import Noted, handlers_of
from tests.shop import record_of, sql


@dataclass
class Reminder:
    id: str
    due_at: datetime | None = None
    rung: int = 0


@dataclass(frozen=True)
class Ring:
    pass


metadata = MetaData()
columns = Column("id", Text, primary_key=True), Column("due_at", Instant), Column("rung", Integer)
table = Table("reminders", metadata, *columns)


def remind(event: Noted, reminder: Reminder, now: datetime) -> None:
    reminder.due_at = now + timedelta(hours=1)


def ring(timer: Ring, reminder: Reminder) -> None:
    reminder.rung += 1


@pytest.fixture
async def reminded(backend, tmp_path):
    """A node with one reminder set, on a clock that the test moves."""
    nodes, now = [], [backend.clock()]
    backend.clock = lambda: now[0]

    async def reminded(where=None):
        store = service_store("reminders", metadata, tmp_path)
        await (await backend.database(store)).run(metadata.create_all)
        timer = Timer(Ring, table.c.due_at, where)
        role = Role("reminders", store, handlers_of(remind, ring), Rows(table, Reminder), timer=timer)
        nodes.append(node := await Node(role, backend).open())
        await handle_or_park(node, [record_of(Noted(text="go"), "A")])
        return node, Sweeper(node, timer), now

    yield reminded
    await nodes[0].consumer.close()


async def test_a_timer_fires_once_and_never_early(reminded, backend):
    node, sweeper, now = await reminded()
    await node.handle([Timeout.local(Ring(), "A")])  # As from a sweep that read the row before it was moved.
    assert not await sweeper.step()
    now[0] += timedelta(hours=1)
    assert [await sweeper.step(), await sweeper.step()] == [True, False]
    assert await sql(backend, node.role.store, "SELECT due_at, rung FROM reminders") == [(None, 1)]


async def test_a_timer_that_its_handler_leaves_due_is_parked_and_does_not_fire_for_ever(reminded):
    node, sweeper, now = await reminded(where=table.c.rung >= 0)
    now[0] += timedelta(hours=1)
    assert [await sweeper.step(), await sweeper.step()] == [True, False]
    assert [letter.error for letter in await letters(node)] == ["StillDue: its handler must make `Timer.where` false"]
