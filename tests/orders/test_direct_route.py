"""The shorter way to `POST /orders` gives the answers of the usual way."""

import json

import fastapi.routing
import pytest

from tests.shop import STEPS, only_embedded, open_shop, order

VALID = json.dumps(order("ação"))
REQUESTS = [  # The body, the idempotency keys, and the status.
    (VALID, [], 202),
    (json.dumps(order(None)), ["first", "second"], 202),
    (json.dumps(order("ação", {"CAFE": 3})), [], 422),
    (VALID, [""], 422),
    (VALID, ["k" * 1000], 422),
    (json.dumps(order("B", colour="red")), ["k" * 1000], 422),
    (VALID[:-1], [], 422),
    ("null", [], 422),
    ("", [], 422),
    (b'"\xff"', [], 400),
    ("[" * 1000, [], 400),
]


@pytest.fixture
async def post(backend):
    async with open_shop(backend, without=set(STEPS) - {"orders"}) as shop:

        async def post(body, keys, content_type="application/json"):
            headers = [("Content-Type", content_type), *(("Idempotency-Key", key) for key in keys)]
            response = await shop.http["orders"].post("/orders", content=body, headers=headers)
            return response.status_code, response.headers, response.content

        yield post


@only_embedded
async def test_both_ways_give_the_same_answer(post):
    for body, keys, status in REQUESTS:
        direct = await post(body, keys)
        assert direct == await post(body, keys, "application/json; charset=utf-8")
        assert direct[0] == status, body


@only_embedded
async def test_only_plain_json_skips_fastapis_search_for_arguments(post, monkeypatch):
    solve, searches = fastapi.routing.solve_dependencies, []
    monkeypatch.setattr(fastapi.routing, "solve_dependencies", lambda **given: searches.append(1) or solve(**given))
    assert ((await post(VALID, ["key"]))[0], len(searches)) == (202, 0)
    assert ((await post(VALID, ["key"], "text/plain"))[0], len(searches)) == (422, 1)
