"""Races that SQLite's single writer would hide: two replicas of every role, on PostgreSQL."""

import asyncio
from collections import Counter
from dataclasses import replace

import pytest

from chassis.backend import Backend
from chassis.inbox import handle_or_park
from chassis.runtime.node import Node
from contracts.events import EntregaAgendada, PagamentoAprovado, PedidoCancelado
from contracts.values import Item, Pick
from inventory.routes import top_up
from inventory.tables import STORE
from orders import commands
from orders.request import NewOrder
from tests.shop import STEPS, eventually, only_kafka, open_shop, order, record_of, sql
from workbench.bugs import swap

pytestmark = only_kafka


@pytest.fixture
async def replicas(shop, settings):
    async with Backend(settings) as backend, open_shop(backend) as other:

        async def sharing():
            reports = [(await http.get("/info")).json() for each in (shop, other) for http in each.http.values()]
            return all(r["partitions"] and all(len(p) == 1 for p in r["partitions"].values()) for r in reports)

        await eventually(sharing)
        yield shop, other


@pytest.fixture
async def pair(backend):
    """Two nodes of a role that the test steps itself, so that their transactions surely overlap."""

    async def pair(role):
        return [await Node(STEPS[role], backend).open() for _ in range(2)]

    await (await backend.database(STORE)).run(lambda db: top_up(db, {"A": 1000, "B": 1000}))
    return pair


def approval(*skus):
    return PagamentoAprovado(region="sul", lines=tuple(Item(sku=sku, quantity=1) for sku in skus))


async def test_sixty_buyers_of_ten_units_give_ten_shipments_and_fifty_refunds(replicas):
    await replicas[0].stock("CAFE", 10)
    await asyncio.gather(*(replicas[n % 2].place(f"o{n}", {"CAFE": 1}) for n in range(60)))
    result = await replicas[0].settle()
    assert (result.orders, result.charges, result.refunds) == ({"open": 0, "shipped": 10, "cancelled": 50}, 60, 50)


async def test_orders_that_want_the_same_skus_in_opposite_order_all_finish(replicas):
    for sku in "AB":
        await replicas[0].stock(sku, 100)
    await asyncio.gather(*(replicas[n % 2].place(f"o{n}", dict.fromkeys(("AB", "BA")[n % 2], 1)) for n in range(100)))
    assert (await replicas[0].settle()).orders == {"open": 0, "shipped": 100, "cancelled": 0}


async def test_a_cancel_that_races_the_confirmation_is_told_the_one_outcome(replicas):
    first, second = replicas
    await first.stock("CAFE", 1000)

    async def race(id_):
        await first.place(id_)
        await eventually(lambda: booked(id_))
        return await second.cancel(id_)

    async def booked(id_):
        return (await first.account(id_)).delivery.status != "new"

    ids = [f"o{n}" for n in range(30)]
    answers = await asyncio.gather(*map(race, ids))
    await first.settle()
    statuses = [(await first.account(id_)).order.status for id_ in ids]
    assert statuses == [{200: "cancelled", 409: "shipped"}[answer] for answer in answers]


async def test_overlapping_cancel_and_confirmation_emit_one_verdict(pair, backend):
    one, other = await pair("orders")
    ids = [f"o{n}" for n in range(40)]
    await commands.place(one, [commands.placing(NewOrder(**order(id_)), backend.clock(), 300) for id_ in ids], room=40)
    booked = EntregaAgendada(region="sul", lines=(Pick(sku="CAFE", quantity=2, warehouse="main"),))
    for id_ in ids:
        await asyncio.gather(handle_or_park(one, [record_of(booked, id_)]), commands.cancel(other, id_))
    keys = await sql(backend, one.role.store, "SELECT key FROM outbox")
    assert Counter(key.decode() for (key,) in keys) == dict.fromkeys(ids, 2)  # Created, and one verdict.


async def test_opposite_orders_never_deadlock(pair, backend):
    one, other = await pair("inventory")
    for n in range(40):  # A deadlock would be raised as `Unavailable`.
        forwards = [record_of(approval("A"), f"a{n}"), record_of(approval("B"), f"b{n}")]
        await asyncio.gather(
            handle_or_park(one, forwards), handle_or_park(other, [record_of(approval("B", "A"), f"c{n}")])
        )
    assert await sql(backend, STORE, "SELECT available, reserved FROM stock") == [(920, 80)] * 2


async def test_replicas_given_the_same_event_run_its_handler_once(backend):
    calls = []

    def count(event: PagamentoAprovado) -> None:
        calls.append(event)

    role = replace(STEPS["inventory"], handlers=swap(STEPS["inventory"].handlers, count))
    nodes = [await Node(role, backend).open() for _ in range(2)]
    for n in range(20):
        await asyncio.gather(*(handle_or_park(node, [record_of(approval("A"), f"o{n}")]) for node in nodes))
    assert len(calls) == 20


async def test_a_cancel_and_an_approval_that_both_find_no_row_leave_nothing_reserved(pair, backend):
    one, other = await pair("inventory")
    for id_ in map(str, range(40)):
        cancel = record_of(PedidoCancelado(reason="customer"), id_)
        await asyncio.gather(handle_or_park(one, [record_of(approval("A"), id_)]), handle_or_park(other, [cancel]))
    assert await sql(backend, STORE, "SELECT available, reserved FROM stock") == [(1000, 0)] * 2
