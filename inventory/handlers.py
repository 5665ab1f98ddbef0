"""Inventory holds an order's units until Orders decides."""

from chassis import Handlers
from contracts.events import (
    EstoqueIndisponivel,
    EstoqueLiberado,
    EstoqueReservado,
    PagamentoAprovado,
    PedidoCancelado,
    PedidoConfirmado,
)
from inventory.stock import Stock
from inventory.tables import Reservation, Status

inventory = Handlers()


@inventory.on
def reserve(
    event: PagamentoAprovado, reservation: Reservation, stock: Stock
) -> EstoqueReservado | EstoqueIndisponivel | None:
    if reservation.status is not Status.NEW:  # A repeat, or the cancellation came first.
        return None
    if missing := stock.missing(event.lines):
        reservation.status = Status.REFUSED
        return EstoqueIndisponivel(skus=missing)
    reservation.status, reservation.lines = Status.RESERVED, stock.take(event.lines)
    return EstoqueReservado(region=event.region, lines=reservation.lines)


@inventory.on
def release(event: PedidoCancelado, reservation: Reservation, stock: Stock) -> EstoqueLiberado | None:
    if reservation.status is Status.NEW:  # The approval may still be on its way.
        reservation.status = Status.VOID
    elif reservation.status is Status.RESERVED:
        reservation.status = Status.RELEASED
        stock.put_back(reservation.lines)
        return EstoqueLiberado()
    return None


@inventory.on
def sell(event: PedidoConfirmado, reservation: Reservation, stock: Stock) -> None:
    if reservation.status is Status.RESERVED:
        reservation.status = Status.SOLD
        stock.sell(reservation.lines)
