"""Payments charges an order once. The compensating transaction is a void, or a refund if the money has moved.

An answer reaches its handler only while its call is the row's next one, so most need not check the status.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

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
LAST_POLL = timedelta(seconds=10)  # Before the deadline. The rest of the saga needs that time.
REFUND_PARKED = (Status.REFUND_FAILED, Status.DISPUTED)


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
    confirm = Confirm(order=payment.order_id, reference=answer.reference)
    return [*news, confirm.delayed_by(_wait_for_payer(payment, now))]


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
    if payment.status in REFUND_PARKED:  # An operator retries it.
        payment.status = Status.REFUNDING
    # Data from the first release can hold a refund that was queued before the charge had its answer.
    return call if payment.status is Status.REFUNDING else None


@payments.on
def refund_pending(answer: p.RefundPending, payment: Payment, now: datetime) -> CheckRefund:
    if payment.status is not Status.REFUNDED:  # One that is pending again was announced, and must not be twice.
        payment.status = Status.REFUNDING
    payment.refunded_by_operator = False  # The provider knows of it.
    return _check_refund(payment).delayed_by(_wait(payment, now))


@payments.on
def refunded(answer: p.Refunded, payment: Payment) -> PagamentoEstornado | list[PagamentoEstornado | CheckRefund]:
    if payment.status in REFUND_PARKED:
        return _refunded_by_operator(payment)
    payment.refunded_by_operator = False
    return [] if payment.status is Status.REFUNDED else _refunded(payment)  # A check can find that it still stands.


# A refund that fails. It is parked, and an operator ends it: see "Parked calls" in docs/payments.md.


@payments.on
def refund_failed(answer: p.RefundFailed, payment: Payment) -> list[EstornoRecusado | Refund]:
    if payment.refunded_by_operator:  # The provider does not show the operator's refund, so it was made elsewhere.
        payment.paid_by_other_means = answer.owed
        return []
    return _park_refund(payment, Status.REFUND_FAILED, answer.error, answer.owed)


@payments.on
def disputed(answer: p.Disputed, payment: Payment) -> list[EstornoRecusado | Refund]:
    return [] if payment.refunded_by_operator else _park_refund(payment, Status.DISPUTED, answer.error, owed=None)


@payments.on
def charged_back(answer: p.ChargedBack, payment: Payment) -> PagamentoEstornado:
    return _refunded(payment, Status.CHARGED_BACK)


@payments.on
def paid_by_other_means(answer: p.PaidByOtherMeans, payment: Payment) -> PagamentoEstornado:
    payment.refunded_by_operator, payment.paid_by_other_means = True, answer.amount
    return _refunded(payment)


@payments.on
def claim_check(call: CheckRefund, payment: Payment) -> CheckRefund | None:
    """A webhook's check can be queued behind a refund that an operator then ends."""
    return None if payment.status is Status.CHARGED_BACK or payment.paid_by_other_means is not None else call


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
    return [refused, _refund_call(payment).parked_because(error)]


def _refunded_by_operator(payment: Payment) -> list[PagamentoEstornado | CheckRefund]:
    """If it was made at the provider, it can still fail. A provider that counts refunds by hand is asked."""
    can_ask = payment.reference and (payment.owed is not None or payment.status is Status.DISPUTED)
    payment.refunded_by_operator = True
    return [_refunded(payment), _check_refund(payment)] if can_ask else [_refunded(payment)]


# What the handlers share.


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


def _refunded(payment: Payment, status: Status = Status.REFUNDED) -> PagamentoEstornado:
    payment.status = status
    return PagamentoEstornado(
        amount=payment.amount,
        currency=payment.currency,
        attempt=payment.failed_refunds + 1,
        charged_back=status is Status.CHARGED_BACK,
    )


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


def _wait_for_payer(payment: Payment, now: datetime) -> timedelta:
    """One poll comes just before the deadline, so that a lost webhook does not cancel an order that is paid."""
    wait = _wait(payment, now)
    if payment.deadline and now < payment.deadline - LAST_POLL:
        return min(wait, payment.deadline - LAST_POLL - now)
    return wait
