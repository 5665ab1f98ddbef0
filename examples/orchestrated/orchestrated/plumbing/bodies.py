"""What a client sends, and its limits."""

import hashlib
from decimal import Decimal
from functools import cache
from typing import Annotated, Self

from babel.numbers import get_currency_precision, is_currency
from pydantic import BaseModel, Field, StringConstraints, model_validator
from pydantic_core import to_json

from orchestrated.rules.values import Answer

MAX_AMOUNT = 10**12
PRINTABLE = r"^[^\x00-\x1f\x7f-\x9f]*$"
DECIMAL = r"[0-9]{1,13}(\.[0-9]{1,12})?"
# Babel has CLDR's decimals, which follow everyday use. For these currencies ISO 4217 has more.
TWO_DECIMALS = "AFN ALL COP HUF IDR IRR KPW LAK LBP MGA MMK PKR RSD SOS SYP YER"
ISO_DECIMALS = dict.fromkeys(TWO_DECIMALS.split(), 2) | {"IQD": 3}

Name = Annotated[str, StringConstraints(min_length=1, max_length=64, pattern=PRINTABLE)]
Text = Annotated[str, StringConstraints(min_length=1, max_length=256, pattern=PRINTABLE)]
Count = Annotated[int, Field(strict=True, ge=0, le=10**12)]


class Body(BaseModel, extra="forbid"):
    pass


class NewStock(Body):
    available: Count
    warehouse: Annotated[str, StringConstraints(min_length=1, max_length=32, pattern=PRINTABLE)] | None = None


class NewSlots(Body):
    available: Count


class Resolution(Body):
    answer: Answer


class NewLine(Body):
    sku: Name
    quantity: Annotated[int, Field(strict=True, ge=1, le=1_000_000)]
    unit_price: Annotated[str, StringConstraints(pattern=f"^{DECIMAL}$")]


class NewOrder(Body):
    id: Name | None = None
    customer: Name | None = None
    region: Name = "default"
    currency: Annotated[str, StringConstraints(pattern="^[A-Z]{3}$")] = "BRL"
    payment_token: Text = "ok"
    lines: Annotated[list[NewLine], Field(min_length=1, max_length=2000, fail_fast=True)]
    adjustment: Annotated[str, StringConstraints(pattern=f"^-?{DECIMAL}$")] = "0"
    deadline_seconds: Annotated[float, Field(strict=True, gt=0, le=10**9)] | None = None

    @model_validator(mode="after")
    def _can_be_charged(self) -> Self:
        unit = _minor_unit(self.currency)
        if any(Decimal(amount) % unit for amount in (self.adjustment, *(line.unit_price for line in self.lines))):
            raise ValueError(f"each amount must be a multiple of {unit}, the least {self.currency}")
        if self._sum() > MAX_AMOUNT or not 0 <= self._sum() + Decimal(self.adjustment) <= MAX_AMOUNT:
            raise ValueError(f"the total must be from 0 to {MAX_AMOUNT}")
        return self

    def total(self) -> Decimal:
        return (self._sum() + Decimal(self.adjustment)).quantize(_minor_unit(self.currency))

    def fingerprint(self) -> str:
        """Tells a repeat of this request from another request under the same id."""
        lines = [(line.sku, line.quantity, Decimal(line.unit_price).normalize()) for line in self.lines]
        meaning = (self.customer, self.region, self.currency, self.payment_token, self.deadline_seconds)
        return hashlib.blake2b(to_json((*meaning, lines, self.total())), digest_size=16).hexdigest()

    def _sum(self) -> Decimal:
        return sum((line.quantity * Decimal(line.unit_price) for line in self.lines), Decimal(0))


@cache
def _minor_unit(currency: str) -> Decimal:
    """0.01 for BRL, 1 for JPY."""
    if not is_currency(currency):
        raise ValueError("the currency must be an ISO 4217 code")
    return Decimal(1).scaleb(-ISO_DECIMALS.get(currency, get_currency_precision(currency)))
