"""Amounts as Stripe counts them, and optional fields of its objects."""

from decimal import Decimal

# Stripe's minor units, which are not always ISO 4217's. ISK and UGX are sent with two decimals, and MGA with none.
NO_DECIMALS = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF"
DECIMALS = dict.fromkeys(NO_DECIMALS.split(), 0) | dict.fromkeys(("BHD", "JOD", "KWD", "OMR", "TND"), 3)


def to_units(amount: Decimal, currency: str) -> Decimal:
    return amount.scaleb(DECIMALS.get(currency.upper(), 2))


def from_units(units: int, currency: str) -> Decimal:
    return Decimal(units).scaleb(-DECIMALS.get(currency.upper(), 2))


def field(value: object, *path: str) -> str:
    """Optional text in one of Stripe's objects, or "" if it is absent."""
    for name in path:
        value = getattr(value, name, None)
    return value if isinstance(value, str) else ""
