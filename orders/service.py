"""Orders, wired together."""

from prometheus_client import Counter, Histogram

from chassis.node import Node
from chassis.role import Role
from contracts.envelope import Event
from contracts.events import PedidoCancelado, PedidoConfirmado
from orders.deadlines import Sweeper
from orders.handlers import orders
from orders.routes import routes
from orders.settings import OrdersSettings
from orders.tables import ORDER_ROWS, STORE, Order

OUTCOMES = Counter("saga_outcomes", "Orders decided: confirmed, or why cancelled", ["outcome"])
DURATION = Histogram(
    "saga_duration_seconds", "From placing to decision", buckets=(0.02, 0.05, 0.1, 0.25, 1, 5, 30, 120, 600)
)


def measure(order: Order, event: Event) -> None:
    if isinstance(event, PedidoConfirmado | PedidoCancelado) and order.decided_at and order.placed_at:
        OUTCOMES.labels(order.reason or "confirmed").inc()
        DURATION.observe((order.decided_at - order.placed_at).total_seconds())


async def sweep_deadlines(node: Node) -> None:
    await node.repeat(Sweeper(node, OrdersSettings().deadline_grace).step, rest_seconds=0.5)


ORDERS = Role("orders", STORE, orders, ORDER_ROWS, routes=routes, chore=sweep_deadlines, committed=measure)
