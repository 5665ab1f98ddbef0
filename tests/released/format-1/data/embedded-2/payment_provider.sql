BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE ledger (
	"key" TEXT NOT NULL, 
	order_id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	amount TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	behaviour TEXT NOT NULL, 
	lands_at DATETIME NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "ledger" VALUES('declined/charge','declined','decline','20.00','BRL','declined','2026-12-26 18:35:05.001010');
INSERT INTO "ledger" VALUES('refunded/charge','refunded','charge','20.00','BRL','ok','2026-12-26 18:35:05.001212');
INSERT INTO "ledger" VALUES('shipped/charge','shipped','charge','20.00','BRL','ok','2026-12-26 18:35:05.001414');
INSERT INTO "ledger" VALUES('refunded/refund','refunded','refund','20.00','BRL','ok','2026-12-26 18:35:05.003131');
INSERT INTO "ledger" VALUES('parcel-unrecorded/charge','parcel-unrecorded','charge','20.00','BRL','ok','2026-12-26 18:35:05.007070');
INSERT INTO "ledger" VALUES('parcel-queued/charge','parcel-queued','charge','20.00','BRL','ok','2026-12-26 18:35:05.010100');
INSERT INTO "ledger" VALUES('refund-unrecorded/charge','refund-unrecorded','charge','20.00','BRL','ok','2026-12-26 18:35:05.012928');
INSERT INTO "ledger" VALUES('refund-unrecorded/refund','refund-unrecorded','refund','20.00','BRL','ok','2026-12-26 18:35:05.014544');
INSERT INTO "ledger" VALUES('refund-queued/charge','refund-queued','charge','20.00','BRL','ok','2026-12-26 18:35:05.015150');
INSERT INTO "ledger" VALUES('parked/charge','parked','charge','20.00','BRL','ok','2026-12-26 18:35:05.017069');
INSERT INTO "ledger" VALUES('aborting/charge','aborting','charge','20.00','BRL','ok','2026-12-26 18:35:05.018685');
INSERT INTO "ledger" VALUES('charge-unrecorded/charge','charge-unrecorded','charge','20.00','BRL','ok','2026-12-26 18:35:05.018887');
INSERT INTO "ledger" VALUES('cobrança nº 7/注文/charge','cobrança nº 7/注文','charge','20.00','BRL','ok','2026-12-26 18:35:05.019089');
INSERT INTO "ledger" VALUES('approval-unread/charge','approval-unread','charge','20.00','BRL','ok','2026-12-26 18:35:05.020705');
CREATE INDEX ix_ledger_order_id ON ledger (order_id);
COMMIT;
