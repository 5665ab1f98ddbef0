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
CREATE TABLE public.reservations (
    order_id text NOT NULL,
    status text NOT NULL,
    lines text NOT NULL
);
CREATE TABLE public.stock (
    sku text NOT NULL,
    warehouse text NOT NULL,
    received bigint NOT NULL,
    available bigint NOT NULL,
    reserved bigint NOT NULL,
    sold bigint NOT NULL
);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.alembic_version_chassis VALUES ('0001');
INSERT INTO public.dead_letters VALUES ('bb0994c215b6dd8d', 'inventory', 'TooManyHops: over 1 hops from its first cause, so probably in a loop', '2026-12-26 18:36:40.017473+00', 'saga.payments', '\x7061726b6564', '[["content-type","application/json"],["ce_specversion","1.0"],["ce_id","parked/PagamentoAprovado"],["ce_type","PagamentoAprovado"],["ce_source","payments"],["ce_subject","parked"],["ce_time","2026-12-26T18:36:40.017372+00:00"],["ce_causationid","parked/PedidoCriado"],["ce_hops","2"]]', '\x7b22726567696f6e223a2264656661756c74222c226c696e6573223a5b7b22736b75223a2243414645222c227175616e74697479223a327d5d7d', 0, 6);
INSERT INTO public.inbox VALUES ('inventory', 'refunded/PagamentoAprovado', '2026-12-26 18:36:40.001919+00');
INSERT INTO public.inbox VALUES ('inventory', 'shipped/PagamentoAprovado', '2026-12-26 18:36:40.001919+00');
INSERT INTO public.inbox VALUES ('inventory', 'declined/PedidoCancelado', '2026-12-26 18:36:40.002424+00');
INSERT INTO public.inbox VALUES ('inventory', 'refunded/PedidoCancelado', '2026-12-26 18:36:40.003636+00');
INSERT INTO public.inbox VALUES ('inventory', 'shipped/PedidoConfirmado', '2026-12-26 18:36:40.004444+00');
INSERT INTO public.inbox VALUES ('inventory', 'parcel-unrecorded/PagamentoAprovado', '2026-12-26 18:36:40.007575+00');
INSERT INTO public.inbox VALUES ('inventory', 'parcel-unrecorded/PedidoConfirmado', '2026-12-26 18:36:40.008585+00');
INSERT INTO public.inbox VALUES ('inventory', 'parcel-queued/PagamentoAprovado', '2026-12-26 18:36:40.010605+00');
INSERT INTO public.inbox VALUES ('inventory', 'parcel-queued/PedidoConfirmado', '2026-12-26 18:36:40.011615+00');
INSERT INTO public.inbox VALUES ('inventory', 'refund-unrecorded/PagamentoAprovado', '2026-12-26 18:36:40.013332+00');
INSERT INTO public.inbox VALUES ('inventory', 'refund-unrecorded/PedidoCancelado', '2026-12-26 18:36:40.013837+00');
INSERT INTO public.inbox VALUES ('inventory', 'refund-queued/PagamentoAprovado', '2026-12-26 18:36:40.015554+00');
INSERT INTO public.inbox VALUES ('inventory', 'refund-queued/PedidoCancelado', '2026-12-26 18:36:40.016059+00');
INSERT INTO public.inbox VALUES ('inventory', 'aborting/PedidoCancelado', '2026-12-26 18:36:40.019695+00');
INSERT INTO public.reservations VALUES ('declined', 'void', '[]');
INSERT INTO public.reservations VALUES ('refunded', 'refused', '[]');
INSERT INTO public.reservations VALUES ('shipped', 'sold', '[{"sku":"CAFE","quantity":2,"warehouse":"main"}]');
INSERT INTO public.reservations VALUES ('parcel-unrecorded', 'sold', '[{"sku":"CAFE","quantity":2,"warehouse":"main"}]');
INSERT INTO public.reservations VALUES ('parcel-queued', 'sold', '[{"sku":"CAFE","quantity":2,"warehouse":"main"}]');
INSERT INTO public.reservations VALUES ('refund-unrecorded', 'refused', '[]');
INSERT INTO public.reservations VALUES ('refund-queued', 'refused', '[]');
INSERT INTO public.reservations VALUES ('aborting', 'void', '[]');
INSERT INTO public.stock VALUES ('CAFE', 'main', 100, 94, 0, 6);
SELECT pg_catalog.setval('public.outbox_id_seq', 7, true);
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
ALTER TABLE ONLY public.reservations
    ADD CONSTRAINT reservations_pkey PRIMARY KEY (order_id);
ALTER TABLE ONLY public.stock
    ADD CONSTRAINT stock_pkey PRIMARY KEY (sku);
CREATE INDEX ix_inbox_handled_at ON public.inbox USING btree (handled_at);
