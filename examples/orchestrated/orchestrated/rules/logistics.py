"""Book a delivery slot, and hand parcels to the carrier. A region that was never set has no limit."""

from orchestrated.plumbing.database import Transaction
from orchestrated.plumbing.steps import step, transaction_step
from orchestrated.rules.values import Order
from orchestrated.sandboxes import carrier

PARCEL_REFUSED = "parcel_refused"


@transaction_step
def book(db: Transaction, order: Order) -> bool:
    region = order.region
    if db.value("SELECT available FROM slots WHERE region = :region", region=region) is None:
        return True
    if not db.run("INSERT INTO bookings VALUES (:id) ON CONFLICT DO NOTHING", id=order.id):  # A repeat.
        return True
    if db.run("UPDATE slots SET available = available - 1 WHERE region = :region AND available > 0", region=region):
        return True
    db.rollback()
    return False


@transaction_step
def free(db: Transaction, order: Order) -> None:
    if db.run("DELETE FROM bookings WHERE order_id = :id", id=order.id):
        db.run("UPDATE slots SET available = available + 1 WHERE region = :region", region=order.region)


@step
def send(order: Order, number: int, warehouse: str, units: dict[str, int]) -> str | None:
    """The tracking code, or None if the carrier refuses the parcel."""
    try:
        return carrier.send(f"{order.id}#{number}", order.id, order.region, warehouse, units)
    except carrier.Refused:
        return None
