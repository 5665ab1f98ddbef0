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
INSERT INTO "inbox" VALUES('orders','done/EntregaAgendada','2026-12-25 21:32:54.269758');
INSERT INTO "inbox" VALUES('orders','done/EntregaDespachada','2026-12-25 21:32:54.510010');
INSERT INTO "inbox" VALUES('orders','parcel-queued/EntregaAgendada','2026-12-25 21:32:56.830845');
CREATE TABLE orders (
	id TEXT NOT NULL, 
	status TEXT NOT NULL, 
	reason TEXT, 
	customer TEXT, 
	region TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	total TEXT NOT NULL, 
	lines TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	idempotency_key TEXT, 
	placed_at DATETIME, 
	deadline DATETIME, 
	decided_at DATETIME, 
	PRIMARY KEY (id)
);
INSERT INTO "orders" VALUES('done','shipped',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-25 21:32:54.203027','2058-09-02 23:19:34.203027','2026-12-25 21:32:54.269758');
INSERT INTO "orders" VALUES('parcel-queued','confirmed',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-25 21:32:56.786875','2058-09-02 23:19:36.786875','2026-12-25 21:32:56.830845');
INSERT INTO "orders" VALUES('parked','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-25 21:32:58.882722','2058-09-02 23:19:38.882722',NULL);
INSERT INTO "orders" VALUES('on-topic','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-25 21:32:59.992245','2058-09-02 23:19:39.992245',NULL);
INSERT INTO "orders" VALUES('charging','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','ea387c0cd7553031610ed699460b5732',NULL,'2026-12-25 21:33:00.046899','2058-09-02 23:19:40.046899',NULL);
INSERT INTO "orders" VALUES('aborting','cancelled','customer',NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','ea387c0cd7553031610ed699460b5732',NULL,'2026-12-25 21:33:00.091207','2058-09-02 23:19:40.091207','2026-12-25 21:33:00.139127');
INSERT INTO "orders" VALUES('in-outbox','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-25 21:33:01.153918','2058-09-02 23:19:41.153918',NULL);
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	role TEXT NOT NULL, 
	written_at DATETIME NOT NULL, 
	topic TEXT NOT NULL, 
	"key" BLOB NOT NULL, 
	headers TEXT NOT NULL, 
	value BLOB NOT NULL
);
INSERT INTO "outbox" VALUES(10,'orders','2026-12-25 21:33:01.154453','saga.orders',X'696E2D6F7574626F78','[["content-type","application/json"],["ce_specversion","1.0"],["ce_id","in-outbox/PedidoCriado"],["ce_type","PedidoCriado"],["ce_source","orders"],["ce_subject","in-outbox"],["ce_time","2026-12-25T21:33:01.154453+00:00"],["ce_hops","1"]]',X'7B22637573746F6D6572223A6E756C6C2C22726567696F6E223A2264656661756C74222C2263757272656E6379223A2242524C222C22746F74616C223A2232302E3030222C227061796D656E745F746F6B656E223A226F6B222C226C696E6573223A5B7B22736B75223A2243414645222C227175616E74697479223A322C22756E69745F7072696365223A2231302E3030227D5D2C22646561646C696E65223A22323035382D30392D30325432333A31393A34312E3135333931385A227D');
CREATE INDEX ix_inbox_handled_at ON inbox (handled_at);
CREATE UNIQUE INDEX orders_key ON orders (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX orders_open ON orders (deadline) WHERE status IN ('pending', 'confirmed');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',10);
COMMIT;
