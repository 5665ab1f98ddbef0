CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.alembic_version_chassis (
    version_num character varying(32) NOT NULL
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
    "offset" bigint NOT NULL
);
CREATE TABLE public.inbox (
    role text NOT NULL,
    event_id text NOT NULL,
    handled_at timestamp with time zone NOT NULL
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
    attempts integer NOT NULL
);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.alembic_version_chassis VALUES ('0001');
INSERT INTO public.inbox VALUES ('payments', 'declined/PedidoCriado', '2026-12-26 18:36:40.000707+00');
INSERT INTO public.inbox VALUES ('payments', 'refunded/PedidoCriado', '2026-12-26 18:36:40.000707+00');
INSERT INTO public.inbox VALUES ('payments', 'shipped/PedidoCriado', '2026-12-26 18:36:40.000707+00');
INSERT INTO public.inbox VALUES ('payments', 'declined/PedidoCancelado', '2026-12-26 18:36:40.002828+00');
INSERT INTO public.inbox VALUES ('payments', 'refunded/EstoqueIndisponivel', '2026-12-26 18:36:40.002828+00');
INSERT INTO public.inbox VALUES ('payments', 'refunded/PedidoCancelado', '2026-12-26 18:36:40.003939+00');
INSERT INTO public.inbox VALUES ('payments', 'parcel-unrecorded/PedidoCriado', '2026-12-26 18:36:40.006868+00');
INSERT INTO public.inbox VALUES ('payments', 'parcel-queued/PedidoCriado', '2026-12-26 18:36:40.009898+00');
INSERT INTO public.inbox VALUES ('payments', 'refund-unrecorded/PedidoCriado', '2026-12-26 18:36:40.012726+00');
INSERT INTO public.inbox VALUES ('payments', 'refund-unrecorded/EstoqueIndisponivel', '2026-12-26 18:36:40.013635+00');
INSERT INTO public.inbox VALUES ('payments', 'refund-unrecorded/PedidoCancelado', '2026-12-26 18:36:40.014039+00');
INSERT INTO public.inbox VALUES ('payments', 'refund-queued/PedidoCriado', '2026-12-26 18:36:40.014948+00');
INSERT INTO public.inbox VALUES ('payments', 'refund-queued/EstoqueIndisponivel', '2026-12-26 18:36:40.015857+00');
INSERT INTO public.inbox VALUES ('payments', 'refund-queued/PedidoCancelado', '2026-12-26 18:36:40.016261+00');
INSERT INTO public.inbox VALUES ('payments', 'parked/PedidoCriado', '2026-12-26 18:36:40.016867+00');
INSERT INTO public.inbox VALUES ('payments', 'aborting/PedidoCriado', '2026-12-26 18:36:40.018483+00');
INSERT INTO public.inbox VALUES ('payments', 'charge-unrecorded/PedidoCriado', '2026-12-26 18:36:40.018483+00');
INSERT INTO public.inbox VALUES ('payments', 'cobrança nº 7/注文/PedidoCriado', '2026-12-26 18:36:40.018483+00');
INSERT INTO public.inbox VALUES ('payments', 'aborting/PedidoCancelado', '2026-12-26 18:36:40.019897+00');
INSERT INTO public.inbox VALUES ('payments', 'charge-claimed/PedidoCriado', '2026-12-26 18:36:40.019897+00');
INSERT INTO public.inbox VALUES ('payments', 'approval-unread/PedidoCriado', '2026-12-26 18:36:40.020503+00');
INSERT INTO public.inbox VALUES ('payments', 'charge-queued/PedidoCriado', '2026-12-26 18:36:40.021513+00');
INSERT INTO public.inbox VALUES ('payments', 'offset-uncommitted/PedidoCriado', '2026-12-26 18:36:40.021816+00');
INSERT INTO public.payments VALUES ('parcel-queued', 'charged', 20.00, 'BRL', '2122-01-19 23:56:40.009696+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0);
INSERT INTO public.payments VALUES ('shipped', 'charged', 20.00, 'BRL', '2122-01-19 23:56:40+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0);
INSERT INTO public.payments VALUES ('declined', 'declined', 20.00, 'BRL', '2122-01-19 23:56:40.000202+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0);
INSERT INTO public.payments VALUES ('parked', 'charged', 20.00, 'BRL', '2122-01-19 23:56:40.016665+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0);
INSERT INTO public.payments VALUES ('refunded', 'refunded', 20.00, 'BRL', '2122-01-19 23:56:40.000404+00', 'default', '[{"sku":"NONE","quantity":2}]', '[]', NULL, NULL, 0);
INSERT INTO public.payments VALUES ('parcel-unrecorded', 'charged', 20.00, 'BRL', '2122-01-19 23:56:40.006666+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0);
INSERT INTO public.payments VALUES ('refund-unrecorded', 'refunding', 20.00, 'BRL', '2122-01-19 23:56:40.012524+00', 'default', '[{"sku":"NONE","quantity":2}]', '[["Refund","{\"order\":\"refund-unrecorded\",\"amount\":\"20.00\",\"currency\":\"BRL\"}",["refund-unrecorded","refund-unrecorded/EstoqueIndisponivel",3,null]]]', 'Refund', '2026-12-26 18:36:52.014544+00', 1);
INSERT INTO public.payments VALUES ('refund-queued', 'refunding', 20.00, 'BRL', '2122-01-19 23:56:40.014746+00', 'default', '[{"sku":"NONE","quantity":2}]', '[["Refund","{\"order\":\"refund-queued\",\"amount\":\"20.00\",\"currency\":\"BRL\"}",["refund-queued","refund-queued/EstoqueIndisponivel",3,null]]]', 'Refund', '2026-12-26 18:36:40.015857+00', 0);
INSERT INTO public.payments VALUES ('approval-unread', 'charged', 20.00, 'BRL', '2122-01-19 23:56:40.020301+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[]', NULL, NULL, 0);
INSERT INTO public.payments VALUES ('charge-unrecorded', 'charging', 20.00, 'BRL', '2122-01-19 23:56:40.017877+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Charge","{\"order\":\"charge-unrecorded\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\"}",["charge-unrecorded","charge-unrecorded/PedidoCriado",1,null]]]', 'Charge', '2026-12-26 18:36:52.018685+00', 1);
INSERT INTO public.payments VALUES ('cobrança nº 7/注文', 'charging', 20.00, 'BRL', '2122-01-19 23:56:40.018281+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Charge","{\"order\":\"cobrança nº 7/注文\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\"}",["cobrança nº 7/注文","cobrança nº 7/注文/PedidoCriado",1,null]]]', 'Charge', '2026-12-26 18:36:52.018685+00', 1);
INSERT INTO public.payments VALUES ('charge-queued', 'queued', 20.00, 'BRL', '2122-01-19 23:56:40.021311+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Charge","{\"order\":\"charge-queued\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\"}",["charge-queued","charge-queued/PedidoCriado",1,null]]]', 'Charge', '2026-12-26 18:36:40.021513+00', 0);
INSERT INTO public.payments VALUES ('aborting', 'aborting', 20.00, 'BRL', '2122-01-19 23:56:40.018079+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Charge","{\"order\":\"aborting\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\"}",["aborting","aborting/PedidoCriado",1,null]],["Refund","{\"order\":\"aborting\",\"amount\":\"20.00\",\"currency\":\"BRL\"}",["aborting","aborting/PedidoCancelado",1,null]]]', 'Charge', '2026-12-26 18:36:52.018685+00', 1);
INSERT INTO public.payments VALUES ('charge-claimed', 'charging', 20.00, 'BRL', '2122-01-19 23:56:40.019493+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Charge","{\"order\":\"charge-claimed\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\"}",["charge-claimed","charge-claimed/PedidoCriado",1,null]]]', 'Charge', '2026-12-26 18:36:52.0202+00', 1);
INSERT INTO public.payments VALUES ('offset-uncommitted', 'queued', 20.00, 'BRL', '2122-01-19 23:56:40.021614+00', 'default', '[{"sku":"CAFE","quantity":2}]', '[["Charge","{\"order\":\"offset-uncommitted\",\"amount\":\"20.00\",\"currency\":\"BRL\",\"token\":\"ok\"}",["offset-uncommitted","offset-uncommitted/PedidoCriado",1,null]]]', 'Charge', '2026-12-26 18:36:40.021816+00', 0);
SELECT pg_catalog.setval('public.outbox_id_seq', 10, true);
ALTER TABLE ONLY public.alembic_version_chassis
    ADD CONSTRAINT alembic_version_chassis_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT inbox_pkey PRIMARY KEY (role, event_id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.payments
    ADD CONSTRAINT payments_pkey PRIMARY KEY (order_id);
CREATE INDEX ix_inbox_handled_at ON public.inbox USING btree (handled_at);
CREATE INDEX payments_due ON public.payments USING btree (next_call, due_at) WHERE (due_at IS NOT NULL);
