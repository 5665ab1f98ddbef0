"""A service that has `messaging` under the name `postbox`. test_copy.py runs it with nothing else of ours installed.

It publishes three deposits, one of them in a transaction that is rolled back. Then it handles what arrives three
times, rolling back the first, and prints what happened.
"""

import asyncio
import json
import sys
from contextlib import suppress

import sqlalchemy as sa
from aiokafka import AIOKafkaConsumer, TopicPartition
from postbox import Event, add_tables, is_first_delivery, publish, read
from postbox.kafka import run_relay
from sqlalchemy.orm import Session

URL, SERVERS, TOPIC = sys.argv[1:]

metadata = sa.MetaData()
ledger = sa.Table("ledger", metadata, sa.Column("account", sa.Text), sa.Column("cents", sa.Integer))
add_tables(metadata)


class Deposited(Event):
    topic = TOPIC
    cents: int


class SyncService:
    def __init__(self):
        self.engine = sa.create_engine(URL)

    async def create_tables(self):
        metadata.create_all(self.engine)

    async def deposit(self, cents, commit):
        with Session(self.engine) as db:
            publish(db, Deposited(cents=cents), subject="ana", source="bank")
            if commit:
                db.commit()

    async def handle(self, message, commit):
        with Session(self.engine) as db:
            if first := is_first_delivery(db, message, consumer="ledger"):
                db.execute(ledger.insert().values(account=message.subject, cents=message.event.cents))
            if commit:
                db.commit()
        return first

    async def close(self):
        with self.engine.connect() as db:
            rows = db.execute(ledger.select()).all()
        self.engine.dispose()
        return rows


class AsyncService:
    def __init__(self):
        from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine  # It needs greenlet.

        self.engine = create_async_engine(URL)
        self.session = async_sessionmaker(self.engine)

    async def create_tables(self):
        async with self.engine.begin() as db:
            await db.run_sync(metadata.create_all)

    async def deposit(self, cents, commit):
        async with self.session() as db:
            await publish(db, Deposited(cents=cents), subject="ana", source="bank")
            if commit:
                await db.commit()

    async def handle(self, message, commit):
        async with self.session() as db:
            if first := await is_first_delivery(db, message, consumer="ledger"):
                await db.execute(ledger.insert().values(account=message.subject, cents=message.event.cents))
            if commit:
                await db.commit()
        return first

    async def close(self):
        async with self.engine.connect() as db:
            rows = (await db.execute(ledger.select())).all()
        await self.engine.dispose()
        return rows


async def main():
    service = AsyncService() if sa.make_url(URL).get_dialect().is_async else SyncService()
    await service.create_tables()
    for cents, commit in ((1, True), (20, False), (300, True)):
        await service.deposit(cents, commit)

    relay = asyncio.create_task(run_relay(URL, SERVERS))
    async with AIOKafkaConsumer(bootstrap_servers=SERVERS, auto_offset_reset="earliest") as consumer:
        consumer.assign([TopicPartition(TOPIC, number) for number in range(2)])
        records = [await consumer.getone() for _ in range(2)]
    relay.cancel()
    with suppress(asyncio.CancelledError):
        await relay

    messages = [read(record.headers, record.value, Deposited) for record in records]
    firsts = [[await service.handle(message, commit) for message in messages] for commit in (False, True, True)]
    print(json.dumps({"firsts": firsts, "ledger": sorted(map(list, await service.close()))}))


asyncio.run(main())
