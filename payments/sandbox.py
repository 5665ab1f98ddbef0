"""A stand-in for the payment provider, with a ledger in a database of its own.

The payment token chooses how it behaves. It does whatever a new key asks, even a second refund, so that
a caller's mistakes show in the ledger.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Column, MetaData, Table, Text

from chassis.columns import Amount, Instant
from chassis.db.schema import Schema, Store
from chassis.sandbox import Sandbox
from payments.provider import Movement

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


class SandboxProvider(Sandbox[Entry]):
    name, store, entry = "provider", LEDGER, Entry

    async def charge(self, key: str, order: str, amount: Decimal, currency: str, token: str) -> bool:
        behaviour = token if token in BEHAVIOURS else "ok"
        if behaviour in ("lost_reply", "late") and await self.ledger.about([order]):  # Only the first call misbehaves.
            behaviour = "ok"
        kind = "decline" if behaviour == "declined" else "charge"
        lands_at = self.clock() + (LATE_BY if behaviour == "late" else timedelta())
        entry = Entry(key, order, kind, amount, currency, behaviour, lands_at)
        standing = await self.ledger.enter(entry)
        if standing.lands_at > self.clock() or (standing is entry and behaviour == "lost_reply"):
            raise TimeoutError("the payment provider did not answer")
        return standing.kind == "charge"

    async def refund(self, key: str, order: str, amount: Decimal, currency: str) -> None:
        entry = Entry(key, order, "refund", amount, currency, "ok", self.clock())
        if [earlier.behaviour for earlier in await self.ledger.about([order])] == ["refund_fails"]:
            await self.ledger.enter(entry._replace(key=f"{key}/failure", kind="failure"))
            raise ConnectionError("the payment provider failed")
        await self.ledger.enter(entry)

    async def records(self, subjects: Collection[str]) -> list[Movement]:
        landed = [entry for entry in await self.ledger.about(subjects) if entry.lands_at <= self.clock()]
        return [Movement(*entry[:5]) for entry in landed if entry.kind in ("charge", "refund")]
