"""What a lone order costs in round trips to PostgreSQL, counted on the socket."""

import asyncio
import socket
from collections import defaultdict

import pytest
from sqlalchemy import text

from chassis import calls, inbox
from chassis.brokers.embedded import LOG
from chassis.connections import Connections
from chassis.db.postgres import Postgres
from chassis.runtime.node import Node
from chassis.settings import Settings
from orders import commands
from orders.request import NewOrder
from tests.cluster.postgres import Proxy, Server
from tests.shop import STEPS, order
from workbench.stack.in_process import client_of

pytestmark = pytest.mark.servers

ROLES = ("orders", "payments", "inventory", "logistics")


class CountingProxy(Proxy):
    """A round trip ends when the server answers after a client has spoken."""

    round_trips, _asked = 0, False

    def _forward(self, end):
        if end.recv(1, socket.MSG_PEEK):
            is_client = end in self._clients
            self.round_trips += self._asked and not is_client
            self._asked = is_client
        super()._forward(end)


class OnPostgres(Connections):
    """The broker stays in a file, as it adds nothing to the count."""

    url: str

    def connect(self, name):
        return super().connect(name) if name == LOG.name else Postgres(name, self.url)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server.prepare(tmp_path_factory.mktemp("postgres"), fsync="off") as server:
        yield server


async def decide(nodes, id_, proxy):
    """Take an order to its decision, step by step, so that no idle polling is counted. Returns each step's cost."""
    costs = defaultdict(list)

    async def counted(name, step):
        before = proxy.round_trips
        result = await step
        costs[name].append(proxy.round_trips - before)
        return result

    orders, payments = nodes["orders"], nodes["payments"]
    placing = commands.placing(NewOrder.model_validate(order(id_)), orders.clock(), 60)
    await counted("place", orders.handle([placing]))
    await counted("send", orders.direct.send())
    await counted("payments", inbox.consume(payments, 0))
    (claim,) = await counted("claim", calls.claim(payments, "Charge", 10))
    reply = await counted("sandbox", calls.call(payments, claim))
    await counted("reply", calls.report(payments, [reply]))
    await counted("send", payments.direct.send())
    await counted("inventory", inbox.consume(nodes["inventory"], 0))
    await counted("send", nodes["inventory"].direct.send())
    await counted("logistics", inbox.consume(nodes["logistics"], 0))
    await counted("send", nodes["logistics"].direct.send())
    await counted("orders", inbox.consume(orders, 0))
    assert (await commands.find(orders, id_)).status == "confirmed"
    await orders.direct.send()  # What follows the decision must not be counted with the next order.
    for node in nodes.values():
        await inbox.consume(node, 0)
        await node.direct.delete()
    return dict(costs)


async def open_nodes(backend):
    nodes = {name: await Node(STEPS[name], backend).open() for name in ROLES}
    for name, path in (("inventory", "/stock/CAFE"), ("logistics", "/slots/default")):
        async with client_of(nodes[name]) as client:
            (await client.put(path, json={"available": 10_000})).raise_for_status()
    return nodes


async def test_a_lone_orders_decision_takes_so_many_round_trips(server, tmp_path, monkeypatch):
    monkeypatch.setattr(Postgres, "PLAN_SECONDS", 3600)
    with CountingProxy(server.port) as proxy:
        async with OnPostgres(Settings(data=tmp_path)) as backend:
            backend.url = server.url(proxy.port)
            nodes = await open_nodes(backend)
            await decide(nodes, "prepares the statements", proxy)
            costs = await decide(nodes, "counted", proxy)
            for node in nodes.values():
                await node.consumer.close()
    assert costs == {  # Each transaction has BEGIN and COMMIT, and:
        "place": [5],  # Lock, write, outbox.
        "send": [0, 0, 0, 0],  # From memory. The rows are deleted later.
        "payments": [6],  # Write and read the inbox, lock, write.
        "claim": [5],  # Read what is due, lock, write.
        "sandbox": [3],  # Write.
        "reply": [5],  # Lock, write, outbox.
        "inventory": [9],  # Write and read the inbox, lock and write the row and the shared rows, outbox.
        "logistics": [9],
        "orders": [7],
    }


async def test_lone_orders_stay_on_one_connection_whose_statements_are_not_planned_again(server, tmp_path, monkeypatch):
    def uses(db):
        """Of the connection's statement for the saga's row, and the most that any was planned for its own values."""
        lock = "statement LIKE 'INSERT INTO%xmax%'"
        query = f"SELECT sum(generic_plans + custom_plans) FILTER (WHERE {lock}), max(custom_plans)"
        return tuple(db.execute(text(f"{query} FROM pg_prepared_statements")).one())

    monkeypatch.setattr(Postgres, "PLAN_SECONDS", 3600)
    with CountingProxy(server.port) as proxy:
        async with OnPostgres(Settings(data=tmp_path)) as backend:
            backend.url = server.url(proxy.port)
            nodes = await open_nodes(backend)
            database = nodes["inventory"].database
            await asyncio.gather(*(database.read(lambda db: db.execute(text("SELECT pg_sleep(0.1)"))) for _ in "ABC"))
            for number in range(10):
                await decide(nodes, f"order {number}", proxy)
            assert await database.read(uses) == (20, 5)  # PostgreSQL keeps a plan from the sixth use on.
            for node in nodes.values():
                await node.consumer.close()
