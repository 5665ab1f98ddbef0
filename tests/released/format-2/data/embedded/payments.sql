BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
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
INSERT INTO "checkpoints" VALUES('payments',7);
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
INSERT INTO "inbox" VALUES('payments','aborting/PedidoCriado','2026-12-01 12:00:00.597655','orders 37534c6a7d51daa2');
INSERT INTO "inbox" VALUES('payments','approval-in-outbox/PedidoCriado','2026-12-01 12:00:00.597655','orders 1d8f7032cd8fd269');
INSERT INTO "inbox" VALUES('payments','approval-unread/PedidoCriado','2026-12-01 12:00:00.597655','orders 2073d45dc086fec1');
INSERT INTO "inbox" VALUES('payments','charge-claimed/PedidoCriado','2026-12-01 12:00:00.597655','orders fabe14e7704a9bb7');
INSERT INTO "inbox" VALUES('payments','charge-queued/PedidoCriado','2026-12-01 12:00:00.597655','orders e098b8c9230df6ea');
INSERT INTO "inbox" VALUES('payments','charge-unanswered/PedidoCriado','2026-12-01 12:00:00.597655','orders 54e641d0e5633717');
INSERT INTO "inbox" VALUES('payments','charge-unrecorded/PedidoCriado','2026-12-01 12:00:00.597655','orders 8972dd3abcce6b76');
INSERT INTO "inbox" VALUES('payments','cobrança nº 7/注文/PedidoCriado','2026-12-01 12:00:00.597655','orders 3b087a64bd6e22ef');
INSERT INTO "inbox" VALUES('payments','confirm-unrecorded/PedidoCriado','2026-12-01 12:00:00.597655','orders 31de0c27dd5576a4');
INSERT INTO "inbox" VALUES('payments','create-unrecorded/PedidoCriado','2026-12-01 12:00:00.597655','orders 3764da0887cdb04f');
INSERT INTO "inbox" VALUES('payments','dead-letter/PedidoCriado','2026-12-01 12:00:00.597655','orders f843e3614ee644e7');
INSERT INTO "inbox" VALUES('payments','declined/PedidoCriado','2026-12-01 12:00:00.597655','orders 8f77dfa3ea626419');
INSERT INTO "inbox" VALUES('payments','estorno nº 8/返金/PedidoCriado','2026-12-01 12:00:00.597655','orders 2ef6882bd32cd36a');
INSERT INTO "inbox" VALUES('payments','offset-uncommitted/PedidoCriado','2026-12-01 12:00:00.597655','orders 4b284720a2cc3e18');
INSERT INTO "inbox" VALUES('payments','parcel-parked/PedidoCriado','2026-12-01 12:00:00.597655','orders 36c29bcb899184dd');
INSERT INTO "inbox" VALUES('payments','parcel-queued/PedidoCriado','2026-12-01 12:00:00.597655','orders 7ce1b2ce02f38a6a');
INSERT INTO "inbox" VALUES('payments','parcel-unrecorded/PedidoCriado','2026-12-01 12:00:00.597655','orders 2aaa5f82e0d34dca');
INSERT INTO "inbox" VALUES('payments','pix-paid-unrecorded/PedidoCriado','2026-12-01 12:00:00.597655','orders 93dcc418a89e4fa1');
INSERT INTO "inbox" VALUES('payments','pix-paid-while-voiding/PedidoCriado','2026-12-01 12:00:00.597655','orders b093001ad4f978c2');
INSERT INTO "inbox" VALUES('payments','pix-pending/PedidoCriado','2026-12-01 12:00:00.597655','orders cc4819585996a0dc');
INSERT INTO "inbox" VALUES('payments','pix-shipped/PedidoCriado','2026-12-01 12:00:00.597655','orders 873f01a84d991a37');
INSERT INTO "inbox" VALUES('payments','pix-voiding/PedidoCriado','2026-12-01 12:00:00.597655','orders d144fefc7b322728');
INSERT INTO "inbox" VALUES('payments','refund-parked/PedidoCriado','2026-12-01 12:00:00.597655','orders 2f8008ef3fe9fe82');
INSERT INTO "inbox" VALUES('payments','refund-pending/PedidoCriado','2026-12-01 12:00:00.597655','orders 28b6957e5c447b44');
INSERT INTO "inbox" VALUES('payments','refund-queued/PedidoCriado','2026-12-01 12:00:00.597655','orders f41c10074cfd065f');
INSERT INTO "inbox" VALUES('payments','refund-resolved/PedidoCriado','2026-12-01 12:00:00.597655','orders 4969ece471de08c7');
INSERT INTO "inbox" VALUES('payments','refund-unrecorded/PedidoCriado','2026-12-01 12:00:00.597655','orders 5a7c6a896ab17e24');
INSERT INTO "inbox" VALUES('payments','refunded/PedidoCriado','2026-12-01 12:00:00.597655','orders 2b092508e5fae16e');
INSERT INTO "inbox" VALUES('payments','shipped/PedidoCriado','2026-12-01 12:00:00.597655','orders 7d235776a8c284b6');
INSERT INTO "inbox" VALUES('payments','declined/PedidoCancelado','2026-12-01 12:00:00.815519','orders d71c5d8440499361');
INSERT INTO "inbox" VALUES('payments','estorno nº 8/返金/EstoqueIndisponivel','2026-12-01 12:00:00.815519','inventory e972c28938cda05a');
INSERT INTO "inbox" VALUES('payments','refund-parked/EstoqueIndisponivel','2026-12-01 12:00:00.815519','inventory 04ebcfd26bcc91a0');
INSERT INTO "inbox" VALUES('payments','refund-queued/EstoqueIndisponivel','2026-12-01 12:00:00.815519','inventory 3fb38ff7ab472741');
INSERT INTO "inbox" VALUES('payments','refund-resolved/EstoqueIndisponivel','2026-12-01 12:00:00.815519','inventory fabd34a7ce8eb2a7');
INSERT INTO "inbox" VALUES('payments','refund-unrecorded/EstoqueIndisponivel','2026-12-01 12:00:00.815519','inventory c591c8c9c20ad51c');
INSERT INTO "inbox" VALUES('payments','refunded/EstoqueIndisponivel','2026-12-01 12:00:00.815519','inventory 82e90032bdfed287');
INSERT INTO "inbox" VALUES('payments','estorno nº 8/返金/PedidoCancelado','2026-12-01 12:00:00.878586','orders f8f716d9e9c9b534');
INSERT INTO "inbox" VALUES('payments','refund-parked/PedidoCancelado','2026-12-01 12:00:00.878586','orders ee579434b438d6cf');
INSERT INTO "inbox" VALUES('payments','refund-queued/PedidoCancelado','2026-12-01 12:00:00.878586','orders 11944ad417380a7a');
INSERT INTO "inbox" VALUES('payments','refund-resolved/PedidoCancelado','2026-12-01 12:00:00.878586','orders 9dc7df3e04acd4bb');
INSERT INTO "inbox" VALUES('payments','refund-unrecorded/PedidoCancelado','2026-12-01 12:00:00.878586','orders 7dba23d451b5f81c');
INSERT INTO "inbox" VALUES('payments','refunded/PedidoCancelado','2026-12-01 12:00:00.878586','orders 6168aeb8b3ad57ac');
INSERT INTO "inbox" VALUES('payments','aborting/PedidoCancelado','2026-12-01 12:00:01.354615','orders 33f703b945930929');
INSERT INTO "inbox" VALUES('payments','refund-pending/EstoqueIndisponivel','2026-12-01 12:00:01.386356','inventory c78c1419c27eb506');
INSERT INTO "inbox" VALUES('payments','refund-pending/PedidoCancelado','2026-12-01 12:00:01.427949','orders e845e9fba9a53db5');
INSERT INTO "inbox" VALUES('payments','pix-paid-while-voiding/PedidoCancelado','2026-12-01 12:00:01.527090','orders 33f703b945930929');
INSERT INTO "inbox" VALUES('payments','pix-voiding/PedidoCancelado','2026-12-01 12:00:01.527090','orders 33f703b945930929');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	role TEXT NOT NULL, 
	written_at DATETIME NOT NULL, 
	topic TEXT NOT NULL, 
	"key" BLOB NOT NULL, 
	headers TEXT NOT NULL, 
	value BLOB NOT NULL
);
INSERT INTO "outbox" VALUES(28,'payments','2026-12-01 12:00:03.365974','saga.payments',X'617070726F76616C2D696E2D6F7574626F78','[["content-type","application/json"],["ce_specversion","1.0"],["ce_id","approval-in-outbox/PagamentoAprovado"],["ce_type","PagamentoAprovado"],["ce_source","payments"],["ce_subject","approval-in-outbox"],["ce_time","2026-12-01T12:00:03.365974+00:00"],["ce_causationid","approval-in-outbox/PedidoCriado"],["ce_hops","2"]]',X'7B22726567696F6E223A2264656661756C74222C226C696E6573223A5B7B22736B75223A2243414645222C227175616E74697479223A327D5D7D');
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
	attempts INTEGER NOT NULL, reference TEXT DEFAULT '' NOT NULL, next_action TEXT, waiting_since DATETIME, failed_refunds INTEGER DEFAULT '0' NOT NULL, refunded_by_operator BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (order_id)
);
INSERT INTO "payments" VALUES('aborting','aborting','20.00','BRL','2058-08-09 13:46:40.485677','default','[{"sku":"CAFE","quantity":2}]','[["Charge","{\"order\":\"aborting\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\",\"key\":\"aborting/charge\"}",["aborting","aborting/PedidoCriado",1,null],"2026-12-01T12:00:00.597655Z",null]]','Charge','2026-12-01 12:00:12.708900',1,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('approval-in-outbox','charged','20.00','BRL','2058-08-09 13:46:40.517939','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('approval-unread','charged','20.00','BRL','2058-08-09 13:46:40.513425','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('charge-claimed','charging','20.00','BRL','2058-08-09 13:46:40.474104','default','[{"sku":"CAFE","quantity":2}]','[["Charge","{\"order\":\"charge-claimed\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\",\"key\":\"charge-claimed/charge\"}",["charge-claimed","charge-claimed/PedidoCriado",1,null],"2026-12-01T12:00:00.597655Z",null]]','Charge','2026-12-01 12:00:12.694328',1,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('charge-queued','queued','20.00','BRL','2058-08-09 13:46:40.468728','default','[{"sku":"CAFE","quantity":2}]','[["Charge","{\"order\":\"charge-queued\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\",\"key\":\"charge-queued/charge\"}",["charge-queued","charge-queued/PedidoCriado",1,null],"2026-12-01T12:00:00.597655Z",null]]','Charge','2026-12-01 12:00:00.597655',0,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('charge-unanswered','charging','20.00','BRL','2058-08-09 13:46:40.479150','default','[{"sku":"CAFE","quantity":2}]','[["Charge","{\"order\":\"charge-unanswered\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"lost_reply\",\"key\":\"charge-unanswered/charge\"}",["charge-unanswered","charge-unanswered/PedidoCriado",1,null],"2026-12-01T12:00:00.597655Z","TimeoutError: the payment provider did not answer"]]','Charge','2026-12-01 12:00:01.886332',1,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('charge-unrecorded','charging','20.00','BRL','2058-08-09 13:46:40.476652','default','[{"sku":"CAFE","quantity":2}]','[["Charge","{\"order\":\"charge-unrecorded\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\",\"key\":\"charge-unrecorded/charge\"}",["charge-unrecorded","charge-unrecorded/PedidoCriado",1,null],"2026-12-01T12:00:00.597655Z",null]]','Charge','2026-12-01 12:00:12.698316',1,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('cobrança nº 7/注文','charging','20.00','BRL','2058-08-09 13:46:40.482376','default','[{"sku":"CAFE","quantity":2}]','[["Charge","{\"order\":\"cobrança nº 7/注文\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\",\"key\":\"~2c8596fc8ff67a8ec71e3dba2dd8145b/charge\"}",["cobrança nº 7/注文","cobrança nº 7/注文/PedidoCriado",1,null],"2026-12-01T12:00:00.597655Z",null]]','Charge','2026-12-01 12:00:12.707145',1,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('confirm-unrecorded','charging','20.00','BRL','2058-08-09 13:46:40.439827','default','[{"sku":"CAFE","quantity":2}]','[["Confirm","{\"order\":\"confirm-unrecorded\",\"reference\":\"confirm-unrecorded/charge\"}",["confirm-unrecorded","confirm-unrecorded/PedidoCriado",1,null],"2026-12-01T12:00:00.666571Z",null]]','Confirm','2026-12-01 12:00:13.224438',1,'confirm-unrecorded/charge',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('create-unrecorded','charging','20.00','BRL','2058-08-09 13:46:40.438647','default','[{"sku":"CAFE","quantity":2}]','[["Charge","{\"order\":\"create-unrecorded\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"pix\",\"key\":\"create-unrecorded/charge\"}",["create-unrecorded","create-unrecorded/PedidoCriado",1,null],"2026-12-01T12:00:00.597655Z",null]]','Charge','2026-12-01 12:00:12.658217',1,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('dead-letter','charged','20.00','BRL','2058-08-09 13:46:40.504333','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('declined','declined','20.00','BRL','2058-08-09 13:46:40.418768','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('estorno nº 8/返金','refunding','20.00','BRL','2058-08-09 13:46:40.467375','default','[{"sku":"NONE","quantity":2}]','[["Refund","{\"order\":\"estorno nº 8/返金\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"key\":\"~647613c8067a5d6e5b1b92d045d85c03/refund\",\"reference\":\"\"}",["estorno nº 8/返金","estorno nº 8/返金/EstoqueIndisponivel",3,null],"2026-12-01T12:00:00.815519Z",null]]','Refund','2026-12-01 12:00:13.272648',1,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('offset-uncommitted','charged','20.00','BRL','2058-08-09 13:46:40.505579','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('parcel-parked','charged','20.00','BRL','2058-08-09 13:46:40.497749','carrier_refuses','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('parcel-queued','charged','20.00','BRL','2058-08-09 13:46:40.491357','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('parcel-unrecorded','charged','20.00','BRL','2058-08-09 13:46:40.494005','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('pix-paid-unrecorded','awaiting','20.00','BRL','2058-08-09 13:46:40.430874','default','[{"sku":"CAFE","quantity":2}]','[["Confirm","{\"order\":\"pix-paid-unrecorded\",\"reference\":\"pix-paid-unrecorded/charge\"}",["pix-paid-unrecorded","pix-paid-unrecorded/PedidoCriado",1,null],"2026-12-01T12:00:01.200067Z",null]]','Confirm','2026-12-01 12:00:03.200067',0,'pix-paid-unrecorded/charge','POST /payments/pix-paid-unrecorded/pay','2026-12-01 12:00:01.200067',0,0);
INSERT INTO "payments" VALUES('pix-paid-while-voiding','voiding','20.00','BRL','2058-08-09 13:46:40.437205','default','[{"sku":"CAFE","quantity":2}]','[["Void","{\"order\":\"pix-paid-while-voiding\",\"reference\":\"pix-paid-while-voiding/charge\"}",["pix-paid-while-voiding","pix-paid-while-voiding/PedidoCancelado",1,null],"2026-12-01T12:00:01.527090Z",null]]','Void','2026-12-01 12:00:01.527090',0,'pix-paid-while-voiding/charge','POST /payments/pix-paid-while-voiding/pay','2026-12-01 12:00:01.219767',0,0);
INSERT INTO "payments" VALUES('pix-pending','awaiting','20.00','BRL','2058-08-09 13:46:40.424780','default','[{"sku":"CAFE","quantity":2}]','[["Confirm","{\"order\":\"pix-pending\",\"reference\":\"pix-pending/charge\"}",["pix-pending","pix-pending/PedidoCriado",1,null],"2026-12-01T12:00:01.172139Z",null]]','Confirm','2026-12-01 12:00:03.172139',0,'pix-pending/charge','POST /payments/pix-pending/pay','2026-12-01 12:00:01.172139',0,0);
INSERT INTO "payments" VALUES('pix-shipped','charged','20.00','BRL','2058-08-09 13:46:40.423586','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0,'pix-shipped/charge','POST /payments/pix-shipped/pay','2026-12-01 12:00:01.162981',0,0);
INSERT INTO "payments" VALUES('pix-voiding','voiding','20.00','BRL','2058-08-09 13:46:40.433572','default','[{"sku":"CAFE","quantity":2}]','[["Void","{\"order\":\"pix-voiding\",\"reference\":\"pix-voiding/charge\"}",["pix-voiding","pix-voiding/PedidoCancelado",1,null],"2026-12-01T12:00:01.527090Z",null]]','Void','2026-12-01 12:00:01.527090',0,'pix-voiding/charge','POST /payments/pix-voiding/pay','2026-12-01 12:00:01.210014',0,0);
INSERT INTO "payments" VALUES('refund-parked','refund_failed','20.00','BRL','2058-08-09 13:46:40.447187','default','[{"sku":"NONE","quantity":2}]','[["Refund","{\"order\":\"refund-parked\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"key\":\"refund-parked/refund/2\",\"reference\":\"\"}",["refund-parked","refund-parked/EstoqueIndisponivel",3,null],"2026-12-01T12:00:01.254135Z","the charge is disputed"]]','Refund','9000-01-01 00:00:00.000000',1,'',NULL,NULL,1,0);
INSERT INTO "payments" VALUES('refund-pending','refunding','20.00','BRL','2058-08-09 13:46:40.443822','default','[{"sku":"NONE","quantity":2}]','[["CheckRefund","{\"order\":\"refund-pending\",\"reference\":\"refund-pending/charge\",\"key\":\"refund-pending/refund\"}",["refund-pending","refund-pending/EstoqueIndisponivel",3,null],"2026-12-01T12:00:01.490752Z",null]]','CheckRefund','2026-12-01 12:00:03.490752',0,'refund-pending/charge',NULL,'2026-12-01 12:00:01.490752',0,0);
INSERT INTO "payments" VALUES('refund-queued','refunding','20.00','BRL','2058-08-09 13:46:40.459670','default','[{"sku":"NONE","quantity":2}]','[["Refund","{\"order\":\"refund-queued\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"key\":\"refund-queued/refund\",\"reference\":\"\"}",["refund-queued","refund-queued/EstoqueIndisponivel",3,null],"2026-12-01T12:00:00.815519Z",null]]','Refund','2026-12-01 12:00:00.815519',0,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('refund-resolved','refunded','20.00','BRL','2058-08-09 13:46:40.457423','default','[{"sku":"NONE","quantity":2}]','[]',NULL,NULL,0,'',NULL,NULL,1,1);
INSERT INTO "payments" VALUES('refund-unrecorded','refunding','20.00','BRL','2058-08-09 13:46:40.465848','default','[{"sku":"NONE","quantity":2}]','[["Refund","{\"order\":\"refund-unrecorded\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"key\":\"refund-unrecorded/refund\",\"reference\":\"\"}",["refund-unrecorded","refund-unrecorded/EstoqueIndisponivel",3,null],"2026-12-01T12:00:00.815519Z",null]]','Refund','2026-12-01 12:00:13.270574',1,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('refunded','refunded','20.00','BRL','2058-08-09 13:46:40.421473','default','[{"sku":"NONE","quantity":2}]','[]',NULL,NULL,0,'',NULL,NULL,0,0);
INSERT INTO "payments" VALUES('shipped','charged','20.00','BRL','2058-08-09 13:46:40.407687','default','[{"sku":"CAFE","quantity":2}]','[]',NULL,NULL,0,'',NULL,NULL,0,0);
CREATE TABLE providers (
	role TEXT NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (role)
);
CREATE INDEX ix_inbox_handled_at ON inbox (handled_at);
CREATE INDEX payments_due ON payments (next_call, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX payments_reference ON payments (reference) WHERE reference != '';
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',28);
COMMIT;
