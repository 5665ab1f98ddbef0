"""The transactions behind a customer's requests."""

import uuid
from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import Enum, auto

from sqlalchemy import Connection, func, select

from chassis.batch import Batch
from chassis.inputs import Input
from chassis.node import Node
from contracts.events import PedidoCriado
from orders.handlers import Cancel, Place
from orders.request import NewOrder
from orders.tables import ORDER_ROWS, Order, Status, orders

KEY_NAMESPACE = uuid.UUID("7f1f4a52-51c4-4d0b-9a3e-6b1f0c2d8e55")


class Refusal(Enum):
    FULL = auto()
    CONFLICT = auto()  # The id or key belongs to a different order.


def placing(request: NewOrder, now: datetime, deadline_seconds: float, key: str | None = None) -> Input:
    id_ = request.id or str(uuid.uuid5(KEY_NAMESPACE, key) if key else uuid.uuid4())
    facts = {"total": request.total(), "deadline": now + timedelta(seconds=deadline_seconds)}
    order = PedidoCriado.model_validate(vars(request) | facts, from_attributes=True)
    return Input.local(Place(order, now, request.fingerprint(), key), id_)


async def place(node: Node, requests: Sequence[Input], room: int) -> tuple[list[Order | Refusal], int]:
    """Take up to `room` new orders, and say how many there were. A repeat needs no room."""

    def transaction(batch: Batch) -> tuple[list[Order | Refusal], int]:
        rows = batch.lock([request.key for request in requests])
        new = list(dict.fromkeys(request.key for request in requests if rows[request.key].status is Status.NEW))
        turned_away = set(new[room:])
        batch.apply([request for request in requests if request.key not in turned_away])
        return [_outcome(request.value, rows[request.key]) for request in requests], len(new[:room])

    return await node.transact(transaction)


def _outcome(request: Place, order: Order) -> Order | Refusal:
    if order.status is Status.NEW:
        return Refusal.FULL
    return order if order.fingerprint == request.fingerprint else Refusal.CONFLICT


async def cancel(node: Node, id_: str) -> Order | None:
    def transaction(batch: Batch) -> Order | None:
        order: Order = batch.lock([id_])[id_]
        batch.apply([Input.local(Cancel(), id_)])
        return None if order.status is Status.NEW else order

    return await node.transact(transaction)


async def find(node: Node, id_: str) -> Order | None:
    return (await node.database.read(lambda db: ORDER_ROWS.read(db, [id_]))).get(id_)


def count_by_status(db: Connection) -> dict[str, int]:
    return dict(db.execute(select(orders.c.status, func.count()).group_by(orders.c.status)).all())
