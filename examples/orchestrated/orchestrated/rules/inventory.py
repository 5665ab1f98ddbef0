"""Hold an order's units until it is confirmed or cancelled. Rows are locked in the order of their SKUs."""

import json

from orchestrated.plumbing.database import Transaction
from orchestrated.plumbing.steps import transaction_step
from orchestrated.rules.values import Order


@transaction_step
def reserve(db: Transaction, order: Order) -> dict[str, dict[str, int]]:
    """Take all of the units or none, and return them by warehouse. An unknown SKU is out of stock."""
    if earlier := db.value("SELECT parcels FROM reservations WHERE order_id = :id", id=order.id):
        return dict(json.loads(earlier))
    parcels: dict[str, dict[str, int]] = {}
    for sku, units in sorted(order.units.items()):
        warehouse = db.value(
            """UPDATE stock SET available = available - :units, reserved = reserved + :units
            WHERE sku = :sku AND available >= :units RETURNING warehouse""",
            sku=sku,
            units=units,
        )
        if warehouse is None:
            db.rollback()
            return {}
        parcels.setdefault(warehouse, {})[sku] = units
    db.run("INSERT INTO reservations VALUES (:id, :parcels)", id=order.id, parcels=json.dumps(parcels))
    return parcels


@transaction_step
def release(db: Transaction, order: Order) -> None:
    for sku, units in _end_reservation(db, order):
        db.run(
            "UPDATE stock SET reserved = reserved - :n, available = available + :n WHERE sku = :sku", sku=sku, n=units
        )


@transaction_step
def sell(db: Transaction, order: Order) -> None:
    for sku, units in _end_reservation(db, order):
        db.run("UPDATE stock SET reserved = reserved - :n, sold = sold + :n WHERE sku = :sku", sku=sku, n=units)


def _end_reservation(db: Transaction, order: Order) -> list[tuple[str, int]]:
    """The units that it held. A repeat finds none."""
    held = db.run("DELETE FROM reservations WHERE order_id = :id", id=order.id)
    return sorted(order.units.items()) if held else []
