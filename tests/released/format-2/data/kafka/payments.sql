CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.alembic_version_chassis (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.checkpoints (
    role text NOT NULL,
    number bigint NOT NULL
);
CREATE TABLE public.dead_letters (
    id text NOT NULL,
    role text NOT NULL,
    error text NOT NULL,
    parked_at timestamp with time zone NOT NULL,
    topic text NOT NULL,
    key bytea,
    headers text NOT NULL,
    value bytea,
    partition integer NOT NULL,
    "offset" bigint NOT NULL,
    traceback text
);
CREATE TABLE public.inbox (
    role text NOT NULL,
    event_id text NOT NULL,
    handled_at timestamp with time zone NOT NULL,
    digest text
);
CREATE TABLE public.outbox (
    id bigint NOT NULL,
    role text NOT NULL,
    written_at timestamp with time zone NOT NULL,
    topic text NOT NULL,
    key bytea NOT NULL,
    headers text NOT NULL,
    value bytea NOT NULL
);
CREATE SEQUENCE public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.outbox_id_seq OWNED BY public.outbox.id;
CREATE TABLE public.payments (
    order_id text NOT NULL,
    status text NOT NULL,
    amount numeric NOT NULL,
    currency text NOT NULL,
    deadline timestamp with time zone,
    region text NOT NULL,
    lines text NOT NULL,
    calls text NOT NULL,
    next_call text,
    due_at timestamp with time zone,
    attempts integer NOT NULL,
    reference text DEFAULT ''::text NOT NULL,
    next_action text,
    waiting_since timestamp with time zone,
    failed_refunds integer DEFAULT 0 NOT NULL,
    refunded_by_operator boolean DEFAULT false NOT NULL
);
CREATE TABLE public.providers (
    role text NOT NULL,
    name text NOT NULL
);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0002');
INSERT INTO public.alembic_version_chassis VALUES ('0005');
INSERT INTO public.checkpoints VALUES ('payments', 7);
INSERT INTO public.inbox VALUES ('payments', 'aborting/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders b3bfd613492036a5');
INSERT INTO public.inbox VALUES ('payments', 'approval-in-outbox/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 4fbc8003ff7727a7');
INSERT INTO public.inbox VALUES ('payments', 'approval-unread/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders a09ae6f857b57992');
INSERT INTO public.inbox VALUES ('payments', 'charge-claimed/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders c25e1153e9fc9f19');
INSERT INTO public.inbox VALUES ('payments', 'charge-queued/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 184451cc9f8b9a5e');
INSERT INTO public.inbox VALUES ('payments', 'charge-unanswered/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 9a6c92f83cf23030');
INSERT INTO public.inbox VALUES ('payments', 'charge-unrecorded/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders b01402ae8245a433');
INSERT INTO public.inbox VALUES ('payments', 'cobrança nº 7/注文/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 0c02b56f40e12387');
INSERT INTO public.inbox VALUES ('payments', 'confirm-unrecorded/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders f69ea95555b5f620');
INSERT INTO public.inbox VALUES ('payments', 'create-unrecorded/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 98b5e404a20bc13b');
INSERT INTO public.inbox VALUES ('payments', 'dead-letter/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 241d8c3d7330bebd');
INSERT INTO public.inbox VALUES ('payments', 'declined/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders dfc66017e05d6c4c');
INSERT INTO public.inbox VALUES ('payments', 'estorno nº 8/返金/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders ac293a2a9ee59eb4');
INSERT INTO public.inbox VALUES ('payments', 'offset-uncommitted/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 0e4f5f9d1fb42585');
INSERT INTO public.inbox VALUES ('payments', 'parcel-parked/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 2fdc04c612476172');
INSERT INTO public.inbox VALUES ('payments', 'parcel-queued/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 055250ebebf2d8b4');
INSERT INTO public.inbox VALUES ('payments', 'parcel-unrecorded/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders f388aeb253f19697');
INSERT INTO public.inbox VALUES ('payments', 'pix-paid-unrecorded/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders c88afba2cb203b86');
INSERT INTO public.inbox VALUES ('payments', 'pix-paid-while-voiding/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 15c386270102f4f1');
INSERT INTO public.inbox VALUES ('payments', 'pix-pending/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 7f1bc56ac1fcc5c4');
INSERT INTO public.inbox VALUES ('payments', 'pix-shipped/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 0e41e66c85bc41cf');
INSERT INTO public.inbox VALUES ('payments', 'pix-voiding/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 89615626c36e1c04');
INSERT INTO public.inbox VALUES ('payments', 'refund-parked/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 098c7a66a0db9a49');
INSERT INTO public.inbox VALUES ('payments', 'refund-pending/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 2f4a9ef11b5bfafd');
INSERT INTO public.inbox VALUES ('payments', 'refund-queued/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 12d3fabf970e0c9d');
INSERT INTO public.inbox VALUES ('payments', 'refund-resolved/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 2a5aee146a7b7a88');
INSERT INTO public.inbox VALUES ('payments', 'refund-unrecorded/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 9022d7cba2915b6d');
INSERT INTO public.inbox VALUES ('payments', 'refunded/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders 213810d9c9de92af');
INSERT INTO public.inbox VALUES ('payments', 'shipped/PedidoCriado', '2026-12-01 12:01:11.805055+00', 'orders efc1d02af6a0108a');
INSERT INTO public.inbox VALUES ('payments', 'declined/PedidoCancelado', '2026-12-01 12:01:17.255912+00', 'orders d71c5d8440499361');
INSERT INTO public.inbox VALUES ('payments', 'estorno nº 8/返金/EstoqueIndisponivel', '2026-12-01 12:01:17.255912+00', 'inventory e972c28938cda05a');
INSERT INTO public.inbox VALUES ('payments', 'refund-parked/EstoqueIndisponivel', '2026-12-01 12:01:17.255912+00', 'inventory 04ebcfd26bcc91a0');
INSERT INTO public.inbox VALUES ('payments', 'refund-queued/EstoqueIndisponivel', '2026-12-01 12:01:17.255912+00', 'inventory 3fb38ff7ab472741');
INSERT INTO public.inbox VALUES ('payments', 'refund-resolved/EstoqueIndisponivel', '2026-12-01 12:01:17.255912+00', 'inventory fabd34a7ce8eb2a7');
INSERT INTO public.inbox VALUES ('payments', 'refund-unrecorded/EstoqueIndisponivel', '2026-12-01 12:01:17.255912+00', 'inventory c591c8c9c20ad51c');
INSERT INTO public.inbox VALUES ('payments', 'refunded/EstoqueIndisponivel', '2026-12-01 12:01:17.255912+00', 'inventory 82e90032bdfed287');
INSERT INTO public.inbox VALUES ('payments', 'estorno nº 8/返金/PedidoCancelado', '2026-12-01 12:01:21.116454+00', 'orders f8f716d9e9c9b534');
INSERT INTO public.inbox VALUES ('payments', 'refund-parked/PedidoCancelado', '2026-12-01 12:01:21.116454+00', 'orders ee579434b438d6cf');
INSERT INTO public.inbox VALUES ('payments', 'refund-queued/PedidoCancelado', '2026-12-01 12:01:21.116454+00', 'orders 11944ad417380a7a');
INSERT INTO public.inbox VALUES ('payments', 'refund-resolved/PedidoCancelado', '2026-12-01 12:01:21.116454+00', 'orders 9dc7df3e04acd4bb');
INSERT INTO public.inbox VALUES ('payments', 'refund-unrecorded/PedidoCancelado', '2026-12-01 12:01:21.116454+00', 'orders 7dba23d451b5f81c');
INSERT INTO public.inbox VALUES ('payments', 'refunded/PedidoCancelado', '2026-12-01 12:01:21.116454+00', 'orders 6168aeb8b3ad57ac');
INSERT INTO public.inbox VALUES ('payments', 'aborting/PedidoCancelado', '2026-12-01 12:01:30.688468+00', 'orders 33f703b945930929');
INSERT INTO public.inbox VALUES ('payments', 'refund-pending/EstoqueIndisponivel', '2026-12-01 12:01:33.431913+00', 'inventory c78c1419c27eb506');
INSERT INTO public.inbox VALUES ('payments', 'refund-pending/PedidoCancelado', '2026-12-01 12:01:36.080965+00', 'orders e845e9fba9a53db5');
INSERT INTO public.inbox VALUES ('payments', 'pix-paid-while-voiding/PedidoCancelado', '2026-12-01 12:01:40.053414+00', 'orders 33f703b945930929');
INSERT INTO public.inbox VALUES ('payments', 'pix-voiding/PedidoCancelado', '2026-12-01 12:01:40.053414+00', 'orders 33f703b945930929');
INSERT INTO public.outbox VALUES (28, 'payments', '2026-12-01 12:01:57.433687+00', 'saga.payments', '\x617070726f76616c2d696e2d6f7574626f78', '[["content-type","application/json"],["ce_specversion","1.0"],["ce_id","approval-in-outbox/PagamentoAprovado"],["ce_type","PagamentoAprovado"],["ce_source","payments"],["ce_subject","approval-in-outbox"],["ce_time","2026-12-01T12:01:57.433687+00:00"],["ce_causationid","approval-in-outbox/PedidoCriado"],["ce_hops","2"]]', '\x7b22726567696f6e223a2264656661756c74222c226c696e6573223a5b7b22736b75223a2243414645222c227175616e74697479223a327d5d7d');
INSERT INTO public.payments VALUES ('estorno nº 8/返金', 'refunding', 20.00, 'BRL', '2058-08-09 13:47:48.812295+00', 'default', '[{"sku":"NONE","quantity":2}]', '[["Refund","{\"order\":\"estorno nº 8/返金\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"key\":\"~647613c8067a5d6e5b1b92d045d85c03/refund\",\"reference\":\"\"}",["estorno nº 8/返金","estorno nº 8/返金/EstoqueIndisponivel",3,null],"2026-12-01T12:01:17.255912Z",null]]', 'Refund', '2026-12-01 12:01:40.035084+00', 1, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('dead-letter', 'charged', 20.00, 'BRL', '2058-08-09 13:47:48.83322+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('offset-uncommitted', 'charged', 20.00, 'BRL', '2058-08-09 13:47:48.835058+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('confirm-unrecorded', 'charging', 20.00, 'BRL', '2058-08-09 13:47:48.798097+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Confirm","{\"order\":\"confirm-unrecorded\",\"reference\":\"confirm-unrecorded/charge\"}",["confirm-unrecorded","confirm-unrecorded/PedidoCriado",1,null],"2026-12-01T12:01:13.218021Z",null]]', 'Confirm', '2026-12-01 12:01:40.001129+00', 1, 'confirm-unrecorded/charge', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('aborting', 'aborting', 20.00, 'BRL', '2058-08-09 13:47:48.825696+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Charge","{\"order\":\"aborting\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\",\"key\":\"aborting/charge\"}",["aborting","aborting/PedidoCriado",1,null],"2026-12-01T12:01:11.805055Z",null]]', 'Charge', '2026-12-01 12:01:25.25609+00', 1, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('approval-in-outbox', 'charged', 20.00, 'BRL', '2058-08-09 13:47:48.839144+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('approval-unread', 'charged', 20.00, 'BRL', '2058-08-09 13:47:48.837118+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('charge-queued', 'queued', 20.00, 'BRL', '2058-08-09 13:47:48.815456+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Charge","{\"order\":\"charge-queued\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\",\"key\":\"charge-queued/charge\"}",["charge-queued","charge-queued/PedidoCriado",1,null],"2026-12-01T12:01:11.805055Z",null]]', 'Charge', '2026-12-01 12:01:11.805055+00', 0, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('create-unrecorded', 'charging', 20.00, 'BRL', '2058-08-09 13:47:48.795738+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Charge","{\"order\":\"create-unrecorded\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"pix\",\"key\":\"create-unrecorded/charge\"}",["create-unrecorded","create-unrecorded/PedidoCriado",1,null],"2026-12-01T12:01:11.805055Z",null]]', 'Charge', '2026-12-01 12:01:25.212026+00', 1, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('charge-unrecorded', 'charging', 20.00, 'BRL', '2058-08-09 13:47:48.819943+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Charge","{\"order\":\"charge-unrecorded\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\",\"key\":\"charge-unrecorded/charge\"}",["charge-unrecorded","charge-unrecorded/PedidoCriado",1,null],"2026-12-01T12:01:11.805055Z",null]]', 'Charge', '2026-12-01 12:01:25.243881+00', 1, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('cobrança nº 7/注文', 'charging', 20.00, 'BRL', '2058-08-09 13:47:48.824007+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Charge","{\"order\":\"cobrança nº 7/注文\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\",\"key\":\"~2c8596fc8ff67a8ec71e3dba2dd8145b/charge\"}",["cobrança nº 7/注文","cobrança nº 7/注文/PedidoCriado",1,null],"2026-12-01T12:01:11.805055Z",null]]', 'Charge', '2026-12-01 12:01:25.252144+00', 1, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('charge-claimed', 'charging', 20.00, 'BRL', '2058-08-09 13:47:48.817781+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Charge","{\"order\":\"charge-claimed\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\",\"key\":\"charge-claimed/charge\"}",["charge-claimed","charge-claimed/PedidoCriado",1,null],"2026-12-01T12:01:11.805055Z",null]]', 'Charge', '2026-12-01 12:01:25.242062+00', 1, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('charge-unanswered', 'charging', 20.00, 'BRL', '2058-08-09 13:47:48.821826+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Charge","{\"order\":\"charge-unanswered\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"lost_reply\",\"key\":\"charge-unanswered/charge\"}",["charge-unanswered","charge-unanswered/PedidoCriado",1,null],"2026-12-01T12:01:11.805055Z","TimeoutError: the payment provider did not answer"]]', 'Charge', '2026-12-01 12:01:14.429392+00', 1, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('declined', 'declined', 20.00, 'BRL', '2058-08-09 13:47:48.776293+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('refunded', 'refunded', 20.00, 'BRL', '2058-08-09 13:47:48.779809+00', 'default', '[{"sku":"NONE","quantity":2}]', '[]', NULL, NULL, 0, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('pix-pending', 'awaiting', 20.00, 'BRL', '2058-08-09 13:47:48.785831+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Confirm","{\"order\":\"pix-pending\",\"reference\":\"pix-pending/charge\"}",["pix-pending","pix-pending/PedidoCriado",1,null],"2026-12-01T12:01:27.979300Z",null]]', 'Confirm', '2026-12-01 12:01:29.9793+00', 0, 'pix-pending/charge', 'POST /payments/pix-pending/pay', '2026-12-01 12:01:27.9793+00', 0, false);
INSERT INTO public.payments VALUES ('refund-unrecorded', 'refunding', 20.00, 'BRL', '2058-08-09 13:47:48.809883+00', 'default', '[{"sku":"NONE","quantity":2}]', '[["Refund","{\"order\":\"refund-unrecorded\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"key\":\"refund-unrecorded/refund\",\"reference\":\"\"}",["refund-unrecorded","refund-unrecorded/EstoqueIndisponivel",3,null],"2026-12-01T12:01:17.255912Z",null]]', 'Refund', '2026-12-01 12:01:40.030173+00', 1, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('pix-paid-unrecorded', 'awaiting', 20.00, 'BRL', '2058-08-09 13:47:48.788347+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Confirm","{\"order\":\"pix-paid-unrecorded\",\"reference\":\"pix-paid-unrecorded/charge\"}",["pix-paid-unrecorded","pix-paid-unrecorded/PedidoCriado",1,null],"2026-12-01T12:01:27.984479Z",null]]', 'Confirm', '2026-12-01 12:01:29.984479+00', 0, 'pix-paid-unrecorded/charge', 'POST /payments/pix-paid-unrecorded/pay', '2026-12-01 12:01:27.984479+00', 0, false);
INSERT INTO public.payments VALUES ('refund-parked', 'refund_failed', 20.00, 'BRL', '2058-08-09 13:47:48.803167+00', 'default', '[{"sku":"NONE","quantity":2}]', '[["Refund","{\"order\":\"refund-parked\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"key\":\"refund-parked/refund/2\",\"reference\":\"\"}",["refund-parked","refund-parked/EstoqueIndisponivel",3,null],"2026-12-01T12:01:28.020835Z","the charge is disputed"]]', 'Refund', '9000-01-01 00:00:00+00', 1, '', NULL, NULL, 1, false);
INSERT INTO public.payments VALUES ('pix-voiding', 'voiding', 20.00, 'BRL', '2058-08-09 13:47:48.791403+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Void","{\"order\":\"pix-voiding\",\"reference\":\"pix-voiding/charge\"}",["pix-voiding","pix-voiding/PedidoCancelado",1,null],"2026-12-01T12:01:40.053414Z",null]]', 'Void', '2026-12-01 12:01:40.053414+00', 0, 'pix-voiding/charge', 'POST /payments/pix-voiding/pay', '2026-12-01 12:01:27.99048+00', 0, false);
INSERT INTO public.payments VALUES ('shipped', 'charged', 20.00, 'BRL', '2058-08-09 13:47:48.75501+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('refund-pending', 'refunding', 20.00, 'BRL', '2058-08-09 13:47:48.800812+00', 'default', '[{"sku":"NONE","quantity":2}]', '[["CheckRefund","{\"order\":\"refund-pending\",\"reference\":\"refund-pending/charge\",\"key\":\"refund-pending/refund\"}",["refund-pending","refund-pending/EstoqueIndisponivel",3,null],"2026-12-01T12:01:37.470872Z",null]]', 'CheckRefund', '2026-12-01 12:01:39.470872+00', 0, 'refund-pending/charge', NULL, '2026-12-01 12:01:37.470872+00', 0, false);
INSERT INTO public.payments VALUES ('refund-resolved', 'refunded', 20.00, 'BRL', '2058-08-09 13:47:48.805382+00', 'default', '[{"sku":"NONE","quantity":2}]', '[]', NULL, NULL, 0, '', NULL, NULL, 1, true);
INSERT INTO public.payments VALUES ('pix-shipped', 'charged', 20.00, 'BRL', '2058-08-09 13:47:48.783121+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0, 'pix-shipped/charge', 'POST /payments/pix-shipped/pay', '2026-12-01 12:01:27.973435+00', 0, false);
INSERT INTO public.payments VALUES ('refund-queued', 'refunding', 20.00, 'BRL', '2058-08-09 13:47:48.80742+00', 'default', '[{"sku":"NONE","quantity":2}]', '[["Refund","{\"order\":\"refund-queued\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"key\":\"refund-queued/refund\",\"reference\":\"\"}",["refund-queued","refund-queued/EstoqueIndisponivel",3,null],"2026-12-01T12:01:17.255912Z",null]]', 'Refund', '2026-12-01 12:01:17.255912+00', 0, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('pix-paid-while-voiding', 'voiding', 20.00, 'BRL', '2058-08-09 13:47:48.793504+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Void","{\"order\":\"pix-paid-while-voiding\",\"reference\":\"pix-paid-while-voiding/charge\"}",["pix-paid-while-voiding","pix-paid-while-voiding/PedidoCancelado",1,null],"2026-12-01T12:01:40.053414Z",null]]', 'Void', '2026-12-01 12:01:40.053414+00', 0, 'pix-paid-while-voiding/charge', 'POST /payments/pix-paid-while-voiding/pay', '2026-12-01 12:01:27.998084+00', 0, false);
INSERT INTO public.payments VALUES ('parcel-parked', 'charged', 20.00, 'BRL', '2058-08-09 13:47:48.831384+00', 'carrier_refuses', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('parcel-queued', 'charged', 20.00, 'BRL', '2058-08-09 13:47:48.82755+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0, '', NULL, NULL, 0, false);
INSERT INTO public.payments VALUES ('parcel-unrecorded', 'charged', 20.00, 'BRL', '2058-08-09 13:47:48.829486+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0, '', NULL, NULL, 0, false);
SELECT pg_catalog.setval('public.outbox_id_seq', 28, true);
ALTER TABLE ONLY public.alembic_version_chassis
    ADD CONSTRAINT alembic_version_chassis_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (role);
ALTER TABLE ONLY public.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT inbox_pkey PRIMARY KEY (role, event_id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.payments
    ADD CONSTRAINT payments_pkey PRIMARY KEY (order_id);
ALTER TABLE ONLY public.providers
    ADD CONSTRAINT providers_pkey PRIMARY KEY (role);
CREATE INDEX ix_inbox_handled_at ON public.inbox USING btree (handled_at);
CREATE INDEX payments_due ON public.payments USING btree (next_call, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX payments_reference ON public.payments USING btree (reference) WHERE (reference <> ''::text);
