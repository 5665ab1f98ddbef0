"""Seeded orders, what each customer does, and how each order must end. No shop's code is used to say so."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import cycle
from random import Random
from typing import NamedTuple

PLENTY = 1_000_000
WAREHOUSES = {f"SKU-{n}": ("north", "south", "east")[n % 3] for n in range(9)}
# Orders that race have SKUs of their own, so that the other shelves end the same in every run.
WAREHOUSES |= dict.fromkeys(("ONLY-THREE", "LAST-UNITS", "FOR-LAST-SLOTS", "FOR-CANCELS"), "north")


class End(NamedTuple):
    status: str
    reason: str | None
    charges: tuple = ()  # Each is an amount and a currency, from the provider's ledger.
    refunds: tuple = ()
    parcels: tuple = ()  # Each is a warehouse and its lines, from the carrier's ledger.


class Outcome(NamedTuple):
    reason: str | None  # None if it ships.
    charged: bool


SHIPS = Outcome(None, charged=True)
DECLINED = Outcome("payment_declined", charged=False)
EXPIRED = Outcome("timeout", charged=False)
NO_STOCK = Outcome("out_of_stock", charged=True)
NO_SLOT = Outcome("no_delivery_slot", charged=True)
CANCELLED_UNPAID = Outcome("customer", charged=False)
CANCELLED_PAID = Outcome("customer", charged=True)


@dataclass(frozen=True)
class Kind:
    """A kind with several outcomes is a race. Each shop may end it in its own way."""

    outcomes: tuple
    token: str = "ok"
    then: tuple = ()  # What the customer does after ordering: methods of `Customer`.
    region: str = "default"
    lines: tuple = ()  # SKUs and quantities. Random ones if there are none.
    with_lines: tuple = ()  # Beside the random ones.
    deadline_seconds: int = 3600
    free: bool = False


ANY_CANCEL = (CANCELLED_UNPAID, CANCELLED_PAID, SHIPS)
FOR_CANCELS = (("FOR-CANCELS", 2),)
NEVER_STOCKED = (("NEVER-STOCKED", 1),)
KINDS = {
    "ships": Kind((SHIPS,)),
    "three-parcels": Kind((SHIPS,), with_lines=(("SKU-0", 1), ("SKU-1", 2), ("SKU-2", 3))),
    "free": Kind((SHIPS,), free=True),
    "repeated": Kind((SHIPS,), then=("place", "place_another_with_its_id", "await_end", "place")),
    "declined": Kind((DECLINED,), "declined"),
    "lost-reply": Kind((SHIPS,), "lost_reply"),
    "no-stock": Kind((NO_STOCK,), with_lines=NEVER_STOCKED),
    "no-stock-for-both-lines": Kind((NO_STOCK,), with_lines=(("ONLY-THREE", 2), ("ONLY-THREE", 2))),
    "no-stock-lost-reply": Kind((NO_STOCK,), "lost_reply", with_lines=NEVER_STOCKED),
    "no-slot": Kind((NO_SLOT,), region="full"),
    "no-slot-refund-fails-once": Kind((NO_SLOT,), "refund_fails", region="full"),
    "pix-paid": Kind((SHIPS,), "pix", ("await_pix", "await_kill", "pay")),
    "pix-paid-no-stock": Kind((NO_STOCK,), "pix", ("await_pix", "pay"), with_lines=NEVER_STOCKED),
    "pix-unpaid": Kind((EXPIRED,), "pix", deadline_seconds=4),
    "pix-cancelled": Kind((CANCELLED_UNPAID,), "pix", ("await_pix", "cancel", "cancel")),
    "cancel-too-late": Kind((SHIPS,), then=("await_end", "cancel")),
    "pix-paid-after-cancel": Kind((CANCELLED_UNPAID, CANCELLED_PAID), "pix", ("await_pix", "cancel", "pay")),
    "cancel": Kind(ANY_CANCEL, then=("cancel",), lines=FOR_CANCELS),
    "cancel-lost-reply": Kind(ANY_CANCEL, "lost_reply", ("await_charge", "cancel"), lines=FOR_CANCELS),
    "last-units": Kind((SHIPS, NO_STOCK), lines=(("LAST-UNITS", 1),)),
    "last-slots": Kind((SHIPS, NO_SLOT), region="few", lines=(("FOR-LAST-SLOTS", 1),)),
}
# A late charge lands after ten seconds.
SLOW_KINDS = {
    "late": Kind((SHIPS,), "late"),
    "late-no-stock": Kind((NO_STOCK,), "late", with_lines=NEVER_STOCKED),
    "late-cancel": Kind(ANY_CANCEL, "late", ("await_charge", "cancel"), lines=FOR_CANCELS),
}


@dataclass(frozen=True)
class Order:
    name: str  # Of its kind.
    kind: Kind
    body: dict

    @property
    def id(self):
        return self.body["id"]

    def units(self):
        units = {}
        for line in self.body["lines"]:
            units[line["sku"]] = units.get(line["sku"], 0) + line["quantity"]
        return units

    def ends(self):
        return [self._end(outcome) for outcome in self.kind.outcomes]

    def _end(self, outcome):
        total = sum(Decimal(line["unit_price"]) * line["quantity"] for line in self.body["lines"])
        charges = ((total, self.body["currency"]),) if outcome.charged and total else ()
        if outcome.reason:
            return End("cancelled", outcome.reason, charges, refunds=charges)
        parcels = {}
        for sku, units in sorted(self.units().items()):
            parcels[WAREHOUSES[sku]] = (*parcels.get(WAREHOUSES[sku], ()), (sku, units))
        return End("shipped", None, charges, parcels=tuple(sorted(parcels.items())))


def waves(seed, count, size, kinds):
    """`count` lists of `size` orders. Each starts with one that is paid only after the wave's kill."""
    random = Random(seed)
    names = cycle(random.sample(list(kinds), len(kinds)))
    made = []
    for wave in range(count):
        chosen = ["pix-paid", *random.sample([next(names) for _ in range(size - 1)], size - 1)]
        made.append([_order(f"{wave}-{n}-{name}", name, kinds[name], random) for n, name in enumerate(chosen)])
    return made


def stock_for(orders):
    return dict.fromkeys(WAREHOUSES, PLENTY) | {"ONLY-THREE": 3, "LAST-UNITS": half_of(orders, "last-units")}


def slots_for(orders):
    return {"full": 0, "few": half_of(orders, "last-slots")}


def half_of(orders, name):
    """There is enough for half of the orders that race for the last units, or the last slots."""
    return sum(order.name == name for order in orders) // 2


def _order(id_, name, kind, random):
    currency, decimals = random.choice([("BRL", 2), ("BRL", 2), ("JPY", 0), ("KWD", 3)])
    some = [(f"SKU-{random.randrange(9)}", random.randint(1, 5)) for _ in range(random.randint(1, 4))]
    lines = []
    for sku, quantity in kind.lines or (*some, *kind.with_lines):
        price = Decimal(0 if kind.free else random.randint(1, 99_999)).scaleb(-decimals)
        lines.append({"sku": sku, "quantity": quantity, "unit_price": str(price)})
    body = {
        "id": id_,
        "region": kind.region,
        "currency": currency,
        "payment_token": kind.token,
        "deadline_seconds": kind.deadline_seconds,
        "lines": lines,
    }
    return Order(name, kind, body)
