"""A stand-in for the carrier."""

import hashlib
import json

from orchestrated.plumbing.database import transaction

REFUSED_REGION = "carrier_refuses"  # Each parcel for it is refused once.


class Refused(Exception):
    """The carrier will not take the parcel."""


def send(key: str, order: str, region: str, warehouse: str, units: dict[str, int]) -> str:
    """Returns the tracking code."""
    if region == REFUSED_REGION and _enter(f"{key}/refused", order, warehouse, {}):
        raise Refused("the carrier does not know the address")
    _enter(key, order, warehouse, units)
    return hashlib.blake2b(key.encode(), digest_size=6).hexdigest().upper()


def _enter(key: str, order: str, warehouse: str, units: dict[str, int]) -> bool:
    """Add an entry, unless its key is taken."""
    lines = json.dumps([{"sku": sku, "quantity": quantity} for sku, quantity in units.items()])
    insert = "INSERT INTO carrier_ledger VALUES (:key, :order, :warehouse, :lines) ON CONFLICT DO NOTHING"
    with transaction() as db:
        return bool(db.run(insert, key=key, order=order, warehouse=warehouse, lines=lines))
