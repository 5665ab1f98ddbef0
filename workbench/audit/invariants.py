"""What must be true. These are plain functions of the books, so `verify` checks the very same ones."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from contracts.values import Item
from inventory.tables import Shelf
from logistics.tables import Region
from workbench.audit.books import Account


def always(account: Account) -> Iterator[str]:
    """What holds at every moment."""
    if account.order.status == "shipped" and "parcels" not in account.unknown:
        sent = {parcel.warehouse for parcel in account.parcels}
        if not sent or {line.warehouse for line in account.reservation.lines} - sent:
            yield f"order {account.order.id} is shipped, but the carrier does not have every parcel"


def at_rest(account: Account) -> Iterator[str]:
    """What holds once nothing is under way."""
    order = account.order
    if len(account.decisions) > 1:
        yield f"order {order.id} was both confirmed and cancelled"
    if order.status == "shipped":
        faults = _shipped(account)
    elif order.status == "cancelled":
        faults = _cancelled(account)
    elif order.status == "new":
        yield f"order {order.id} is unknown to Orders, but others hold records of it"
        return
    else:
        faults = iter(["nothing is under way to ship or cancel it"])
    yield from (f"order {order.id} is {order.status}, but {fault}" for fault in faults)


def _shipped(account: Account) -> Iterator[str]:
    order, ordered = account.order, _units(account.order.lines)
    charged = [(charge.amount, charge.currency) for charge in account.charges]
    if charged != [(order.total, order.currency)] and "payments" not in account.unknown:
        yield f"its total is {order.total} {order.currency} and it was charged {_amounts(account, 'charges')}"
    if account.refunds:
        yield f"it was refunded {_amounts(account, 'refunds')}"
    if account.payment.status != "charged":
        yield f"its payment is {account.payment.status}"
    if account.reservation.status != "sold":
        yield f"its stock is not sold (the reservation is {account.reservation.status})"
    elif _units(account.reservation.lines) != ordered:
        yield "the stock sold is not what was ordered"
    if account.delivery.status != "dispatched":
        yield f"it has no used slot (the delivery is {account.delivery.status})"
    if "parcels" in account.unknown:
        return
    warehouses = sorted({line.warehouse for line in account.reservation.lines})
    if sorted(parcel.warehouse for parcel in account.parcels) != warehouses:
        yield f"{len(account.parcels)} parcels were sent for {len(warehouses)} warehouses"
    elif _units(line for parcel in account.parcels for line in parcel.lines) != ordered:
        yield "its parcels do not hold what was ordered"


def _cancelled(account: Account) -> Iterator[str]:
    if len(account.charges) > 1 or _amounts(account, "charges") != _amounts(account, "refunds"):
        yield f"it was charged {_amounts(account, 'charges')} and refunded {_amounts(account, 'refunds')}"
    if account.payment.status not in ("new", "void", "declined", "refunded"):
        yield f"its payment is {account.payment.status}"
    if account.reservation.status in ("reserved", "sold"):
        yield f"its stock is still {account.reservation.status}"
    if account.delivery.status in ("booked", "dispatched"):
        yield f"it still holds a slot (the delivery is {account.delivery.status})"
    if account.parcels:
        yield f"{len(account.parcels)} of its parcels were sent"


@dataclass
class Holdings:
    """What orders hold between them, to compare with what the shelves and regions say."""

    units: Counter[tuple[str, str]] = field(default_factory=Counter)  # By SKU and "reserved" or "sold".
    slots: Counter[str] = field(default_factory=Counter)
    witness: dict[tuple[str, str], str] = field(default_factory=dict)  # An order that holds each.

    def add(self, account: Account) -> None:
        reservation, delivery = account.reservation, account.delivery
        if reservation.status in ("reserved", "sold"):
            for line in reservation.lines:
                self.units[line.sku, reservation.status] += line.quantity
                self.witness["SKU", line.sku] = account.order.id
        if delivery.counted and delivery.status in ("booked", "dispatched"):
            self.slots[delivery.region] += 1
            self.witness["region", delivery.region] = account.order.id

    def compare(self, shelves: Iterable[Shelf], regions: Iterable[Region]) -> Iterator[str]:
        by_sku = {sku: Shelf(sku) for sku, _ in self.units} | {shelf.sku: shelf for shelf in shelves}
        for sku, s in sorted(by_sku.items()):
            counts = f"{s.available} available, {s.reserved} reserved, {s.sold} sold"
            reserved, sold = self.units[sku, "reserved"], self.units[sku, "sold"]
            if min(s.available, s.reserved, s.sold) < 0:
                yield self._about("SKU", sku, f"is below zero: {counts}")
            if s.received != s.available + s.reserved + s.sold:
                yield self._about("SKU", sku, f"is not conserved: {s.received} received, but {counts}")
            if (s.reserved, s.sold) != (reserved, sold):
                yield self._about("SKU", sku, f"has {counts}, but orders hold {reserved} reserved and {sold} sold")
        by_name = {name: Region(name) for name in self.slots} | {region.name: region for region in regions}
        for name, region in sorted(by_name.items()):
            if region.available < 0:
                yield self._about("region", name, f"is below zero: {region.available} slots available")
            if region.booked != self.slots[name]:
                yield self._about(
                    "region", name, f"has {region.booked} slots booked, but orders hold {self.slots[name]}"
                )

    def _about(self, kind: str, name: str, fault: str) -> str:
        order = self.witness.get((kind, name))
        return f"{kind} {name} {fault}" + (f" (held by order {order}, for one)" if order else "")


def _units(lines: Iterable[Item]) -> dict[str, int]:
    units: Counter[str] = Counter()
    for line in lines:
        units[line.sku] += line.quantity
    return dict(units)


def _amounts(account: Account, side: str) -> str:
    return " and ".join(f"{entry.amount} {entry.currency}" for entry in getattr(account, side)) or "nothing"
