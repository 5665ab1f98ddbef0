-- For SQLite and PostgreSQL alike. Money is a decimal in text, and times are Unix times.

CREATE TABLE IF NOT EXISTS orders (
    id TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    reason TEXT,
    body TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    idempotency_key TEXT UNIQUE,
    placed_at DOUBLE PRECISION NOT NULL,
    decided_at DOUBLE PRECISION
);

CREATE TABLE IF NOT EXISTS payments (
    order_id TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    reference TEXT,
    next_action TEXT
);

CREATE TABLE IF NOT EXISTS stock (
    sku TEXT PRIMARY KEY,
    available BIGINT NOT NULL,
    reserved BIGINT NOT NULL DEFAULT 0,
    sold BIGINT NOT NULL DEFAULT 0,
    warehouse TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS reservations (order_id TEXT PRIMARY KEY, parcels TEXT NOT NULL);

CREATE TABLE IF NOT EXISTS slots (region TEXT PRIMARY KEY, available BIGINT NOT NULL);

CREATE TABLE IF NOT EXISTS bookings (order_id TEXT PRIMARY KEY);

CREATE TABLE IF NOT EXISTS parked_calls (id TEXT PRIMARY KEY, order_id TEXT NOT NULL, problem TEXT NOT NULL);
