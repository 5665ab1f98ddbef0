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
CREATE TABLE public.orders (
    id text NOT NULL,
    status text NOT NULL,
    reason text,
    customer text,
    region text NOT NULL,
    currency text NOT NULL,
    total numeric NOT NULL,
    lines text NOT NULL,
    fingerprint text NOT NULL,
    idempotency_key text,
    placed_at timestamp with time zone,
    deadline timestamp with time zone,
    decided_at timestamp with time zone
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
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.alembic_version_chassis VALUES ('0001');
INSERT INTO public.inbox VALUES ('orders', 'declined/PagamentoRecusado', '2026-12-26 18:36:40.001818+00');
INSERT INTO public.inbox VALUES ('orders', 'refunded/EstoqueIndisponivel', '2026-12-26 18:36:40.002323+00');
INSERT INTO public.inbox VALUES ('orders', 'shipped/EntregaAgendada', '2026-12-26 18:36:40.003535+00');
INSERT INTO public.inbox VALUES ('orders', 'shipped/EntregaDespachada', '2026-12-26 18:36:40.005959+00');
INSERT INTO public.inbox VALUES ('orders', 'parcel-unrecorded/EntregaAgendada', '2026-12-26 18:36:40.008181+00');
INSERT INTO public.inbox VALUES ('orders', 'parcel-queued/EntregaAgendada', '2026-12-26 18:36:40.011211+00');
INSERT INTO public.inbox VALUES ('orders', 'refund-unrecorded/EstoqueIndisponivel', '2026-12-26 18:36:40.013534+00');
INSERT INTO public.inbox VALUES ('orders', 'refund-queued/EstoqueIndisponivel', '2026-12-26 18:36:40.015756+00');
INSERT INTO public.orders VALUES ('declined', 'cancelled', 'payment_declined', NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '63bf1b2ed4334f367b40e4359a59bcd2', NULL, '2026-12-26 18:36:40.000202+00', '2122-01-19 23:56:40.000202+00', '2026-12-26 18:36:40.001818+00');
INSERT INTO public.orders VALUES ('refunded', 'cancelled', 'out_of_stock', NULL, 'default', 'BRL', 20.00, '[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]', 'a675e0256c8207214e9483c9eaca219c', NULL, '2026-12-26 18:36:40.000404+00', '2122-01-19 23:56:40.000404+00', '2026-12-26 18:36:40.002323+00');
INSERT INTO public.orders VALUES ('shipped', 'shipped', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'd00e0cb8bea4cc3c51c8b0fccff4bd91', NULL, '2026-12-26 18:36:40+00', '2122-01-19 23:56:40+00', '2026-12-26 18:36:40.003535+00');
INSERT INTO public.orders VALUES ('parcel-unrecorded', 'confirmed', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'd00e0cb8bea4cc3c51c8b0fccff4bd91', NULL, '2026-12-26 18:36:40.006666+00', '2122-01-19 23:56:40.006666+00', '2026-12-26 18:36:40.008181+00');
INSERT INTO public.orders VALUES ('parcel-queued', 'confirmed', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'd00e0cb8bea4cc3c51c8b0fccff4bd91', NULL, '2026-12-26 18:36:40.009696+00', '2122-01-19 23:56:40.009696+00', '2026-12-26 18:36:40.011211+00');
INSERT INTO public.orders VALUES ('refund-unrecorded', 'cancelled', 'out_of_stock', NULL, 'default', 'BRL', 20.00, '[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]', 'a675e0256c8207214e9483c9eaca219c', NULL, '2026-12-26 18:36:40.012524+00', '2122-01-19 23:56:40.012524+00', '2026-12-26 18:36:40.013534+00');
INSERT INTO public.orders VALUES ('refund-queued', 'cancelled', 'out_of_stock', NULL, 'default', 'BRL', 20.00, '[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]', 'a675e0256c8207214e9483c9eaca219c', NULL, '2026-12-26 18:36:40.014746+00', '2122-01-19 23:56:40.014746+00', '2026-12-26 18:36:40.015756+00');
INSERT INTO public.orders VALUES ('parked', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'd00e0cb8bea4cc3c51c8b0fccff4bd91', NULL, '2026-12-26 18:36:40.016665+00', '2122-01-19 23:56:40.016665+00', NULL);
INSERT INTO public.orders VALUES ('charge-unrecorded', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'd00e0cb8bea4cc3c51c8b0fccff4bd91', NULL, '2026-12-26 18:36:40.017877+00', '2122-01-19 23:56:40.017877+00', NULL);
INSERT INTO public.orders VALUES ('cobrança nº 7/注文', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'd00e0cb8bea4cc3c51c8b0fccff4bd91', NULL, '2026-12-26 18:36:40.018281+00', '2122-01-19 23:56:40.018281+00', NULL);
INSERT INTO public.orders VALUES ('aborting', 'cancelled', 'customer', NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'd00e0cb8bea4cc3c51c8b0fccff4bd91', NULL, '2026-12-26 18:36:40.018079+00', '2122-01-19 23:56:40.018079+00', '2026-12-26 18:36:40.019392+00');
INSERT INTO public.orders VALUES ('charge-claimed', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'd00e0cb8bea4cc3c51c8b0fccff4bd91', NULL, '2026-12-26 18:36:40.019493+00', '2122-01-19 23:56:40.019493+00', NULL);
INSERT INTO public.orders VALUES ('approval-unread', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'd00e0cb8bea4cc3c51c8b0fccff4bd91', NULL, '2026-12-26 18:36:40.020301+00', '2122-01-19 23:56:40.020301+00', NULL);
INSERT INTO public.orders VALUES ('charge-queued', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'd00e0cb8bea4cc3c51c8b0fccff4bd91', NULL, '2026-12-26 18:36:40.021311+00', '2122-01-19 23:56:40.021311+00', NULL);
INSERT INTO public.orders VALUES ('offset-uncommitted', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'd00e0cb8bea4cc3c51c8b0fccff4bd91', NULL, '2026-12-26 18:36:40.021614+00', '2122-01-19 23:56:40.021614+00', NULL);
INSERT INTO public.orders VALUES ('order-unread', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'd00e0cb8bea4cc3c51c8b0fccff4bd91', NULL, '2026-12-26 18:36:40.021917+00', '2122-01-19 23:56:40.021917+00', NULL);
INSERT INTO public.orders VALUES ('in-outbox', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'd00e0cb8bea4cc3c51c8b0fccff4bd91', NULL, '2026-12-26 18:36:40.022119+00', '2122-01-19 23:56:40.022119+00', NULL);
INSERT INTO public.outbox VALUES (25, 'orders', '2026-12-26 18:36:40.02222+00', 'saga.orders', '\x696e2d6f7574626f78', '[["content-type","application/json"],["ce_specversion","1.0"],["ce_id","in-outbox/PedidoCriado"],["ce_type","PedidoCriado"],["ce_source","orders"],["ce_subject","in-outbox"],["ce_time","2026-12-26T18:36:40.022220+00:00"],["ce_hops","1"]]', '\x7b22637573746f6d6572223a6e756c6c2c22726567696f6e223a2264656661756c74222c2263757272656e6379223a2242524c222c22746f74616c223a2232302e3030222c227061796d656e745f746f6b656e223a226f6b222c226c696e6573223a5b7b22736b75223a2243414645222c227175616e74697479223a322c22756e69745f7072696365223a2231302e3030227d5d2c22646561646c696e65223a22323132322d30312d31395432333a35363a34302e3032323131395a227d');
SELECT pg_catalog.setval('public.outbox_id_seq', 25, true);
ALTER TABLE ONLY public.alembic_version_chassis
    ADD CONSTRAINT alembic_version_chassis_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT inbox_pkey PRIMARY KEY (role, event_id);
ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
CREATE INDEX ix_inbox_handled_at ON public.inbox USING btree (handled_at);
CREATE UNIQUE INDEX orders_key ON public.orders USING btree (idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE INDEX orders_open ON public.orders USING btree (deadline) WHERE (status = ANY (ARRAY['pending'::text, 'confirmed'::text]));
