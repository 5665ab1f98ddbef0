"""An order as a customer sends it. Whatever passes here fits every later event and column."""

import hashlib
import re
from decimal import Decimal
from functools import cache
from typing import Annotated

from babel.numbers import get_currency_precision, is_currency
from pydantic import (
    AfterValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
    field_validator,
)
from pydantic_core import InitErrorDetails, PydanticCustomError, to_json

from chassis import Body
from contracts.values import MAX_AMOUNT, MAX_LINES, MAX_QUANTITY, Currency, Name, Token

DECIMAL = re.compile(r"[0-9]{1,13}(\.[0-9]{1,12})?")
# Babel has CLDR's decimals, which follow everyday use. For these currencies ISO 4217 has more.
TWO_DECIMALS = "AFN ALL COP HUF IDR IRR KPW LAK LBP MGA MMK PKR RSD SOS SYP YER"
ISO_DECIMALS = dict.fromkeys(TWO_DECIMALS.split(), 2) | {"IQD": 3}


@cache
def minor_unit(currency: str) -> Decimal:
    """0.01 for BRL, 1 for JPY."""
    if not is_currency(currency):
        raise ValueError("must be an ISO 4217 currency code")
    return Decimal(1).scaleb(-ISO_DECIMALS.get(currency, get_currency_precision(currency)))


@cache
def _usual_unit(currency: str) -> Decimal:
    return Decimal(1).scaleb(-get_currency_precision(currency))


def _written(amount: Decimal, currency: str) -> Decimal:
    """10.00 for BRL. For COP, 10 or 10.50: stored fingerprints were made from whole amounts with no decimals."""
    usual = amount.quantize(_usual_unit(currency))
    return usual if usual == amount else amount.quantize(minor_unit(currency))


def _known(currency: str) -> str:
    minor_unit(currency)
    return currency


def _price(text: object) -> Decimal:
    if not isinstance(text, str):
        raise ValueError('must be a string such as "10.50": a JSON number may already have been rounded')
    if not DECIMAL.fullmatch(text):
        negative = DECIMAL.fullmatch(text.removeprefix("-"))
        raise ValueError("must not be negative" if negative else f"must be a decimal from 0 to {MAX_AMOUNT}")
    return Decimal(text)


Price = Annotated[
    Decimal,
    PlainValidator(_price),
    PlainSerializer(str, when_used="json"),
    WithJsonSchema({"type": "string", "pattern": f"^{DECIMAL.pattern}$", "examples": ["10.50"]}),
]


Adjustment = Annotated[
    Decimal,
    PlainValidator(lambda text: -_price(text[1:]) if isinstance(text, str) and text[:1] == "-" else _price(text)),
    PlainSerializer(str, when_used="json"),
    WithJsonSchema({"type": "string", "pattern": f"^-?{DECIMAL.pattern}$", "examples": ["-5.00"]}),
]


class NewLine(Body):
    sku: Name
    quantity: Annotated[int, Field(strict=True, ge=1, le=MAX_QUANTITY)]
    unit_price: Price


class NewOrder(Body):
    id: Name | None = None
    customer: Name | None = None
    region: Name = "default"
    currency: Annotated[Currency, AfterValidator(_known)] = "BRL"
    payment_token: Token = "ok"
    lines: Annotated[list[NewLine], Field(min_length=1, max_length=MAX_LINES, fail_fast=True)]
    adjustment: Adjustment = Decimal(0)  # Added to the lines' sum: shipping and tax, less discounts.
    deadline_seconds: Annotated[float, Field(strict=True, gt=0, le=10**9)] | None = None

    @field_validator("lines")
    @classmethod
    def _in_minor_units(cls, lines: list[NewLine], info: ValidationInfo) -> list[NewLine]:
        if "currency" not in info.data:
            return lines
        unit = minor_unit(currency := info.data["currency"])
        for index, line in enumerate(lines):
            if (exact := _written(line.unit_price, currency)) != line.unit_price:
                error = PydanticCustomError("minor_unit", f"must be a multiple of {unit}, the least {currency}")
                at = InitErrorDetails(type=error, loc=(index, "unit_price"), input=None)
                raise ValidationError.from_exception_data(cls.__name__, [at])
            line.unit_price = exact
        if _total(lines) > MAX_AMOUNT:
            raise ValueError(f"the total must not be over {MAX_AMOUNT}")
        return lines

    @field_validator("adjustment")
    @classmethod
    def _leaves_a_total(cls, adjustment: Decimal, info: ValidationInfo) -> Decimal:
        if "currency" not in info.data or "lines" not in info.data:
            return adjustment
        unit = minor_unit(currency := info.data["currency"])
        if adjustment.quantize(unit) != adjustment:
            raise ValueError(f"must be a multiple of {unit}, the least {currency}")
        if not 0 <= _total(info.data["lines"]) + adjustment <= MAX_AMOUNT:
            raise ValueError(f"must leave a total from 0 to {MAX_AMOUNT}")
        return _written(adjustment, currency)

    def total(self) -> Decimal:
        return _total(self.lines) + self.adjustment

    def fingerprint(self) -> str:
        """Tells a repeat of this request from another request under the same id."""
        lines = [(line.sku, line.quantity, str(line.unit_price)) for line in self.lines]
        # Stored fingerprints were made without these two, so they count only where they are used.
        later = (str(self.adjustment or 0), self.deadline_seconds) if self.adjustment or self.deadline_seconds else ()
        meaning = to_json((self.customer, self.region, self.currency, self.payment_token, lines, *later))
        return hashlib.blake2b(meaning, digest_size=16).hexdigest()


def _total(lines: list[NewLine]) -> Decimal:
    return sum((line.quantity * line.unit_price for line in lines), Decimal(0))
