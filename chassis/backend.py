"""What a process is plugged into: its settings, a clock, the broker and the databases."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Self

from chassis.broker import Broker
from chassis.database import Database, Postgres, Sqlite
from chassis.embedded import LOG, EmbeddedBroker
from chassis.failure import Misconfigured
from chassis.kafka.broker import KafkaBroker
from chassis.schema import Store
from chassis.settings import Settings

Clock = Callable[[], datetime]
wall_clock: Clock = partial(datetime.now, UTC)


class Backend:
    """Kafka and PostgreSQL where the settings name them, and otherwise files in the data folder."""

    broker: Broker

    def __init__(self, settings: Settings, clock: Clock = wall_clock) -> None:
        if settings.postgres_url and not settings.kafka_servers:
            raise Misconfigured("SAGA_POSTGRES_URL is set, so set SAGA_KAFKA_SERVERS too")
        self.settings, self.clock = settings, clock
        self.databases: dict[Store, Database] = {}
        self._opening = asyncio.Lock()  # Alembic keeps global state: two upgrades must not overlap.

    async def __aenter__(self) -> Self:
        if self.settings.kafka_servers:
            self.broker = KafkaBroker(self.settings)
        else:
            self.settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.broker = EmbeddedBroker(await self.database(LOG), self.settings.data / "doorbells")
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.broker.close()
        for database in self.databases.values():
            await database.close()

    async def database(self, store: Store) -> Database:
        """Created and migrated on first use."""
        async with self._opening:
            if store not in self.databases:
                database = self.connect(store.name)
                await database.create()
                for schema in store.schemas:
                    await database.run(schema.upgrade)
                self.databases[store] = database
        return self.databases[store]

    def connect(self, name: str) -> Database:
        if url := self.settings.postgres_url:
            return Postgres(f"{self.settings.prefix}saga_{name}", url.get_secret_value())
        if self.settings.kafka_servers:  # Replicas with a file each would each have their own stock.
            raise Misconfigured("SAGA_KAFKA_SERVERS is set, so set SAGA_POSTGRES_URL too")
        return Sqlite(name, self.settings.data / f"{name}.db")
