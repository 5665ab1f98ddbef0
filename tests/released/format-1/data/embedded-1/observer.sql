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
INSERT INTO "events" VALUES('done','done/PedidoCriado','PedidoCriado','orders','2026-12-25 21:32:54.208054',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":"[redacted]","lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-09-02T23:19:34.203027Z"}');
INSERT INTO "events" VALUES('done','done/EntregaAgendada','EntregaAgendada','logistics','2026-12-25 21:32:54.262073','done/EstoqueReservado',4,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO "events" VALUES('done','done/EntregaDespachada','EntregaDespachada','logistics','2026-12-25 21:32:54.504246','done/VolumeDespachado/1',8,'{"parcels":1}');
INSERT INTO "events" VALUES('done','done/EstoqueReservado','EstoqueReservado','inventory','2026-12-25 21:32:54.254171','done/PagamentoAprovado',3,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO "events" VALUES('done','done/PagamentoAprovado','PagamentoAprovado','payments','2026-12-25 21:32:54.248061','done/PedidoCriado',2,'{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
INSERT INTO "events" VALUES('done','done/PedidoConfirmado','PedidoConfirmado','orders','2026-12-25 21:32:54.269758','done/EntregaAgendada',5,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO "events" VALUES('done','done/VolumeDespachado/1','VolumeDespachado','parcels','2026-12-25 21:32:54.500393','done/VolumeSolicitado/1',7,'{"number":1,"tracking":"EC26AD3635A4"}');
INSERT INTO "events" VALUES('done','done/VolumeSolicitado/1','VolumeSolicitado','decomposer','2026-12-25 21:32:54.488099','done/PedidoConfirmado',6,'{"number":1,"warehouse":"main","region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
CREATE TABLE traffic (
	edge TEXT NOT NULL, 
	count BIGINT NOT NULL, 
	PRIMARY KEY (edge)
);
INSERT INTO "traffic" VALUES('orders		PedidoCriado',1);
INSERT INTO "traffic" VALUES('decomposer	PedidoConfirmado	VolumeSolicitado',1);
INSERT INTO "traffic" VALUES('inventory	PagamentoAprovado	EstoqueReservado',1);
INSERT INTO "traffic" VALUES('logistics	EstoqueReservado	EntregaAgendada',1);
INSERT INTO "traffic" VALUES('logistics	VolumeDespachado	EntregaDespachada',1);
INSERT INTO "traffic" VALUES('orders	EntregaAgendada	PedidoConfirmado',1);
INSERT INTO "traffic" VALUES('parcels	VolumeSolicitado	VolumeDespachado',1);
INSERT INTO "traffic" VALUES('payments	PedidoCriado	PagamentoAprovado',1);
CREATE INDEX events_first ON events (time) WHERE type = 'PedidoCriado';
COMMIT;
