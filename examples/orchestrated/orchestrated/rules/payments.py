"""Charge an order once, and refund it once. Every call has an idempotency key, so a step may be repeated."""

from orchestrated.plumbing.database import transaction
from orchestrated.plumbing.steps import NotYet, step
from orchestrated.rules import orders
from orchestrated.rules.values import Answer, Order, Payment
from orchestrated.sandboxes import provider


@step
def charge(order: Order) -> Payment:
    """Charge, or ask again how the charge stands."""
    if not _claim(order):
        return _record(order, Payment.VOID)
    if not order.total:
        return _record(order, Payment.CHARGED)
    try:
        reply = _call_charge(order)
    except (TimeoutError, ConnectionError):
        return Payment.CHARGING  # The workflow retries, so that it can watch the deadline meanwhile.
    statuses = {"charged": Payment.CHARGED, "declined": Payment.DECLINED, "pending": Payment.AWAITING}
    return _record(order, statuses[reply.state], reply.reference, reply.next_action)


@step
def void(order: Order) -> Payment:
    """The money may have moved. Only the charge's answer will tell."""
    reply = _call_charge(order)
    if reply.state == "pending":
        reply = provider.void(order.id)
    if reply.state == "pending":
        raise NotYet("the provider cannot stop the payment, and it is not complete")
    return _record(order, Payment.CHARGED if reply.state == "charged" else Payment.VOID, reply.reference)


@step
def refund(order: Order, attempt: int) -> Payment:
    """A provider answers a key with its first result, so each attempt has its own."""
    if not order.total:
        return _record(order, Payment.REFUNDED)
    _record(order, Payment.REFUNDING)
    state = provider.refund(f"{order.id}/refund/{attempt}", order.id, order.total, order.currency)
    if state == "pending":
        raise NotYet("the refund is pending")
    statuses = {"refunded": Payment.REFUNDED, "refused": Payment.REFUND_FAILED, "disputed": Payment.DISPUTED}
    return _record(order, statuses[state])


@step
def settle(order: Order, answer: Answer) -> None:
    """An operator says that the customer has the money."""
    _record(order, Payment.CHARGED_BACK if answer is Answer.CHARGED_BACK else Payment.REFUNDED)


def _claim(order: Order) -> bool:
    """Only a pending order is charged. The claim is committed before the call, so no charge goes unrecorded."""
    with transaction() as db:
        status = db.value("SELECT status FROM payments WHERE order_id = :id", id=order.id)
        if status != Payment.QUEUED:
            return bool(status != Payment.VOID)
        if not orders.is_pending(db, order):
            return False
        db.run("UPDATE payments SET status = 'charging' WHERE order_id = :id", id=order.id)
        return True


def _call_charge(order: Order) -> provider.Reply:
    return provider.charge(f"{order.id}/charge", order.id, order.total, order.currency, order.payment_token)


def _record(order: Order, status: Payment, reference: str | None = None, next_action: str | None = None) -> Payment:
    with transaction() as db:
        db.run(
            """UPDATE payments
            SET status = :status, reference = COALESCE(:reference, reference), next_action = :next_action
            WHERE order_id = :id""",
            id=order.id,
            status=status,
            reference=reference,
            next_action=next_action,
        )
    return status
