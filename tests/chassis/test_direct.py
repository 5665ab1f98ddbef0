"""Events that are sent straight after their commit keep each key's order, across replicas and crashes."""

from datetime import timedelta
from random import Random

import pytest

from chassis import outbox
from chassis.failure import Unavailable
from chassis.inputs import Input, Origin
from chassis.runtime.node import Node
from contracts.events import ORDERS, PedidoCancelado
from inventory.tables import STORE
from tests.shop import STEPS, sql

EVENT = PedidoCancelado(reason="customer")


@pytest.fixture
async def replica(backend):
    """Makes one more, with nothing in its memory. It needs no consumer."""

    async def made():
        node = Node(STEPS["inventory"], backend)
        node.database = await backend.database(STORE)
        return node

    return made


async def commit(node, *labels):
    """A label's letter is its key. Returns whether they take the shortcut."""
    events = [(Input(None, label[0], Origin(label[0], label)), EVENT) for label in labels]
    return node.direct.take(await node.database.run(lambda db: outbox.write(db, "inventory", events, node.clock())))


async def published(backend):
    return [record.header("ce_causationid") async for record in backend.broker.unread("nobody", [ORDERS])]


async def drain(node):
    while await node.direct.give_way(outbox.relay):
        pass


async def test_events_leave_before_their_rows_do_and_the_relay_does_not_repeat_them(replica, backend):
    node = await replica()
    for labels in (["A1"], ["A2", "A3"]):
        assert await commit(node, *labels)
        await node.direct.send()
    assert len(await sql(backend, STORE, "SELECT id FROM outbox")) == 3
    await drain(node)
    assert (await published(backend), await sql(backend, STORE, "SELECT id FROM outbox")) == (["A1", "A2", "A3"], [])


async def test_another_replicas_unsent_event_holds_back_its_key_and_no_other(replica):
    first, second = await replica(), await replica()
    assert await commit(first, "A1")
    assert (await commit(second, "A2"), await commit(second, "B1")) == (False, True)


async def test_so_it_does_from_far_back_and_behind_a_row_that_was_sent(replica, backend):
    first, second = await replica(), await replica()
    await commit(first, "A1")
    assert await commit(second, "B1")
    await second.direct.send()
    await commit(first, *["C"] * 150)
    await first.database.run(lambda db: db.exec_driver_sql("DELETE FROM outbox WHERE id > 2"))
    assert not await commit(second, "A2")


async def test_a_send_that_fails_is_left_to_the_relay(replica, backend, monkeypatch):
    async def refuse(records):
        raise Unavailable("the broker is down")

    await commit(node := await replica(), "A1")
    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(node, "publish", refuse)
        await node.direct.send()
    assert (node.outbox_filled.is_set(), await commit(node, "A2")) == (True, False)
    await drain(node)
    assert await published(backend) == ["A1", "A2"]


async def test_a_new_row_with_the_id_of_one_that_was_sent_is_not_deleted_unsent(replica, backend):
    """As after a failover that lost the first row's commit."""
    first, second = await replica(), await replica()
    await commit(first, "A1")
    await first.direct.send()
    [(reused,)] = await sql(backend, STORE, "SELECT id FROM outbox")
    await first.database.run(lambda db: db.exec_driver_sql("DELETE FROM outbox"))
    second.clock = lambda: first.clock() + timedelta(microseconds=1)
    await commit(second, "B1")
    await first.database.run(lambda db: db.exec_driver_sql(f"UPDATE outbox SET id = {reused}"))
    await drain(first)
    assert await published(backend) == ["A1", "B1"]


async def test_whatever_two_replicas_do_every_event_arrives_and_first_in_its_turn(replica, backend):
    random, nodes, written = Random(1), [await replica(), await replica()], []
    shortcuts = 0
    for number in range(300):
        node, move = random.choice(nodes), random.choices(range(5), (8, 6, 3, 1, 1))[0]
        if move == 0:
            written.append(f"{random.choice('ABCD')}{number}")
            shortcuts += await commit(node, written[-1])
        elif move == 4:
            node.direct = type(node.direct)(node)  # A crash.
        else:
            await (node.direct.send, node.direct.delete, lambda: drain(node))[move - 1]()  # noqa: B023
    await drain(nodes[0])
    arrived = list(dict.fromkeys(await published(backend)))
    assert sorted(arrived, key=lambda label: label[0]) == sorted(written, key=lambda label: label[0])
    assert 10 < shortcuts < len(written)
