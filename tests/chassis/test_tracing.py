"""The spans of one hop through the broker, as a collector receives them."""

from contextlib import contextmanager

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.trace.v1.trace_pb2 import Span, Status

from chassis.failure import Unavailable
from chassis.inbox import consume
from chassis.inputs import Input
from chassis.ops import tracing
from chassis.runtime.node import Node
from contracts.events import ORDERS, PedidoCancelado
from orders.handlers import Cancel
from tests.receiver import receiving
from tests.shop import STEPS, eventually, only_embedded, record_of, sql

CANCELLED = record_of(PedidoCancelado(reason="customer"), "A")
RELEASED_TRACE_OF_A = "f96658555f24a7608e17d9d14603e79c"
PARENT = "00f067aa0ba902b7"
IN_FLIGHT = CANCELLED._replace(
    headers=[*CANCELLED.headers, ("traceparent", f"00-{RELEASED_TRACE_OF_A}-{PARENT}-01".encode())]
)


@pytest.fixture
async def node(backend):
    node = await Node(STEPS["inventory"], backend).open()
    yield node
    await node.consumer.close()


@pytest.fixture
def collecting(monkeypatch):
    """Turns tracing on. The spans are in the list when the block has ended."""

    @contextmanager
    def collect(prefix):
        spans = []
        with receiving() as (collector, exports), monkeypatch.context() as patch:
            patch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector)
            patch.setattr(tracing, "_tracer", None)
            flush = tracing.start("test", prefix)
            yield spans
            flush()
        for body in exports:
            for resource in ExportTraceServiceRequest.FromString(body).resource_spans:
                spans += [span for scope in resource.scope_spans for span in scope.spans]

    return collect


def attributes(span):
    return {each.key: each.value.string_value for each in span.attributes}


async def published(node):
    return [record async for record in node.broker.unread("nobody", [ORDERS])]


async def test_a_hop_is_a_producer_span_and_its_child_a_consumer_span(node, collecting):
    async def has_consumed():
        await consume(node)
        return await sql(node.backend, node.role.store, "SELECT * FROM inbox")

    prefix = node.settings.prefix
    with collecting(prefix) as spans:
        await node.publish([IN_FLIGHT])
        await eventually(has_consumed)
    sent, handled = spans
    assert (sent.name, sent.kind) == ("send PedidoCancelado", Span.SPAN_KIND_PRODUCER)
    assert (handled.name, handled.kind) == ("handle PedidoCancelado", Span.SPAN_KIND_CONSUMER)
    assert (sent.parent_span_id.hex(), handled.parent_span_id) == (PARENT, sent.span_id)
    assert sent.trace_id.hex() == handled.trace_id.hex() == RELEASED_TRACE_OF_A  # Whatever the prefix.
    both = {
        "saga.subject": "A",
        "messaging.system": "kafka" if node.settings.kafka_servers else "embedded",
        "messaging.destination.name": f"{prefix}saga.orders",
        "messaging.message.id": "A/PedidoCancelado",
    }
    assert attributes(sent) == both | {"messaging.operation.type": "send", "messaging.operation.name": "send"}
    assert attributes(handled) == both | {
        "messaging.operation.type": "process",
        "messaging.operation.name": "handle",
        "messaging.consumer.group.name": f"{prefix}inventory",
    }
    (record,) = await published(node)
    assert [name for name, _ in record.headers] == [name for name, _ in IN_FLIGHT.headers]


@only_embedded
async def test_a_send_that_fails_is_a_span_with_an_error(node, collecting, monkeypatch):
    async def refuse(_):
        raise Unavailable("the broker")

    monkeypatch.setattr(node.broker, "publish", refuse)
    with collecting("") as spans, pytest.raises(Unavailable):
        await node.publish([CANCELLED])
    assert [span.status.code for span in spans] == [Status.STATUS_CODE_ERROR]


@only_embedded
async def test_an_input_that_no_broker_brought_is_no_hop(node, collecting):
    with collecting("") as spans:
        tracing.handled(node, [Input.local(Cancel(), "A")])
    assert [(span.kind, attributes(span)) for span in spans] == [(Span.SPAN_KIND_INTERNAL, {"saga.subject": "A"})]


@only_embedded
@pytest.mark.long
async def test_stacks_with_different_prefixes_share_no_trace(node, collecting):
    traces = []
    for prefix, subject in (("", "A"), ("a_", "A"), ("b_", "A"), ("", "a_A"), ("a_", "A")):
        with collecting(prefix) as spans:
            tracing.handled(node, [Input.local(Cancel(), subject)])
        traces += [span.trace_id.hex() for span in spans]
    assert traces[0] == RELEASED_TRACE_OF_A
    assert len(set(traces[:4])) == 4
    assert traces[4] == traces[1]


@only_embedded
async def test_with_tracing_off_nothing_is_copied_or_changed(node):
    records, inputs = [IN_FLIGHT], [Input.local(Cancel(), "A")]
    with tracing.sending(node, records) as traced:
        assert traced is records
    assert tracing.handled(node, inputs) is inputs


@only_embedded
async def test_a_disabled_sdk_turns_tracing_off(node, collecting, monkeypatch):
    monkeypatch.setenv("OTEL_SDK_DISABLED", "true")
    with collecting("") as spans:
        await node.publish([CANCELLED])
    assert spans == []
    assert [list(record.headers) for record in await published(node)] == [list(CANCELLED.headers)]


@only_embedded
async def test_a_trace_that_is_not_sampled_is_still_passed_on(node, collecting, monkeypatch):
    monkeypatch.setenv("OTEL_TRACES_SAMPLER", "always_off")
    with collecting("") as spans:
        await node.publish([CANCELLED])
    (record,) = await published(node)
    _, trace, _, flags = record.header("traceparent").split("-")
    assert (spans, trace, int(flags, 16) & 1) == ([], RELEASED_TRACE_OF_A, 0)
