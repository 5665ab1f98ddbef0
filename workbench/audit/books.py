"""Reading what every service, and the outside world, holds about each order."""

from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Column, Connection, select

from chassis.backend import Backend
from chassis.db import bulk
from chassis.db.schema import Store
from chassis.rows import Rows
from chassis.tables import inbox
from contracts.envelope import event_id
from contracts.events import PedidoCancelado, PedidoConfirmado
from inventory import tables as inventory
from logistics import tables as logistics
from logistics.provider import Handover
from logistics.sandbox import SandboxCarrier
from orders import tables as orders
from payments import tables as payments
from payments.provider import Movement
from payments.sandbox import SandboxProvider

R = TypeVar("R")
PAGE = 2000
ORDER_IDS: dict[Store, Column[Any]] = {
    orders.STORE: orders.orders.c.id,
    payments.STORE: payments.payments.c.order_id,
    inventory.STORE: inventory.reservations.c.order_id,
    logistics.STORE: logistics.deliveries.c.order_id,
}


@dataclass
class Account:
    """One order, as everyone sees it. A service that has no row for it has a blank one here."""

    order: orders.Order
    payment: payments.Payment
    reservation: inventory.Reservation
    delivery: logistics.Delivery
    charges: list[Movement] = field(default_factory=list)
    refunds: list[Movement] = field(default_factory=list)
    parcels: list[Handover] = field(default_factory=list)
    decisions: set[type] = field(default_factory=set)  # Which of Orders' two verdicts others were told.
    unknown: Collection[str] = ()  # The roles whose providers give no records.


async def _sandboxes(backend: Backend) -> dict[str, Any]:
    return {"payments": await SandboxProvider.connect(backend), "parcels": await SandboxCarrier.connect(backend)}


async def all_accounts(backend: Backend, outside: Mapping[str, Any] | None = None) -> AsyncIterator[Account]:
    """Every order that anyone has heard of, a page at a time. `outside` has the providers that give records."""
    outside = await _sandboxes(backend) if outside is None else outside
    ids = {id_ for provider in outside.values() for id_ in await provider.subjects()}
    for store, column in ORDER_IDS.items():
        ids.update(await (await backend.database(store)).read(partial(_column, column=column)))
    ordered = sorted(ids)
    for start in range(0, len(ordered), PAGE):
        for account in (await accounts(backend, ordered[start : start + PAGE], outside)).values():
            yield account


async def accounts(
    backend: Backend, ids: Sequence[str], outside: Mapping[str, Any] | None = None
) -> dict[str, Account]:
    """Orders is read before the carrier, so an order that ships meanwhile cannot seem to lack a parcel."""

    async def rows(store: Store, kind: Rows[R]) -> list[R]:
        found = await (await backend.database(store)).read(lambda db: kind.read(db, ids))
        return [found.get(id_) or kind.blank(id_) for id_ in ids]

    async def records(role: str) -> Sequence[Any]:
        return await known[role].records(ids) if role in known else ()

    known = await _sandboxes(backend) if outside is None else outside
    everyone = zip(
        await rows(orders.STORE, orders.ORDER_ROWS),
        await rows(payments.STORE, payments.PAYMENT_ROWS),
        await rows(inventory.STORE, inventory.RESERVATION_ROWS),
        await rows(logistics.STORE, logistics.DELIVERY_ROWS),
        strict=True,
    )
    found = {views[0].id: Account(*views, unknown={"payments", "parcels"} - known.keys()) for views in everyone}
    for movement in await records("payments"):
        account = found[movement.order_id]
        (account.charges if movement.kind == "charge" else account.refunds).append(movement)
    for parcel in await records("parcels"):
        found[parcel.order_id].parcels.append(parcel)
    verdicts = {event_id(i, kind.__name__): (i, kind) for i in ids for kind in (PedidoConfirmado, PedidoCancelado)}
    for heard in await (await backend.database(inventory.STORE)).read(partial(_heard, ids=list(verdicts))):
        found[verdicts[heard][0]].decisions.add(verdicts[heard][1])
    return found


async def everything(backend: Backend, store: Store, kind: Rows[R]) -> list[R]:
    database = await backend.database(store)
    return await database.read(lambda db: [kind.build(row) for row in db.execute(select(kind.table))])


def _column(db: Connection, column: Column[Any]) -> Sequence[str]:
    return db.execute(select(column)).scalars().all()


def _heard(db: Connection, ids: list[str]) -> Sequence[str]:
    """Inventory hears both verdicts, and its inbox remembers them."""
    among = bulk.among_keys(db.dialect.name, inbox.c.event_id)
    return bulk.with_keys(db, select(inbox.c.event_id).where(inbox.c.role == "inventory", among), ids).scalars().all()
