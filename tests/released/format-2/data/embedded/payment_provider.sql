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
INSERT INTO "ledger" VALUES('shipped/charge','shipped','charge','20.00','BRL','ok','2026-12-01 12:00:00.621984');
INSERT INTO "ledger" VALUES('declined/charge','declined','decline','20.00','BRL','declined','2026-12-01 12:00:00.628136');
INSERT INTO "ledger" VALUES('refunded/charge','refunded','charge','20.00','BRL','ok','2026-12-01 12:00:00.631043');
INSERT INTO "ledger" VALUES('pix-shipped/charge','pix-shipped','created','20.00','BRL','pix','2026-12-01 12:00:00.635818');
INSERT INTO "ledger" VALUES('pix-pending/charge','pix-pending','created','20.00','BRL','pix','2026-12-01 12:00:00.642446');
INSERT INTO "ledger" VALUES('pix-paid-unrecorded/charge','pix-paid-unrecorded','created','20.00','BRL','pix','2026-12-01 12:00:00.645045');
INSERT INTO "ledger" VALUES('pix-voiding/charge','pix-voiding','created','20.00','BRL','pix','2026-12-01 12:00:00.653907');
INSERT INTO "ledger" VALUES('pix-paid-while-voiding/charge','pix-paid-while-voiding','created','20.00','BRL','pix','2026-12-01 12:00:00.656467');
INSERT INTO "ledger" VALUES('create-unrecorded/charge','create-unrecorded','created','20.00','BRL','pix','2026-12-01 12:00:00.658853');
INSERT INTO "ledger" VALUES('confirm-unrecorded/charge','confirm-unrecorded','created','20.00','BRL','two_step','2026-12-01 12:00:00.660469');
INSERT INTO "ledger" VALUES('refund-pending/charge','refund-pending','created','20.00','BRL','two_step','2026-12-01 12:00:00.669832');
INSERT INTO "ledger" VALUES('refund-parked/charge','refund-parked','charge','20.00','BRL','refund_refused','2026-12-01 12:00:00.672515');
INSERT INTO "ledger" VALUES('refund-resolved/charge','refund-resolved','charge','20.00','BRL','refund_refused','2026-12-01 12:00:00.676033');
INSERT INTO "ledger" VALUES('refund-queued/charge','refund-queued','charge','20.00','BRL','ok','2026-12-01 12:00:00.682012');
INSERT INTO "ledger" VALUES('refund-unrecorded/charge','refund-unrecorded','charge','20.00','BRL','ok','2026-12-01 12:00:00.686731');
INSERT INTO "ledger" VALUES('~647613c8067a5d6e5b1b92d045d85c03/charge','estorno nº 8/返金','charge','20.00','BRL','ok','2026-12-01 12:00:00.691012');
INSERT INTO "ledger" VALUES('charge-unrecorded/charge','charge-unrecorded','charge','20.00','BRL','ok','2026-12-01 12:00:00.699018');
INSERT INTO "ledger" VALUES('charge-unanswered/charge','charge-unanswered','charge','20.00','BRL','lost_reply','2026-12-01 12:00:00.700965');
INSERT INTO "ledger" VALUES('~2c8596fc8ff67a8ec71e3dba2dd8145b/charge','cobrança nº 7/注文','charge','20.00','BRL','ok','2026-12-01 12:00:00.707864');
INSERT INTO "ledger" VALUES('aborting/charge','aborting','charge','20.00','BRL','ok','2026-12-01 12:00:00.709668');
INSERT INTO "ledger" VALUES('parcel-queued/charge','parcel-queued','charge','20.00','BRL','ok','2026-12-01 12:00:00.713887');
INSERT INTO "ledger" VALUES('parcel-unrecorded/charge','parcel-unrecorded','charge','20.00','BRL','ok','2026-12-01 12:00:00.716810');
INSERT INTO "ledger" VALUES('parcel-parked/charge','parcel-parked','charge','20.00','BRL','ok','2026-12-01 12:00:00.723055');
INSERT INTO "ledger" VALUES('dead-letter/charge','dead-letter','charge','20.00','BRL','ok','2026-12-01 12:00:01.022856');
INSERT INTO "ledger" VALUES('refunded/refund','refunded','refund','20.00','BRL','ok','2026-12-01 12:00:01.144100');
INSERT INTO "ledger" VALUES('pix-shipped/charge/confirmed','pix-shipped','confirmed','20.00','BRL','pix','2026-12-01 12:00:00.635818');
INSERT INTO "ledger" VALUES('pix-pending/charge/confirmed','pix-pending','confirmed','20.00','BRL','pix','2026-12-01 12:00:00.642446');
INSERT INTO "ledger" VALUES('pix-paid-unrecorded/charge/confirmed','pix-paid-unrecorded','confirmed','20.00','BRL','pix','2026-12-01 12:00:00.645045');
INSERT INTO "ledger" VALUES('pix-voiding/charge/confirmed','pix-voiding','confirmed','20.00','BRL','pix','2026-12-01 12:00:00.653907');
INSERT INTO "ledger" VALUES('pix-paid-while-voiding/charge/confirmed','pix-paid-while-voiding','confirmed','20.00','BRL','pix','2026-12-01 12:00:00.656467');
INSERT INTO "ledger" VALUES('confirm-unrecorded/charge/confirmed','confirm-unrecorded','confirmed','20.00','BRL','two_step','2026-12-01 12:00:00.660469');
INSERT INTO "ledger" VALUES('confirm-unrecorded/charge/outcome','confirm-unrecorded','charge','20.00','BRL','two_step','2026-12-01 12:00:00.660469');
INSERT INTO "ledger" VALUES('refund-pending/charge/confirmed','refund-pending','confirmed','20.00','BRL','two_step','2026-12-01 12:00:00.669832');
INSERT INTO "ledger" VALUES('refund-pending/charge/outcome','refund-pending','charge','20.00','BRL','two_step','2026-12-01 12:00:00.669832');
INSERT INTO "ledger" VALUES('refund-unrecorded/refund','refund-unrecorded','refund','20.00','BRL','ok','2026-12-01 12:00:01.271350');
INSERT INTO "ledger" VALUES('~647613c8067a5d6e5b1b92d045d85c03/refund','estorno nº 8/返金','refund','20.00','BRL','ok','2026-12-01 12:00:01.273336');
INSERT INTO "ledger" VALUES('pix-shipped/charge/outcome','pix-shipped','charge','20.00','BRL','pix','2026-12-01 12:00:00.635818');
INSERT INTO "ledger" VALUES('pix-paid-unrecorded/charge/outcome','pix-paid-unrecorded','charge','20.00','BRL','pix','2026-12-01 12:00:00.645045');
INSERT INTO "ledger" VALUES('refund-pending/refund','refund-pending','refund_begun','20.00','BRL','ok','2026-12-01 12:00:00.669832');
INSERT INTO "ledger" VALUES('pix-paid-while-voiding/charge/outcome','pix-paid-while-voiding','charge','20.00','BRL','pix','2026-12-01 12:00:00.656467');
INSERT INTO "ledger" VALUES('offset-uncommitted/charge','offset-uncommitted','charge','20.00','BRL','ok','2026-12-01 12:00:03.345947');
INSERT INTO "ledger" VALUES('approval-unread/charge','approval-unread','charge','20.00','BRL','ok','2026-12-01 12:00:03.357867');
INSERT INTO "ledger" VALUES('approval-in-outbox/charge','approval-in-outbox','charge','20.00','BRL','ok','2026-12-01 12:00:03.364712');
CREATE INDEX ix_ledger_order_id ON ledger (order_id);
COMMIT;
