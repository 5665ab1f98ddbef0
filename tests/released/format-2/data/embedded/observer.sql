BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE events (
	subject TEXT NOT NULL, 
	id TEXT NOT NULL, 
	type TEXT NOT NULL, 
	source TEXT NOT NULL, 
	time DATETIME NOT NULL, 
	cause TEXT, 
	hops INTEGER NOT NULL, 
	data TEXT NOT NULL, search TEXT, 
	PRIMARY KEY (subject, id)
);
INSERT INTO "events" VALUES('aborting','aborting/PedidoCancelado','PedidoCancelado','orders','2026-12-01 12:00:01.274387',NULL,1,'{"reason":"customer"}',NULL);
INSERT INTO "events" VALUES('aborting','aborting/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.485848',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.485677Z"}','aborting
cafe');
INSERT INTO "events" VALUES('approval-in-outbox','approval-in-outbox/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.518104',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.517939Z"}','approval-in-outbox
cafe');
INSERT INTO "events" VALUES('approval-unread','approval-unread/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.513844',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.513425Z"}','approval-unread
cafe');
INSERT INTO "events" VALUES('charge-claimed','charge-claimed/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.474295',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.474104Z"}','charge-claimed
cafe');
INSERT INTO "events" VALUES('charge-queued','charge-queued/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.469023',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.468728Z"}','charge-queued
cafe');
INSERT INTO "events" VALUES('charge-unanswered','charge-unanswered/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.479354',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.479150Z"}','charge-unanswered
cafe');
INSERT INTO "events" VALUES('charge-unrecorded','charge-unrecorded/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.476839',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.476652Z"}','charge-unrecorded
cafe');
INSERT INTO "events" VALUES('cobrança nº 7/注文','cobrança nº 7/注文/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.482557',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.482376Z"}','cobrança no 7/注文
cafe');
INSERT INTO "events" VALUES('confirm-unrecorded','confirm-unrecorded/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.440210',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.439827Z"}','confirm-unrecorded
cafe');
INSERT INTO "events" VALUES('create-unrecorded','create-unrecorded/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.438790',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.438647Z"}','create-unrecorded
cafe');
INSERT INTO "events" VALUES('dead-letter','dead-letter/MensagemEstacionada/7c921454a8ad683c','MensagemEstacionada','inventory','2026-12-01 12:00:01.045436','dead-letter/PagamentoAprovado',1,'{"letter":"7c921454a8ad683c","role":"inventory","error":"TooManyHops: over 1 hops from its first cause, so probably in a loop"}',NULL);
INSERT INTO "events" VALUES('dead-letter','dead-letter/PagamentoAprovado','PagamentoAprovado','payments','2026-12-01 12:00:01.024634','dead-letter/PedidoCriado',2,'{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('dead-letter','dead-letter/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.504513',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.504333Z"}','dead-letter
cafe');
INSERT INTO "events" VALUES('declined','declined/PagamentoRecusado','PagamentoRecusado','payments','2026-12-01 12:00:00.628923','declined/PedidoCriado',2,'{"cause":"declined"}',NULL);
INSERT INTO "events" VALUES('declined','declined/PedidoCancelado','PedidoCancelado','orders','2026-12-01 12:00:00.738468','declined/PagamentoRecusado',3,'{"reason":"payment_declined"}',NULL);
INSERT INTO "events" VALUES('declined','declined/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.419045',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.418768Z"}','declined
cafe');
INSERT INTO "events" VALUES('estorno nº 8/返金','estorno nº 8/返金/EstoqueIndisponivel','EstoqueIndisponivel','inventory','2026-12-01 12:00:00.747757','estorno nº 8/返金/PagamentoAprovado',3,'{"skus":["NONE"]}',NULL);
INSERT INTO "events" VALUES('estorno nº 8/返金','estorno nº 8/返金/PagamentoAprovado','PagamentoAprovado','payments','2026-12-01 12:00:00.691724','estorno nº 8/返金/PedidoCriado',2,'{"region":"default","lines":[{"sku":"NONE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('estorno nº 8/返金','estorno nº 8/返金/PedidoCancelado','PedidoCancelado','orders','2026-12-01 12:00:00.788724','estorno nº 8/返金/EstoqueIndisponivel',4,'{"reason":"out_of_stock"}',NULL);
INSERT INTO "events" VALUES('estorno nº 8/返金','estorno nº 8/返金/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.467541',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.467375Z"}','estorno no 8/返金
none');
INSERT INTO "events" VALUES('offset-uncommitted','offset-uncommitted/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.506437',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.505579Z"}','offset-uncommitted
cafe');
INSERT INTO "events" VALUES('parcel-parked','parcel-parked/ChamadaEstacionada/Send/20261201T120001.302197','ChamadaEstacionada','parcels','2026-12-01 12:00:01.302197','parcel-parked/VolumeSolicitado/1',7,'{"call":"Send","role":"parcels","error":"Refused: the carrier does not know the address","parked_at":"2026-12-01T12:00:01.302197Z"}',NULL);
INSERT INTO "events" VALUES('parcel-parked','parcel-parked/EntregaAgendada','EntregaAgendada','logistics','2026-12-01 12:00:00.805755','parcel-parked/EstoqueReservado',4,'{"region":"carrier_refuses","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}',NULL);
INSERT INTO "events" VALUES('parcel-parked','parcel-parked/EstoqueReservado','EstoqueReservado','inventory','2026-12-01 12:00:00.747757','parcel-parked/PagamentoAprovado',3,'{"region":"carrier_refuses","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}',NULL);
INSERT INTO "events" VALUES('parcel-parked','parcel-parked/PagamentoAprovado','PagamentoAprovado','payments','2026-12-01 12:00:00.725165','parcel-parked/PedidoCriado',2,'{"region":"carrier_refuses","lines":[{"sku":"CAFE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('parcel-parked','parcel-parked/PedidoConfirmado','PedidoConfirmado','orders','2026-12-01 12:00:00.846406','parcel-parked/EntregaAgendada',5,'{"region":"carrier_refuses","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}',NULL);
INSERT INTO "events" VALUES('parcel-parked','parcel-parked/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.503039',NULL,1,'{"customer":null,"region":"carrier_refuses","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.497749Z"}','parcel-parked
cafe');
INSERT INTO "events" VALUES('parcel-parked','parcel-parked/VolumeSolicitado/1','VolumeSolicitado','decomposer','2026-12-01 12:00:00.916427','parcel-parked/PedidoConfirmado',6,'{"number":1,"warehouse":"main","region":"carrier_refuses","lines":[{"sku":"CAFE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('parcel-queued','parcel-queued/EntregaAgendada','EntregaAgendada','logistics','2026-12-01 12:00:00.805755','parcel-queued/EstoqueReservado',4,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}',NULL);
INSERT INTO "events" VALUES('parcel-queued','parcel-queued/EstoqueReservado','EstoqueReservado','inventory','2026-12-01 12:00:00.747757','parcel-queued/PagamentoAprovado',3,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}',NULL);
INSERT INTO "events" VALUES('parcel-queued','parcel-queued/PagamentoAprovado','PagamentoAprovado','payments','2026-12-01 12:00:00.714681','parcel-queued/PedidoCriado',2,'{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('parcel-queued','parcel-queued/PedidoConfirmado','PedidoConfirmado','orders','2026-12-01 12:00:00.846406','parcel-queued/EntregaAgendada',5,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}',NULL);
INSERT INTO "events" VALUES('parcel-queued','parcel-queued/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.491811',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.491357Z"}','parcel-queued
cafe');
INSERT INTO "events" VALUES('parcel-queued','parcel-queued/VolumeSolicitado/1','VolumeSolicitado','decomposer','2026-12-01 12:00:00.916427','parcel-queued/PedidoConfirmado',6,'{"number":1,"warehouse":"main","region":"default","lines":[{"sku":"CAFE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('parcel-unrecorded','parcel-unrecorded/EntregaAgendada','EntregaAgendada','logistics','2026-12-01 12:00:00.805755','parcel-unrecorded/EstoqueReservado',4,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}',NULL);
INSERT INTO "events" VALUES('parcel-unrecorded','parcel-unrecorded/EstoqueReservado','EstoqueReservado','inventory','2026-12-01 12:00:00.747757','parcel-unrecorded/PagamentoAprovado',3,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}',NULL);
INSERT INTO "events" VALUES('parcel-unrecorded','parcel-unrecorded/PagamentoAprovado','PagamentoAprovado','payments','2026-12-01 12:00:00.717620','parcel-unrecorded/PedidoCriado',2,'{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('parcel-unrecorded','parcel-unrecorded/PedidoConfirmado','PedidoConfirmado','orders','2026-12-01 12:00:00.846406','parcel-unrecorded/EntregaAgendada',5,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}',NULL);
INSERT INTO "events" VALUES('parcel-unrecorded','parcel-unrecorded/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.495644',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.494005Z"}','parcel-unrecorded
cafe');
INSERT INTO "events" VALUES('parcel-unrecorded','parcel-unrecorded/VolumeSolicitado/1','VolumeSolicitado','decomposer','2026-12-01 12:00:00.916427','parcel-unrecorded/PedidoConfirmado',6,'{"number":1,"warehouse":"main","region":"default","lines":[{"sku":"CAFE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('pix-paid-unrecorded','pix-paid-unrecorded/PagamentoPendente','PagamentoPendente','payments','2026-12-01 12:00:01.200067','pix-paid-unrecorded/PedidoCriado',2,'{"reference":"pix-paid-unrecorded/charge"}',NULL);
INSERT INTO "events" VALUES('pix-paid-unrecorded','pix-paid-unrecorded/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.431073',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.430874Z"}','pix-paid-unrecorded
cafe');
INSERT INTO "events" VALUES('pix-paid-while-voiding','pix-paid-while-voiding/PagamentoPendente','PagamentoPendente','payments','2026-12-01 12:00:01.219767','pix-paid-while-voiding/PedidoCriado',2,'{"reference":"pix-paid-while-voiding/charge"}',NULL);
INSERT INTO "events" VALUES('pix-paid-while-voiding','pix-paid-while-voiding/PedidoCancelado','PedidoCancelado','orders','2026-12-01 12:00:01.483596',NULL,1,'{"reason":"customer"}',NULL);
INSERT INTO "events" VALUES('pix-paid-while-voiding','pix-paid-while-voiding/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.437372',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.437205Z"}','pix-paid-while-voiding
cafe');
INSERT INTO "events" VALUES('pix-pending','pix-pending/PagamentoPendente','PagamentoPendente','payments','2026-12-01 12:00:01.172139','pix-pending/PedidoCriado',2,'{"reference":"pix-pending/charge"}',NULL);
INSERT INTO "events" VALUES('pix-pending','pix-pending/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.425078',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.424780Z"}','pix-pending
cafe');
INSERT INTO "events" VALUES('pix-shipped','pix-shipped/EntregaAgendada','EntregaAgendada','logistics','2026-12-01 12:00:01.677352','pix-shipped/EstoqueReservado',3,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}',NULL);
INSERT INTO "events" VALUES('pix-shipped','pix-shipped/EntregaDespachada','EntregaDespachada','logistics','2026-12-01 12:00:01.822610','pix-shipped/VolumeDespachado/1',7,'{"parcels":1}',NULL);
INSERT INTO "events" VALUES('pix-shipped','pix-shipped/EstoqueReservado','EstoqueReservado','inventory','2026-12-01 12:00:01.660740','pix-shipped/PagamentoAprovado',2,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}',NULL);
INSERT INTO "events" VALUES('pix-shipped','pix-shipped/PagamentoAprovado','PagamentoAprovado','payments','2026-12-01 12:00:01.646154',NULL,1,'{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('pix-shipped','pix-shipped/PagamentoPendente','PagamentoPendente','payments','2026-12-01 12:00:01.162981','pix-shipped/PedidoCriado',2,'{"reference":"pix-shipped/charge"}',NULL);
INSERT INTO "events" VALUES('pix-shipped','pix-shipped/PedidoConfirmado','PedidoConfirmado','orders','2026-12-01 12:00:01.704630','pix-shipped/EntregaAgendada',4,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}',NULL);
INSERT INTO "events" VALUES('pix-shipped','pix-shipped/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.423746',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.423586Z"}','pix-shipped
cafe');
INSERT INTO "events" VALUES('pix-shipped','pix-shipped/VolumeDespachado/1','VolumeDespachado','parcels','2026-12-01 12:00:01.801075','pix-shipped/VolumeSolicitado/1',6,'{"number":1,"tracking":"4128C26E02A6"}',NULL);
INSERT INTO "events" VALUES('pix-shipped','pix-shipped/VolumeSolicitado/1','VolumeSolicitado','decomposer','2026-12-01 12:00:01.722483','pix-shipped/PedidoConfirmado',5,'{"number":1,"warehouse":"main","region":"default","lines":[{"sku":"CAFE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('pix-voiding','pix-voiding/PagamentoPendente','PagamentoPendente','payments','2026-12-01 12:00:01.210014','pix-voiding/PedidoCriado',2,'{"reference":"pix-voiding/charge"}',NULL);
INSERT INTO "events" VALUES('pix-voiding','pix-voiding/PedidoCancelado','PedidoCancelado','orders','2026-12-01 12:00:01.478794',NULL,1,'{"reason":"customer"}',NULL);
INSERT INTO "events" VALUES('pix-voiding','pix-voiding/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.433796',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.433572Z"}','pix-voiding
cafe');
INSERT INTO "events" VALUES('refund-parked','refund-parked/ChamadaEstacionada/Refund/20261201T120001.254135','ChamadaEstacionada','payments','2026-12-01 12:00:01.254135','refund-parked/EstoqueIndisponivel',4,'{"call":"Refund","role":"payments","error":"the charge is disputed","parked_at":"2026-12-01T12:00:01.254135Z"}',NULL);
INSERT INTO "events" VALUES('refund-parked','refund-parked/EstoqueIndisponivel','EstoqueIndisponivel','inventory','2026-12-01 12:00:00.747757','refund-parked/PagamentoAprovado',3,'{"skus":["NONE"]}',NULL);
INSERT INTO "events" VALUES('refund-parked','refund-parked/EstornoRecusado/1','EstornoRecusado','payments','2026-12-01 12:00:01.254135','refund-parked/EstoqueIndisponivel',4,'{"amount":"20.00","currency":"BRL","attempt":1,"error":"the charge is disputed"}',NULL);
INSERT INTO "events" VALUES('refund-parked','refund-parked/PagamentoAprovado','PagamentoAprovado','payments','2026-12-01 12:00:00.673113','refund-parked/PedidoCriado',2,'{"region":"default","lines":[{"sku":"NONE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('refund-parked','refund-parked/PedidoCancelado','PedidoCancelado','orders','2026-12-01 12:00:00.788724','refund-parked/EstoqueIndisponivel',4,'{"reason":"out_of_stock"}',NULL);
INSERT INTO "events" VALUES('refund-parked','refund-parked/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.454061',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.447187Z"}','refund-parked
none');
INSERT INTO "events" VALUES('refund-pending','refund-pending/EstoqueIndisponivel','EstoqueIndisponivel','inventory','2026-12-01 12:00:01.335221','refund-pending/PagamentoAprovado',3,'{"skus":["NONE"]}',NULL);
INSERT INTO "events" VALUES('refund-pending','refund-pending/PagamentoAprovado','PagamentoAprovado','payments','2026-12-01 12:00:01.250413','refund-pending/PedidoCriado',2,'{"region":"default","lines":[{"sku":"NONE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('refund-pending','refund-pending/PedidoCancelado','PedidoCancelado','orders','2026-12-01 12:00:01.378290','refund-pending/EstoqueIndisponivel',4,'{"reason":"out_of_stock"}',NULL);
INSERT INTO "events" VALUES('refund-pending','refund-pending/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.444816',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.443822Z"}','refund-pending
none');
INSERT INTO "events" VALUES('refund-queued','refund-queued/EstoqueIndisponivel','EstoqueIndisponivel','inventory','2026-12-01 12:00:00.747757','refund-queued/PagamentoAprovado',3,'{"skus":["NONE"]}',NULL);
INSERT INTO "events" VALUES('refund-queued','refund-queued/PagamentoAprovado','PagamentoAprovado','payments','2026-12-01 12:00:00.682757','refund-queued/PedidoCriado',2,'{"region":"default","lines":[{"sku":"NONE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('refund-queued','refund-queued/PedidoCancelado','PedidoCancelado','orders','2026-12-01 12:00:00.788724','refund-queued/EstoqueIndisponivel',4,'{"reason":"out_of_stock"}',NULL);
INSERT INTO "events" VALUES('refund-queued','refund-queued/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.459845',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.459670Z"}','refund-queued
none');
INSERT INTO "events" VALUES('refund-resolved','refund-resolved/ChamadaEstacionada/Refund/20261201T120001.263264','ChamadaEstacionada','payments','2026-12-01 12:00:01.263264','refund-resolved/EstoqueIndisponivel',4,'{"call":"Refund","role":"payments","error":"the charge is disputed","parked_at":"2026-12-01T12:00:01.263264Z"}',NULL);
INSERT INTO "events" VALUES('refund-resolved','refund-resolved/EstoqueIndisponivel','EstoqueIndisponivel','inventory','2026-12-01 12:00:00.747757','refund-resolved/PagamentoAprovado',3,'{"skus":["NONE"]}',NULL);
INSERT INTO "events" VALUES('refund-resolved','refund-resolved/EstornoRecusado/1','EstornoRecusado','payments','2026-12-01 12:00:01.263264','refund-resolved/EstoqueIndisponivel',4,'{"amount":"20.00","currency":"BRL","attempt":1,"error":"the charge is disputed"}',NULL);
INSERT INTO "events" VALUES('refund-resolved','refund-resolved/PagamentoAprovado','PagamentoAprovado','payments','2026-12-01 12:00:00.677937','refund-resolved/PedidoCriado',2,'{"region":"default","lines":[{"sku":"NONE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('refund-resolved','refund-resolved/PagamentoEstornado/2','PagamentoEstornado','payments','2026-12-01 12:00:01.498161','refund-resolved/EstoqueIndisponivel',4,'{"amount":"20.00","currency":"BRL","attempt":2}',NULL);
INSERT INTO "events" VALUES('refund-resolved','refund-resolved/PedidoCancelado','PedidoCancelado','orders','2026-12-01 12:00:00.788724','refund-resolved/EstoqueIndisponivel',4,'{"reason":"out_of_stock"}',NULL);
INSERT INTO "events" VALUES('refund-resolved','refund-resolved/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.457627',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.457423Z"}','refund-resolved
none');
INSERT INTO "events" VALUES('refund-unrecorded','refund-unrecorded/EstoqueIndisponivel','EstoqueIndisponivel','inventory','2026-12-01 12:00:00.747757','refund-unrecorded/PagamentoAprovado',3,'{"skus":["NONE"]}',NULL);
INSERT INTO "events" VALUES('refund-unrecorded','refund-unrecorded/PagamentoAprovado','PagamentoAprovado','payments','2026-12-01 12:00:00.687412','refund-unrecorded/PedidoCriado',2,'{"region":"default","lines":[{"sku":"NONE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('refund-unrecorded','refund-unrecorded/PedidoCancelado','PedidoCancelado','orders','2026-12-01 12:00:00.788724','refund-unrecorded/EstoqueIndisponivel',4,'{"reason":"out_of_stock"}',NULL);
INSERT INTO "events" VALUES('refund-unrecorded','refund-unrecorded/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.466033',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.465848Z"}','refund-unrecorded
none');
INSERT INTO "events" VALUES('refunded','refunded/EstoqueIndisponivel','EstoqueIndisponivel','inventory','2026-12-01 12:00:00.747757','refunded/PagamentoAprovado',3,'{"skus":["NONE"]}',NULL);
INSERT INTO "events" VALUES('refunded','refunded/PagamentoAprovado','PagamentoAprovado','payments','2026-12-01 12:00:00.631856','refunded/PedidoCriado',2,'{"region":"default","lines":[{"sku":"NONE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('refunded','refunded/PagamentoEstornado','PagamentoEstornado','payments','2026-12-01 12:00:01.147869','refunded/EstoqueIndisponivel',4,'{"amount":"20.00","currency":"BRL","attempt":1}',NULL);
INSERT INTO "events" VALUES('refunded','refunded/PedidoCancelado','PedidoCancelado','orders','2026-12-01 12:00:00.788724','refunded/EstoqueIndisponivel',4,'{"reason":"out_of_stock"}',NULL);
INSERT INTO "events" VALUES('refunded','refunded/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.421711',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.421473Z"}','refunded
none');
INSERT INTO "events" VALUES('shipped','shipped/EntregaAgendada','EntregaAgendada','logistics','2026-12-01 12:00:00.805755','shipped/EstoqueReservado',4,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}',NULL);
INSERT INTO "events" VALUES('shipped','shipped/EntregaDespachada','EntregaDespachada','logistics','2026-12-01 12:00:01.338200','shipped/VolumeDespachado/1',8,'{"parcels":1}',NULL);
INSERT INTO "events" VALUES('shipped','shipped/EstoqueReservado','EstoqueReservado','inventory','2026-12-01 12:00:00.747757','shipped/PagamentoAprovado',3,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}',NULL);
INSERT INTO "events" VALUES('shipped','shipped/PagamentoAprovado','PagamentoAprovado','payments','2026-12-01 12:00:00.625101','shipped/PedidoCriado',2,'{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}',NULL);
INSERT INTO "events" VALUES('shipped','shipped/PedidoConfirmado','PedidoConfirmado','orders','2026-12-01 12:00:00.846406','shipped/EntregaAgendada',5,'{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}',NULL);
INSERT INTO "events" VALUES('shipped','shipped/PedidoCriado','PedidoCriado','orders','2026-12-01 12:00:00.408131',NULL,1,'{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:46:40.407687Z"}','shipped
cafe');
INSERT INTO "events" VALUES('shipped','shipped/VolumeDespachado/1','VolumeDespachado','parcels','2026-12-01 12:00:01.141242','shipped/VolumeSolicitado/1',7,'{"number":1,"tracking":"4B87F3A88C69"}',NULL);
INSERT INTO "events" VALUES('shipped','shipped/VolumeSolicitado/1','VolumeSolicitado','decomposer','2026-12-01 12:00:00.916427','shipped/PedidoConfirmado',6,'{"number":1,"warehouse":"main","region":"default","lines":[{"sku":"CAFE","quantity":2}]}',NULL);
CREATE TABLE traffic (
	edge TEXT NOT NULL, 
	count BIGINT NOT NULL, 
	PRIMARY KEY (edge)
);
INSERT INTO "traffic" VALUES('decomposer	PedidoConfirmado	VolumeSolicitado',5);
INSERT INTO "traffic" VALUES('inventory	PagamentoAprovado	EstoqueIndisponivel',7);
INSERT INTO "traffic" VALUES('inventory	PagamentoAprovado	EstoqueReservado',5);
INSERT INTO "traffic" VALUES('inventory	PagamentoAprovado	MensagemEstacionada',1);
INSERT INTO "traffic" VALUES('logistics	EstoqueReservado	EntregaAgendada',5);
INSERT INTO "traffic" VALUES('logistics	VolumeDespachado	EntregaDespachada',2);
INSERT INTO "traffic" VALUES('orders		PedidoCancelado',3);
INSERT INTO "traffic" VALUES('orders		PedidoCriado',29);
INSERT INTO "traffic" VALUES('orders	EntregaAgendada	PedidoConfirmado',5);
INSERT INTO "traffic" VALUES('orders	EstoqueIndisponivel	PedidoCancelado',7);
INSERT INTO "traffic" VALUES('orders	PagamentoRecusado	PedidoCancelado',1);
INSERT INTO "traffic" VALUES('parcels	VolumeSolicitado	ChamadaEstacionada',1);
INSERT INTO "traffic" VALUES('parcels	VolumeSolicitado	VolumeDespachado',2);
INSERT INTO "traffic" VALUES('payments		PagamentoAprovado',1);
INSERT INTO "traffic" VALUES('payments	EstoqueIndisponivel	ChamadaEstacionada',2);
INSERT INTO "traffic" VALUES('payments	EstoqueIndisponivel	EstornoRecusado',2);
INSERT INTO "traffic" VALUES('payments	EstoqueIndisponivel	PagamentoEstornado',2);
INSERT INTO "traffic" VALUES('payments	PedidoCriado	PagamentoAprovado',12);
INSERT INTO "traffic" VALUES('payments	PedidoCriado	PagamentoPendente',5);
INSERT INTO "traffic" VALUES('payments	PedidoCriado	PagamentoRecusado',1);
CREATE INDEX events_first ON events (time) WHERE type = 'PedidoCriado';
CREATE INDEX events_time ON events (time);
COMMIT;
