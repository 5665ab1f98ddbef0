"""The orders that `verify` and `simulate` place, and the dashboard's buttons."""

from collections.abc import Sequence
from decimal import Decimal
from random import Random
from typing import Any

from logistics.sandbox import REFUSED_REGION
from payments.provider import Movement
from payments.sandbox import AT_ONCE, REFUND_TROUBLE, WITH_REFERENCE
from payments.tables import Payment, Status
from workbench.saga import Case, Demonstration, Remedy, Workload

# No two values are alike and none is a default, so a handler that mixes two up gives a wrong result.
WAREHOUSES = {"CAFE": "north", "MATE": "south", "CACAU": "north", "SAMPLE": "south"}
PRICES = {"CAFE": "24.90", "MATE": "12.55", "CACAU": "7.00", "UNKNOWN": "1.10", "SAMPLE": "0.00"}


def _order(id_: str, *lines: tuple[str, int], **fields: str) -> dict[str, Any]:
    priced = [{"sku": sku, "quantity": quantity, "unit_price": PRICES[sku]} for sku, quantity in lines]
    about = {
        "id": id_,
        "customer": f"customer {id_}",
        "region": "sul",
        "currency": "USD",
        "payment_token": f"card {id_}",
    }
    return about | fields | {"lines": priced}


def _supplies(slots: int, **stock: int) -> dict[str, Any]:
    return {
        "stock": {sku: {"available": n, "warehouse": WAREHOUSES[sku]} for sku, n in stock.items()},
        "slots": {"sul": slots},
    }


def _to_refund(token: str) -> Workload:
    return Workload(_supplies(1, CAFE=0), [_order("A", ("CAFE", 1), payment_token=token)])


def _has_failed(payment: Payment, records: Sequence[Movement]) -> bool:
    """With no dispute. The row counts its failures, so without a limit there would be no last state."""
    return payment.status is Status.REFUND_FAILED and payment.failed_refunds <= 2 and not _charged_back(records)


def _owes_more_than_part(payment: Payment, records: Sequence[Movement]) -> bool:
    returned = sum(each.amount for each in records if each.kind != "charge") + (payment.paid_by_other_means or 0)
    is_owed = payment.status is Status.REFUND_FAILED and payment.amount - returned > _PART
    return is_owed and payment.failed_refunds <= 2 and payment.most_owed > _PART


def _part_is_paid(payment: Payment, records: Sequence[Movement]) -> bool:
    """The real handlers never pass this limit. It gives a last state to one that makes the retry, and fails again."""
    return bool(payment.paid_by_other_means) and payment.failed_refunds <= 4


def _all_is_owed(payment: Payment, records: Sequence[Movement]) -> bool:
    is_untouched = all(each.kind == "charge" for each in records) and payment.most_owed == payment.amount
    return _has_failed(payment, records) and is_untouched


def _dispute_is_open(payment: Payment, records: Sequence[Movement]) -> bool:
    return payment.status is Status.DISPUTED and all(each.kind == "charge" for each in records)


def _charged_back(records: Sequence[Movement]) -> Decimal:
    return sum((each.amount for each in records if each.kind == "chargeback"), Decimal(0))


def _half_is_owed_unknown(payment: Payment, records: Sequence[Movement]) -> bool:
    return payment.owed is None and _charged_back(records) == _HALF


_HALF = Decimal("12.45")  # Of a payment for CAFE.
_PART = Decimal("11.95")  # Two of these leave 1.00 of that payment, and one leaves 0.50 of the half.
_OTHER_REMEDIES = (
    Remedy("a part was paid by other means", f"resolve ID PaidByOtherMeans amount={_PART}", _owes_more_than_part),
    Remedy("a part was paid, and a retry is tried", "retry ID", _part_is_paid),
    Remedy("the rest was paid, somehow", "resolve ID Refunded", _has_failed),
    Remedy(
        "something is owed, and the provider gives no amount",
        "resolve ID RefundFailed",
        lambda payment, records: payment.failed_refunds == 1 and _charged_back(records) < payment.amount,
    ),
    Remedy(
        "all was charged back, and the provider gives no amount",
        "resolve ID Disputed",
        lambda payment, records: payment.failed_refunds == 1 and _charged_back(records) == payment.amount,
    ),
    Remedy(
        "half was charged back, and the other half was paid by other means",
        f"resolve ID PaidByOtherMeans amount={_HALF}",
        lambda payment, records: _half_is_owed_unknown(payment, records) and not payment.paid_by_other_means,
    ),
    Remedy("all was paid by other means", f"resolve ID PaidByOtherMeans amount={2 * _HALF}", _all_is_owed),
    Remedy(
        "the rest seems to have been refunded in the provider's dashboard",
        "resolve ID RefundPending",
        lambda payment, records: _has_failed(payment, records) and bool(payment.reference) and payment.owed is None,
    ),
    Remedy("all was paid, somehow, while a dispute was open", "resolve ID Refunded", _dispute_is_open),
    Remedy("half was charged back", f"resolve ID Disputed owed={_HALF}", _half_is_owed_unknown),
)
_TWO_PARCELS = _order("A", ("MATE", 3), ("CAFE", 1), ("CACAU", 1), ("CAFE", 1))
_RIVALS = [_order(id_, ("CAFE", 1)) for id_ in "AB"]
CASES = (
    Case(
        "one order",
        (
            Workload(_supplies(1, CAFE=2, MATE=4, CACAU=1), [_TWO_PARCELS]),
            Workload(_supplies(1, CAFE=1, MATE=0, CACAU=1), [_TWO_PARCELS]),
            Workload(_supplies(0, CAFE=2, MATE=4, CACAU=1), [_TWO_PARCELS]),
            Workload(_supplies(0, CAFE=2), [_order("A", ("CAFE", 2), region="unlimited")]),
            Workload(_supplies(1, CAFE=1), [_order("A", ("CAFE", 1), payment_token="declined")]),
        ),
    ),
    Case(
        "one order whose payment or parcel needs more than one call",
        (
            *(Workload(_supplies(1, CAFE=1), [_order("A", ("CAFE", 1), payment_token=t)]) for t in WITH_REFERENCE),
            Workload(_supplies(1, CAFE=0), [_order("ação", ("CAFE", 1), payment_token="pix")]),
            *map(_to_refund, ("refund_refused", *REFUND_TROUBLE)),
            Workload(_supplies(1, SAMPLE=1), [_order("ação", ("SAMPLE", 1), region=REFUSED_REGION)]),
            Workload(_supplies(1, SAMPLE=0), [_order("A", ("SAMPLE", 1))]),
        ),
    ),
    Case("two orders that want the last unit", [Workload(_supplies(2, CAFE=1), _RIVALS)], max_faults=2),
    Case("two orders that want the last slot", [Workload(_supplies(1, CAFE=2), _RIVALS)], max_faults=1),
    Case(
        "one order whose refund an operator settles in other ways",
        [_to_refund(token) for token in ("refund_refused", *REFUND_TROUBLE) if token != "refund_reopens"],
        max_faults=1,
        remedies=_OTHER_REMEDIES,
    ),
)


def paid_with(token: str) -> Workload:
    """The first of those workloads whose order has this payment token."""
    return next(each for case in CASES for each in case.workloads if each.requests[0]["payment_token"] == token)


def many_orders_and_little_stock(random: Random) -> Workload:
    def order(id_: str) -> dict[str, Any]:
        skus = random.choices(list(PRICES), (10, 10, 10, 1, 3), k=random.randint(1, 3))
        fields = {
            "region": ("sul", "norte") * 4 + (REFUSED_REGION,),
            "currency": ("BRL", "USD"),
            "payment_token": (*AT_ONCE, *WITH_REFERENCE, random.choice(REFUND_TROUBLE), "pix", "card", "card", "card"),
        }
        lines = [(sku, random.choice((1, 1, 2))) for sku in skus]
        return _order(id_, *lines, **{name: random.choice(values) for name, values in fields.items()})

    supplies = _supplies(random.randint(0, 3), **{sku: random.randint(1, 8) for sku in WAREHOUSES})
    supplies["stock"]["SAMPLE"]["available"] %= 2  # So that an order for nothing but free goods is often refused.
    return Workload(supplies, [order(id_) for id_ in "ABCDEFGHIJ"[: random.randint(4, 10)]])


# A visitor's orders have products and a region of their own, and leave the shop's alone.
_LINES = [{"sku": f"DEMO-{sku}", "quantity": 1, "unit_price": PRICES[sku]} for sku in ("CAFE", "MATE")]
_STOCK = [
    ("inventory", f"/stock/DEMO-{sku}", {"available": 10_000, "warehouse": WAREHOUSES[sku]}) for sku in ("CAFE", "MATE")
]
_NEVER_STOCKED = {"sku": "DEMO-MOEDOR", "quantity": 1, "unit_price": "189.00"}
DEMONSTRATIONS = {
    "shipped": Demonstration("Ships", {"lines": _LINES}, _STOCK),
    "declined": Demonstration("Card declined", {"lines": _LINES, "payment_token": "declined"}),
    "out_of_stock": Demonstration("Out of stock", {"lines": [*_LINES, _NEVER_STOCKED]}, _STOCK),
    "no_slot": Demonstration(
        "No delivery slot",
        {"lines": _LINES, "region": "demo-full"},
        [*_STOCK, ("logistics", "/slots/demo-full", {"available": 0})],
    ),
    "slow_charge": Demonstration("Slow charge", {"lines": _LINES, "payment_token": "late"}, _STOCK),
    "pix": Demonstration(
        "Pix", {"lines": _LINES, "payment_token": "pix", "deadline_seconds": 600}, _STOCK, in_stream=False
    ),
    "refund_refused": Demonstration(
        "Refund refused", {"lines": [_NEVER_STOCKED], "payment_token": "refund_refused"}, in_stream=False
    ),
}
