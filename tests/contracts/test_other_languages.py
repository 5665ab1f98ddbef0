"""Kafka's own Java clients and the CloudEvents SDK can take part."""

import asyncio
import json
import subprocess

from cloudevents.core.bindings.kafka import KafkaMessage, from_binary_event

from tests.shop import only_kafka, open_shop
from workbench.stack.local_kafka import java

pytestmark = only_kafka


async def console(settings, tool, topic, *arguments, stdin=None):
    where = ["--bootstrap-server", settings.kafka_servers, "--topic", settings.prefix + topic]
    command = java(f"org.apache.kafka.tools.{tool}", *where, *arguments)
    done = await asyncio.to_thread(subprocess.run, command, input=stdin, capture_output=True, timeout=120, check=True)
    return done.stdout.decode()


async def test_java_reads_an_order_and_answers_for_payments(backend, settings):
    async with open_shop(backend, without=["payments"]) as shop:
        await shop.place("pedido-7")
        shown = ["--property=print.headers=true", "--property=print.key=true", "--from-beginning", "--max-messages=1"]
        headers, key, value = (await console(settings, "consumer.ConsoleConsumer", "saga.orders", *shown)).split("\t")
        assert (key, json.loads(value)["total"]) == ("pedido-7", "20.00")
        assert "ce_type:PedidoCriado" in headers.split(",")

        headers = "ce_specversion:1.0,ce_id:java-1,ce_source:/java,ce_type:PagamentoRecusado,ce_subject:pedido-7"
        line = f'{headers}\tpedido-7\t{{"cause": "declined"}}\n'.encode()
        parsed = ["--property=parse.headers=true", "--property=parse.key=true"]
        await console(settings, "ConsoleProducer", "saga.payments", *parsed, stdin=line)
        await shop.reaches("pedido-7", "order", "cancelled")
        assert (await shop.account("pedido-7")).order.reason == "payment_declined"
        assert len({record.partition for record in await shop.records()}) == 1  # Both hash a key alike.


async def test_the_cloudevents_sdk_reads_every_event(shop):
    await shop.stock("CAFE", 2)
    await shop.place("ação")
    await shop.settle()
    events = [from_binary_event(KafkaMessage(dict(r.headers), r.key, r.value)) for r in await shop.records()]
    assert len(events) == 8
    assert {(event.get_subject(), event.get_specversion()) for event in events} == {("ação", "1.0")}
    approved = next(event for event in events if event.get_type() == "PagamentoAprovado")
    assert (approved.get_source(), approved.get_extension("causationid")) == ("payments", "ação/PedidoCriado")
    assert approved.get_data() == {"region": "default", "lines": [{"sku": "CAFE", "quantity": 2}]}
    assert approved.get_time().tzinfo
