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
INSERT INTO "ledger" VALUES('done/charge','done','charge','20.00','BRL','ok','2026-12-25 21:32:54.245555');
INSERT INTO "ledger" VALUES('parcel-queued/charge','parcel-queued','charge','20.00','BRL','ok','2026-12-25 21:32:56.812292');
INSERT INTO "ledger" VALUES('parked/charge','parked','charge','20.00','BRL','ok','2026-12-25 21:32:58.945178');
INSERT INTO "ledger" VALUES('on-topic/charge','on-topic','charge','20.00','BRL','ok','2026-12-25 21:33:00.014920');
INSERT INTO "ledger" VALUES('charging/charge','charging','charge','20.00','BRL','late','2026-12-25 21:33:10.064428');
INSERT INTO "ledger" VALUES('aborting/charge','aborting','charge','20.00','BRL','late','2026-12-25 21:33:10.107566');
CREATE INDEX ix_ledger_order_id ON ledger (order_id);
COMMIT;
