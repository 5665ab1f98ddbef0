"""The tables of the orchestrators' saga, and the query that audits them."""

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
