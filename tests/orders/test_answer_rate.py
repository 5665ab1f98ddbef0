"""An order that would expire in the queue is refused, but only by a rate that Orders has seen."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from chassis.inputs import Input
from chassis.runtime.node import Node
from contracts.events import EstoqueIndisponivel, PagamentoPendente, PagamentoRecusado
from orders import commands, handlers
from orders.backpressure import AdmissionControl
from orders.request import NewOrder
from orders.settings import OrdersSettings
from orders.tables import Order, Status
from tests.chassis.test_rate_limit import limited_to
from tests.shop import STEPS, eventually, only_embedded, open_shop, order
from workbench.shop.importing import client
from workbench.shop.importing.order_file import OrderFile

START = datetime(2026, 1, 1, tzinfo=UTC)
PIX = PagamentoPendente(reference="r")
DECLINED, EXPIRED = PagamentoRecusado(cause="declined"), PagamentoRecusado(cause="expired")


class Desk:
    """Orders alone, with a clock that the test sets."""

    def __init__(self, node):
        self.node, self.seconds = node, 0
        node.clock = lambda: START + timedelta(seconds=self.seconds)

    def requests(self, name, count, deadline=300):
        return [commands.placing(NewOrder(**order(f"{name}{n}")), self.node.clock(), deadline) for n in range(count)]

    async def history(self, waiting, answer, first_at, every=0.5):
        """Eleven orders get the answer, one after another, and the others go on waiting."""
        await self.node.handle(self.requests("old", 11 + waiting))
        for n in range(11):
            self.seconds = first_at + n * every
            await self.node.handle([Input.local(answer, f"old{n}")])

    async def taken(self, requests):
        outcomes = await AdmissionControl(self.node, OrdersSettings(backlog_groups=())).admit(requests)
        return [outcome.id for outcome in outcomes if outcome is not commands.Refusal.FULL]


@pytest.fixture
async def desk(backend):
    node = await Node(STEPS["orders"], backend).open()
    yield Desk(node)
    await node.consumer.close()


@pytest.mark.long_for("kafka-pix", "kafka-declined")
@pytest.mark.parametrize("answer", [PIX, DECLINED], ids=["pix", "declined"])
async def test_the_queue_holds_what_is_answered_in_half_of_the_deadline(desk, answer):
    await desk.history(waiting=15, answer=answer, first_at=5)  # Two a second, so 20 in 10 s. A Pix stays open.
    offered = desk.requests("new", 8, 20) + desk.requests("patient", 1, 300) + desk.requests("old", 1, 20)
    assert await desk.taken(offered) == ["new0", "new1", "new2", "new3", "new4", "patient0", "old0"]


@only_embedded
@pytest.mark.parametrize(
    "history, silence",
    [
        pytest.param({"waiting": 15, "answer": PIX, "first_at": 0}, 0, id="answers were quick"),
        pytest.param({"waiting": 15, "answer": PIX, "first_at": 5, "every": 0.1}, 0, id="one batch of answers"),
        pytest.param({"waiting": 0, "answer": PIX, "first_at": 5}, 0, id="the queue has emptied"),
        pytest.param({"waiting": 15, "answer": PIX, "first_at": 5}, 10, id="an outage"),
        pytest.param({"waiting": 15, "answer": EXPIRED, "first_at": 5}, 0, id="expiry is no answer"),
        pytest.param({"waiting": 15, "answer": handlers.Cancel(), "first_at": 5}, 0, id="nor is a cancel"),
    ],
)
async def test_no_order_is_refused_by_a_rate_that_was_not_seen_under_load(desk, history, silence):
    await desk.history(**history)
    desk.seconds += silence
    assert len(await desk.taken(desk.requests("new", 50, 2))) == 50


def test_only_the_first_answer_counts():
    pix = Order("A", Status.PENDING)
    handlers.awaits_payer(PIX, pix, START)
    handlers.out_of_stock(EstoqueIndisponivel(skus=("CAFE",)), pix, START + timedelta(seconds=1))
    assert pix.answered_at == START


@only_embedded
@pytest.mark.long
async def test_behind_a_slow_provider_an_import_waits_and_every_order_ships(backend, monkeypatch):
    monkeypatch.setenv("SAGA_ORDER_DEADLINE", "20")  # Time for 200 charges.
    file, started = OrderFile(), []
    for n in range(300):
        file.add(NewOrder(**order(f"o{n}")), n)
    async with open_shop(backend, payments=limited_to(10, started)) as shop:
        api = shop.http["orders"]
        await shop.stock("CAFE", 1000)
        await api.post("/orders/batch", json={"orders": [order(f"first {n}") for n in range(130)]})
        await eventually(lambda: len(started) >= 90)
        async with asyncio.timeout(120):
            assert [why async for _, why in client.send(api, file.orders)] == [None] * 300
        await shop.settle()
        assert (await api.get("/stats")).json() == {"pending": 0, "confirmed": 0, "shipped": 430, "cancelled": 0}
