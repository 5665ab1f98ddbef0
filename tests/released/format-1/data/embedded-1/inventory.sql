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
INSERT INTO "dead_letters" VALUES('6dc8ff1c4c4d6db7','inventory','HandlerError: reserve raised KeyError: ''a fault''','2026-12-25 21:32:58.952051','saga.payments',X'7061726B6564','[["content-type","application/json"],["ce_specversion","1.0"],["ce_id","parked/PagamentoAprovado"],["ce_type","PagamentoAprovado"],["ce_source","payments"],["ce_subject","parked"],["ce_time","2026-12-25T21:32:58.946071+00:00"],["ce_causationid","parked/PedidoCriado"],["ce_hops","2"]]',X'7B22726567696F6E223A2264656661756C74222C226C696E6573223A5B7B22736B75223A2243414645222C227175616E74697479223A327D5D7D',0,2);
CREATE TABLE inbox (
	role TEXT NOT NULL, 
	event_id TEXT NOT NULL, 
	handled_at DATETIME NOT NULL, 
	PRIMARY KEY (role, event_id)
);
INSERT INTO "inbox" VALUES('inventory','done/PagamentoAprovado','2026-12-25 21:32:54.254171');
INSERT INTO "inbox" VALUES('inventory','done/PedidoConfirmado','2026-12-25 21:32:54.280453');
INSERT INTO "inbox" VALUES('inventory','parcel-queued/PagamentoAprovado','2026-12-25 21:32:56.818285');
INSERT INTO "inbox" VALUES('inventory','parcel-queued/PedidoConfirmado','2026-12-25 21:32:56.843569');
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
INSERT INTO "reservations" VALUES('done','sold','[{"sku":"CAFE","quantity":2,"warehouse":"main"}]');
INSERT INTO "reservations" VALUES('parcel-queued','sold','[{"sku":"CAFE","quantity":2,"warehouse":"main"}]');
CREATE TABLE stock (
	sku TEXT NOT NULL, 
	warehouse TEXT NOT NULL, 
	received BIGINT NOT NULL, 
	available BIGINT NOT NULL, 
	reserved BIGINT NOT NULL, 
	sold BIGINT NOT NULL, 
	PRIMARY KEY (sku)
);
INSERT INTO "stock" VALUES('CAFE','main',100,96,0,4);
CREATE INDEX ix_inbox_handled_at ON inbox (handled_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',3);
COMMIT;
