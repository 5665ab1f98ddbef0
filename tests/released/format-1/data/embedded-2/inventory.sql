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
INSERT INTO "dead_letters" VALUES('cac35af65a8f7183','inventory','TooManyHops: over 1 hops from its first cause, so probably in a loop','2026-12-26 18:35:05.017372','saga.payments',X'7061726B6564','[["content-type","application/json"],["ce_specversion","1.0"],["ce_id","parked/PagamentoAprovado"],["ce_type","PagamentoAprovado"],["ce_source","payments"],["ce_subject","parked"],["ce_time","2026-12-26T18:35:05.017271+00:00"],["ce_causationid","parked/PedidoCriado"],["ce_hops","2"]]',X'7B22726567696F6E223A2264656661756C74222C226C696E6573223A5B7B22736B75223A2243414645222C227175616E74697479223A327D5D7D',0,8);
CREATE TABLE inbox (
	role TEXT NOT NULL, 
	event_id TEXT NOT NULL, 
	handled_at DATETIME NOT NULL, 
	PRIMARY KEY (role, event_id)
);
INSERT INTO "inbox" VALUES('inventory','refunded/PagamentoAprovado','2026-12-26 18:35:05.001919');
INSERT INTO "inbox" VALUES('inventory','shipped/PagamentoAprovado','2026-12-26 18:35:05.001919');
INSERT INTO "inbox" VALUES('inventory','declined/PedidoCancelado','2026-12-26 18:35:05.002424');
INSERT INTO "inbox" VALUES('inventory','refunded/PedidoCancelado','2026-12-26 18:35:05.003535');
INSERT INTO "inbox" VALUES('inventory','shipped/PedidoConfirmado','2026-12-26 18:35:05.004343');
INSERT INTO "inbox" VALUES('inventory','parcel-unrecorded/PagamentoAprovado','2026-12-26 18:35:05.007474');
INSERT INTO "inbox" VALUES('inventory','parcel-unrecorded/PedidoConfirmado','2026-12-26 18:35:05.008484');
INSERT INTO "inbox" VALUES('inventory','parcel-queued/PagamentoAprovado','2026-12-26 18:35:05.010504');
INSERT INTO "inbox" VALUES('inventory','parcel-queued/PedidoConfirmado','2026-12-26 18:35:05.011514');
INSERT INTO "inbox" VALUES('inventory','refund-unrecorded/PagamentoAprovado','2026-12-26 18:35:05.013231');
INSERT INTO "inbox" VALUES('inventory','refund-unrecorded/PedidoCancelado','2026-12-26 18:35:05.013736');
INSERT INTO "inbox" VALUES('inventory','refund-queued/PagamentoAprovado','2026-12-26 18:35:05.015453');
INSERT INTO "inbox" VALUES('inventory','refund-queued/PedidoCancelado','2026-12-26 18:35:05.015958');
INSERT INTO "inbox" VALUES('inventory','aborting/PedidoCancelado','2026-12-26 18:35:05.019594');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	role TEXT NOT NULL, 
	written_at DATETIME NOT NULL, 
	topic TEXT NOT NULL, 
	"key" BLOB NOT NULL, 
	headers TEXT NOT NULL, 
	value BLOB NOT NULL
);
CREATE TABLE reservations (
	order_id TEXT NOT NULL, 
	status TEXT NOT NULL, 
	lines TEXT NOT NULL, 
	PRIMARY KEY (order_id)
);
INSERT INTO "reservations" VALUES('refunded','refused','[]');
INSERT INTO "reservations" VALUES('shipped','sold','[{"sku":"CAFE","quantity":2,"warehouse":"main"}]');
INSERT INTO "reservations" VALUES('declined','void','[]');
INSERT INTO "reservations" VALUES('parcel-unrecorded','sold','[{"sku":"CAFE","quantity":2,"warehouse":"main"}]');
INSERT INTO "reservations" VALUES('parcel-queued','sold','[{"sku":"CAFE","quantity":2,"warehouse":"main"}]');
INSERT INTO "reservations" VALUES('refund-unrecorded','refused','[]');
INSERT INTO "reservations" VALUES('refund-queued','refused','[]');
INSERT INTO "reservations" VALUES('aborting','void','[]');
CREATE TABLE stock (
	sku TEXT NOT NULL, 
	warehouse TEXT NOT NULL, 
	received BIGINT NOT NULL, 
	available BIGINT NOT NULL, 
	reserved BIGINT NOT NULL, 
	sold BIGINT NOT NULL, 
	PRIMARY KEY (sku)
);
INSERT INTO "stock" VALUES('CAFE','main',100,94,0,6);
CREATE INDEX ix_inbox_handled_at ON inbox (handled_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',7);
COMMIT;
