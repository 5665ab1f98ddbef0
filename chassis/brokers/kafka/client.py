"""What every aiokafka client here shares: how it connects, and that none is left to hang."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import Any

from aiokafka.errors import KafkaError

from chassis.failure import Misconfigured, Unavailable, describe
from chassis.settings import Settings


def connection(settings: Settings) -> dict[str, Any]:
    return {
        "bootstrap_servers": (settings.kafka_servers or "").split(","),
        "security_protocol": settings.kafka_security_protocol,
        "ssl_context": tls(settings),
        "sasl_mechanism": settings.kafka_sasl_mechanism,
        "sasl_plain_username": settings.kafka_username,
        "sasl_plain_password": settings.kafka_password and settings.kafka_password.get_secret_value(),
        "request_timeout_ms": 15_000,
        "metadata_max_age_ms": 5000,  # How soon it finds a new leader when the old one is silent, or a new topic.
    }


def tls(settings: Settings) -> ssl.SSLContext | None:
    if not settings.kafka_security_protocol.endswith("SSL"):
        return None
    try:
        context = ssl.create_default_context(cafile=settings.kafka_ca_file)
        if settings.kafka_cert_file:
            context.load_cert_chain(settings.kafka_cert_file, settings.kafka_key_file)
    except OSError as error:
        raise Misconfigured(f"SAGA_KAFKA_CA_FILE, _CERT_FILE or _KEY_FILE is unusable: {error}") from error
    return context


@asynccontextmanager
async def deadline(seconds: float) -> AsyncIterator[None]:
    """With the broker down, much of aiokafka waits for ever."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except (KafkaError, OSError) as error:
        raise Unavailable(f"Kafka: {describe(error)}") from error


async def let_go(closing: Awaitable[object]) -> None:
    """Close a client. If the broker is away, go on without waiting: its requests must time out first.

    In a task of its own, as aiokafka's `stop` can raise the cancellation of one of its inner tasks.
    """
    await asyncio.wait([asyncio.gather(asyncio.wait_for(closing, 60), return_exceptions=True)], timeout=3)
