"""A stand-in for the carrier, with a ledger in a database of its own."""

import hashlib
from collections.abc import Collection
from pathlib import Path

from sqlalchemy import Column, MetaData, Table, Text

from chassis import Json, Refused, Sandbox, Schema, Store
from contracts.events import VolumeSolicitado
from contracts.values import Item
from logistics.provider import Handover

REFUSED_REGION = "carrier_refuses"  # Each parcel for it is refused once, and taken when an operator retries.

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


class SandboxCarrier(Sandbox[Handover]):
    name, store, entry = "carrier", LEDGER, Handover

    async def send(self, key: str, order: str, contents: VolumeSolicitado) -> str:
        if contents.region == REFUSED_REGION:
            refusal = Handover(f"{key}/refused", order, contents.warehouse, ())
            if refusal not in await self.ledger.about([order]):
                await self.ledger.enter(refusal)
                raise Refused("the carrier does not know the address")
        await self.ledger.enter(Handover(key, order, contents.warehouse, contents.lines))
        return tracking_code(key)

    async def records(self, subjects: Collection[str]) -> list[Handover]:
        return [handover for handover in await self.ledger.about(subjects) if not handover.key.endswith("/refused")]


def tracking_code(key: str) -> str:
    return hashlib.blake2b(key.encode(), digest_size=6).hexdigest().upper()
