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
INSERT INTO "inbox" VALUES('payments','declined/PedidoCriado','2026-12-26 18:35:05.000707');
INSERT INTO "inbox" VALUES('payments','refunded/PedidoCriado','2026-12-26 18:35:05.000707');
INSERT INTO "inbox" VALUES('payments','shipped/PedidoCriado','2026-12-26 18:35:05.000707');
INSERT INTO "inbox" VALUES('payments','declined/PedidoCancelado','2026-12-26 18:35:05.002727');
INSERT INTO "inbox" VALUES('payments','refunded/EstoqueIndisponivel','2026-12-26 18:35:05.002727');
INSERT INTO "inbox" VALUES('payments','refunded/PedidoCancelado','2026-12-26 18:35:05.003838');
INSERT INTO "inbox" VALUES('payments','parcel-unrecorded/PedidoCriado','2026-12-26 18:35:05.006767');
INSERT INTO "inbox" VALUES('payments','parcel-queued/PedidoCriado','2026-12-26 18:35:05.009797');
INSERT INTO "inbox" VALUES('payments','refund-unrecorded/PedidoCriado','2026-12-26 18:35:05.012625');
INSERT INTO "inbox" VALUES('payments','refund-unrecorded/EstoqueIndisponivel','2026-12-26 18:35:05.013534');
INSERT INTO "inbox" VALUES('payments','refund-unrecorded/PedidoCancelado','2026-12-26 18:35:05.013938');
INSERT INTO "inbox" VALUES('payments','refund-queued/PedidoCriado','2026-12-26 18:35:05.014847');
INSERT INTO "inbox" VALUES('payments','refund-queued/EstoqueIndisponivel','2026-12-26 18:35:05.015756');
INSERT INTO "inbox" VALUES('payments','refund-queued/PedidoCancelado','2026-12-26 18:35:05.016160');
INSERT INTO "inbox" VALUES('payments','parked/PedidoCriado','2026-12-26 18:35:05.016766');
INSERT INTO "inbox" VALUES('payments','aborting/PedidoCriado','2026-12-26 18:35:05.018382');
INSERT INTO "inbox" VALUES('payments','charge-unrecorded/PedidoCriado','2026-12-26 18:35:05.018382');
INSERT INTO "inbox" VALUES('payments','cobrança nº 7/注文/PedidoCriado','2026-12-26 18:35:05.018382');
INSERT INTO "inbox" VALUES('payments','aborting/PedidoCancelado','2026-12-26 18:35:05.019796');
INSERT INTO "inbox" VALUES('payments','charge-claimed/PedidoCriado','2026-12-26 18:35:05.019796');
INSERT INTO "inbox" VALUES('payments','approval-unread/PedidoCriado','2026-12-26 18:35:05.020402');
INSERT INTO "inbox" VALUES('payments','charge-queued/PedidoCriado','2026-12-26 18:35:05.021412');
INSERT INTO "inbox" VALUES('payments','offset-uncommitted/PedidoCriado','2026-12-26 18:35:05.021715');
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
INSERT INTO "payments" VALUES('declined','declined','20.00','BRL','2122-01-19 23:55:05.000202','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0);
INSERT INTO "payments" VALUES('refunded','refunded','20.00','BRL','2122-01-19 23:55:05.000404','default','[{"sku":"NONE","quantity":2}]','[]',NULL,NULL,0);
INSERT INTO "payments" VALUES('shipped','charged','20.00','BRL','2122-01-19 23:55:05.000000','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0);
INSERT INTO "payments" VALUES('parcel-unrecorded','charged','20.00','BRL','2122-01-19 23:55:05.006565','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0);
INSERT INTO "payments" VALUES('parcel-queued','charged','20.00','BRL','2122-01-19 23:55:05.009595','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0);
INSERT INTO "payments" VALUES('refund-unrecorded','refunding','20.00','BRL','2122-01-19 23:55:05.012423','default','[{"sku":"NONE","quantity":2}]','[["Refund","{\"order\":\"refund-unrecorded\",\"amount\":\"20.00\",\"currency\":\"BRL\"}",["refund-unrecorded","refund-unrecorded/EstoqueIndisponivel",3,null]]]','Refund','2026-12-26 18:35:17.014443',1);
INSERT INTO "payments" VALUES('refund-queued','refunding','20.00','BRL','2122-01-19 23:55:05.014645','default','[{"sku":"NONE","quantity":2}]','[["Refund","{\"order\":\"refund-queued\",\"amount\":\"20.00\",\"currency\":\"BRL\"}",["refund-queued","refund-queued/EstoqueIndisponivel",3,null]]]','Refund','2026-12-26 18:35:05.015756',0);
INSERT INTO "payments" VALUES('parked','charged','20.00','BRL','2122-01-19 23:55:05.016564','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0);
INSERT INTO "payments" VALUES('aborting','aborting','20.00','BRL','2122-01-19 23:55:05.017978','default','[{"sku":"CAFE","quantity":2}]','[["Charge","{\"order\":\"aborting\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\"}",["aborting","aborting/PedidoCriado",1,null]],["Refund","{\"order\":\"aborting\",\"amount\":\"20.00\",\"currency\":\"BRL\"}",["aborting","aborting/PedidoCancelado",1,null]]]','Charge','2026-12-26 18:35:17.018584',1);
INSERT INTO "payments" VALUES('charge-unrecorded','charging','20.00','BRL','2122-01-19 23:55:05.017776','default','[{"sku":"CAFE","quantity":2}]','[["Charge","{\"order\":\"charge-unrecorded\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\"}",["charge-unrecorded","charge-unrecorded/PedidoCriado",1,null]]]','Charge','2026-12-26 18:35:17.018584',1);
INSERT INTO "payments" VALUES('cobrança nº 7/注文','charging','20.00','BRL','2122-01-19 23:55:05.018180','default','[{"sku":"CAFE","quantity":2}]','[["Charge","{\"order\":\"cobrança nº 7/注文\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\"}",["cobrança nº 7/注文","cobrança nº 7/注文/PedidoCriado",1,null]]]','Charge','2026-12-26 18:35:17.018584',1);
INSERT INTO "payments" VALUES('charge-claimed','charging','20.00','BRL','2122-01-19 23:55:05.019392','default','[{"sku":"CAFE","quantity":2}]','[["Charge","{\"order\":\"charge-claimed\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\"}",["charge-claimed","charge-claimed/PedidoCriado",1,null]]]','Charge','2026-12-26 18:35:17.020099',1);
INSERT INTO "payments" VALUES('approval-unread','charged','20.00','BRL','2122-01-19 23:55:05.020200','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0);
INSERT INTO "payments" VALUES('charge-queued','queued','20.00','BRL','2122-01-19 23:55:05.021210','default','[{"sku":"CAFE","quantity":2}]','[["Charge","{\"order\":\"charge-queued\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\"}",["charge-queued","charge-queued/PedidoCriado",1,null]]]','Charge','2026-12-26 18:35:05.021412',0);
INSERT INTO "payments" VALUES('offset-uncommitted','queued','20.00','BRL','2122-01-19 23:55:05.021513','default','[{"sku":"CAFE","quantity":2}]','[["Charge","{\"order\":\"offset-uncommitted\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\"}",["offset-uncommitted","offset-uncommitted/PedidoCriado",1,null]]]','Charge','2026-12-26 18:35:05.021715',0);
CREATE INDEX ix_inbox_handled_at ON inbox (handled_at);
CREATE INDEX payments_due ON payments (next_call, due_at) WHERE due_at IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',10);
COMMIT;
