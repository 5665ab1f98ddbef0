"""Topics, publishing and progress on Kafka. `settings.prefix` goes before every topic and group name."""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from typing import Any

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.errors import KafkaError, NoError, TopicAlreadyExistsError, for_code

from chassis.brokers.interface import Broker, Consumer, Position, Progress, Record
from chassis.brokers.kafka.client import connection, deadline, let_go
from chassis.brokers.kafka.consumer import KafkaConsumer, to_record
from chassis.failure import Misconfigured, Unavailable
from chassis.settings import Settings
from contracts.envelope import DEAD_LETTERS

PATIENCE_SECONDS = 5


class KafkaBroker(Broker):
    def __init__(self, settings: Settings, *, create: bool = True) -> None:
        self._settings, self._prefix, self._create = settings, settings.prefix, create
        self._connection = connection(settings)
        self._prepared: set[str] = set()
        self._producer: Any = None
        self._sending: asyncio.Task[None] | None = None
        self._inspectors: tuple[Any, Any] | None = None
        self._publishing, self._inspecting = asyncio.Lock(), asyncio.Lock()

    async def prepare(self, topics: Collection[str]) -> None:
        if self._prepared.issuperset(topics):
            return
        names, wanted = [self._prefix + topic for topic in topics], self._settings.partitions
        async with self.inspect(4 * PATIENCE_SECONDS) as (admin, _):
            existing = await admin.list_topics()  # Asking for a topic by name might create it by accident.
            if not self._create:
                names = [name for name in names if name in existing]
            if missing := [NewTopic(n, wanted, self._settings.replication) for n in names if n not in existing]:
                for name, code, why in (await admin.create_topics(missing)).topic_errors:
                    if for_code(code) not in (NoError, TopicAlreadyExistsError):
                        raise Misconfigured(f"Kafka would not create topic {name}: {why}")
            while (found := _partition_counts(await admin.describe_topics(None), names)) is None:
                await asyncio.sleep(0.05)
        for name, count in found.items():
            if count != wanted:
                raise Misconfigured(
                    f"topic {name} has {count} partitions, but SAGA_PARTITIONS is {wanted}. With another count, "
                    f"keys would move between partitions and lose their order. Set SAGA_PARTITIONS={count}."
                )
        self._prepared.update(name.removeprefix(self._prefix) for name in found)

    async def publish(self, records: Sequence[Record]) -> None:
        async with deadline(PATIENCE_SECONDS), self._publishing:
            await self.prepare({record.topic for record in records})
            # Sends that timed out are still queued in the producer. Adding more would pile them up.
            if self._sending and not self._sending.done():
                await asyncio.wait([self._sending])
            self._sending = asyncio.create_task(self._send(records))
            self._sending.add_done_callback(lambda task: task.cancelled() or task.exception())
            await asyncio.shield(self._sending)

    async def _send(self, records: Sequence[Record]) -> None:
        try:
            if not self._producer:
                self._producer = AIOKafkaProducer(**self._connection, acks="all", enable_idempotence=True)
                await self._producer.start()
            # `send` only enqueues. Enqueue them all, in order, then wait for the acknowledgements together.
            acknowledgements = [
                await self._producer.send(self._prefix + r.topic, r.value, r.key, headers=list(r.headers))
                for r in records
            ]
            await asyncio.gather(*acknowledgements)
        except KafkaError:  # Its sequence numbers may be spent, so this producer cannot go on.
            spent, self._producer = self._producer, None
            await let_go(spent.stop())
            raise

    def consumer(self, group: str, topics: Collection[str]) -> Consumer:
        return KafkaConsumer(self, self._connection, self._prefix, group, topics)

    async def progress(self, group: str, topics: Collection[str]) -> Progress:
        await self.prepare(topics)
        topics = self._prepared.intersection(topics)  # A topic that does not exist yet has nothing to read.
        partitions = [TopicPartition(self._prefix + t, p) for t in topics for p in range(self._settings.partitions)]
        if not partitions:
            return {}
        async with self.inspect(PATIENCE_SECONDS) as (admin, reader):
            committed = await admin.list_consumer_group_offsets(self._prefix + group, partitions=partitions)
            # aiokafka drops an error about the whole group. One that never committed has -1 for each partition.
            if len(committed) < len(partitions):
                raise Unavailable(f"Kafka: no offsets for group {group}; its coordinator may be starting or stopping")
            starts = await reader.beginning_offsets(partitions)  # What retention has dropped is no backlog.
            ends = await reader.end_offsets(partitions)
        return {
            (p.topic.removeprefix(self._prefix), p.partition): Position(max(committed[p].offset, starts[p]), ends[p])
            for p in partitions
        }

    async def unread(self, group: str, topics: Collection[str], since: Progress | None = None) -> AsyncIterator[Record]:
        now = await self.progress(group, topics)
        progress = {where: Position((since or {}).get(where, at).read, at.end) for where, at in now.items()}
        behind = {TopicPartition(self._prefix + t, p): at for (t, p), at in progress.items() if at.read < at.end}
        if not behind:
            return
        reader = AIOKafkaConsumer(**self._connection, auto_offset_reset="earliest")
        try:
            async with deadline(PATIENCE_SECONDS):
                await reader.start()
            reader.assign(list(behind))
            for partition, at in behind.items():
                reader.seek(partition, at.read)
            while behind:
                async with deadline(PATIENCE_SECONDS):
                    fetched = await reader.getmany(*behind, timeout_ms=2000 * PATIENCE_SECONDS)
                for partition, messages in fetched.items():
                    for message in messages:
                        yield to_record(message, self._prefix)
                    if await reader.position(partition) >= behind[partition].end:
                        reader.pause(partition)
                        del behind[partition]
        finally:
            await let_go(reader.stop())

    async def checkpoint(self, name: str, number: int | None = None) -> int:
        """Kept as the committed offset of a group that has no members, and reads nothing."""
        await self.prepare([DEAD_LETTERS])
        where, group = TopicPartition(self._prefix + DEAD_LETTERS, 0), f"{self._prefix}{name}.checkpoint"
        if number is None:
            async with self.inspect(PATIENCE_SECONDS) as (admin, _):
                if not (found := await admin.list_consumer_group_offsets(group, partitions=[where])):
                    raise Unavailable(f"Kafka: no offsets for group {group}; its coordinator may be starting")
            return max(int(found[where].offset), 0)
        client = AIOKafkaConsumer(**self._connection, group_id=group, enable_auto_commit=False)
        try:
            async with deadline(PATIENCE_SECONDS):
                await client.start()
                client.assign([where])
                client.pause(where)
                await client.commit({where: number})
        finally:
            await let_go(client.stop())
        return number

    @asynccontextmanager
    async def inspect(self, seconds: float) -> AsyncIterator[tuple[Any, Any]]:
        """An admin client and a consumer in no group, made anew after any failure."""
        async with deadline(seconds), self._inspecting:
            try:
                if not self._inspectors:
                    self._inspectors = (
                        AIOKafkaAdminClient(**self._connection),
                        AIOKafkaConsumer(**self._connection),
                    )
                    for client in self._inspectors:
                        await client.start()
                yield self._inspectors
            except (KafkaError, OSError, Unavailable, asyncio.CancelledError):
                await self._drop_inspectors()
                raise

    async def _drop_inspectors(self) -> None:
        if self._inspectors:
            (admin, reader), self._inspectors = self._inspectors, None
            await asyncio.gather(let_go(admin.close()), let_go(reader.stop()))

    async def close(self) -> None:
        await self._drop_inspectors()
        if self._producer:
            await let_go(self._producer.stop())


def _partition_counts(described: list[dict[str, Any]], names: list[str]) -> dict[str, int] | None:
    """None until every topic is known and has leaders, which takes a moment after its creation."""
    topics = {topic["topic"]: topic["partitions"] for topic in described}
    if all(topics.get(name) and all(p["leader"] >= 0 for p in topics[name]) for name in names):
        return {name: len(topics[name]) for name in names}
    return None
