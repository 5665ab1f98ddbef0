"""The relay, repeated for ever between a database and Kafka."""

import asyncio
import fcntl
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from aiokafka import AIOKafkaProducer
from aiokafka.errors import KafkaError
from sqlalchemy import Engine, create_engine, exc, make_url

from .envelope import Record
from .relay import Begin, relay

log = logging.getLogger(__name__)

POLL_SECONDS, RETRY_SECONDS, SEND_SECONDS = 0.1, 2, 10


async def run_relay(database_url: str, kafka_servers: str, **producer_options: Any) -> None:
    """Until it is cancelled. It logs a failure of either server, and tries again with a new producer."""
    begin = _transactions(database_url)
    while True:
        try:
            async with AsyncExitStack() as stack:
                if (url := make_url(database_url)).get_backend_name() == "sqlite":
                    lock = stack.enter_context(Path(f"{url.database}-relay").open("w"))  # noqa: SIM115
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)  # A second relay fails here, and tries again.
                producer = AIOKafkaProducer(
                    bootstrap_servers=kafka_servers, enable_idempotence=True, **producer_options
                )
                stack.push_async_callback(lambda spent: asyncio.wait_for(spent.stop(), SEND_SECONDS), producer)
                await producer.start()
                while True:
                    if not await relay(begin, partial(_send, producer)):
                        await asyncio.sleep(POLL_SECONDS)
        except (KafkaError, exc.DBAPIError, OSError) as error:
            log.warning("the relay waits: %r", error)
            await asyncio.sleep(RETRY_SECONDS)


async def _send(producer: AIOKafkaProducer, records: Sequence[Record]) -> None:
    """`send` only enqueues. Enqueue them all, in order, and then wait for the acknowledgements together."""
    async with asyncio.timeout(SEND_SECONDS):
        sent = [await producer.send(r.topic, r.value, r.key, headers=list(r.headers)) for r in records]
        await asyncio.gather(*sent)


def _transactions(url: str) -> Begin:
    if not make_url(url).get_dialect().is_async:
        return partial(_begin_in_threads, create_engine(url))
    from sqlalchemy.ext.asyncio import create_async_engine  # It needs greenlet, which a sync service may lack.

    return create_async_engine(url).begin


@asynccontextmanager
async def _begin_in_threads(engine: Engine) -> AsyncIterator[Any]:
    with engine.begin() as db:
        yield SimpleNamespace(run_sync=lambda work: asyncio.to_thread(work, db))
