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
INSERT INTO "checkpoints" VALUES('inventory',7);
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
INSERT INTO "dead_letters" VALUES('7c921454a8ad683c','inventory','TooManyHops: over 1 hops from its first cause, so probably in a loop','2026-12-01 12:00:01.045436','saga.payments',X'646561642D6C6574746572','[["content-type","application/json"],["ce_specversion","1.0"],["ce_id","dead-letter/PagamentoAprovado"],["ce_type","PagamentoAprovado"],["ce_source","payments"],["ce_subject","dead-letter"],["ce_time","2026-12-01T12:00:01.024634+00:00"],["ce_causationid","dead-letter/PedidoCriado"],["ce_hops","2"]]',X'7B22726567696F6E223A2264656661756C74222C226C696E6573223A5B7B22736B75223A2243414645222C227175616E74697479223A327D5D7D',0,11,'  File "/app/chassis/failure.py", line 58, in isolate
    await work(items)
  File "/app/chassis/inbox.py", line 51, in handle
    await node.handle([node.role.read(record, node.settings.max_hops) for record in records])
                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/app/chassis/inbox.py", line 51, in <listcomp>
    await node.handle([node.role.read(record, node.settings.max_hops) for record in records])
                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/app/chassis/role.py", line 128, in read
    raise TooManyHops(f"over {max_hops} hops from its first cause, so probably in a loop")
');
CREATE TABLE inbox (
	role TEXT NOT NULL, 
	event_id TEXT NOT NULL, 
	handled_at DATETIME NOT NULL, digest TEXT, 
	PRIMARY KEY (role, event_id)
);
INSERT INTO "inbox" VALUES('inventory','estorno nº 8/返金/PagamentoAprovado','2026-12-01 12:00:00.747757','payments 5974270329b2f486');
INSERT INTO "inbox" VALUES('inventory','parcel-parked/PagamentoAprovado','2026-12-01 12:00:00.747757','payments 5f077d3b162a3d6d');
INSERT INTO "inbox" VALUES('inventory','parcel-queued/PagamentoAprovado','2026-12-01 12:00:00.747757','payments 463a327dbead94b4');
INSERT INTO "inbox" VALUES('inventory','parcel-unrecorded/PagamentoAprovado','2026-12-01 12:00:00.747757','payments 296be0ebf03c1ea7');
INSERT INTO "inbox" VALUES('inventory','refund-parked/PagamentoAprovado','2026-12-01 12:00:00.747757','payments 88728968badcc9fb');
INSERT INTO "inbox" VALUES('inventory','refund-queued/PagamentoAprovado','2026-12-01 12:00:00.747757','payments 865304ab5cc602ae');
INSERT INTO "inbox" VALUES('inventory','refund-resolved/PagamentoAprovado','2026-12-01 12:00:00.747757','payments dcabf462ea9e3ce4');
INSERT INTO "inbox" VALUES('inventory','refund-unrecorded/PagamentoAprovado','2026-12-01 12:00:00.747757','payments f9c26f1da21618bd');
INSERT INTO "inbox" VALUES('inventory','refunded/PagamentoAprovado','2026-12-01 12:00:00.747757','payments f3fc70017726e373');
INSERT INTO "inbox" VALUES('inventory','shipped/PagamentoAprovado','2026-12-01 12:00:00.747757','payments 8e17f4ef162bb21c');
INSERT INTO "inbox" VALUES('inventory','declined/PedidoCancelado','2026-12-01 12:00:00.798145','orders d71c5d8440499361');
INSERT INTO "inbox" VALUES('inventory','estorno nº 8/返金/PedidoCancelado','2026-12-01 12:00:00.851507','orders f8f716d9e9c9b534');
INSERT INTO "inbox" VALUES('inventory','refund-parked/PedidoCancelado','2026-12-01 12:00:00.851507','orders ee579434b438d6cf');
INSERT INTO "inbox" VALUES('inventory','refund-queued/PedidoCancelado','2026-12-01 12:00:00.851507','orders 11944ad417380a7a');
INSERT INTO "inbox" VALUES('inventory','refund-resolved/PedidoCancelado','2026-12-01 12:00:00.851507','orders 9dc7df3e04acd4bb');
INSERT INTO "inbox" VALUES('inventory','refund-unrecorded/PedidoCancelado','2026-12-01 12:00:00.851507','orders 7dba23d451b5f81c');
INSERT INTO "inbox" VALUES('inventory','refunded/PedidoCancelado','2026-12-01 12:00:00.851507','orders 6168aeb8b3ad57ac');
INSERT INTO "inbox" VALUES('inventory','parcel-parked/PedidoConfirmado','2026-12-01 12:00:00.922042','orders b455e3ee620924a1');
INSERT INTO "inbox" VALUES('inventory','parcel-queued/PedidoConfirmado','2026-12-01 12:00:00.922042','orders bd1d2a5cde24bcfa');
INSERT INTO "inbox" VALUES('inventory','parcel-unrecorded/PedidoConfirmado','2026-12-01 12:00:00.922042','orders 8d6bae8b14dba2c9');
INSERT INTO "inbox" VALUES('inventory','shipped/PedidoConfirmado','2026-12-01 12:00:00.922042','orders 0e09b8884a8981dd');
INSERT INTO "inbox" VALUES('inventory','aborting/PedidoCancelado','2026-12-01 12:00:01.335221','orders 33f703b945930929');
INSERT INTO "inbox" VALUES('inventory','refund-pending/PagamentoAprovado','2026-12-01 12:00:01.335221','payments b2dd14bfe1e5a3fb');
INSERT INTO "inbox" VALUES('inventory','refund-pending/PedidoCancelado','2026-12-01 12:00:01.409376','orders e845e9fba9a53db5');
INSERT INTO "inbox" VALUES('inventory','pix-paid-while-voiding/PedidoCancelado','2026-12-01 12:00:01.516053','orders 33f703b945930929');
INSERT INTO "inbox" VALUES('inventory','pix-voiding/PedidoCancelado','2026-12-01 12:00:01.516053','orders 33f703b945930929');
INSERT INTO "inbox" VALUES('inventory','pix-shipped/PagamentoAprovado','2026-12-01 12:00:01.660740','payments 2ca7655c5f9789f4');
INSERT INTO "inbox" VALUES('inventory','pix-shipped/PedidoConfirmado','2026-12-01 12:00:01.734535','orders df043f4d1de3b81c');
INSERT INTO "inbox" VALUES('inventory','offset-uncommitted/PagamentoAprovado','2026-12-01 12:00:03.351940','payments 942de11b51d276f6');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	role TEXT NOT NULL, 
	written_at DATETIME NOT NULL, 
	topic TEXT NOT NULL, 
	"key" BLOB NOT NULL, 
	headers TEXT NOT NULL, 
	value BLOB NOT NULL
);
CREATE TABLE providers (
	role TEXT NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (role)
);
CREATE TABLE reservations (
	order_id TEXT NOT NULL, 
	status TEXT NOT NULL, 
	lines TEXT NOT NULL, 
	PRIMARY KEY (order_id)
);
INSERT INTO "reservations" VALUES('estorno nº 8/返金','refused','[]');
INSERT INTO "reservations" VALUES('parcel-parked','sold','[{"sku":"CAFE","quantity":2,"warehouse":"main"}]');
INSERT INTO "reservations" VALUES('parcel-queued','sold','[{"sku":"CAFE","quantity":2,"warehouse":"main"}]');
INSERT INTO "reservations" VALUES('parcel-unrecorded','sold','[{"sku":"CAFE","quantity":2,"warehouse":"main"}]');
INSERT INTO "reservations" VALUES('refund-parked','refused','[]');
INSERT INTO "reservations" VALUES('refund-queued','refused','[]');
INSERT INTO "reservations" VALUES('refund-resolved','refused','[]');
INSERT INTO "reservations" VALUES('refund-unrecorded','refused','[]');
INSERT INTO "reservations" VALUES('refunded','refused','[]');
INSERT INTO "reservations" VALUES('shipped','sold','[{"sku":"CAFE","quantity":2,"warehouse":"main"}]');
INSERT INTO "reservations" VALUES('declined','void','[]');
INSERT INTO "reservations" VALUES('aborting','void','[]');
INSERT INTO "reservations" VALUES('refund-pending','refused','[]');
INSERT INTO "reservations" VALUES('pix-paid-while-voiding','void','[]');
INSERT INTO "reservations" VALUES('pix-voiding','void','[]');
INSERT INTO "reservations" VALUES('pix-shipped','sold','[{"sku":"CAFE","quantity":2,"warehouse":"main"}]');
INSERT INTO "reservations" VALUES('offset-uncommitted','reserved','[{"sku":"CAFE","quantity":2,"warehouse":"main"}]');
CREATE TABLE stock (
	sku TEXT NOT NULL, 
	warehouse TEXT NOT NULL, 
	received BIGINT NOT NULL, 
	available BIGINT NOT NULL, 
	reserved BIGINT NOT NULL, 
	sold BIGINT NOT NULL, 
	PRIMARY KEY (sku)
);
INSERT INTO "stock" VALUES('CAFE','main',100,88,2,10);
CREATE INDEX ix_inbox_handled_at ON inbox (handled_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',14);
COMMIT;
