BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE events (
	subject TEXT NOT NULL, 
	id TEXT NOT NULL, 
	type TEXT NOT NULL, 
	source TEXT NOT NULL, 
	time DATETIME NOT NULL, 
	cause TEXT, 
	hops INTEGER NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (subject, id)
);
INSERT INTO "events" VALUES('declined','declined/PagamentoRecusado','PagamentoRecusado','payments','2026-12-26 18:35:05.001616','declined/PedidoCriado',2,'{"cause":"declined"}');
INSERT INTO "events" VALUES('declined','declined/PedidoCancelado','PedidoCancelado','orders','2026-12-26 18:35:05.001818','declined/PagamentoRecusado',3,'{"reason":"payment_declined"}');
INSERT INTO "events" VALUES('declined','declined/PedidoCriado','PedidoCriado','orders','2026-12-26 18:35:05.000303',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:55:05.000202Z"}');
INSERT INTO "events" VALUES('parcel-queued','parcel-queued/EntregaAgendada','EntregaAgendada','logistics','2026-12-26 18:35:05.010807','parcel-queued/EstoqueReservado',4,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO "events" VALUES('parcel-queued','parcel-queued/EstoqueReservado','EstoqueReservado','inventory','2026-12-26 18:35:05.010504','parcel-queued/PagamentoAprovado',3,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO "events" VALUES('parcel-queued','parcel-queued/PagamentoAprovado','PagamentoAprovado','payments','2026-12-26 18:35:05.010302','parcel-queued/PedidoCriado',2,'{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
INSERT INTO "events" VALUES('parcel-queued','parcel-queued/PedidoConfirmado','PedidoConfirmado','orders','2026-12-26 18:35:05.011110','parcel-queued/EntregaAgendada',5,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO "events" VALUES('parcel-queued','parcel-queued/PedidoCriado','PedidoCriado','orders','2026-12-26 18:35:05.009696',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:55:05.009595Z"}');
INSERT INTO "events" VALUES('parcel-queued','parcel-queued/VolumeSolicitado/1','VolumeSolicitado','decomposer','2026-12-26 18:35:05.011413','parcel-queued/PedidoConfirmado',6,'{"number":1,"warehouse":"main","region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
INSERT INTO "events" VALUES('parcel-unrecorded','parcel-unrecorded/EntregaAgendada','EntregaAgendada','logistics','2026-12-26 18:35:05.007777','parcel-unrecorded/EstoqueReservado',4,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO "events" VALUES('parcel-unrecorded','parcel-unrecorded/EstoqueReservado','EstoqueReservado','inventory','2026-12-26 18:35:05.007474','parcel-unrecorded/PagamentoAprovado',3,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO "events" VALUES('parcel-unrecorded','parcel-unrecorded/PagamentoAprovado','PagamentoAprovado','payments','2026-12-26 18:35:05.007272','parcel-unrecorded/PedidoCriado',2,'{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
INSERT INTO "events" VALUES('parcel-unrecorded','parcel-unrecorded/PedidoConfirmado','PedidoConfirmado','orders','2026-12-26 18:35:05.008080','parcel-unrecorded/EntregaAgendada',5,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO "events" VALUES('parcel-unrecorded','parcel-unrecorded/PedidoCriado','PedidoCriado','orders','2026-12-26 18:35:05.006666',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:55:05.006565Z"}');
INSERT INTO "events" VALUES('parcel-unrecorded','parcel-unrecorded/VolumeSolicitado/1','VolumeSolicitado','decomposer','2026-12-26 18:35:05.008383','parcel-unrecorded/PedidoConfirmado',6,'{"number":1,"warehouse":"main","region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
INSERT INTO "events" VALUES('parked','parked/MensagemEstacionada/cac35af65a8f7183','MensagemEstacionada','inventory','2026-12-26 18:35:05.017372','parked/PagamentoAprovado',1,'{"letter":"cac35af65a8f7183","role":"inventory","error":"TooManyHops: over 1 hops from its first cause, so probably in a loop"}');
INSERT INTO "events" VALUES('parked','parked/PagamentoAprovado','PagamentoAprovado','payments','2026-12-26 18:35:05.017271','parked/PedidoCriado',2,'{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
INSERT INTO "events" VALUES('parked','parked/PedidoCriado','PedidoCriado','orders','2026-12-26 18:35:05.016665',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:55:05.016564Z"}');
INSERT INTO "events" VALUES('refund-queued','refund-queued/EstoqueIndisponivel','EstoqueIndisponivel','inventory','2026-12-26 18:35:05.015453','refund-queued/PagamentoAprovado',3,'{"skus":["NONE"]}');
INSERT INTO "events" VALUES('refund-queued','refund-queued/PagamentoAprovado','PagamentoAprovado','payments','2026-12-26 18:35:05.015352','refund-queued/PedidoCriado',2,'{"region":"default","lines":[{"sku":"NONE","quantity":2}]}');
INSERT INTO "events" VALUES('refund-queued','refund-queued/PedidoCancelado','PedidoCancelado','orders','2026-12-26 18:35:05.015655','refund-queued/EstoqueIndisponivel',4,'{"reason":"out_of_stock"}');
INSERT INTO "events" VALUES('refund-queued','refund-queued/PedidoCriado','PedidoCriado','orders','2026-12-26 18:35:05.014746',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:55:05.014645Z"}');
INSERT INTO "events" VALUES('refund-unrecorded','refund-unrecorded/EstoqueIndisponivel','EstoqueIndisponivel','inventory','2026-12-26 18:35:05.013231','refund-unrecorded/PagamentoAprovado',3,'{"skus":["NONE"]}');
INSERT INTO "events" VALUES('refund-unrecorded','refund-unrecorded/PagamentoAprovado','PagamentoAprovado','payments','2026-12-26 18:35:05.013130','refund-unrecorded/PedidoCriado',2,'{"region":"default","lines":[{"sku":"NONE","quantity":2}]}');
INSERT INTO "events" VALUES('refund-unrecorded','refund-unrecorded/PedidoCancelado','PedidoCancelado','orders','2026-12-26 18:35:05.013433','refund-unrecorded/EstoqueIndisponivel',4,'{"reason":"out_of_stock"}');
INSERT INTO "events" VALUES('refund-unrecorded','refund-unrecorded/PedidoCriado','PedidoCriado','orders','2026-12-26 18:35:05.012524',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:55:05.012423Z"}');
INSERT INTO "events" VALUES('refunded','refunded/EstoqueIndisponivel','EstoqueIndisponivel','inventory','2026-12-26 18:35:05.001919','refunded/PagamentoAprovado',3,'{"skus":["NONE"]}');
INSERT INTO "events" VALUES('refunded','refunded/PagamentoAprovado','PagamentoAprovado','payments','2026-12-26 18:35:05.001616','refunded/PedidoCriado',2,'{"region":"default","lines":[{"sku":"NONE","quantity":2}]}');
INSERT INTO "events" VALUES('refunded','refunded/PagamentoEstornado','PagamentoEstornado','payments','2026-12-26 18:35:05.003232','refunded/EstoqueIndisponivel',4,'{"amount":"20.00","currency":"BRL"}');
INSERT INTO "events" VALUES('refunded','refunded/PedidoCancelado','PedidoCancelado','orders','2026-12-26 18:35:05.002323','refunded/EstoqueIndisponivel',4,'{"reason":"out_of_stock"}');
INSERT INTO "events" VALUES('refunded','refunded/PedidoCriado','PedidoCriado','orders','2026-12-26 18:35:05.000505',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:55:05.000404Z"}');
INSERT INTO "events" VALUES('shipped','shipped/EntregaAgendada','EntregaAgendada','logistics','2026-12-26 18:35:05.002525','shipped/EstoqueReservado',4,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO "events" VALUES('shipped','shipped/EntregaDespachada','EntregaDespachada','logistics','2026-12-26 18:35:05.005454','shipped/VolumeDespachado/1',8,'{"parcels":1}');
INSERT INTO "events" VALUES('shipped','shipped/EstoqueReservado','EstoqueReservado','inventory','2026-12-26 18:35:05.001919','shipped/PagamentoAprovado',3,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO "events" VALUES('shipped','shipped/PagamentoAprovado','PagamentoAprovado','payments','2026-12-26 18:35:05.001616','shipped/PedidoCriado',2,'{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
INSERT INTO "events" VALUES('shipped','shipped/PedidoConfirmado','PedidoConfirmado','orders','2026-12-26 18:35:05.003434','shipped/EntregaAgendada',5,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO "events" VALUES('shipped','shipped/PedidoCriado','PedidoCriado','orders','2026-12-26 18:35:05.000101',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:55:05Z"}');
INSERT INTO "events" VALUES('shipped','shipped/VolumeDespachado/1','VolumeDespachado','parcels','2026-12-26 18:35:05.005151','shipped/VolumeSolicitado/1',7,'{"number":1,"tracking":"4B87F3A88C69"}');
INSERT INTO "events" VALUES('shipped','shipped/VolumeSolicitado/1','VolumeSolicitado','decomposer','2026-12-26 18:35:05.004242','shipped/PedidoConfirmado',6,'{"number":1,"warehouse":"main","region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
CREATE TABLE traffic (
	edge TEXT NOT NULL, 
	count BIGINT NOT NULL, 
	PRIMARY KEY (edge)
);
INSERT INTO "traffic" VALUES('decomposer	PedidoConfirmado	VolumeSolicitado',3);
INSERT INTO "traffic" VALUES('inventory	PagamentoAprovado	EstoqueIndisponivel',3);
INSERT INTO "traffic" VALUES('inventory	PagamentoAprovado	EstoqueReservado',3);
INSERT INTO "traffic" VALUES('inventory	PagamentoAprovado	MensagemEstacionada',1);
INSERT INTO "traffic" VALUES('logistics	EstoqueReservado	EntregaAgendada',3);
INSERT INTO "traffic" VALUES('logistics	VolumeDespachado	EntregaDespachada',1);
INSERT INTO "traffic" VALUES('orders		PedidoCriado',8);
INSERT INTO "traffic" VALUES('orders	EntregaAgendada	PedidoConfirmado',3);
INSERT INTO "traffic" VALUES('orders	EstoqueIndisponivel	PedidoCancelado',3);
INSERT INTO "traffic" VALUES('orders	PagamentoRecusado	PedidoCancelado',1);
INSERT INTO "traffic" VALUES('parcels	VolumeSolicitado	VolumeDespachado',1);
INSERT INTO "traffic" VALUES('payments	EstoqueIndisponivel	PagamentoEstornado',1);
INSERT INTO "traffic" VALUES('payments	PedidoCriado	PagamentoAprovado',7);
INSERT INTO "traffic" VALUES('payments	PedidoCriado	PagamentoRecusado',1);
CREATE INDEX events_first ON events (time) WHERE type = 'PedidoCriado';
COMMIT;
