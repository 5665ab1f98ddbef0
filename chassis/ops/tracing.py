"""OpenTelemetry: one trace for each subject, carried through outbox, broker and provider call.

Off, and free, unless the standard `OTEL_*` variables name an exporter or an endpoint.
"""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

from opentelemetry import propagate, trace

from chassis.calls import Claim, NoAnswer, Reply, call
from chassis.failure import Misconfigured
from chassis.inputs import Input
from chassis.role import RunningRole

_tracer: trace.Tracer | None = None
_subject: ContextVar[str] = ContextVar("subject", default="")


def start(role: str) -> Callable[[], None]:
    """Returns the function that sends the last spans."""
    global _tracer
    endpoint = os.getenv("OTEL_EXPORTER_OTLP_ENDPOINT") or os.getenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
    exporter = os.getenv("OTEL_TRACES_EXPORTER") or ("otlp" if endpoint else "none")
    if exporter == "none":
        return lambda: None
    protocol = os.getenv("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL") or os.getenv("OTEL_EXPORTER_OTLP_PROTOCOL")
    if exporter != "console" and (exporter != "otlp" or protocol not in (None, "", "http/protobuf")):
        raise Misconfigured(
            "traces go out as OTLP over http/protobuf: see OTEL_TRACES_EXPORTER and OTEL_EXPORTER_OTLP_PROTOCOL"
        )

    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import OTELResourceDetector, Resource
    from opentelemetry.sdk.trace import TracerProvider, export, id_generator

    class BySubject(id_generator.RandomIdGenerator):
        """A request or a timer has no parent span, yet belongs to its subject's trace."""

        def generate_trace_id(self) -> int:
            return int.from_bytes(hashlib.blake2b(_subject.get().encode(), digest_size=16).digest())

    resource = Resource.create({"service.name": role}).merge(OTELResourceDetector().detect())
    provider = TracerProvider(resource=resource, id_generator=BySubject())
    sink = export.ConsoleSpanExporter() if exporter == "console" else OTLPSpanExporter()
    provider.add_span_processor(export.BatchSpanProcessor(sink))
    _tracer = provider.get_tracer("chassis")
    return provider.shutdown


def handled(inputs: Sequence[Input]) -> Sequence[Input]:
    """Mark the moment that each input is handled. What it causes becomes that span's child."""
    if _tracer is None:
        return inputs
    traced = []
    for input_ in inputs:
        with nullcontext(input_) if isinstance(input_, Claim) else _span(_tracer, "handle", input_) as child:
            traced.append(child)
    return traced


async def called(node: RunningRole, claim: Claim) -> Reply:
    """`calls.call`, in a span."""
    if _tracer is None:
        return await call(node, claim)
    with _span(_tracer, "call", claim) as traced:
        reply = await call(node, traced)
        if isinstance(reply.value, NoAnswer):
            trace.get_current_span().set_status(trace.StatusCode.ERROR, reply.value.error)
        return reply


@contextmanager
def _span(tracer: trace.Tracer, verb: str, input_: Input) -> Iterator[Any]:
    origin, carrier = input_.origin, dict[str, str]()
    _subject.set(origin.subject)
    parent = propagate.extract({"traceparent": origin.trace or ""})
    name = f"{verb} {type(input_.value).__name__}"
    kind = trace.SpanKind.CLIENT if verb == "call" else trace.SpanKind.CONSUMER
    with tracer.start_as_current_span(name, parent, kind, {"saga.subject": origin.subject}, record_exception=False):
        propagate.inject(carrier)
        yield replace(input_, origin=origin._replace(trace=carrier.get("traceparent")))
