"""A stand-in for the payment provider. The payment token chooses how it behaves.

It does whatever a new key asks, even a second refund, so that a caller's mistakes show in the ledger.
"""

import time
from decimal import Decimal
from typing import Literal, NamedTuple
from urllib.parse import quote

from orchestrated.plumbing.database import transaction

AT_ONCE = ("ok", "declined", "lost_reply", "late", "refund_fails", "refund_refused")
PENDING = ("pix", "debit")
# These give a reference, and their refunds are pending at first.
WITH_REFERENCE = (
    *PENDING,
    *("two_step", "dispute_won", "dispute_lost", "part_refunded", "refunded_by_hand", "refund_reopens"),
)
LATE_BY_SECONDS = 10


class Reply(NamedTuple):
    state: Literal["charged", "declined", "pending"]
    reference: str | None = None
    next_action: str | None = None


class Entry(NamedTuple):
    key: str
    order_id: str
    kind: str
    amount: str
    currency: str
    behaviour: str
    lands_at: float


def charge(key: str, order: str, amount: Decimal, currency: str, token: str) -> Reply:
    """The same key again moves no money, and tells how the payment stands."""
    behaviour = token if token in AT_ONCE + WITH_REFERENCE else "ok"
    kind = "pending" if behaviour in PENDING else "decline" if behaviour == "declined" else "charge"
    lands_at = time.time() + (LATE_BY_SECONDS if behaviour == "late" else 0)
    payment = Entry(key, order, kind, f"{amount:f}", currency, behaviour, lands_at)
    is_new = _enter(payment)
    if not is_new:
        payment = _entries(order)[key]
    if behaviour == "late" and payment.lands_at > time.time():
        raise TimeoutError("the payment provider did not answer")
    if behaviour == "lost_reply" and is_new:
        raise TimeoutError("the payment provider's reply was lost")
    return _state(payment)


def void(order: str) -> Reply:
    (payment,) = _of_kind(order, "pending")
    if payment.behaviour == "debit":  # It cannot be stopped, and soon goes through.
        reply = _state(payment)
        pay(order)
        return reply
    _note(payment, "outcome", "void")
    return _state(payment)


def pay(order: str) -> None:
    """The payer completes the pending payment, unless it was voided."""
    for payment in _of_kind(order, "pending"):
        _note(payment, "outcome", "charge")


def refund(
    key: str, order: str, amount: Decimal, currency: str
) -> Literal["refunded", "pending", "refused", "disputed"]:
    """The same key again moves no money, and tells how the refund stands."""
    payment = _of_kind(order, "charge")[0]
    entry = payment._replace(key=key, kind="refund", amount=f"{amount:f}", currency=currency, lands_at=time.time())
    match payment.behaviour:
        case "refund_fails" if _note(payment, "failure", "failure"):
            raise ConnectionError("the payment provider failed")
        case "refund_refused":
            return "refused"
        case "dispute_won" if _is_first_attempt(entry):
            return "disputed"
        case "dispute_lost":
            _note(payment, "chargeback", "chargeback")
            return "disputed"
        case "part_refunded":
            half = (amount / 2).quantize(amount)
            _note(payment._replace(amount=f"{half:f}"), "by_hand", "refund")
            return "refused"
        case "refunded_by_hand" if _is_first_attempt(entry):
            _note(payment, "by_hand", "refund")
            return "refused"
    if payment.behaviour in WITH_REFERENCE and _note(entry, "begun", "refund_begun"):
        return "pending"
    _enter(entry)
    return "refunded"


def _is_first_attempt(refund: Entry) -> bool:
    if not _of_kind(refund.order_id, "first_attempt"):
        _note(refund, "first", "first_attempt")
    return f"{refund.key}/first" in _entries(refund.order_id)


def _state(payment: Entry) -> Reply:
    reference = payment.key if payment.behaviour in WITH_REFERENCE else None
    outcome = _entries(payment.order_id).get(f"{payment.key}/outcome") if payment.kind == "pending" else payment
    if outcome is None:
        return Reply("pending", reference, f"POST /payments/{quote(payment.order_id, safe='')}/pay")
    return Reply("charged" if outcome.kind == "charge" else "declined", reference)


def _note(about: Entry, step: str, kind: str) -> bool:
    """Record a step of a payment or a refund. The first record of a step stands."""
    return _enter(about._replace(key=f"{about.key}/{step}", kind=kind, lands_at=time.time()))


def _enter(entry: Entry) -> bool:
    """Add the entry, unless its key is taken."""
    insert = """INSERT INTO provider_ledger VALUES (:key, :order_id, :kind, :amount, :currency, :behaviour, :lands_at)
        ON CONFLICT DO NOTHING"""
    with transaction() as db:
        return bool(db.run(insert, **entry._asdict()))


def _of_kind(order: str, kind: str) -> list[Entry]:
    return [entry for entry in _entries(order).values() if entry.kind == kind]


def _entries(order: str) -> dict[str, Entry]:
    with transaction() as db:
        rows = db.rows("SELECT * FROM provider_ledger WHERE order_id = :order", order=order)
    return {row["key"]: Entry(*row.values()) for row in rows}
