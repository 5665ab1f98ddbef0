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
INSERT INTO "inbox" VALUES('orders','declined/PagamentoRecusado','2026-12-26 18:35:05.001818');
INSERT INTO "inbox" VALUES('orders','refunded/EstoqueIndisponivel','2026-12-26 18:35:05.002323');
INSERT INTO "inbox" VALUES('orders','shipped/EntregaAgendada','2026-12-26 18:35:05.003434');
INSERT INTO "inbox" VALUES('orders','shipped/EntregaDespachada','2026-12-26 18:35:05.005858');
INSERT INTO "inbox" VALUES('orders','parcel-unrecorded/EntregaAgendada','2026-12-26 18:35:05.008080');
INSERT INTO "inbox" VALUES('orders','parcel-queued/EntregaAgendada','2026-12-26 18:35:05.011110');
INSERT INTO "inbox" VALUES('orders','refund-unrecorded/EstoqueIndisponivel','2026-12-26 18:35:05.013433');
INSERT INTO "inbox" VALUES('orders','refund-queued/EstoqueIndisponivel','2026-12-26 18:35:05.015655');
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
INSERT INTO "orders" VALUES('shipped','shipped',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-26 18:35:05.000000','2122-01-19 23:55:05.000000','2026-12-26 18:35:05.003434');
INSERT INTO "orders" VALUES('declined','cancelled','payment_declined',NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','63bf1b2ed4334f367b40e4359a59bcd2',NULL,'2026-12-26 18:35:05.000202','2122-01-19 23:55:05.000202','2026-12-26 18:35:05.001818');
INSERT INTO "orders" VALUES('refunded','cancelled','out_of_stock',NULL,'default','BRL','20.00','[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]','a675e0256c8207214e9483c9eaca219c',NULL,'2026-12-26 18:35:05.000404','2122-01-19 23:55:05.000404','2026-12-26 18:35:05.002323');
INSERT INTO "orders" VALUES('parcel-unrecorded','confirmed',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-26 18:35:05.006565','2122-01-19 23:55:05.006565','2026-12-26 18:35:05.008080');
INSERT INTO "orders" VALUES('parcel-queued','confirmed',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-26 18:35:05.009595','2122-01-19 23:55:05.009595','2026-12-26 18:35:05.011110');
INSERT INTO "orders" VALUES('refund-unrecorded','cancelled','out_of_stock',NULL,'default','BRL','20.00','[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]','a675e0256c8207214e9483c9eaca219c',NULL,'2026-12-26 18:35:05.012423','2122-01-19 23:55:05.012423','2026-12-26 18:35:05.013433');
INSERT INTO "orders" VALUES('refund-queued','cancelled','out_of_stock',NULL,'default','BRL','20.00','[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]','a675e0256c8207214e9483c9eaca219c',NULL,'2026-12-26 18:35:05.014645','2122-01-19 23:55:05.014645','2026-12-26 18:35:05.015655');
INSERT INTO "orders" VALUES('parked','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-26 18:35:05.016564','2122-01-19 23:55:05.016564',NULL);
INSERT INTO "orders" VALUES('charge-unrecorded','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-26 18:35:05.017776','2122-01-19 23:55:05.017776',NULL);
INSERT INTO "orders" VALUES('aborting','cancelled','customer',NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-26 18:35:05.017978','2122-01-19 23:55:05.017978','2026-12-26 18:35:05.019291');
INSERT INTO "orders" VALUES('cobrança nº 7/注文','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-26 18:35:05.018180','2122-01-19 23:55:05.018180',NULL);
INSERT INTO "orders" VALUES('charge-claimed','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-26 18:35:05.019392','2122-01-19 23:55:05.019392',NULL);
INSERT INTO "orders" VALUES('approval-unread','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-26 18:35:05.020200','2122-01-19 23:55:05.020200',NULL);
INSERT INTO "orders" VALUES('charge-queued','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-26 18:35:05.021210','2122-01-19 23:55:05.021210',NULL);
INSERT INTO "orders" VALUES('offset-uncommitted','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-26 18:35:05.021513','2122-01-19 23:55:05.021513',NULL);
INSERT INTO "orders" VALUES('order-unread','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-26 18:35:05.021816','2122-01-19 23:55:05.021816',NULL);
INSERT INTO "orders" VALUES('in-outbox','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','d00e0cb8bea4cc3c51c8b0fccff4bd91',NULL,'2026-12-26 18:35:05.022018','2122-01-19 23:55:05.022018',NULL);
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	role TEXT NOT NULL, 
	written_at DATETIME NOT NULL, 
	topic TEXT NOT NULL, 
	"key" BLOB NOT NULL, 
	headers TEXT NOT NULL, 
	value BLOB NOT NULL
);
INSERT INTO "outbox" VALUES(25,'orders','2026-12-26 18:35:05.022119','saga.orders',X'696E2D6F7574626F78','[["content-type","application/json"],["ce_specversion","1.0"],["ce_id","in-outbox/PedidoCriado"],["ce_type","PedidoCriado"],["ce_source","orders"],["ce_subject","in-outbox"],["ce_time","2026-12-26T18:35:05.022119+00:00"],["ce_hops","1"]]',X'7B22637573746F6D6572223A6E756C6C2C22726567696F6E223A2264656661756C74222C2263757272656E6379223A2242524C222C22746F74616C223A2232302E3030222C227061796D656E745F746F6B656E223A226F6B222C226C696E6573223A5B7B22736B75223A2243414645222C227175616E74697479223A322C22756E69745F7072696365223A2231302E3030227D5D2C22646561646C696E65223A22323132322D30312D31395432333A35353A30352E3032323031385A227D');
CREATE INDEX ix_inbox_handled_at ON inbox (handled_at);
CREATE UNIQUE INDEX orders_key ON orders (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX orders_open ON orders (deadline) WHERE status IN ('pending', 'confirmed');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',25);
COMMIT;
