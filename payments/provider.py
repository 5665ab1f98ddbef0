"""The payment provider's interface, its answers, and the calls that Payments makes to it."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple, Protocol

from chassis.failure import Misconfigured, Refused
from chassis.handlers import Handlers
from chassis.inputs import Call, Poll
from contracts.envelope import Label
from contracts.values import Money, Token


@dataclass(frozen=True)
class Created:
    """The payment exists, and no money moves until it is confirmed."""

    reference: Label


@dataclass(frozen=True)
class Pending:
    reference: Label
    next_action: str | None = None  # What the payer must do: a Pix code, or the address of a 3-D Secure page.


@dataclass(frozen=True)
class Charged:
    reference: Label | None = None


@dataclass(frozen=True)
class Declined:
    """No money has moved, and none can any more."""


@dataclass(frozen=True)
class Refunded:
    pass


@dataclass(frozen=True)
class RefundPending:
    pass


@dataclass(frozen=True)
class RefundFailed:
    """The customer has not got everything back, and no refund is under way that would change that."""

    error: str = "the provider refused the refund"
    owed: Money | None = None  # The payment less every refund that has not failed, whoever made it. None if unknown.


@dataclass(frozen=True)
class Disputed:
    """The provider will not refund, because the payer has disputed the charge. The dispute is open, or was lost."""

    error: str = "the payer has disputed the charge"


PaymentState = Pending | Charged | Declined
RefundState = Refunded | RefundPending | RefundFailed | Disputed


class PaymentProvider(Protocol):
    """Raise unless the answer is certain. A key that was seen before must not move money again.

    A provider that answers at once needs only `charge`, returning a bool, and `refund`, returning None.
    The other methods, and the argument `reference`, are used only if `charge` gives a reference.
    """

    async def charge(
        self, key: str, order: str, amount: Decimal, currency: str, token: str
    ) -> bool | Created | PaymentState: ...

    async def confirm(self, order: str, reference: str) -> PaymentState:
        """Confirm the payment if nobody has yet, and say how it stands."""

    async def void(self, order: str, reference: str) -> PaymentState:
        """Cancel the payment if that is still possible, and say how it stands."""

    async def refund(
        self, key: str, order: str, amount: Decimal, currency: str, reference: str | None = None
    ) -> RefundState | None:
        """Refund what is left of the payment. Refunds that were made by hand count, as in `check_refund`."""

    async def check_refund(self, key: str, order: str, reference: str) -> RefundState:
        """How the payment's refunds stand together, whoever made them. It moves no money.

        `key` is that of the latest attempt, which was never sent if an operator refunded by hand instead.
        Refunded if those that succeeded add up to the payment, and RefundPending if they do with the pending ones.
        Otherwise Disputed if a dispute is open or was lost, or else RefundFailed, even if there is no refund at all.
        A provider that never gives `RefundFailed.owed` is not asked about a refund that an operator calls Refunded.
        """


class ForgedWebhook(Exception):
    """A provider's `read_webhook(body, headers)` raises this, or returns the payment's reference, or None."""


class Movement(NamedTuple):
    """Money that moved, in the provider's own records. The audit compares these with the orders."""

    reference: str
    order_id: str
    kind: str  # charge; refund, whoever made it, unless it is pending or has failed; or chargeback, a lost dispute.
    amount: Decimal
    currency: str


class Charge(Call):
    order: str
    amount: Money
    currency: str
    token: Token
    key: str | None = None  # None if the first release queued it, here and in Refund.


class Confirm(Poll):
    order: str
    reference: str


class Void(Poll):
    order: str
    reference: str


class Refund(Call):
    order: str
    amount: Money
    currency: str
    key: str | None = None
    reference: str | None = None


class CheckRefund(Poll):
    order: str
    reference: str
    key: str


@dataclass(frozen=True)
class Voided:
    pass


@dataclass(frozen=True)
class PaidLate:
    """The payer paid before the void arrived."""


@dataclass(frozen=True)
class StillProcessing:
    """The payment can be neither cancelled nor counted on yet."""


@dataclass(frozen=True)
class ChargedBack:
    """Only an operator gives this answer: the dispute was lost, so the payer's bank has returned the money."""


@dataclass(frozen=True)
class PaidByOtherMeans:
    """Only an operator gives this answer: the customer was paid outside the provider, as by a bank transfer."""

    amount: Money


calls = Handlers()


@calls.on
async def charge(call: Charge, provider: PaymentProvider) -> Created | Pending | Charged | Declined:
    key = call.idempotency_key(call.key or f"{call.order}/charge")
    answer = await provider.charge(key, call.order, call.amount, call.currency, call.token)
    if isinstance(answer, bool):
        return Charged() if answer else Declined()
    if isinstance(answer, Created | PaymentState):
        return answer
    raise _not_understood("charge", answer, "a bool, Created(reference), Pending, Charged or Declined")


@calls.on
async def confirm(call: Confirm, provider: PaymentProvider) -> Pending | Charged | Declined:
    return _payment_state("confirm", await provider.confirm(call.order, call.reference))


@calls.on
async def void(call: Void, provider: PaymentProvider) -> Voided | PaidLate | StillProcessing:
    state = _payment_state("void", await provider.void(call.order, call.reference))
    return Voided() if isinstance(state, Declined) else PaidLate() if isinstance(state, Charged) else StillProcessing()


@calls.on
async def refund(call: Refund, provider: PaymentProvider) -> RefundState | ChargedBack | PaidByOtherMeans:
    key = call.idempotency_key(call.key or f"{call.order}/refund")
    # An operator may have recorded a reference although the provider takes none.
    reference = [call.reference] if call.reference and hasattr(provider, "check_refund") else []
    try:
        answer = await provider.refund(key, call.order, call.amount, call.currency, *reference)
    except Refused as error:
        return RefundFailed(str(error) or RefundFailed.error)
    return Refunded() if answer is None else _refund_state("refund", answer)


@calls.on
async def check_refund(call: CheckRefund, provider: PaymentProvider) -> RefundState:
    if not hasattr(provider, "check_refund"):  # Its refunds are final at once. Only an operator's answer leads here.
        return Refunded()
    answer = await provider.check_refund(call.idempotency_key(call.key), call.order, call.reference)
    return _refund_state("check_refund", answer)


def _payment_state(method: str, answer: object) -> PaymentState:
    if isinstance(answer, PaymentState):
        return answer
    raise _not_understood(method, answer, "Pending, Charged or Declined")


def _refund_state(method: str, answer: object) -> RefundState:
    if isinstance(answer, RefundState):
        return answer
    raise _not_understood(method, answer, "Refunded, RefundPending, RefundFailed or Disputed")


def _not_understood(method: str, answer: object, expected: str) -> Misconfigured:
    """Neither yes nor no. The value is left out, because it may hold a secret."""
    return Misconfigured(f"the provider's {method} returned a {type(answer).__name__}; it must return {expected}")
