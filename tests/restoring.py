"""Loading a release's saved data into an empty stack, and reading a stack's tables."""

import asyncio
import json
import sqlite3
from contextlib import closing

import asyncpg
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, NewTopic


class Embedded:
    flags = ()

    def __init__(self, data):
        self.data, self.env = data, {}

    def restore(self, saved):
        self.data.mkdir()
        for dump in saved.glob("*.sql"):
            with closing(sqlite3.connect(self.data / f"{dump.stem}.db")) as db:
                db.executescript(dump.read_text(encoding="utf-8"))

    def rows(self, database, query):
        with closing(sqlite3.connect(self.data / f"{database}.db")) as db:
            return db.execute(query).fetchall()


class KafkaAndPostgres:
    flags = ("--kafka",)

    def __init__(self, env):
        self.env = env
        self.prefix, self.kafka, self.postgres = env["SAGA_PREFIX"], env["SAGA_KAFKA_SERVERS"], env["SAGA_POSTGRES_URL"]

    def restore(self, saved):
        for dump in saved.glob("*.sql"):
            name = f"{self.prefix}saga_{dump.stem}"
            asyncio.run(self._on("postgres", asyncpg.Connection.execute, f'CREATE DATABASE "{name}"'))
            asyncio.run(self._on(name, asyncpg.Connection.execute, dump.read_text(encoding="utf-8")))
        broker = json.loads((saved / "broker.json").read_text())
        self.env["SAGA_PARTITIONS"] = str(broker["partitions"])
        records = map(json.loads, (saved / "records.jsonl").read_text(encoding="utf-8").splitlines())
        asyncio.run(asyncio.wait_for(self._restore_broker(records, **broker), 120))

    def rows(self, database, query):
        found = asyncio.run(self._on(f"{self.prefix}saga_{database}", asyncpg.Connection.fetch, query))
        return list(map(tuple, found))

    async def _on(self, database, method, sql):
        db = await asyncpg.connect(self.postgres, database=database)
        try:
            return await method(db, sql)
        finally:
            await db.close()

    async def _restore_broker(self, records, partitions, topics, offsets):
        """The records get today's timestamps, or Kafka would drop them as too old."""
        admin = AIOKafkaAdminClient(bootstrap_servers=self.kafka)
        try:
            await admin.start()
            await admin.create_topics([NewTopic(self.prefix + topic, partitions, 1) for topic in topics])
        finally:
            await admin.close()
        async with AIOKafkaProducer(bootstrap_servers=self.kafka, enable_idempotence=True) as producer:
            for record in records:
                sent = await producer.send_and_wait(
                    self.prefix + record["topic"],
                    record["value"].encode(),
                    record["key"].encode(),
                    record["partition"],
                    headers=[(name, value.encode()) for name, value in record["headers"]],
                )
                assert sent.offset == record["offset"]
        for group, positions in offsets.items():
            read = {TopicPartition(self.prefix + topic, partition): offset for topic, partition, offset in positions}
            options = {"group_id": self.prefix + group, "enable_auto_commit": False}
            async with AIOKafkaConsumer(bootstrap_servers=self.kafka, **options) as consumer:
                consumer.assign(list(read))
                await consumer.commit(read)
