"""Planted bugs, each a lesson. Each swaps one real piece for a faulty one; nothing else knows of them."""

import uuid
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any

from chassis.brokers.interface import Record
from chassis.handlers import Handler, Handlers
from chassis.inbox import handle_or_park
from chassis.inputs import Origin
from chassis.outbox import to_record
from chassis.runtime.node import Node
from contracts import events as e
from contracts.envelope import Event
from contracts.values import Reason
from inventory import handlers as inventory
from inventory.stock import Stock
from inventory.tables import Reservation
from logistics import handlers as logistics
from logistics.slots import Slots
from logistics.tables import Delivery
from logistics.tables import Status as DeliveryStatus
from orders.handlers import Deadline
from orders.tables import Order
from orders.tables import Status as OrderStatus
from payments import handlers as payments
from payments import provider
from payments.provider import Charge, Charged, Declined, PaymentProvider, Refund, Refunded
from payments.tables import Payment
from payments.tables import Status as PaymentStatus
from workbench.parts import Parts, real_parts
from workbench.terminal import BadInput

Faulty = Callable[..., Any]
BUGS: dict[str, tuple[str, Faulty]] = {}  # By name: where it goes, and the faulty piece.


def bug(place: str) -> Callable[[Faulty], Faulty]:
    """`place` is a role, for one of its handlers; "provider", for a call; or "chassis", for the consume step."""

    def register(faulty: Faulty) -> Faulty:
        BUGS[faulty.__name__.replace("_", "-")] = place, faulty
        return faulty

    return register


def swap(handlers: Handlers, function: Faulty) -> Handlers:
    """A copy in which this function handles its input."""
    (replacement := Handlers()).on(function)
    return Handlers(handlers | replacement)


def planted(name: str | None) -> Parts:
    parts = real_parts()
    if name is None:
        return parts
    if name not in BUGS:
        raise BadInput(f"no bug is called {name!r}; there are: {', '.join(BUGS)}")
    place, faulty = BUGS[name]
    if place == "chassis":
        return replace(parts, consume=faulty)
    role = parts.roles["payments" if place == "provider" else place]
    if place == "provider" and role.provider:
        role = replace(role, provider=replace(role.provider, calls=swap(role.provider.calls, faulty)))
    else:
        role = replace(role, handlers=swap(role.handlers, faulty))
    return replace(parts, roles={**parts.roles, role.name: role})


def lesson(name: str) -> str:
    return str(BUGS[name][1].__doc__)


@bug("provider")
async def fresh_charge_key(call: Charge, psp: PaymentProvider) -> Charged | Declined:
    """Each attempt has a key of its own, so the provider takes a retry for a second purchase."""
    approved = await psp.charge(uuid.uuid4().hex, call.order, call.amount, call.currency, call.token)
    return Charged() if approved else Declined()


@bug("provider")
async def timeout_as_decline(call: Charge, psp: PaymentProvider) -> Charged | Declined:
    """A time-out is taken for a no, though the money may have moved."""
    try:
        return await provider.charge(call, psp)
    except TimeoutError:
        return Declined()


@bug("provider")
async def refund_without_key(call: Refund, psp: PaymentProvider) -> Refunded:
    """Nothing ties a repeated refund to the first, so the provider pays it out again."""
    await psp.refund(uuid.uuid4().hex, call.order, call.amount, call.currency)
    return Refunded()


@bug("payments")
def charged_ignores_cancel(event: e.PedidoCancelado, payment: Payment) -> Refund | None:
    """Only missing stock leads to a refund, so every other cancellation keeps the money."""
    return None if payment.status is PaymentStatus.CHARGED else payments.cancel(event, payment)


@bug("payments")
def aborted_counts_as_paid(answer: Charged, payment: Payment) -> e.PagamentoAprovado | Refund | None:
    """A yes that arrives after the cancellation is treated like any yes, and the cancellation is forgotten."""
    if payment.status is PaymentStatus.ABORTING:
        payment.status = PaymentStatus.CHARGING
    return payments.charged(answer, payment)


@bug("inventory")
def no_stock_tombstone(event: e.PedidoCancelado, reservation: Reservation, stock: Stock) -> e.EstoqueLiberado | None:
    """A cancellation with nothing to undo leaves no trace, so a late approval reserves stock for good."""
    return inventory.release(event, reservation, stock) if reservation.lines else None


@bug("logistics")
def no_slot_tombstone(event: e.PedidoCancelado, delivery: Delivery, slots: Slots) -> e.EntregaCancelada | None:
    """A cancellation with nothing to undo leaves no trace, so a late reservation books a slot for good."""
    return None if delivery.status is DeliveryStatus.NEW else logistics.free(event, delivery, slots)


@bug("orders")
def deadline_ignores_status(timer: Deadline, order: Order, now: datetime) -> e.PedidoCancelado:
    """The timer trusts what it read before it took the lock, and cancels an order that is past the pivot."""
    order.status, order.reason, order.decided_at = OrderStatus.CANCELLED, Reason.TIMEOUT, now
    return e.PedidoCancelado(reason=Reason.TIMEOUT)


@bug("orders")
def confirmation_ignores_status(event: e.EntregaAgendada, order: Order, now: datetime) -> e.PedidoConfirmado:
    """A booking confirms the order even if it was cancelled meanwhile, so it is refunded and sent."""
    order.status, order.decided_at = OrderStatus.CONFIRMED, now
    return e.PedidoConfirmado(region=event.region, lines=event.lines)


@bug("logistics")
def parcels_counted(event: e.VolumeDespachado, delivery: Delivery) -> e.EntregaDespachada | None:
    """Parcels are counted, not collected, so hearing of one twice stands in for another."""
    return logistics.collect(event.model_copy(update={"number": len(delivery.collected) + 1}), delivery)


@bug("chassis")
async def offset_first(node: Node) -> bool:
    """The offset is committed before the work, so a crash between the two loses the event."""
    records = await node.consumer.poll(node.settings.batch_size, 0)
    await node.consumer.commit()
    await handle_or_park(node, records)
    return True


@bug("chassis")
async def no_outbox(node: Node) -> bool:
    """Events wait in memory for the commit, so a crash after it leaves a change that nobody hears of."""
    role, in_memory = node.role, list[Record]()

    def bypassing(handler: Handler) -> Handler:
        def function(value: object, origin: Origin, *given: object) -> list[object]:
            outputs = handler(value, dict(zip((Origin, *handler.needs), (origin, *given), strict=True)))
            time = node.clock().isoformat()
            in_memory.extend(to_record(role.name, each, origin, time) for each in outputs if isinstance(each, Event))
            return [each for each in outputs if not isinstance(each, Event)]

        return Handler(function, handler.takes, (Origin, *handler.needs), handler.gives)

    node.role = replace(role, handlers=Handlers({kind: bypassing(each) for kind, each in role.handlers.items()}))
    try:
        for record in await node.consumer.poll(node.settings.batch_size, 0):
            await handle_or_park(node, [record])
    finally:
        node.role = role
    await node.consumer.commit()
    await node.broker.publish(in_memory)
    return True
