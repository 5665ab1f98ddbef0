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
INSERT INTO "inbox" VALUES('payments','done/PedidoCriado','2026-12-25 21:32:54.225284');
INSERT INTO "inbox" VALUES('payments','parcel-queued/PedidoCriado','2026-12-25 21:32:56.807413');
INSERT INTO "inbox" VALUES('payments','parked/PedidoCriado','2026-12-25 21:32:58.923893');
INSERT INTO "inbox" VALUES('payments','on-topic/PedidoCriado','2026-12-25 21:33:00.011029');
INSERT INTO "inbox" VALUES('payments','charging/PedidoCriado','2026-12-25 21:33:00.057724');
INSERT INTO "inbox" VALUES('payments','aborting/PedidoCriado','2026-12-25 21:33:00.101764');
INSERT INTO "inbox" VALUES('payments','aborting/PedidoCancelado','2026-12-25 21:33:00.149117');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	role TEXT NOT NULL, 
	written_at DATETIME NOT NULL, 
	topic TEXT NOT NULL, 
	"key" BLOB NOT NULL, 
	headers TEXT NOT NULL, 
	value BLOB NOT NULL
);
CREATE TABLE payments (
	order_id TEXT NOT NULL, 
	status TEXT NOT NULL, 
	amount TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	deadline DATETIME, 
	region TEXT NOT NULL, 
	lines TEXT NOT NULL, 
	calls TEXT NOT NULL, 
	next_call TEXT, 
	due_at DATETIME, 
	attempts INTEGER NOT NULL, 
	PRIMARY KEY (order_id)
);
INSERT INTO "payments" VALUES('done','charged','20.00','BRL','2058-09-02 23:19:34.203027','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0);
INSERT INTO "payments" VALUES('parcel-queued','charged','20.00','BRL','2058-09-02 23:19:36.786875','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0);
INSERT INTO "payments" VALUES('parked','charged','20.00','BRL','2058-09-02 23:19:38.882722','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0);
INSERT INTO "payments" VALUES('on-topic','charged','20.00','BRL','2058-09-02 23:19:39.992245','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0);
INSERT INTO "payments" VALUES('charging','charging','20.00','BRL','2058-09-02 23:19:40.046899','default','[{"sku":"CAFE","quantity":2}]','[["Charge","{\"order\":\"charging\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"late\"}",["charging","charging/PedidoCriado",1,null]]]','Charge','2026-12-25 21:33:01.101288',1);
INSERT INTO "payments" VALUES('aborting','aborting','20.00','BRL','2058-09-02 23:19:40.091207','default','[{"sku":"CAFE","quantity":2}]','[["Charge","{\"order\":\"aborting\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"late\"}",["aborting","aborting/PedidoCriado",1,null]],["Refund","{\"order\":\"aborting\",\"amount\":\"20.00\",\"currency\":\"BRL\"}",["aborting","aborting/PedidoCancelado",1,null]]]','Charge','2026-12-25 21:33:01.130331',1);
CREATE INDEX ix_inbox_handled_at ON inbox (handled_at);
CREATE INDEX payments_due ON payments (next_call, due_at) WHERE due_at IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',4);
COMMIT;
