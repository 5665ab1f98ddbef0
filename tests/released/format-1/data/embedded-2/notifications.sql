BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE alembic_version_chassis (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_chassis_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version_chassis" VALUES('0001');
CREATE TABLE dead_letters (
	id TEXT NOT NULL, 
	role TEXT NOT NULL, 
	error TEXT NOT NULL, 
	parked_at DATETIME NOT NULL, 
	topic TEXT NOT NULL, 
	"key" BLOB, 
	headers TEXT NOT NULL, 
	value BLOB, 
	partition INTEGER NOT NULL, 
	"offset" BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE inbox (
	role TEXT NOT NULL, 
	event_id TEXT NOT NULL, 
	handled_at DATETIME NOT NULL, 
	PRIMARY KEY (role, event_id)
);
INSERT INTO "inbox" VALUES('notifications','declined/PedidoCancelado','2026-12-26 18:35:05.003333');
INSERT INTO "inbox" VALUES('notifications','refunded/PedidoCancelado','2026-12-26 18:35:05.004141');
INSERT INTO "inbox" VALUES('notifications','shipped/PedidoConfirmado','2026-12-26 18:35:05.004747');
INSERT INTO "inbox" VALUES('notifications','parcel-unrecorded/PedidoConfirmado','2026-12-26 18:35:05.008787');
INSERT INTO "inbox" VALUES('notifications','parcel-queued/PedidoConfirmado','2026-12-26 18:35:05.011817');
INSERT INTO "inbox" VALUES('notifications','refund-unrecorded/PedidoCancelado','2026-12-26 18:35:05.014140');
INSERT INTO "inbox" VALUES('notifications','refund-queued/PedidoCancelado','2026-12-26 18:35:05.016362');
INSERT INTO "inbox" VALUES('notifications','aborting/PedidoCancelado','2026-12-26 18:35:05.019897');
CREATE TABLE notices (
	order_id TEXT NOT NULL, 
	message TEXT NOT NULL, 
	PRIMARY KEY (order_id)
);
INSERT INTO "notices" VALUES('declined','Order declined was cancelled: payment_declined.');
INSERT INTO "notices" VALUES('refunded','Order refunded was cancelled: out_of_stock.');
INSERT INTO "notices" VALUES('shipped','Order shipped is confirmed.');
INSERT INTO "notices" VALUES('parcel-unrecorded','Order parcel-unrecorded is confirmed.');
INSERT INTO "notices" VALUES('parcel-queued','Order parcel-queued is confirmed.');
INSERT INTO "notices" VALUES('refund-unrecorded','Order refund-unrecorded was cancelled: out_of_stock.');
INSERT INTO "notices" VALUES('refund-queued','Order refund-queued was cancelled: out_of_stock.');
INSERT INTO "notices" VALUES('aborting','Order aborting was cancelled: customer.');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	role TEXT NOT NULL, 
	written_at DATETIME NOT NULL, 
	topic TEXT NOT NULL, 
	"key" BLOB NOT NULL, 
	headers TEXT NOT NULL, 
	value BLOB NOT NULL
);
CREATE INDEX ix_inbox_handled_at ON inbox (handled_at);
DELETE FROM "sqlite_sequence";
COMMIT;
