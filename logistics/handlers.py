"""Logistics' three roles: the one that books deliveries, the decomposer, and the parcel workers."""

from chassis import Handlers, key_safe
from contracts.events import (
    EntregaAgendada,
    EntregaCancelada,
    EntregaDespachada,
    EntregaRecusada,
    EstoqueReservado,
    PedidoCancelado,
    PedidoConfirmado,
    VolumeDespachado,
    VolumeSolicitado,
)
from contracts.values import Pick, order_of, parcel_id
from logistics.provider import Send, Sent
from logistics.slots import Slots
from logistics.tables import Delivery, Parcel, ParcelStatus, Status

logistics, decomposer, parcels = Handlers(), Handlers(), Handlers()


@logistics.on
def book(event: EstoqueReservado, delivery: Delivery, slots: Slots) -> EntregaAgendada | EntregaRecusada | None:
    if delivery.status is not Status.NEW:  # A repeat, or the cancellation came first.
        return None
    if slots.full(event.region):
        delivery.status = Status.REFUSED
        return EntregaRecusada(region=event.region)
    slots.take(delivery, event.region)
    delivery.status, delivery.parcels = Status.BOOKED, len(_by_warehouse(event.lines))
    return EntregaAgendada(region=event.region, lines=event.lines)


@logistics.on
def free(event: PedidoCancelado, delivery: Delivery, slots: Slots) -> EntregaCancelada | None:
    if delivery.status is Status.NEW:  # The reservation may still be on its way.
        delivery.status = Status.VOID
    elif delivery.status is Status.BOOKED:
        delivery.status = Status.FREED
        slots.give_back(delivery)
        return EntregaCancelada()
    return None


@logistics.on
def collect(event: VolumeDespachado, delivery: Delivery) -> EntregaDespachada | None:
    if delivery.status is not Status.BOOKED or event.number > delivery.parcels:
        return None
    delivery.collected = tuple(sorted({*delivery.collected, event.number}))  # A set: a repeat adds nothing.
    if len(delivery.collected) < delivery.parcels:
        return None
    delivery.status = Status.DISPATCHED
    return EntregaDespachada(parcels=delivery.parcels)


@decomposer.on
def split(event: PedidoConfirmado) -> list[VolumeSolicitado]:
    """One parcel for each warehouse. The same order always gives the same parcels, with the same ids."""
    return [
        VolumeSolicitado(number=number, warehouse=warehouse, region=event.region, lines=tuple(lines))
        for number, (warehouse, lines) in enumerate(sorted(_by_warehouse(event.lines).items()), start=1)
    ]


@parcels.on
def request(event: VolumeSolicitado, parcel: Parcel) -> Send | None:
    if parcel.status is not ParcelStatus.NEW:
        return None
    parcel.status, parcel.number = ParcelStatus.REQUESTED, event.number
    order = order_of(parcel.id)
    return Send(parcel=parcel_id(key_safe(order), event.number), order=order, contents=event)


@parcels.on
def sent(answer: Sent, parcel: Parcel) -> VolumeDespachado:
    parcel.status, parcel.tracking = ParcelStatus.SENT, answer.tracking
    return VolumeDespachado(number=parcel.number, tracking=answer.tracking)


def _by_warehouse(lines: tuple[Pick, ...]) -> dict[str, list[Pick]]:
    shares: dict[str, list[Pick]] = {}
    for line in lines:
        shares.setdefault(line.warehouse, []).append(line)
    return shares
