"""The orchestrator: an order's whole flow. After a crash, DBOS resumes it at the first step with no recorded result."""

from itertools import count

from dbos import DBOS

from orchestrated.rules import inventory, logistics, operator, orders, payments
from orchestrated.rules.values import Answer, Order, Payment, Reason

POLL_SECONDS = 60  # A webhook or a cancellation wakes the workflow. The poll only covers for a lost one.
LONGEST_RETRY_SECONDS = 30


@DBOS.workflow(max_recovery_attempts=None)
async def order_saga(order: Order) -> None:
    if not await take_payment(order):
        await orders.cancel(order.id, Reason.PAYMENT_DECLINED)
        return

    parcels = await inventory.reserve(order)
    if not parcels:
        await orders.cancel(order.id, Reason.OUT_OF_STOCK)
        await refund(order)
        return

    if not await logistics.book(order):
        await orders.cancel(order.id, Reason.NO_DELIVERY_SLOT)
        await inventory.release(order)
        await refund(order)
        return

    if not await orders.confirm(order):  # The pivot. The customer or the deadline came first.
        await logistics.free(order)
        await inventory.release(order)
        await refund(order)
        return

    await inventory.sell(order)
    await send_parcels(order, parcels)
    await orders.ship(order)


async def take_payment(order: Order) -> bool:
    """Wait until the payment is settled. If the order is cancelled meanwhile, void the payment, or else refund it."""
    payment = await payments.charge(order)
    retry_seconds = 1
    while payment in (Payment.CHARGING, Payment.AWAITING):
        pause = POLL_SECONDS if payment is Payment.AWAITING else retry_seconds
        await DBOS.recv_async(timeout_seconds=min(pause, await orders.seconds_left(order)))
        if not await orders.still_pending(order):
            if await payments.void(order) is Payment.CHARGED:
                await refund(order)
            return False
        payment = await payments.charge(order)
        retry_seconds = min(2 * retry_seconds, LONGEST_RETRY_SECONDS)
    return payment is Payment.CHARGED


async def refund(order: Order) -> None:
    """A refund that is refused waits for a person, for as long as it takes."""
    for attempt in count(1):
        payment = await payments.refund(order, attempt)
        if payment is Payment.REFUNDED:
            return
        answer = await operator.ask(order, f"refund/{attempt}", problem=payment)
        if answer is not Answer.RETRY:
            await payments.settle(order, answer)
            return


async def send_parcels(order: Order, parcels: dict[str, dict[str, int]]) -> None:
    """One parcel for each warehouse. Past the pivot there is no way back, so a refused one waits for a person."""
    for number, (warehouse, units) in enumerate(sorted(parcels.items()), start=1):
        attempt = 1
        while not await logistics.send(order, number, warehouse, units):
            await operator.ask(order, f"parcel/{number}/{attempt}", problem=logistics.PARCEL_REFUSED)
            attempt += 1
