"""Orders' routes, with nothing else running, so that every order stays pending."""

import json
import re
from urllib.parse import quote

import pytest

from chassis.runtime.node import Node
from orders.tables import STORE
from tests.shop import STEPS, only_embedded, order, sql
from workbench.stack.in_process import client_of


@pytest.fixture
async def api(backend):
    node = await Node(STEPS["orders"], backend).open()
    async with client_of(node) as client:
        yield client
    await node.consumer.close()


def line(**fields):
    return {"lines": [{"sku": "CAFE", "quantity": 1, "unit_price": "1.00"} | fields]}


BAD = [
    ({}, "lines"),
    ({"lines": []}, "lines"),
    ({"lines": line()["lines"] * 2001}, "lines"),
    (line(quantity=1_000_000, unit_price="9999999.00"), "lines"),
    *((line(quantity=bad), "lines.0.quantity") for bad in (0, -1, 1.5, "2", True, 1_000_001, 10**30)),
    *(
        (line(unit_price=bad), "lines.0.unit_price")
        for bad in (1.5, 2, "-1", "0.001", "NaN", "1e3", "1,5", "", "\u0661")
    ),
    *((line(sku=bad), "lines.0.sku") for bad in ("", "a\0", "\ud800", "\x1b[31m", "x" * 65, 7)),
    (line(unit_price="1.50") | {"currency": "JPY"}, "lines.0.unit_price"),
    (line(colour="red"), "lines.0.colour"),
    *((line() | {"currency": bad}, "currency") for bad in ("brl", "ZZZ", None)),
    *((line() | {name: "a\0"}, name) for name in ("id", "customer", "region", "payment_token")),
    (line() | {"paymnet_token": "declined"}, "paymnet_token"),
    ([], "body"),
]


async def test_a_bad_order_gets_a_problem_that_names_the_field_and_nothing_is_stored(api, backend, subtests):
    for body, field in BAD:
        with subtests.test(field):
            response = await api.post("/orders", content=json.dumps(body), headers={"content-type": "application/json"})
            assert (response.status_code, response.headers["content-type"]) == (422, "application/problem+json")
            assert [error["field"] for error in response.json()["errors"]] == [field]
            assert response.json()["detail"].startswith(f"{field}: ")
    assert await sql(backend, STORE, "SELECT id FROM orders UNION ALL SELECT topic FROM outbox") == []


@only_embedded
@pytest.mark.parametrize(
    ("content", "status"),
    [(b"{", 422), (b"\xff", 400), (b"[" * 100_000, 400), (b'{"\\ud800": 1}', 422), (b" " * (8 * 2**20 + 1), 413)],
    ids=["cut short", "not text", "nested", "surrogate name", "too large"],
)
async def test_a_body_that_is_no_order_is_refused(api, content, status):
    response = await api.post("/orders", content=content, headers={"content-type": "application/json"})
    assert (response.status_code, response.json()["status"]) == (status, status)


async def test_an_order_reads_back_as_it_was_accepted(api):
    id_ = "007/a b?#ç"
    placed = await api.post("/orders", json=line(quantity=3, unit_price="0.1") | {"id": id_})
    view = placed.json()
    assert placed.status_code == 202
    assert (await api.get(f"/orders/{quote(id_, safe='')}")).json() == view
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}\+00:00", view.pop("placed_at"))
    assert view == {
        "id": id_,
        "status": "pending",
        "reason": None,
        "total": "0.30",
        "currency": "BRL",
        "decided_at": None,
    }
    for _ in range(2):
        cancelled = await api.post(f"/orders/{quote(id_, safe='')}/cancel")
        assert (cancelled.status_code, cancelled.json()["reason"]) == (200, "customer")
    assert (await api.get("/stats")).json() == {"pending": 0, "confirmed": 0, "shipped": 0, "cancelled": 1}


async def test_an_unknown_order_is_404_and_leaves_no_row(api, backend):
    assert [(await api.get("/orders/x")).status_code, (await api.post("/orders/x/cancel")).status_code] == [404, 404]
    assert await sql(backend, STORE, "SELECT id FROM orders") == []


async def test_the_same_id_or_key_gives_the_same_order_and_refuses_another_body(api, backend):
    for body, headers in ((order("A"), {}), (line(), {"Idempotency-Key": "k"}), (order("B"), {"Idempotency-Key": "b"})):
        first, again = [await api.post("/orders", json=body, headers=headers) for _ in range(2)]
        assert (again.status_code, again.json()) == (202, first.json())
        assert (await api.post("/orders", json=body | {"region": "sul"}, headers=headers)).status_code == 422
    assert (await api.post("/orders", json=order("C"), headers={"Idempotency-Key": "b"})).status_code == 422
    assert await sql(backend, STORE, "SELECT count(*) FROM orders UNION ALL SELECT count(*) FROM outbox") == [
        (3,),
        (3,),
    ]


@only_embedded
async def test_a_batch_answers_for_each_order_in_order(api):
    orders = [order("A"), line(quantity=0), order("A"), order("A", region="sul"), 7, order("B")]
    results = (await api.post("/orders/batch", json={"orders": orders})).json()["results"]
    expected = [(202, "A"), (422, None), (202, "A"), (422, None), (422, None), (202, "B")]
    assert [(result["status"], result.get("id")) for result in results] == expected
    assert (await api.post("/orders/batch", json={"orders": [line()] * 1001})).status_code == 422
    assert (await api.get("/stats")).json()["pending"] == 2


async def test_stock_and_slots_take_any_name_and_refuse_bad_numbers(shop):
    for role, path, unset in (("inventory", "/stock/", 404), ("logistics", "/slots/", 200)):
        http, url = shop.http[role], path + quote("a/b c", safe="")
        assert (await http.get(url)).status_code == unset
        for available in (0, 4):
            assert (await http.put(url, json={"available": available})).status_code == 200
            assert (await http.get(url)).json()["available"] == available
        for bad in (-1, 1.5, "3", 10**19):
            assert (await http.put(url, json={"available": bad})).json()["errors"][0]["field"] == "available"
        assert (await http.put(path + "%00", json={"available": 1})).status_code == 422
        assert (await http.get(url)).json()["available"] == 4
        assert (await http.get("/docs")).status_code == (await http.get("/openapi.json")).status_code == 200
