"""An order's row is committed first, and its workflow is started next. Both are idempotent."""

import asyncio
import time
import uuid
from collections import Counter

from dbos import DBOS, SetWorkflowID
from fastapi import HTTPException
from sqlalchemy import RowMapping

from orchestrated.plumbing.bodies import NewOrder
from orchestrated.plumbing.database import transaction
from orchestrated.rules.values import Order
from orchestrated.rules.workflow import order_saga

DEADLINE_SECONDS = 300
KEY_NAMESPACE = uuid.UUID("7f1f4a52-51c4-4d0b-9a3e-6b1f0c2d8e55")


async def place(request: NewOrder, key: str | None) -> RowMapping:
    row = await asyncio.to_thread(_store, request, key)
    await _start(row)
    return row


async def start_stranded_orders() -> None:
    """At start-up, for a crash between an order's row and its workflow."""
    with transaction() as db:
        rows = db.rows("SELECT body FROM orders JOIN payments ON order_id = id WHERE payments.status = 'queued'")
    for row in rows:
        await _start(row)


async def _start(row: RowMapping) -> None:
    order = Order.model_validate_json(row["body"])
    with SetWorkflowID(order.id):  # DBOS starts at most one workflow with this id.
        await DBOS.start_workflow_async(order_saga, order)


def _store(request: NewOrder, key: str | None) -> RowMapping:
    now, fingerprint = time.time(), request.fingerprint()
    order = _order(request, key, now)
    with transaction() as db:
        rows = db.rows(
            """INSERT INTO orders (id, status, body, fingerprint, idempotency_key, placed_at)
            VALUES (:id, 'pending', :body, :fingerprint, :key, :now) ON CONFLICT DO NOTHING RETURNING *""",
            id=order.id,
            body=order.model_dump_json(),
            fingerprint=fingerprint,
            key=key,
            now=now,
        )
        if rows:
            db.run("INSERT INTO payments (order_id, status) VALUES (:id, 'queued')", id=order.id)
            return rows[0]
        rows = db.rows("SELECT * FROM orders WHERE id = :id", id=order.id)
    if not rows:
        raise HTTPException(422, "Idempotency-Key: already used for an order with another id")
    if rows[0]["fingerprint"] != fingerprint:
        raise HTTPException(422, "id: this id or Idempotency-Key was already used for a different order")
    return rows[0]


def _order(request: NewOrder, key: str | None, now: float) -> Order:
    units: Counter[str] = Counter()
    for line in request.lines:
        units[line.sku] += line.quantity
    return Order(
        id=request.id or str(uuid.uuid5(KEY_NAMESPACE, key) if key else uuid.uuid4()),
        customer=request.customer,
        region=request.region,
        payment_token=request.payment_token,
        total=request.total(),
        currency=request.currency,
        units=units,
        deadline=now + (request.deadline_seconds or DEADLINE_SECONDS),
    )
