"""Every way through the saga, in real time, on both stacks."""

import pytest

from chassis.runtime.node import Node
from orders import commands
from tests.shop import STEPS, eventually, open_shop

CHARGED = {"PedidoCriado", "PagamentoAprovado"}
RESERVED = CHARGED | {"EstoqueReservado"}
SHIPPED = RESERVED | {
    "EntregaAgendada",
    "PedidoConfirmado",
    "VolumeSolicitado",
    "VolumeDespachado",
    "EntregaDespachada",
}
REFUNDED = {"PedidoCancelado", "PagamentoEstornado"}


async def test_an_order_ships_one_parcel_for_each_warehouse_and_cannot_then_be_cancelled(shop):
    await shop.stock("CAFE", 5, warehouse="north")
    await shop.stock("MATE", 5, warehouse="south")
    await shop.slots("sul", 1)
    await shop.place("A", {"CAFE": 2, "MATE": 1}, region="sul")
    await shop.settle()
    assert await shop.cancel("A") == 409
    assert await shop.outcome("A") == (("shipped", None, 1, 0, 2), SHIPPED)
    stock = (await shop.http["inventory"].get("/stock/CAFE")).json()
    assert stock == {"available": 3, "reserved": 0, "sold": 2, "warehouse": "north"}
    assert (await shop.http["logistics"].get("/slots/sul")).json() == {"available": 0}
    assert [r.header("ce_type") for r in await shop.records() if b"payment_token" in r.value] == ["PedidoCriado"]


@pytest.mark.newest
async def test_each_refusal_undoes_what_came_before_it(shop):
    await shop.stock("CAFE", 5)
    await shop.slots("full", 0)
    await shop.place("declined", payment_token="declined")
    await shop.place("short", {"CAFE": 6})
    await shop.place("unknown", {"CAFE": 1, "NOTHING": 1})
    await shop.place("nowhere", region="full")
    await shop.settle()
    refusal = {"PedidoCriado", "PagamentoRecusado", "PedidoCancelado"}
    assert await shop.outcome("declined") == (("cancelled", "payment_declined", 0, 0, 0), refusal)
    for id_ in ("short", "unknown"):
        events = CHARGED | REFUNDED | {"EstoqueIndisponivel"}
        assert await shop.outcome(id_) == (("cancelled", "out_of_stock", 1, 1, 0), events)
    events = RESERVED | REFUNDED | {"EntregaRecusada", "EstoqueLiberado"}
    assert await shop.outcome("nowhere") == (("cancelled", "no_delivery_slot", 1, 1, 0), events)
    assert await shop.available("CAFE") == 5


async def test_a_call_of_unknown_outcome_is_repeated_and_takes_effect_once(shop):
    await shop.stock("CAFE", 5)
    await shop.place("lost", payment_token="lost_reply")
    await shop.place("stubborn", {"CAFE": 9}, payment_token="refund_fails")
    await shop.settle()
    assert (await shop.outcome("lost"))[0] == ("shipped", None, 1, 0, 1)
    assert (await shop.outcome("stubborn"))[0] == ("cancelled", "out_of_stock", 1, 1, 0)


async def test_a_cancel_during_the_charge_is_refunded_only_if_the_charge_succeeds(backend, monkeypatch):
    monkeypatch.setenv("SAGA_SANDBOX_LATENCY", "2")
    async with open_shop(backend) as shop:
        for id_, token in (("paid", "ok"), ("unpaid", "declined")):
            await shop.place(id_, payment_token=token)
            await shop.reaches(id_, "payment", "charging")
            assert await shop.cancel(id_) == 200
        await shop.settle()
        assert await shop.outcome("paid") == (("cancelled", "customer", 1, 1, 0), {"PedidoCriado"} | REFUNDED)
        assert await shop.outcome("unpaid") == (("cancelled", "customer", 0, 0, 0), {"PedidoCriado", "PedidoCancelado"})


async def test_a_cancel_after_the_booking_frees_slot_stock_and_money(backend):
    async with open_shop(backend, without=["logistics"]) as shop:
        await shop.stock("CAFE", 5)
        await shop.place("A")
        await shop.reaches("A", "reservation", "reserved")
        await eventually(lambda: shop.records(["saga.inventory"]))
    async with open_shop(backend, without=["orders"]) as shop:
        await shop.reaches("A", "delivery", "booked")
    await cancel_while_orders_is_deaf(backend, "A")
    async with open_shop(backend) as shop:
        await shop.settle()
        events = RESERVED | REFUNDED | {"EntregaAgendada", "EstoqueLiberado", "EntregaCancelada"}
        assert await shop.outcome("A") == (("cancelled", "customer", 1, 1, 0), events)
        assert await shop.available("CAFE") == 5


async def cancel_while_orders_is_deaf(backend, id_):
    node = await Node(STEPS["orders"], backend).open()
    await commands.cancel(node, id_)
    await node.consumer.close()


async def test_an_order_that_nobody_answers_expires_and_is_never_charged(backend, monkeypatch):
    monkeypatch.setenv("SAGA_ORDER_DEADLINE", "0.2")
    async with open_shop(backend, without=["payments"]) as shop:
        await shop.place("A")
        await shop.reaches("A", "order", "cancelled")
    async with open_shop(backend) as shop:
        await shop.settle()
        assert (await shop.outcome("A"))[0] == ("cancelled", "timeout", 0, 0, 0)
