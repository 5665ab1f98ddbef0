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
CREATE TABLE public.providers (
    role text NOT NULL,
    name text NOT NULL
);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.alembic_version_chassis VALUES ('0005');
INSERT INTO public.checkpoints VALUES ('orders', 7);
INSERT INTO public.inbox VALUES ('orders', 'declined/PagamentoRecusado', '2026-12-01 12:01:13.330033+00', 'payments bff619627f2b49d4');
INSERT INTO public.inbox VALUES ('orders', 'estorno nº 8/返金/EstoqueIndisponivel', '2026-12-01 12:01:14.632707+00', 'inventory e972c28938cda05a');
INSERT INTO public.inbox VALUES ('orders', 'refund-parked/EstoqueIndisponivel', '2026-12-01 12:01:14.632707+00', 'inventory 04ebcfd26bcc91a0');
INSERT INTO public.inbox VALUES ('orders', 'refund-queued/EstoqueIndisponivel', '2026-12-01 12:01:14.632707+00', 'inventory 3fb38ff7ab472741');
INSERT INTO public.inbox VALUES ('orders', 'refund-resolved/EstoqueIndisponivel', '2026-12-01 12:01:14.632707+00', 'inventory fabd34a7ce8eb2a7');
INSERT INTO public.inbox VALUES ('orders', 'refund-unrecorded/EstoqueIndisponivel', '2026-12-01 12:01:14.632707+00', 'inventory c591c8c9c20ad51c');
INSERT INTO public.inbox VALUES ('orders', 'refunded/EstoqueIndisponivel', '2026-12-01 12:01:14.632707+00', 'inventory 82e90032bdfed287');
INSERT INTO public.inbox VALUES ('orders', 'parcel-parked/EntregaAgendada', '2026-12-01 12:01:18.472601+00', 'logistics df88f5df21ca51f1');
INSERT INTO public.inbox VALUES ('orders', 'parcel-queued/EntregaAgendada', '2026-12-01 12:01:18.472601+00', 'logistics 370f8089f53814b3');
INSERT INTO public.inbox VALUES ('orders', 'parcel-unrecorded/EntregaAgendada', '2026-12-01 12:01:18.472601+00', 'logistics be4918bff81034c5');
INSERT INTO public.inbox VALUES ('orders', 'shipped/EntregaAgendada', '2026-12-01 12:01:18.472601+00', 'logistics 43ec3670e82ead15');
INSERT INTO public.inbox VALUES ('orders', 'refund-pending/EstoqueIndisponivel', '2026-12-01 12:01:32.098496+00', 'inventory c78c1419c27eb506');
INSERT INTO public.inbox VALUES ('orders', 'shipped/EntregaDespachada', '2026-12-01 12:01:32.10452+00', 'logistics bc6807c591c1d8b8');
INSERT INTO public.inbox VALUES ('orders', 'pix-shipped/EntregaAgendada', '2026-12-01 12:01:45.166093+00', 'logistics f5a99f3487ab27e3');
INSERT INTO public.inbox VALUES ('orders', 'pix-shipped/EntregaDespachada', '2026-12-01 12:01:52.907503+00', 'logistics 5c7554af4e376e48');
INSERT INTO public.orders VALUES ('pix-pending', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '974ee90d155213fa596289a795f03f72', NULL, '2026-12-01 12:01:08.785831+00', '2058-08-09 13:47:48.785831+00', NULL);
INSERT INTO public.orders VALUES ('pix-paid-unrecorded', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '974ee90d155213fa596289a795f03f72', NULL, '2026-12-01 12:01:08.788347+00', '2058-08-09 13:47:48.788347+00', NULL);
INSERT INTO public.orders VALUES ('create-unrecorded', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '974ee90d155213fa596289a795f03f72', NULL, '2026-12-01 12:01:08.795738+00', '2058-08-09 13:47:48.795738+00', NULL);
INSERT INTO public.orders VALUES ('confirm-unrecorded', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'c44b689ef41da230695c9e546c1569fa', NULL, '2026-12-01 12:01:08.798097+00', '2058-08-09 13:47:48.798097+00', NULL);
INSERT INTO public.orders VALUES ('charge-queued', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '71f9a0519eccc00067eb998fc5258b11', NULL, '2026-12-01 12:01:08.815456+00', '2058-08-09 13:47:48.815456+00', NULL);
INSERT INTO public.orders VALUES ('charge-claimed', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '71f9a0519eccc00067eb998fc5258b11', NULL, '2026-12-01 12:01:08.817781+00', '2058-08-09 13:47:48.817781+00', NULL);
INSERT INTO public.orders VALUES ('charge-unrecorded', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '71f9a0519eccc00067eb998fc5258b11', NULL, '2026-12-01 12:01:08.819943+00', '2058-08-09 13:47:48.819943+00', NULL);
INSERT INTO public.orders VALUES ('charge-unanswered', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'f984ac701fa9cf11671f8f7bc4f9e672', NULL, '2026-12-01 12:01:08.821826+00', '2058-08-09 13:47:48.821826+00', NULL);
INSERT INTO public.orders VALUES ('cobrança nº 7/注文', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '71f9a0519eccc00067eb998fc5258b11', NULL, '2026-12-01 12:01:08.824007+00', '2058-08-09 13:47:48.824007+00', NULL);
INSERT INTO public.orders VALUES ('dead-letter', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '71f9a0519eccc00067eb998fc5258b11', NULL, '2026-12-01 12:01:08.83322+00', '2058-08-09 13:47:48.83322+00', NULL);
INSERT INTO public.orders VALUES ('offset-uncommitted', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '71f9a0519eccc00067eb998fc5258b11', NULL, '2026-12-01 12:01:08.835058+00', '2058-08-09 13:47:48.835058+00', NULL);
INSERT INTO public.orders VALUES ('approval-unread', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '71f9a0519eccc00067eb998fc5258b11', NULL, '2026-12-01 12:01:08.837118+00', '2058-08-09 13:47:48.837118+00', NULL);
INSERT INTO public.orders VALUES ('approval-in-outbox', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '71f9a0519eccc00067eb998fc5258b11', NULL, '2026-12-01 12:01:08.839144+00', '2058-08-09 13:47:48.839144+00', NULL);
INSERT INTO public.orders VALUES ('refund-resolved', 'cancelled', 'out_of_stock', NULL, 'default', 'BRL', 20.00, '[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]', 'a911ea2fcea098f7af567616e5d2b9bc', NULL, '2026-12-01 12:01:08.805382+00', '2058-08-09 13:47:48.805382+00', '2026-12-01 12:01:14.632707+00');
INSERT INTO public.orders VALUES ('declined', 'cancelled', 'payment_declined', NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '20eb121b874dbb05918500ed97602d91', NULL, '2026-12-01 12:01:08.776293+00', '2058-08-09 13:47:48.776293+00', '2026-12-01 12:01:13.330033+00');
INSERT INTO public.orders VALUES ('refund-pending', 'cancelled', 'out_of_stock', NULL, 'default', 'BRL', 20.00, '[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]', 'f5acc117c45ed9fd440943677c02e523', NULL, '2026-12-01 12:01:08.800812+00', '2058-08-09 13:47:48.800812+00', '2026-12-01 12:01:32.098496+00');
INSERT INTO public.orders VALUES ('pix-shipped', 'shipped', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '974ee90d155213fa596289a795f03f72', NULL, '2026-12-01 12:01:08.783121+00', '2058-08-09 13:47:48.783121+00', '2026-12-01 12:01:45.166093+00');
INSERT INTO public.orders VALUES ('shipped', 'shipped', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '71f9a0519eccc00067eb998fc5258b11', NULL, '2026-12-01 12:01:08.75501+00', '2058-08-09 13:47:48.75501+00', '2026-12-01 12:01:18.472601+00');
INSERT INTO public.orders VALUES ('parcel-parked', 'confirmed', NULL, NULL, 'carrier_refuses', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', 'c777219c53cad68fcadefdac8e795e81', NULL, '2026-12-01 12:01:08.831384+00', '2058-08-09 13:47:48.831384+00', '2026-12-01 12:01:18.472601+00');
INSERT INTO public.orders VALUES ('parcel-queued', 'confirmed', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '71f9a0519eccc00067eb998fc5258b11', NULL, '2026-12-01 12:01:08.82755+00', '2058-08-09 13:47:48.82755+00', '2026-12-01 12:01:18.472601+00');
INSERT INTO public.orders VALUES ('estorno nº 8/返金', 'cancelled', 'out_of_stock', NULL, 'default', 'BRL', 20.00, '[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]', 'd21633dac63a31ebc4ca55f4ccba0ca5', NULL, '2026-12-01 12:01:08.812295+00', '2058-08-09 13:47:48.812295+00', '2026-12-01 12:01:14.632707+00');
INSERT INTO public.orders VALUES ('refund-parked', 'cancelled', 'out_of_stock', NULL, 'default', 'BRL', 20.00, '[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]', 'a911ea2fcea098f7af567616e5d2b9bc', NULL, '2026-12-01 12:01:08.803167+00', '2058-08-09 13:47:48.803167+00', '2026-12-01 12:01:14.632707+00');
INSERT INTO public.orders VALUES ('refund-queued', 'cancelled', 'out_of_stock', NULL, 'default', 'BRL', 20.00, '[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]', 'd21633dac63a31ebc4ca55f4ccba0ca5', NULL, '2026-12-01 12:01:08.80742+00', '2058-08-09 13:47:48.80742+00', '2026-12-01 12:01:14.632707+00');
INSERT INTO public.orders VALUES ('refund-unrecorded', 'cancelled', 'out_of_stock', NULL, 'default', 'BRL', 20.00, '[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]', 'd21633dac63a31ebc4ca55f4ccba0ca5', NULL, '2026-12-01 12:01:08.809883+00', '2058-08-09 13:47:48.809883+00', '2026-12-01 12:01:14.632707+00');
INSERT INTO public.orders VALUES ('refunded', 'cancelled', 'out_of_stock', NULL, 'default', 'BRL', 20.00, '[{"sku":"NONE","quantity":2,"unit_price":"10.00"}]', 'd21633dac63a31ebc4ca55f4ccba0ca5', NULL, '2026-12-01 12:01:08.779809+00', '2058-08-09 13:47:48.779809+00', '2026-12-01 12:01:14.632707+00');
INSERT INTO public.orders VALUES ('parcel-unrecorded', 'confirmed', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '71f9a0519eccc00067eb998fc5258b11', NULL, '2026-12-01 12:01:08.829486+00', '2058-08-09 13:47:48.829486+00', '2026-12-01 12:01:18.472601+00');
INSERT INTO public.orders VALUES ('aborting', 'cancelled', 'customer', NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '71f9a0519eccc00067eb998fc5258b11', NULL, '2026-12-01 12:01:08.825696+00', '2058-08-09 13:47:48.825696+00', '2026-12-01 12:01:28.03953+00');
INSERT INTO public.orders VALUES ('pix-voiding', 'cancelled', 'customer', NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '974ee90d155213fa596289a795f03f72', NULL, '2026-12-01 12:01:08.791403+00', '2058-08-09 13:47:48.791403+00', '2026-12-01 12:01:37.461595+00');
INSERT INTO public.orders VALUES ('order-unread', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '71f9a0519eccc00067eb998fc5258b11', NULL, '2026-12-01 12:01:57.435166+00', '2058-08-09 13:48:37.435166+00', NULL);
INSERT INTO public.orders VALUES ('pix-paid-while-voiding', 'cancelled', 'customer', NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '974ee90d155213fa596289a795f03f72', NULL, '2026-12-01 12:01:08.793504+00', '2058-08-09 13:47:48.793504+00', '2026-12-01 12:01:37.46399+00');
INSERT INTO public.orders VALUES ('published-and-in-outbox', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '71f9a0519eccc00067eb998fc5258b11', NULL, '2026-12-01 12:01:57.44409+00', '2058-08-09 13:48:37.44409+00', NULL);
INSERT INTO public.orders VALUES ('in-outbox', 'pending', NULL, NULL, 'default', 'BRL', 20.00, '[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}]', '71f9a0519eccc00067eb998fc5258b11', NULL, '2026-12-01 12:01:57.45333+00', '2058-08-09 13:48:37.45333+00', NULL);
INSERT INTO public.outbox VALUES (47, 'orders', '2026-12-01 12:01:57.444242+00', 'saga.orders', '\x7075626c69736865642d616e642d696e2d6f7574626f78', '[["content-type","application/json"],["ce_specversion","1.0"],["ce_id","published-and-in-outbox/PedidoCriado"],["ce_type","PedidoCriado"],["ce_source","orders"],["ce_subject","published-and-in-outbox"],["ce_time","2026-12-01T12:01:57.444242+00:00"],["ce_hops","1"]]', '\x7b22637573746f6d6572223a6e756c6c2c22726567696f6e223a2264656661756c74222c2263757272656e6379223a2242524c222c22746f74616c223a2232302e3030222c227061796d656e745f746f6b656e223a226f6b222c226c696e6573223a5b7b22736b75223a2243414645222c227175616e74697479223a322c22756e69745f7072696365223a2231302e3030227d5d2c22646561646c696e65223a22323035382d30382d30395431333a34383a33372e3434343039305a227d');
INSERT INTO public.outbox VALUES (48, 'orders', '2026-12-01 12:01:57.453817+00', 'saga.orders', '\x696e2d6f7574626f78', '[["content-type","application/json"],["ce_specversion","1.0"],["ce_id","in-outbox/PedidoCriado"],["ce_type","PedidoCriado"],["ce_source","orders"],["ce_subject","in-outbox"],["ce_time","2026-12-01T12:01:57.453817+00:00"],["ce_hops","1"]]', '\x7b22637573746f6d6572223a6e756c6c2c22726567696f6e223a2264656661756c74222c2263757272656e6379223a2242524c222c22746f74616c223a2232302e3030222c227061796d656e745f746f6b656e223a226f6b222c226c696e6573223a5b7b22736b75223a2243414645222c227175616e74697479223a322c22756e69745f7072696365223a2231302e3030227d5d2c22646561646c696e65223a22323035382d30382d30395431333a34383a33372e3435333333305a227d');
SELECT pg_catalog.setval('public.outbox_id_seq', 48, true);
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
ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.providers
    ADD CONSTRAINT providers_pkey PRIMARY KEY (role);
CREATE INDEX ix_inbox_handled_at ON public.inbox USING btree (handled_at);
CREATE UNIQUE INDEX orders_key ON public.orders USING btree (idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE INDEX orders_open ON public.orders USING btree (deadline) WHERE (status = ANY (ARRAY['pending'::text, 'confirmed'::text]));
