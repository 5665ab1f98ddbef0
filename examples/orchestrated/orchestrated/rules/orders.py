"""Only a pending order can be confirmed or cancelled, so it is never both."""

import time

from orchestrated.plumbing.database import Transaction
from orchestrated.plumbing.steps import step, transaction_step
from orchestrated.rules.values import Order, Reason


@transaction_step
def confirm(db: Transaction, order: Order) -> bool:
    _expire_if_due(db, order)
    _decide(db, order.id, "confirmed")
    return _status(db, order) == "confirmed"


@transaction_step
def ship(db: Transaction, order: Order) -> None:
    db.run("UPDATE orders SET status = 'shipped' WHERE id = :id", id=order.id)


@transaction_step
def cancel(db: Transaction, id: str, reason: Reason) -> None:
    _decide(db, id, "cancelled", reason)


@transaction_step
def still_pending(db: Transaction, order: Order) -> bool:
    return is_pending(db, order)


@step
def seconds_left(order: Order) -> float:
    """A step, because a workflow must not read the clock."""
    return max(order.deadline - time.time(), 0)


def is_pending(db: Transaction, order: Order) -> bool:
    _expire_if_due(db, order)
    return _status(db, order) == "pending"


def _expire_if_due(db: Transaction, order: Order) -> None:
    if time.time() >= order.deadline:
        _decide(db, order.id, "cancelled", Reason.TIMEOUT)


def _decide(db: Transaction, id: str, status: str, reason: Reason | None = None) -> None:
    db.run(
        "UPDATE orders SET status = :status, reason = :reason, decided_at = :now WHERE id = :id AND status = 'pending'",
        id=id,
        status=status,
        reason=reason,
        now=time.time(),
    )


def _status(db: Transaction, order: Order) -> str:
    return str(db.value("SELECT status FROM orders WHERE id = :id", id=order.id))
