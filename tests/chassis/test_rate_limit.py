"""A provider that allows only so many calls a second."""

import asyncio
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from chassis import calls
from chassis.failure import Misconfigured
from chassis.runtime.node import Node
from chassis.runtime.rate_limit import RateLimit
from payments.sandbox import SandboxProvider
from tests.shop import STEPS, eventually, only_embedded, open_shop, order


def limited_to(rate, started):
    """Payments, with a provider that notes the kind and the time of each call."""

    class Limited(SandboxProvider):
        calls_per_second = rate

        async def charge(self, *arguments):
            started.append(("charge", time.monotonic()))
            return await super().charge(*arguments)

        async def refund(self, *arguments):
            started.append(("refund", time.monotonic()))
            return await super().refund(*arguments)

    payments = STEPS["payments"]
    return replace(payments, provider=replace(payments.provider, connect=Limited))


@only_embedded
@pytest.mark.long
async def test_all_kinds_of_call_share_the_rate_and_none_starves_or_outwaits_its_lease(backend):
    backend.settings.call_timeout, started = 1, []  # The queue is longer than a lease.
    async with open_shop(backend, payments=limited_to(20, started)) as shop:  # No stock, so each is refunded.
        await shop.http["orders"].post("/orders/batch", json={"orders": [order(f"o{n}") for n in range(80)]})
        await eventually(lambda: len(started) >= 160)
        await shop.settle()
    kinds, times = zip(*started, strict=True)
    assert (kinds.count("charge"), kinds.count("refund")) == (80, 80)
    assert min(later - earlier for earlier, later in zip(times, times[20:], strict=False)) > 0.99
    assert kinds[:80].count("refund") >= 10


@only_embedded
async def test_withdrawn_calls_do_not_send_the_worker_to_rest_while_more_are_due(backend, monkeypatch):
    async def never(node, name, rate=None):
        await node.stopping.wait()

    monkeypatch.setattr("chassis.runtime.steps.make_calls", never)
    async with open_shop(backend) as shop:
        for id_ in "AB":
            await shop.place(id_)
            await shop.cancel(id_)
            await shop.reaches(id_, "payment", "void")
    node = await Node(STEPS["payments"], backend).open()
    for woken in (True, True, False):
        node.call_queued["Charge"].clear()
        assert await calls.claim(node, "Charge", 1) == []
        assert node.call_queued["Charge"].is_set() is woken
    await node.consumer.close()


async def test_permits_come_back_when_a_claim_fails(monkeypatch):
    async def fail(node, name, limit):
        raise ConnectionError

    monkeypatch.setattr(calls, "claim", fail)
    rate, node = RateLimit(0.001), SimpleNamespace(stopping=asyncio.Event())
    for _ in range(2):
        with pytest.raises(ConnectionError):
            await asyncio.wait_for(rate.claim(node, "Charge", 1), 30)


@pytest.mark.parametrize("rate", [0, -1, "25", float("nan"), float("inf")])
def test_a_rate_that_is_no_positive_number_is_refused(rate):
    with pytest.raises(Misconfigured, match="calls_per_second must be a positive number"):
        RateLimit(rate)
