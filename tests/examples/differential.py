"""One run of a shop through seeded orders and kills, what it left behind, and what is wrong with that."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

import httpx

from tests.examples.customers import Client, shop_through_kills
from tests.examples.known_orders import WAREHOUSES, End, half_of, slots_for, stock_for


@dataclass
class Run:
    name: str
    orders: list
    ends: dict  # By the order's id.
    cancels: dict  # By the order's id: the status code of each cancel.
    stock: dict  # By SKU: available, reserved and sold.
    in_flight: list  # For each kill: the orders that were accepted before it and decided after it.


def run(shops, waves):
    """The shops get the orders at the same time. Returns a `Run` for each."""
    orders = [order for wave in waves for order in wave]

    async def in_all():
        return await asyncio.gather(*(_place(shop, waves, orders) for shop in shops))

    return [_look(shop, orders, *placed) for shop, placed in zip(shops, asyncio.run(in_all()), strict=True)]


async def _place(shop, waves, orders):
    async with httpx.AsyncClient(timeout=60, trust_env=False) as http:
        client = Client(http, shop.urls)
        for sku, units in stock_for(orders).items():
            await client.json("PUT", f"/stock/{sku}", {"available": units, "warehouse": WAREHOUSES[sku]})
        for region, slots in slots_for(orders).items():
            await client.json("PUT", f"/slots/{region}", {"available": slots})
        return await shop_through_kills(client, waves, shop)


def _look(shop, orders, customers, kills):
    shop.come_to_rest()
    with httpx.Client(timeout=60, trust_env=False) as http:

        def get(path):
            return http.get(shop.urls[path.split("/")[1]] + path).raise_for_status().json()

        views = {order.id: get(f"/orders/{order.id}") for order in orders}
        shelves = {sku: get(f"/stock/{sku}") for sku in WAREHOUSES}
        assert +Counter(get("/stats")) == Counter(view["status"] for view in views.values())
    return Run(
        shop.name,
        orders,
        _ends(views, shop),
        {customer.order.id: customer.cancels for customer in customers},
        {sku: (shelf["available"], shelf["reserved"], shelf["sold"]) for sku, shelf in shelves.items()},
        [[order for order in orders if _was_open(views[order.id], time)] for time in kills],
    )


def _was_open(view, time):
    return datetime.fromisoformat(view["placed_at"]) < time < datetime.fromisoformat(view["decided_at"])


def _ends(views, shop):
    money, parcels = defaultdict(tuple), defaultdict(list)
    for order, kind, amount, currency in shop.money():
        money[order, kind] += ((Decimal(amount), currency),)
    for order, warehouse, lines in shop.parcels():
        parcels[order].append((warehouse, tuple(sorted((line["sku"], line["quantity"]) for line in lines))))
    assert {order for order, _ in money} | set(parcels) <= set(views), "a ledger has an order that nobody placed"
    return {
        id_: End(
            view["status"], view["reason"], money[id_, "charge"], money[id_, "refund"], tuple(sorted(parcels[id_]))
        )
        for id_, view in views.items()
    }


def mistakes(run):
    """Where one shop departs from the known ends."""
    found = []
    for order in run.orders:
        end = run.ends[order.id]
        if end not in order.ends():
            found.append(f"{order.id} ended as {end}, and not as one of {order.ends()}")
        if set(run.cancels[order.id]) - {409 if end.status == "shipped" else 200}:
            found.append(f"{order.id} is {end.status}, but its cancels got {run.cancels[order.id]}")

    shipped = [order for order in run.orders if run.ends[order.id].status == "shipped"]
    for name in ("last-units", "last-slots"):
        winners, room = sum(order.name == name for order in shipped), half_of(run.orders, name)
        if winners != room:
            found.append(f"{winners} of the {name} orders shipped, and there was enough for {room}")

    sold = sum((Counter(order.units()) for order in shipped), Counter())
    for sku, units in stock_for(run.orders).items():
        if run.stock[sku] != (right := (units - sold[sku], 0, sold[sku])):
            found.append(f"{sku} has {run.stock[sku]} available, reserved and sold, and not {right}")
    return found


def differences(one, other):
    """Between the shops, leaving out what a race decides. `mistakes` checks that."""
    ids = [order.id for order in one.orders if len(order.kind.outcomes) == 1]
    pairs = [(id_, one.ends[id_], other.ends[id_]) for id_ in ids]
    pairs += [(sku, one.stock[sku], other.stock[sku]) for sku in WAREHOUSES if sku != "FOR-CANCELS"]
    return {what: {one.name: first, other.name: second} for what, first, second in pairs if first != second}
