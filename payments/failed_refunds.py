"""Refunds that fail or meet a dispute.

The next attempt is parked, and an operator retries it or gives its answer: see "Parked calls" in docs/payments.md.
"""

from decimal import Decimal

from chassis import Handlers
from contracts.events import EstornoRecusado, PagamentoEstornado
from payments.calls import CheckRefund, Refund
from payments.outputs import check_refund_call, refund_call, refunded_event
from payments.provider import ChargedBack, Disputed, PaidByOtherMeans, RefundFailed
from payments.tables import REFUND_PARKED, Payment, Status

failed_refunds = Handlers()


# The refund is parked.


@failed_refunds.on
def refund_failed(answer: RefundFailed, payment: Payment) -> list[EstornoRecusado | Refund]:
    if payment.refunded_by_operator and not answer.by_hand:  # The provider shows no such refund: it was made elsewhere.
        payment.paid_by_other_means = answer.owed
        return []
    payment.refunded_by_operator = False
    return _park_refund(payment, Status.REFUND_FAILED, answer.error, answer.owed)


@failed_refunds.on
def disputed(answer: Disputed, payment: Payment) -> list[EstornoRecusado | Refund]:
    return [] if payment.refunded_by_operator else _park_refund(payment, Status.DISPUTED, answer.error, owed=None)


def _park_refund(payment: Payment, status: Status, error: str, owed: Decimal | None) -> list[EstornoRecusado | Refund]:
    payment.status, payment.owed, payment.failed_refunds = status, owed, payment.failed_refunds + 1
    refused = EstornoRecusado(
        amount=payment.amount,
        currency=payment.currency,
        attempt=payment.failed_refunds,
        error=error,
        owed=owed,
        disputed=status is Status.DISPUTED,
    )
    return [refused, refund_call(payment).parked_because(error)]


# It is ended.


@failed_refunds.on
def charged_back(answer: ChargedBack, payment: Payment) -> PagamentoEstornado:
    payment.status = Status.CHARGED_BACK
    return refunded_event(payment)


@failed_refunds.on
def paid_by_other_means(answer: PaidByOtherMeans, payment: Payment) -> PagamentoEstornado:
    payment.status = Status.REFUNDED
    payment.refunded_by_operator, payment.paid_by_other_means = True, answer.amount
    return refunded_event(payment)


def refunded_after_failure(payment: Payment) -> list[PagamentoEstornado | CheckRefund]:
    """The answer `Refunded` is an operator's if the refund is parked, and otherwise the provider's."""
    before, payment.status = payment.status, Status.REFUNDED
    payment.refunded_by_operator = before in REFUND_PARKED
    if before is Status.REFUNDED:  # A later check has found that the refund still stands.
        return []
    # An operator's refund can still fail, if it was made at the provider. One that counts refunds by hand is asked.
    can_ask = payment.reference and (payment.owed is not None or before is Status.DISPUTED)
    if payment.refunded_by_operator and can_ask:
        return [refunded_event(payment), check_refund_call(payment)]
    return [refunded_event(payment)]


@failed_refunds.on
def claim_check(call: CheckRefund, payment: Payment) -> CheckRefund | None:
    """A webhook's check can be queued behind a refund that an operator then ends."""
    return None if payment.status is Status.CHARGED_BACK or payment.paid_by_other_means is not None else call
