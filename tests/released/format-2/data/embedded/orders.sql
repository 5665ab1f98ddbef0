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
INSERT INTO "alembic_version_chassis" VALUES('0005');
CREATE TABLE checkpoints (
	role TEXT NOT NULL, 
	number BIGINT NOT NULL, 
	PRIMARY KEY (role)
);
INSERT INTO "checkpoints" VALUES('orders',7);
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
	"offset" BIGINT NOT NULL, traceback TEXT, 
	PRIMARY KEY (id)
);
CREATE TABLE inbox (
	role TEXT NOT NULL, 
	event_id TEXT NOT NULL, 
	handled_at DATETIME NOT NULL, digest TEXT, 
	PRIMARY KEY (role, event_id)
);
INSERT INTO "inbox" VALUES('orders','declined/PagamentoRecusado','2026-12-01 12:00:00.738468','payments bff619627f2b49d4');
INSERT INTO "inbox" VALUES('orders','estorno nº 8/返金/EstoqueIndisponivel','2026-12-01 12:00:00.788724','inventory e972c28938cda05a');
INSERT INTO "inbox" VALUES('orders','refund-parked/EstoqueIndisponivel','2026-12-01 12:00:00.788724','inventory 04ebcfd26bcc91a0');
INSERT INTO "inbox" VALUES('orders','refund-queued/EstoqueIndisponivel','2026-12-01 12:00:00.788724','inventory 3fb38ff7ab472741');
INSERT INTO "inbox" VALUES('orders','refund-resolved/EstoqueIndisponivel','2026-12-01 12:00:00.788724','inventory fabd34a7ce8eb2a7');
INSERT INTO "inbox" VALUES('orders','refund-unrecorded/EstoqueIndisponivel','2026-12-01 12:00:00.788724','inventory c591c8c9c20ad51c');
INSERT INTO "inbox" VALUES('orders','refunded/EstoqueIndisponivel','2026-12-01 12:00:00.788724','inventory 82e90032bdfed287');
INSERT INTO "inbox" VALUES('orders','parcel-parked/EntregaAgendada','2026-12-01 12:00:00.846406','logistics df88f5df21ca51f1');
INSERT INTO "inbox" VALUES('orders','parcel-queued/EntregaAgendada','2026-12-01 12:00:00.846406','logistics 370f8089f53814b3');
INSERT INTO "inbox" VALUES('orders','parcel-unrecorded/EntregaAgendada','2026-12-01 12:00:00.846406','logistics be4918bff81034c5');
INSERT INTO "inbox" VALUES('orders','shipped/EntregaAgendada','2026-12-01 12:00:00.846406','logistics 43ec3670e82ead15');
INSERT INTO "inbox" VALUES('orders','refund-pending/EstoqueIndisponivel','2026-12-01 12:00:01.378290','inventory c78c1419c27eb506');
INSERT INTO "inbox" VALUES('orders','shipped/EntregaDespachada','2026-12-01 12:00:01.378290','logistics bc6807c591c1d8b8');
INSERT INTO "inbox" VALUES('orders','pix-shipped/EntregaAgendada','2026-12-01 12:00:01.704630','logistics f5a99f3487ab27e3');
INSERT INTO "inbox" VALUES('orders','pix-shipped/EntregaDespachada','2026-12-01 12:00:01.851965','logistics 5c7554af4e376e48');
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
INSERT INTO "orders" VALUES('shipped','shipped',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','71f9a0519eccc00067eb998fc5258b11',NULL,'2026-12-01 12:00:00.407687','2058-08-09 13:46:40.407687','2026-12-01 12:00:00.846406');
INSERT INTO "orders" VALUES('declined','cancelled','payment_declined',NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','20eb121b874dbb05918500ed97602d91',NULL,'2026-12-01 12:00:00.418768','2058-08-09 13:46:40.418768','2026-12-01 12:00:00.738468');
INSERT INTO "orders" VALUES('refunded','cancelled','out_of_stock',NULL,'default','BRL','20.00','[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]','d21633dac63a31ebc4ca55f4ccba0ca5',NULL,'2026-12-01 12:00:00.421473','2058-08-09 13:46:40.421473','2026-12-01 12:00:00.788724');
INSERT INTO "orders" VALUES('pix-shipped','shipped',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','974ee90d155213fa596289a795f03f72',NULL,'2026-12-01 12:00:00.423586','2058-08-09 13:46:40.423586','2026-12-01 12:00:01.704630');
INSERT INTO "orders" VALUES('pix-pending','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','974ee90d155213fa596289a795f03f72',NULL,'2026-12-01 12:00:00.424780','2058-08-09 13:46:40.424780',NULL);
INSERT INTO "orders" VALUES('pix-paid-unrecorded','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','974ee90d155213fa596289a795f03f72',NULL,'2026-12-01 12:00:00.430874','2058-08-09 13:46:40.430874',NULL);
INSERT INTO "orders" VALUES('pix-voiding','cancelled','customer',NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','974ee90d155213fa596289a795f03f72',NULL,'2026-12-01 12:00:00.433572','2058-08-09 13:46:40.433572','2026-12-01 12:00:01.478794');
INSERT INTO "orders" VALUES('pix-paid-while-voiding','cancelled','customer',NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','974ee90d155213fa596289a795f03f72',NULL,'2026-12-01 12:00:00.437205','2058-08-09 13:46:40.437205','2026-12-01 12:00:01.483596');
INSERT INTO "orders" VALUES('create-unrecorded','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','974ee90d155213fa596289a795f03f72',NULL,'2026-12-01 12:00:00.438647','2058-08-09 13:46:40.438647',NULL);
INSERT INTO "orders" VALUES('confirm-unrecorded','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','c44b689ef41da230695c9e546c1569fa',NULL,'2026-12-01 12:00:00.439827','2058-08-09 13:46:40.439827',NULL);
INSERT INTO "orders" VALUES('refund-pending','cancelled','out_of_stock',NULL,'default','BRL','20.00','[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]','f5acc117c45ed9fd440943677c02e523',NULL,'2026-12-01 12:00:00.443822','2058-08-09 13:46:40.443822','2026-12-01 12:00:01.378290');
INSERT INTO "orders" VALUES('refund-parked','cancelled','out_of_stock',NULL,'default','BRL','20.00','[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]','a911ea2fcea098f7af567616e5d2b9bc',NULL,'2026-12-01 12:00:00.447187','2058-08-09 13:46:40.447187','2026-12-01 12:00:00.788724');
INSERT INTO "orders" VALUES('refund-resolved','cancelled','out_of_stock',NULL,'default','BRL','20.00','[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]','a911ea2fcea098f7af567616e5d2b9bc',NULL,'2026-12-01 12:00:00.457423','2058-08-09 13:46:40.457423','2026-12-01 12:00:00.788724');
INSERT INTO "orders" VALUES('refund-queued','cancelled','out_of_stock',NULL,'default','BRL','20.00','[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]','d21633dac63a31ebc4ca55f4ccba0ca5',NULL,'2026-12-01 12:00:00.459670','2058-08-09 13:46:40.459670','2026-12-01 12:00:00.788724');
INSERT INTO "orders" VALUES('refund-unrecorded','cancelled','out_of_stock',NULL,'default','BRL','20.00','[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]','d21633dac63a31ebc4ca55f4ccba0ca5',NULL,'2026-12-01 12:00:00.465848','2058-08-09 13:46:40.465848','2026-12-01 12:00:00.788724');
INSERT INTO "orders" VALUES('estorno nº 8/返金','cancelled','out_of_stock',NULL,'default','BRL','20.00','[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]','d21633dac63a31ebc4ca55f4ccba0ca5',NULL,'2026-12-01 12:00:00.467375','2058-08-09 13:46:40.467375','2026-12-01 12:00:00.788724');
INSERT INTO "orders" VALUES('charge-queued','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','71f9a0519eccc00067eb998fc5258b11',NULL,'2026-12-01 12:00:00.468728','2058-08-09 13:46:40.468728',NULL);
INSERT INTO "orders" VALUES('charge-claimed','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','71f9a0519eccc00067eb998fc5258b11',NULL,'2026-12-01 12:00:00.474104','2058-08-09 13:46:40.474104',NULL);
INSERT INTO "orders" VALUES('charge-unrecorded','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','71f9a0519eccc00067eb998fc5258b11',NULL,'2026-12-01 12:00:00.476652','2058-08-09 13:46:40.476652',NULL);
INSERT INTO "orders" VALUES('charge-unanswered','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','f984ac701fa9cf11671f8f7bc4f9e672',NULL,'2026-12-01 12:00:00.479150','2058-08-09 13:46:40.479150',NULL);
INSERT INTO "orders" VALUES('cobrança nº 7/注文','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','71f9a0519eccc00067eb998fc5258b11',NULL,'2026-12-01 12:00:00.482376','2058-08-09 13:46:40.482376',NULL);
INSERT INTO "orders" VALUES('aborting','cancelled','customer',NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','71f9a0519eccc00067eb998fc5258b11',NULL,'2026-12-01 12:00:00.485677','2058-08-09 13:46:40.485677','2026-12-01 12:00:01.274387');
INSERT INTO "orders" VALUES('parcel-queued','confirmed',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','71f9a0519eccc00067eb998fc5258b11',NULL,'2026-12-01 12:00:00.491357','2058-08-09 13:46:40.491357','2026-12-01 12:00:00.846406');
INSERT INTO "orders" VALUES('parcel-unrecorded','confirmed',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','71f9a0519eccc00067eb998fc5258b11',NULL,'2026-12-01 12:00:00.494005','2058-08-09 13:46:40.494005','2026-12-01 12:00:00.846406');
INSERT INTO "orders" VALUES('parcel-parked','confirmed',NULL,NULL,'carrier_refuses','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','c777219c53cad68fcadefdac8e795e81',NULL,'2026-12-01 12:00:00.497749','2058-08-09 13:46:40.497749','2026-12-01 12:00:00.846406');
INSERT INTO "orders" VALUES('dead-letter','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','71f9a0519eccc00067eb998fc5258b11',NULL,'2026-12-01 12:00:00.504333','2058-08-09 13:46:40.504333',NULL);
INSERT INTO "orders" VALUES('offset-uncommitted','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','71f9a0519eccc00067eb998fc5258b11',NULL,'2026-12-01 12:00:00.505579','2058-08-09 13:46:40.505579',NULL);
INSERT INTO "orders" VALUES('approval-unread','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','71f9a0519eccc00067eb998fc5258b11',NULL,'2026-12-01 12:00:00.513425','2058-08-09 13:46:40.513425',NULL);
INSERT INTO "orders" VALUES('approval-in-outbox','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','71f9a0519eccc00067eb998fc5258b11',NULL,'2026-12-01 12:00:00.517939','2058-08-09 13:46:40.517939',NULL);
INSERT INTO "orders" VALUES('order-unread','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','71f9a0519eccc00067eb998fc5258b11',NULL,'2026-12-01 12:00:03.367384','2058-08-09 13:46:43.367384',NULL);
INSERT INTO "orders" VALUES('published-and-in-outbox','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','71f9a0519eccc00067eb998fc5258b11',NULL,'2026-12-01 12:00:03.378933','2058-08-09 13:46:43.378933',NULL);
INSERT INTO "orders" VALUES('in-outbox','pending',NULL,NULL,'default','BRL','20.00','[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]','71f9a0519eccc00067eb998fc5258b11',NULL,'2026-12-01 12:00:03.382923','2058-08-09 13:46:43.382923',NULL);
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	role TEXT NOT NULL, 
	written_at DATETIME NOT NULL, 
	topic TEXT NOT NULL, 
	"key" BLOB NOT NULL, 
	headers TEXT NOT NULL, 
	value BLOB NOT NULL
);
INSERT INTO "outbox" VALUES(47,'orders','2026-12-01 12:00:03.379134','saga.orders',X'7075626C69736865642D616E642D696E2D6F7574626F78','[["content-type","application/json"],["ce_specversion","1.0"],["ce_id","published-and-in-outbox/PedidoCriado"],["ce_type","PedidoCriado"],["ce_source","orders"],["ce_subject","published-and-in-outbox"],["ce_time","2026-12-01T12:00:03.379134+00:00"],["ce_hops","1"]]',X'7B22637573746F6D6572223A6E756C6C2C22726567696F6E223A2264656661756C74222C2263757272656E6379223A2242524C222C22746F74616C223A2232302E3030222C227061796D656E745F746F6B656E223A226F6B222C226C696E6573223A5B7B22736B75223A2243414645222C227175616E74697479223A322C22756E69745F7072696365223A2231302E3030227D5D2C22646561646C696E65223A22323035382D30382D30395431333A34363A34332E3337383933335A227D');
INSERT INTO "outbox" VALUES(48,'orders','2026-12-01 12:00:03.383105','saga.orders',X'696E2D6F7574626F78','[["content-type","application/json"],["ce_specversion","1.0"],["ce_id","in-outbox/PedidoCriado"],["ce_type","PedidoCriado"],["ce_source","orders"],["ce_subject","in-outbox"],["ce_time","2026-12-01T12:00:03.383105+00:00"],["ce_hops","1"]]',X'7B22637573746F6D6572223A6E756C6C2C22726567696F6E223A2264656661756C74222C2263757272656E6379223A2242524C222C22746F74616C223A2232302E3030222C227061796D656E745F746F6B656E223A226F6B222C226C696E6573223A5B7B22736B75223A2243414645222C227175616E74697479223A322C22756E69745F7072696365223A2231302E3030227D5D2C22646561646C696E65223A22323035382D30382D30395431333A34363A34332E3338323932335A227D');
CREATE TABLE providers (
	role TEXT NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (role)
);
CREATE INDEX ix_inbox_handled_at ON inbox (handled_at);
CREATE UNIQUE INDEX orders_key ON orders (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX orders_open ON orders (deadline) WHERE status IN ('pending', 'confirmed');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',48);
COMMIT;
