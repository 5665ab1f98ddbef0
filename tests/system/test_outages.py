"""Real servers going down and coming back. Nothing is parked or lost, and nobody has to step in."""

import asyncio
import os
import signal
import subprocess
from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from aiokafka import AIOKafkaProducer

from chassis.connections import Connections, wall_clock
from chassis.failure import Unavailable
from chassis.ports import Position
from chassis.runtime.node import Node
from chassis.settings import Settings
from contracts.events import ORDERS, PedidoCancelado
from messaging.envelope import Record
from orders.backpressure import STALE
from tests.shop import SHOP, STEPS, eventually, only_kafka, open_shop, order, record_of
from tests.stack import SAGA, environment
from workbench import roles
from workbench.stack.in_process import client_of
from workbench.stack.servers import servers

pytestmark = pytest.mark.slow


async def status(http, path):
    return (await http.get(path)).status_code


async def becomes(http, path, code):
    async def check():
        return await status(http, path) == code

    await eventually(check, 120)


async def test_the_saga_rides_out_the_loss_of_each_server(can_start_servers, tmp_path, monkeypatch):
    monkeypatch.setenv("SAGA_MAX_BACKLOG", "10")
    async with (
        servers(Settings(data=tmp_path, partitions=2), kafka=True) as (settings, started),
        Connections(settings) as backend,
        open_shop(backend) as shop,
    ):
        kafka, postgres = sorted(started, key=lambda child: child.role)
        await shop.stock("CAFE", 100)
        await shop.place("before")
        await shop.settle()
        await broker_outage(shop, kafka)
        await database_outage(shop, postgres)


@pytest.mark.long
async def test_a_broker_that_is_starting_gives_the_whole_progress_or_none(can_start_servers, tmp_path):
    """It takes connections for a moment before it has loaded its groups, so this asks with hardly a pause."""

    async def first_answer():
        while True:
            with suppress(Unavailable):
                return await backend.broker.progress("readers", ["one"])
            await asyncio.sleep(0.005)

    async with (
        servers(Settings(data=tmp_path, partitions=1), kafka=True) as (settings, started),
        Connections(settings) as backend,
    ):
        await backend.broker.publish([Record("one", b"k", [], b"v")] * 5)
        consumer = backend.broker.consumer("readers", ["one"])
        await eventually(lambda: consumer.poll(3, 1))
        await consumer.commit()
        await consumer.close()
        kafka = next(child for child in started if child.role == "kafka")
        await kafka.stop()
        kafka.start()
        assert await asyncio.wait_for(first_answer(), 120) == {("one", 0): Position(read=3, end=5)}


async def place_when_there_is_room(api, body):
    """The last reading of the backlog may be from before it drained, and then holds an order back until the next."""

    async def accepted():
        answer = (await api.post("/orders", json=body)).status_code
        assert answer in (202, 429)
        return answer == 202

    await eventually(accepted)


async def broker_outage(shop, kafka):
    api = shop.http["orders"]
    await becomes(api, "/ready", 200)
    kafka.send(signal.SIGKILL)
    await asyncio.gather(*(becomes(http, "/ready", 503) for http in shop.http.values()))
    assert await status(api, "/health") == 200  # A restart would not bring the broker back.

    for n in range(10):
        await place_when_there_is_room(api, order(f"o{n}"))
    for n in range(10, 13):  # The first meets the reading that let the tenth in, and the others new ones.
        assert (await api.post("/orders", json=order(f"o{n}"))).status_code == 429
        await asyncio.sleep(STALE.total_seconds())
    assert (await shop.audit()).verdict == "unsettled"
    kafka.start()
    await asyncio.gather(*(becomes(http, "/ready", 200) for http in shop.http.values()))
    assert (await shop.settle()).orders == {"open": 0, "shipped": 11, "cancelled": 0}


async def database_outage(shop, postgres):
    api = shop.http["orders"]
    await place_when_there_is_room(api, order("under way", payment_token="lost_reply"))
    await postgres.stop()
    await shop.backend.broker.publish([record_of(PedidoCancelado(reason="customer"), "heard in the dark")])
    for response in (await api.post("/orders", json=order("refused")), await api.get("/orders/before")):
        assert (response.status_code, response.headers["Retry-After"]) == (503, "1")
    assert (await api.post("/orders/batch", json={"orders": [order("refused")]})).status_code == 503
    assert await status(shop.http["inventory"], "/stock/CAFE") == await status(api, "/ready") == 503
    postgres.start()
    await asyncio.gather(*(becomes(http, "/ready", 200) for http in shop.http.values()))
    result = await shop.audit(wait_seconds=90)
    assert (result.dead_letters, result.orders["shipped"]) == (0, 12)
    assert result.findings == ["order heard in the dark is unknown to Orders, but others hold records of it"]


async def test_a_consumer_that_does_not_read_what_is_there_fails_its_health_check(backend):
    now = wall_clock()
    backend.clock = lambda: now
    node = await Node(STEPS["decomposer"], backend).open()

    async def joined():
        await node.consumer.poll(1, 0.1)
        return node.partitions()

    await eventually(joined)
    async with client_of(node) as http:
        now += timedelta(hours=1)
        assert await status(http, "/health") == 200  # Quiet is not stalled.
        await backend.broker.publish([record_of(PedidoCancelado(reason="customer"), "A")])
        assert await status(http, "/health") == 200
        now += timedelta(seconds=10)
        assert await status(http, "/health") == await status(http, "/ready") == 503
        await eventually(lambda: node.consumer.poll(1, 1))
        await node.consumer.commit()
        await becomes(http, "/health", 200)
    await node.consumer.close()


@only_kafka
async def test_one_partition_that_stands_still_is_not_ready_while_the_others_move(backend, settings):
    now = wall_clock()
    backend.clock = lambda: now
    node = await Node(STEPS["decomposer"], backend).open()
    await backend.broker.prepare([ORDERS])
    topic, plain = settings.prefix + ORDERS, AIOKafkaProducer(bootstrap_servers=settings.kafka_servers)
    stranger = AIOKafkaProducer(bootstrap_servers=settings.kafka_servers, transactional_id=settings.prefix)

    async def reads_up_to(offset):
        await node.consumer.poll(10, 0.1)
        await node.consumer.commit()
        return (await backend.broker.progress("decomposer", [ORDERS]))[ORDERS, 1].read == offset

    async with client_of(node) as http, plain, stranger, stranger.transaction():
        await stranger.send_and_wait(topic, b"left open", partition=0)
        for offset, readiness in ((1, 200), (2, 503)):
            await plain.send_and_wait(topic, b"traffic", partition=1)
            await eventually(partial(reads_up_to, offset))
            assert (await status(http, "/health"), await status(http, "/ready")) == (200, readiness)
            now += timedelta(seconds=30)
    await node.consumer.close()


@only_kafka
async def test_the_monitor_catches_up_with_a_topic_that_ends_in_a_transaction_marker(backend, settings):
    await backend.broker.prepare((monitor := roles.load(SHOP, "monitor")).topics)
    async with AIOKafkaProducer(bootstrap_servers=settings.kafka_servers, transactional_id=settings.prefix) as other:
        await other.begin_transaction()
        await other.send_and_wait(settings.prefix + ORDERS, b"committed", partition=0)
        await other.commit_transaction()

    async def caught_up():
        return (await backend.broker.progress("monitor", [ORDERS]))[ORDERS, 0] == (2, 2)

    command = [SAGA, "--data", settings.data, "run", monitor.name, "--port", "0"]
    with subprocess.Popen(command, env=os.environ | environment(settings)) as process:
        try:
            await eventually(caught_up, 45)
        finally:
            process.terminate()
