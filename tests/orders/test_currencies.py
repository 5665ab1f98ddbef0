"""Prices have ISO 4217's minor units, also where everyday use has none."""

from decimal import Decimal

import pytest
from babel.numbers import get_currency_precision, list_currencies
from pydantic import ValidationError

from orders.request import NewOrder, minor_unit


def priced(currency, price, adjustment="0"):
    return NewOrder(currency=currency, adjustment=adjustment, lines=[{"sku": "A", "quantity": 2, "unit_price": price}])


@pytest.mark.parametrize(
    "currency",
    ["AFN", "ALL", "COP", "HUF", "IDR", "IRR", "KPW", "LAK", "LBP", "MGA", "MMK", "PKR", "RSD", "SOS", "SYP", "YER"],
)
def test_prices_and_adjustments_may_have_cents_and_nothing_smaller(currency):
    assert str(priced(currency, "1000.5", "-0.25").total()) == "2000.75"
    with pytest.raises(ValidationError, match=r"must be a multiple of 0\.01"):
        priced(currency, "1000.505")


def test_other_minor_units():
    assert [str(minor_unit(currency)) for currency in ("IQD", "JPY", "CLP", "BRL")] == ["0.001", "1", "1", "0.01"]


def test_no_currency_has_fewer_decimals_than_the_releases_allowed():
    for currency in list_currencies():
        assert minor_unit(currency) <= Decimal(1).scaleb(-get_currency_precision(currency))


def test_an_order_that_a_release_stored_is_still_known_when_it_is_sent_again():
    again = priced("COP", "1000.00", "5")
    assert (str(again.total()), again.fingerprint()) == ("2005", "62f9754a4bdc482e0b52942158109661")
