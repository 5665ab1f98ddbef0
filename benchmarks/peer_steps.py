"""The saga's steps as the orchestrators run them: idempotent SQL, one round trip each where that can be done."""

import time
from decimal import Decimal

from psycopg_pool import ConnectionPool

from benchmarks.work import Order

SCHEMA = """
    CREATE TABLE orders (id text PRIMARY KEY, status text, total numeric);
    CREATE TABLE ledger (id text, kind text, amount numeric, PRIMARY KEY (id, kind));
    CREATE TABLE stock (sku text PRIMARY KEY, available bigint CHECK (available >= 0));
    CREATE TABLE reservations (id text PRIMARY KEY, units bigint);
    CREATE TABLE bookings (id text PRIMARY KEY);
    CREATE TABLE parcels (id text PRIMARY KEY);
    CREATE FUNCTION reserve(order_id text, skus text[], units int[]) RETURNS boolean LANGUAGE plpgsql AS $$
    BEGIN
        IF EXISTS (SELECT FROM reservations WHERE id = order_id) THEN RETURN true; END IF;
        PERFORM FROM stock WHERE sku = ANY (skus) ORDER BY sku FOR UPDATE;
        IF EXISTS (SELECT FROM unnest(skus, units) AS line (sku, n) LEFT JOIN stock USING (sku)
                   WHERE coalesce(available, 0) < n) THEN RETURN false; END IF;
        UPDATE stock SET available = available - n FROM unnest(skus, units) AS line (sku, n) WHERE stock.sku = line.sku;
        INSERT INTO reservations SELECT order_id, sum(n) FROM unnest(units) AS n;
        RETURN true;
    END $$;
"""
# The peers' audit: how many orders are finished, and then differences that must be zero.
BOOKS = """
    SELECT (SELECT count(*) FROM orders WHERE status <> 'pending'),
           (SELECT sum(total) FROM orders WHERE status = 'shipped')
               - (SELECT sum(CASE kind WHEN 'charge' THEN amount WHEN 'refund' THEN -amount END) FROM ledger),
           (SELECT count(*) FROM orders WHERE status = 'shipped') - (SELECT count(*) FROM parcels),
           (SELECT sum($1 - available) FROM stock) - (SELECT sum(units) FROM reservations)
"""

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
