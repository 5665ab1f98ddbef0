"""A stand-in for the carrier, with a ledger in a database of its own."""

import asyncio
import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from sqlalchemy import Column, MetaData, Table, Text

from chassis import bulk
from chassis.backend import Backend
from chassis.batcher import Batcher
from chassis.columns import Json
from chassis.database import Database
from chassis.schema import Schema, Store
from contracts.events import VolumeSolicitado
from contracts.values import Item


class Entry(NamedTuple):
    key: str
    order_id: str
    warehouse: str
    lines: tuple[Item, ...]


metadata = MetaData()
ledger = Table(
    "ledger",
    metadata,
    Column("key", Text, primary_key=True),
    Column("order_id", Text, nullable=False, index=True),
    Column("warehouse", Text, nullable=False),
    Column("lines", Json(tuple[Item, ...]), nullable=False),
)
LEDGER = Store("carrier", (Schema(metadata, Path(__file__).with_name("sandbox_migrations")),))


class SandboxCarrier:
    def __init__(self, backend: Backend, database: Database) -> None:
        self._latency, self._database = backend.settings.sandbox_latency, database
        self._ledger = Batcher(self._enter, backend.settings.batch_size)

    @classmethod
    async def connect(cls, backend: Backend) -> Self:
        return cls(backend, await backend.database(LEDGER))

    async def send(self, key: str, order: str, contents: VolumeSolicitado) -> str:
        await asyncio.sleep(self._latency)
        return await self._ledger.submit(Entry(key, order, contents.warehouse, contents.lines))

    async def _enter(self, entries: Sequence[Entry]) -> list[str]:
        await self._database.run(lambda db: bulk.insert_new(db, ledger, sorted(entries, key=lambda e: e.key)))
        return [hashlib.blake2b(entry.key.encode(), digest_size=6).hexdigest().upper() for entry in entries]
