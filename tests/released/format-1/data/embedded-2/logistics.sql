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
CREATE TABLE deliveries (
	order_id TEXT NOT NULL, 
	status TEXT NOT NULL, 
	region TEXT NOT NULL, 
	counted BOOLEAN NOT NULL, 
	parcels INTEGER NOT NULL, 
	collected TEXT NOT NULL, 
	PRIMARY KEY (order_id)
);
INSERT INTO "deliveries" VALUES('declined','void','',0,0,'[]');
INSERT INTO "deliveries" VALUES('shipped','dispatched','default',0,1,'[1]');
INSERT INTO "deliveries" VALUES('refunded','void','',0,0,'[]');
INSERT INTO "deliveries" VALUES('parcel-unrecorded','booked','default',0,1,'[]');
INSERT INTO "deliveries" VALUES('parcel-queued','booked','default',0,1,'[]');
INSERT INTO "deliveries" VALUES('refund-unrecorded','void','',0,0,'[]');
INSERT INTO "deliveries" VALUES('refund-queued','void','',0,0,'[]');
INSERT INTO "deliveries" VALUES('aborting','void','',0,0,'[]');
CREATE TABLE inbox (
	role TEXT NOT NULL, 
	event_id TEXT NOT NULL, 
	handled_at DATETIME NOT NULL, 
	PRIMARY KEY (role, event_id)
);
INSERT INTO "inbox" VALUES('logistics','declined/PedidoCancelado','2026-12-26 18:35:05.002525');
INSERT INTO "inbox" VALUES('logistics','shipped/EstoqueReservado','2026-12-26 18:35:05.002525');
INSERT INTO "inbox" VALUES('logistics','refunded/PedidoCancelado','2026-12-26 18:35:05.003636');
INSERT INTO "inbox" VALUES('decomposer','shipped/PedidoConfirmado','2026-12-26 18:35:05.004242');
INSERT INTO "inbox" VALUES('parcels','shipped/VolumeSolicitado/1','2026-12-26 18:35:05.004848');
INSERT INTO "inbox" VALUES('logistics','shipped/VolumeDespachado/1','2026-12-26 18:35:05.005454');
INSERT INTO "inbox" VALUES('logistics','parcel-unrecorded/EstoqueReservado','2026-12-26 18:35:05.007777');
INSERT INTO "inbox" VALUES('decomposer','parcel-unrecorded/PedidoConfirmado','2026-12-26 18:35:05.008383');
INSERT INTO "inbox" VALUES('parcels','parcel-unrecorded/VolumeSolicitado/1','2026-12-26 18:35:05.008888');
INSERT INTO "inbox" VALUES('logistics','parcel-queued/EstoqueReservado','2026-12-26 18:35:05.010807');
INSERT INTO "inbox" VALUES('decomposer','parcel-queued/PedidoConfirmado','2026-12-26 18:35:05.011413');
INSERT INTO "inbox" VALUES('parcels','parcel-queued/VolumeSolicitado/1','2026-12-26 18:35:05.011918');
INSERT INTO "inbox" VALUES('logistics','refund-unrecorded/PedidoCancelado','2026-12-26 18:35:05.013837');
INSERT INTO "inbox" VALUES('logistics','refund-queued/PedidoCancelado','2026-12-26 18:35:05.016059');
INSERT INTO "inbox" VALUES('logistics','aborting/PedidoCancelado','2026-12-26 18:35:05.019695');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	role TEXT NOT NULL, 
	written_at DATETIME NOT NULL, 
	topic TEXT NOT NULL, 
	"key" BLOB NOT NULL, 
	headers TEXT NOT NULL, 
	value BLOB NOT NULL
);
CREATE TABLE parcels (
	id TEXT NOT NULL, 
	status TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	tracking TEXT, 
	calls TEXT NOT NULL, 
	next_call TEXT, 
	due_at DATETIME, 
	attempts INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "parcels" VALUES('shipped#1','sent',1,'4B87F3A88C69','[]',NULL,NULL,0);
INSERT INTO "parcels" VALUES('parcel-unrecorded#1','requested',1,NULL,'[["Send","{\"parcel\":\"parcel-unrecorded#1\",\"order\":\"parcel-unrecorded\",\"contents\":{\"number\":1,\"warehouse\":\"main\",\"region\":\"default\",\"lines\":[{\"sku\":\"CAFE\",\"quantity\":2}]}}",["parcel-unrecorded","parcel-unrecorded/VolumeSolicitado/1",6,null]]]','Send','2026-12-26 18:35:17.009494',1);
INSERT INTO "parcels" VALUES('parcel-queued#1','requested',1,NULL,'[["Send","{\"parcel\":\"parcel-queued#1\",\"order\":\"parcel-queued\",\"contents\":{\"number\":1,\"warehouse\":\"main\",\"region\":\"default\",\"lines\":[{\"sku\":\"CAFE\",\"quantity\":2}]}}",["parcel-queued","parcel-queued/VolumeSolicitado/1",6,null]]]','Send','2026-12-26 18:35:05.011918',0);
CREATE TABLE slots (
	name TEXT NOT NULL, 
	available BIGINT NOT NULL, 
	booked BIGINT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE INDEX ix_inbox_handled_at ON inbox (handled_at);
CREATE INDEX parcels_due ON parcels (next_call, due_at) WHERE due_at IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',8);
COMMIT;
