"""A stand-in for the payment provider, with a ledger in a database of its own.

The payment token chooses how it behaves. It does whatever a new key asks, even a second refund, so that
a caller's mistakes show in the ledger.
"""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple, Self

from sqlalchemy import Column, Connection, MetaData, Table, Text

from chassis import bulk
from chassis.backend import Backend
from chassis.batcher import Batcher
from chassis.columns import Amount, Instant
from chassis.database import Database
from chassis.schema import Schema, Store

BEHAVIOURS = ("ok", "declined", "lost_reply", "late", "refund_fails")
LATE_BY = timedelta(seconds=10)


class Entry(NamedTuple):
    key: str
    order_id: str
    kind: str  # charge, decline, refund or failure
    amount: Decimal
    currency: str
    behaviour: str
    lands_at: datetime


metadata = MetaData()
ledger = Table(
    "ledger",
    metadata,
    Column("key", Text, primary_key=True),
    Column("order_id", Text, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("amount", Amount, nullable=False),
    Column("currency", Text, nullable=False),
    Column("behaviour", Text, nullable=False),
    Column("lands_at", Instant, nullable=False),
)
LEDGER = Store("payment_provider", (Schema(metadata, Path(__file__).with_name("sandbox_migrations")),))


class SandboxProvider:
    def __init__(self, backend: Backend, database: Database) -> None:
        self._clock, self._latency, self._database = backend.clock, backend.settings.sandbox_latency, database
        self._ledger = Batcher(self._enter, backend.settings.batch_size)
        self._history = Batcher(self._entries, backend.settings.batch_size)

    @classmethod
    async def connect(cls, backend: Backend) -> Self:
        return cls(backend, await backend.database(LEDGER))

    async def charge(self, key: str, order: str, amount: Decimal, currency: str, token: str) -> bool:
        await asyncio.sleep(self._latency)
        behaviour = token if token in BEHAVIOURS else "ok"
        if behaviour in ("lost_reply", "late") and await self._history.submit(order):  # Only the first call misbehaves.
            behaviour = "ok"
        kind = "decline" if behaviour == "declined" else "charge"
        lands_at = self._clock() + (LATE_BY if behaviour == "late" else timedelta())
        entry = Entry(key, order, kind, amount, currency, behaviour, lands_at)
        standing = await self._ledger.submit(entry)
        if standing.lands_at > self._clock() or (standing is entry and behaviour == "lost_reply"):
            raise TimeoutError("the payment provider did not answer")
        return standing.kind == "charge"

    async def refund(self, key: str, order: str, amount: Decimal, currency: str) -> None:
        await asyncio.sleep(self._latency)
        entry = Entry(key, order, "refund", amount, currency, "ok", self._clock())
        if [earlier.behaviour for earlier in await self._history.submit(order)] == ["refund_fails"]:
            await self._ledger.submit(entry._replace(key=f"{key}/failure", kind="failure"))
            raise ConnectionError("the payment provider failed")
        await self._ledger.submit(entry)

    async def _entries(self, orders: Sequence[str]) -> list[list[Entry]]:
        found: dict[str, list[Entry]] = {order: [] for order in orders}
        for row in await self._database.read(lambda db: bulk.select_by(db, ledger.c.order_id, orders)):
            found[row.order_id].append(Entry(*row))
        return [found[order] for order in orders]

    async def _enter(self, entries: Sequence[Entry]) -> list[Entry]:
        """For each entry, the first that was ever made under its key."""
        first = {entry.key: entry for entry in reversed(entries)}

        def write(db: Connection) -> dict[str, Entry]:
            repeats = first.keys() - bulk.insert_new(db, ledger, sorted(first.values()))
            return first | {row.key: Entry(*row) for row in bulk.select_by(db, ledger.c.key, repeats)}

        standing = await self._database.run(write)
        return [standing[entry.key] for entry in entries]
