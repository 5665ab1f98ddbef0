"""The shop over HTTP."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Any

from dbos import DBOS, error
from fastapi import APIRouter, Header, HTTPException
from sqlalchemy import RowMapping

from orchestrated.plumbing import placing
from orchestrated.plumbing.bodies import Name, NewOrder, NewSlots, NewStock, Resolution, Text
from orchestrated.plumbing.database import transaction
from orchestrated.rules import logistics, orders
from orchestrated.rules.values import Answer, Order, Reason
from orchestrated.sandboxes import provider

Json = dict[str, Any]
# How a payment is shown from the order's cancellation until the workflow has undone it.
ONCE_CANCELLED = {"queued": "void", "charging": "aborting", "awaiting": "voiding", "charged": "refunding"}

router = APIRouter()


@router.post("/orders", status_code=202)
async def place_order(request: NewOrder, idempotency_key: Annotated[Text | None, Header()] = None) -> Json:
    """Answers once the order is durable. The same id or key again gives the same order."""
    return _order_view(await placing.place(request, idempotency_key))


@router.post("/orders/{id:path}/cancel")
async def cancel_order(id: Name) -> Json:
    """409 once the order is confirmed."""
    await orders.cancel(id, Reason.CUSTOMER)
    order = await asyncio.to_thread(get_order, id)
    if order["status"] != "cancelled":
        raise HTTPException(409, f"the order is {order['status']}, so it can no longer be cancelled")
    await _wake(id)
    return order


@router.get("/orders/{id:path}")
def get_order(id: Name) -> Json:
    return _order_view(_one("SELECT * FROM orders WHERE id = :id", id, missing="id: no such order"))


@router.get("/stats")
def stats() -> dict[str, int]:
    with transaction() as db:
        rows = db.rows("SELECT status, COUNT(*) AS orders FROM orders GROUP BY status")
    none = dict.fromkeys(("pending", "confirmed", "shipped", "cancelled"), 0)
    return none | {row["status"]: row["orders"] for row in rows}


@router.get("/payments/{order:path}")
def get_payment(order: Name) -> Json:
    query = "SELECT payments.*, reason FROM payments JOIN orders ON id = order_id WHERE id = :id"
    row = _one(query, order, missing="order: Payments has not heard of it")
    status = ONCE_CANCELLED.get(row["status"], row["status"]) if row["reason"] else row["status"]
    next_action = row["next_action"] if status == "awaiting" else None
    return {"status": status, "reference": row["reference"], "next_action": next_action}


@router.post("/payments/{order:path}/pay", status_code=202)
async def pay(order: Name) -> Json:
    """The payer completes a pending payment at the sandbox, whose webhook then wakes the workflow."""
    payment = await asyncio.to_thread(get_payment, order)
    await asyncio.to_thread(provider.pay, order)
    await _wake(order)
    return payment


@router.put("/stock/{sku:path}")
def put_stock(sku: Name, new: NewStock) -> Json:
    """Set the units that can be ordered. Those reserved or sold stay as they are."""
    with transaction() as db:
        (row,) = db.rows(
            """INSERT INTO stock (sku, available, warehouse) VALUES (:sku, :available, COALESCE(:warehouse, 'main'))
            ON CONFLICT (sku) DO UPDATE SET available = :available, warehouse = COALESCE(:warehouse, stock.warehouse)
            RETURNING available, reserved, sold, warehouse""",
            sku=sku,
            available=new.available,
            warehouse=new.warehouse,
        )
    return dict(row)


@router.get("/stock/{sku:path}")
def get_stock(sku: Name) -> Json:
    query = "SELECT available, reserved, sold, warehouse FROM stock WHERE sku = :id"
    return dict(_one(query, sku, missing="sku: never stocked"))


@router.put("/slots/{region:path}")
def put_slots(region: Name, new: NewSlots) -> Json:
    with transaction() as db:
        db.run(
            "INSERT INTO slots VALUES (:region, :available) ON CONFLICT (region) DO UPDATE SET available = :available",
            region=region,
            available=new.available,
        )
    return {"available": new.available}


@router.get("/slots/{region:path}")
def get_slots(region: Name) -> Json:
    """`available` is null for a region that was never set, and so has no limit."""
    with transaction() as db:
        return {"available": db.value("SELECT available FROM slots WHERE region = :region", region=region)}


@router.get("/calls")
def parked_calls() -> list[Json]:
    """The refunds and parcels that wait for a person."""
    with transaction() as db:
        return [dict(row) for row in db.rows("SELECT * FROM parked_calls ORDER BY id")]


@router.post("/calls/{id:path}/resolve", status_code=202)
def resolve_call(id: Text, resolution: Resolution) -> Json:
    call = _one("SELECT * FROM parked_calls WHERE id = :id", id, missing="id: no such call is parked")
    if call["problem"] == logistics.PARCEL_REFUSED and resolution.answer is not Answer.RETRY:
        raise HTTPException(409, "answer: a parcel can only be retried")
    DBOS.send(call["order_id"], resolution.answer, topic=id)
    return dict(call)


async def _wake(order: str) -> None:
    with suppress(error.DBOSNonExistentWorkflowError):  # One that has yet to start will see the news by itself.
        await DBOS.send_async(order, "check now")


def _one(query: str, id: str, missing: str) -> RowMapping:
    with transaction() as db:
        rows = db.rows(query, id=id)
    if not rows:
        raise HTTPException(404, missing)
    return rows[0]


def _order_view(row: RowMapping) -> Json:
    order = Order.model_validate_json(row["body"])
    return {
        "id": order.id,
        "status": row["status"],
        "reason": row["reason"],
        "total": f"{order.total:f}",
        "currency": order.currency,
        "placed_at": _time(row["placed_at"]),
        "decided_at": row["decided_at"] and _time(row["decided_at"]),
    }


def _time(unix_time: float) -> str:
    return datetime.fromtimestamp(unix_time, UTC).isoformat(timespec="microseconds")
