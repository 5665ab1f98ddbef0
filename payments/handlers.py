"""Payments charges an order once. The compensating transaction is a void, or a refund if the money has moved.

An answer reaches its handler only while its call is the row's next one, so most need not check the status.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from chassis.handlers import Handlers
from chassis.inputs import key_safe
from contracts.events import (
    EstoqueIndisponivel,
    EstornoRecusado,
    PagamentoAprovado,
    PagamentoEstornado,
    PagamentoPendente,
    PagamentoRecusado,
    PedidoCancelado,
    PedidoCriado,
)
from payments import provider as p
from payments.provider import Charge, CheckRefund, Confirm, Refund, Void
from payments.tables import Payment, Status

payments = Handlers()

SHORTEST_POLL, LONGEST_POLL = timedelta(seconds=2), timedelta(minutes=10)


@dataclass(frozen=True)
class Webhook:
    """The provider says that something has changed. Only its API is trusted to say what."""


# The charge.


@payments.on
def queue(event: PedidoCriado, payment: Payment) -> Charge | PagamentoAprovado | None:
    if payment.status is not Status.NEW:  # A repeat, or the cancellation came first.
        return None
    payment.status, payment.deadline = Status.QUEUED, event.deadline
    payment.amount, payment.currency = event.total, event.currency
    payment.region, payment.lines = event.region, event.lines
    if not event.total:
        return _approve(payment)
    key = f"{key_safe(payment.order_id)}/charge"
    return Charge(
        key=key, order=payment.order_id, amount=event.total, currency=event.currency, token=event.payment_token
    )


@payments.on
def claim_charge(call: Charge, payment: Payment, now: datetime) -> Charge | PagamentoRecusado | None:
    if payment.status is Status.QUEUED:
        if payment.deadline and now >= payment.deadline:
            payment.status = Status.DECLINED
            return PagamentoRecusado(cause="expired")
        payment.status = Status.CHARGING  # Committed before the call, so no charge goes unrecorded.
    return call if payment.status in (Status.CHARGING, Status.ABORTING) else None


@payments.on
def created(answer: p.Created, payment: Payment) -> Confirm | None:
    payment.reference = answer.reference  # Committed before money moves, so this payment can always be found.
    if payment.status is Status.ABORTING:
        payment.status = Status.VOID
        return None
    return Confirm(order=payment.order_id, reference=answer.reference)


@payments.on
def pending(answer: p.Pending, payment: Payment, now: datetime) -> Void | list[PagamentoPendente | Confirm]:
    payment.reference = answer.reference
    if payment.status is Status.ABORTING:
        return _void(payment)
    news = [PagamentoPendente(reference=answer.reference)] if payment.status is Status.CHARGING else []
    payment.status, payment.next_action = Status.AWAITING, answer.next_action
    return [*news, Confirm(order=payment.order_id, reference=answer.reference).delayed_by(_wait(payment, now))]


@payments.on
def charged(answer: p.Charged, payment: Payment) -> PagamentoAprovado | Refund | PagamentoEstornado | None:
    payment.reference = answer.reference or payment.reference
    return _refund(payment) if payment.status is Status.ABORTING else _approve(payment)


@payments.on
def declined(answer: p.Declined, payment: Payment) -> PagamentoRecusado | None:
    if payment.status is Status.ABORTING:
        payment.status = Status.VOID
        return None
    payment.status = Status.DECLINED
    return PagamentoRecusado(cause="declined")


@payments.on
def check_now(webhook: Webhook, payment: Payment) -> Confirm | Void | CheckRefund | None:
    if not payment.reference:
        return None
    if payment.status is Status.AWAITING:
        return Confirm(order=payment.order_id, reference=payment.reference)
    if payment.status is Status.VOIDING:
        return _void(payment)
    if payment.status in (Status.REFUNDING, Status.REFUNDED) and not payment.refunded_by_operator:
        return _check_refund(payment)
    return None


# The compensation.


@payments.on
def cancel(event: PedidoCancelado, payment: Payment) -> Void | Refund | PagamentoEstornado | None:
    if payment.status in (Status.NEW, Status.QUEUED):
        payment.status = Status.VOID
    elif payment.status in (Status.CHARGING, Status.AWAITING):  # The money may have moved. Only the provider knows.
        if payment.reference:
            return _void(payment)
        payment.status = Status.ABORTING
    elif payment.status is Status.CHARGED:
        return _refund(payment)
    return None


@payments.on
def out_of_stock(event: EstoqueIndisponivel, payment: Payment) -> Refund | PagamentoEstornado | None:
    return _refund(payment) if payment.status is Status.CHARGED else None


@payments.on
def voided(answer: p.Voided, payment: Payment) -> None:
    payment.status = Status.VOID


@payments.on
def still_processing(answer: p.StillProcessing, payment: Payment, now: datetime) -> Void:
    return _void(payment).delayed_by(_wait(payment, now))


@payments.on
def paid_late(answer: p.PaidLate, payment: Payment) -> Refund | PagamentoEstornado | None:
    return _refund(payment)


@payments.on
def claim_refund(call: Refund, payment: Payment) -> Refund | None:
    if payment.status is Status.REFUND_FAILED:  # An operator retries it.
        payment.status = Status.REFUNDING
    # Data from the first release can hold a refund that was queued before the charge had its answer.
    return call if payment.status is Status.REFUNDING else None


@payments.on
def refund_pending(answer: p.RefundPending, payment: Payment, now: datetime) -> CheckRefund:
    payment.status = Status.REFUNDING
    return _check_refund(payment).delayed_by(_wait(payment, now))


@payments.on
def refunded(answer: p.Refunded, payment: Payment) -> PagamentoEstornado | None:
    if payment.status is Status.REFUNDED:  # A webhook led to a check, and the refund still stands.
        return None
    if payment.status is Status.REFUND_FAILED:  # The call is parked, so this answer is an operator's.
        payment.refunded_by_operator = True
    return _refunded(payment)


@payments.on
def refund_failed(answer: p.RefundFailed, payment: Payment) -> list[EstornoRecusado | Refund]:
    attempt, error = payment.failed_refunds + 1, answer.error
    payment.status, payment.failed_refunds = Status.REFUND_FAILED, attempt
    refused = EstornoRecusado(amount=payment.amount, currency=payment.currency, attempt=attempt, error=error)
    return [refused, _refund_call(payment).parked_because(error)]


@payments.on
def disputed(answer: p.Disputed, payment: Payment) -> list[EstornoRecusado | Refund]:
    return refund_failed(p.RefundFailed(answer.error), payment)


def _approve(payment: Payment) -> PagamentoAprovado:
    payment.status = Status.CHARGED
    return PagamentoAprovado(region=payment.region, lines=payment.lines)


def _void(payment: Payment) -> Void:
    payment.status = Status.VOIDING
    return Void(order=payment.order_id, reference=payment.reference)


def _refund(payment: Payment) -> Refund | PagamentoEstornado | None:
    if not payment.amount:
        return _refunded(payment)
    payment.status = Status.REFUNDING
    return None if payment.next_call == "Refund" else _refund_call(payment)  # The first release queued it in advance.


def _refunded(payment: Payment) -> PagamentoEstornado:
    payment.status = Status.REFUNDED
    return PagamentoEstornado(amount=payment.amount, currency=payment.currency, attempt=payment.failed_refunds + 1)


def _refund_call(payment: Payment) -> Refund:
    key, reference = _refund_key(payment), payment.reference
    return Refund(
        key=key, order=payment.order_id, amount=payment.amount, currency=payment.currency, reference=reference
    )


def _check_refund(payment: Payment) -> CheckRefund:
    return CheckRefund(key=_refund_key(payment), order=payment.order_id, reference=payment.reference)


def _refund_key(payment: Payment) -> str:
    """A provider answers a key with its first result, so the attempt after a failed refund needs a new one."""
    return f"{key_safe(payment.order_id)}/refund" + (f"/{payment.failed_refunds + 1}" if payment.failed_refunds else "")


def _wait(payment: Payment, now: datetime) -> timedelta:
    """Until the next poll: a tenth of the time waited so far. Polls only cover for lost webhooks."""
    payment.waiting_since = payment.waiting_since or now
    return min(max((now - payment.waiting_since) / 10, SHORTEST_POLL), LONGEST_POLL)
