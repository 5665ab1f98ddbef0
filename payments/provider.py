"""The calls to the payment provider. Each has a key fixed by order and operation, so a repeat is harmless."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple, Protocol

from chassis.handlers import Handlers
from chassis.inputs import Call
from contracts.values import Money, Token


class PaymentProvider(Protocol):
    """Raise unless the answer is certain. A key that was seen before must get its first answer again."""

    async def charge(self, key: str, order: str, amount: Decimal, currency: str, token: str) -> bool: ...

    async def refund(self, key: str, order: str, amount: Decimal, currency: str) -> None: ...


class Movement(NamedTuple):
    """Money that moved, in the provider's own records. The audit compares these with the orders."""

    reference: str
    order_id: str
    kind: str  # charge or refund
    amount: Decimal
    currency: str


class Charge(Call):
    order: str
    amount: Money
    currency: str
    token: Token


class Refund(Call):
    order: str
    amount: Money
    currency: str


@dataclass(frozen=True)
class Charged:
    pass


@dataclass(frozen=True)
class Declined:
    pass


@dataclass(frozen=True)
class Refunded:
    pass


calls = Handlers()


@calls.on
async def charge(call: Charge, provider: PaymentProvider) -> Charged | Declined:
    approved = await provider.charge(f"{call.order}/charge", call.order, call.amount, call.currency, call.token)
    return Charged() if approved else Declined()


@calls.on
async def refund(call: Refund, provider: PaymentProvider) -> Refunded:
    await provider.refund(f"{call.order}/refund", call.order, call.amount, call.currency)
    return Refunded()
