"""The saga's steps as the orchestrators run them: idempotent SQL, one round trip each where that can be done."""

import time
from decimal import Decimal

from psycopg_pool import ConnectionPool

from benchmarks.work import Order

pool: ConnectionPool


def connect(url: str, size: int) -> None:
    global pool
    pool = ConnectionPool(url, min_size=size, kwargs={"autocommit": True}, open=True)


def place(order: Order) -> None:
    _run("INSERT INTO orders VALUES (%s, 'pending', %s) ON CONFLICT DO NOTHING", order["id"], _total(order))


def charge(order: Order) -> bool:
    approved = bool(order["payment_token"] == "ok")
    _enter(order, "charge" if approved else "decline")
    return approved


def reserve(order: Order) -> bool:
    skus, units = ([line[name] for line in order["lines"]] for name in ("sku", "quantity"))
    with pool.connection() as db:
        return db.execute("SELECT reserve(%s, %s, %s::int[])", (order["id"], skus, units)).fetchone() == (True,)


def book(order: Order) -> None:
    _run("INSERT INTO bookings VALUES (%s) ON CONFLICT DO NOTHING", order["id"])


def ship(order: Order) -> float:
    """Returns when the order was decided."""
    sent = "WITH sent AS (INSERT INTO parcels VALUES (%s) ON CONFLICT DO NOTHING) "
    _run(sent + "UPDATE orders SET status = 'shipped' WHERE id = %s", order["id"], order["id"])
    return time.time()


def cancel(order: Order) -> float:
    _run("UPDATE orders SET status = 'cancelled' WHERE id = %s", order["id"])
    return time.time()


def refund(order: Order) -> None:
    _enter(order, "refund")


def _enter(order: Order, kind: str) -> None:
    _run("INSERT INTO ledger VALUES (%s, %s, %s) ON CONFLICT DO NOTHING", order["id"], kind, _total(order))


def _total(order: Order) -> Decimal:
    return sum((line["quantity"] * Decimal(line["unit_price"]) for line in order["lines"]), Decimal(0))


def _run(statement: str, *parameters: object) -> None:
    with pool.connection() as db:
        db.execute(statement, parameters)
