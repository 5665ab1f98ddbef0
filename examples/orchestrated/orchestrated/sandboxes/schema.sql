CREATE TABLE IF NOT EXISTS provider_ledger (
    key TEXT PRIMARY KEY,
    order_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    amount TEXT NOT NULL,
    currency TEXT NOT NULL,
    behaviour TEXT NOT NULL,
    lands_at DOUBLE PRECISION NOT NULL
);

CREATE INDEX IF NOT EXISTS provider_ledger_order ON provider_ledger (order_id);

CREATE TABLE IF NOT EXISTS carrier_ledger (
    key TEXT PRIMARY KEY,
    order_id TEXT NOT NULL,
    warehouse TEXT NOT NULL,
    lines TEXT NOT NULL
);
