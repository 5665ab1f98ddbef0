"""Payments charges an order once. The compensating transaction is a refund."""

from datetime import datetime

from chassis.handlers import Handlers
from contracts.events import (
    EstoqueIndisponivel,
    PagamentoAprovado,
    PagamentoEstornado,
    PagamentoRecusado,
    PedidoCancelado,
    PedidoCriado,
)
from payments.provider import Charge, Charged, Declined, Refund, Refunded
from payments.tables import Payment, Status

payments = Handlers()


@payments.on
def queue(event: PedidoCriado, payment: Payment) -> Charge | None:
    if payment.status is not Status.NEW:  # A repeat, or the cancellation came first.
        return None
    payment.status, payment.deadline = Status.QUEUED, event.deadline
    payment.amount, payment.currency = event.total, event.currency
    payment.region, payment.lines = event.region, event.lines
    return Charge(order=payment.order_id, amount=event.total, currency=event.currency, token=event.payment_token)


@payments.on
def claim_charge(call: Charge, payment: Payment, now: datetime) -> Charge | PagamentoRecusado | None:
    if payment.status is Status.QUEUED:
        if payment.deadline and now >= payment.deadline:
            payment.status = Status.DECLINED
            return PagamentoRecusado(cause="expired")
        payment.status = Status.CHARGING  # Committed before the call, so no charge goes unrecorded.
    return call if payment.status in (Status.CHARGING, Status.ABORTING) else None


@payments.on
def charged(answer: Charged, payment: Payment) -> PagamentoAprovado | Refund | None:
    if payment.status is Status.CHARGING:
        payment.status = Status.CHARGED
        return PagamentoAprovado(region=payment.region, lines=payment.lines)
    if payment.status is Status.ABORTING:
        return _refund(payment)
    return None


@payments.on
def declined(answer: Declined, payment: Payment) -> PagamentoRecusado | None:
    if payment.status is Status.CHARGING:
        payment.status = Status.DECLINED
        return PagamentoRecusado(cause="declined")
    if payment.status is Status.ABORTING:
        payment.status = Status.VOID
    return None


@payments.on
def cancel(event: PedidoCancelado, payment: Payment) -> Refund | None:
    if payment.status in (Status.NEW, Status.QUEUED):
        payment.status = Status.VOID
    elif payment.status is Status.CHARGING:  # The money may have moved. Only the provider's answer will tell.
        payment.status = Status.ABORTING
    elif payment.status is Status.CHARGED:
        return _refund(payment)
    return None


@payments.on
def out_of_stock(event: EstoqueIndisponivel, payment: Payment) -> Refund | None:
    return _refund(payment) if payment.status is Status.CHARGED else None


@payments.on
def claim_refund(call: Refund, payment: Payment) -> Refund | None:
    # Data from the first release can hold a refund that was queued before the charge had its answer.
    return call if payment.status is Status.REFUNDING else None


@payments.on
def refunded(answer: Refunded, payment: Payment) -> PagamentoEstornado | None:
    if payment.status is not Status.REFUNDING:
        return None
    payment.status = Status.REFUNDED
    return PagamentoEstornado(amount=payment.amount, currency=payment.currency)


def _refund(payment: Payment) -> Refund:
    payment.status = Status.REFUNDING
    return Refund(order=payment.order_id, amount=payment.amount, currency=payment.currency)
