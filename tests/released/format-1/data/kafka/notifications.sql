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
CREATE TABLE public.notices (
    order_id text NOT NULL,
    message text NOT NULL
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
INSERT INTO public.inbox VALUES ('notifications', 'declined/PedidoCancelado', '2026-12-26 18:36:40.003434+00');
INSERT INTO public.inbox VALUES ('notifications', 'refunded/PedidoCancelado', '2026-12-26 18:36:40.004242+00');
INSERT INTO public.inbox VALUES ('notifications', 'shipped/PedidoConfirmado', '2026-12-26 18:36:40.004848+00');
INSERT INTO public.inbox VALUES ('notifications', 'parcel-unrecorded/PedidoConfirmado', '2026-12-26 18:36:40.008888+00');
INSERT INTO public.inbox VALUES ('notifications', 'parcel-queued/PedidoConfirmado', '2026-12-26 18:36:40.011918+00');
INSERT INTO public.inbox VALUES ('notifications', 'refund-unrecorded/PedidoCancelado', '2026-12-26 18:36:40.014241+00');
INSERT INTO public.inbox VALUES ('notifications', 'refund-queued/PedidoCancelado', '2026-12-26 18:36:40.016463+00');
INSERT INTO public.inbox VALUES ('notifications', 'aborting/PedidoCancelado', '2026-12-26 18:36:40.019998+00');
INSERT INTO public.notices VALUES ('declined', 'Order declined was cancelled: payment_declined.');
INSERT INTO public.notices VALUES ('refunded', 'Order refunded was cancelled: out_of_stock.');
INSERT INTO public.notices VALUES ('shipped', 'Order shipped is confirmed.');
INSERT INTO public.notices VALUES ('parcel-unrecorded', 'Order parcel-unrecorded is confirmed.');
INSERT INTO public.notices VALUES ('parcel-queued', 'Order parcel-queued is confirmed.');
INSERT INTO public.notices VALUES ('refund-unrecorded', 'Order refund-unrecorded was cancelled: out_of_stock.');
INSERT INTO public.notices VALUES ('refund-queued', 'Order refund-queued was cancelled: out_of_stock.');
INSERT INTO public.notices VALUES ('aborting', 'Order aborting was cancelled: customer.');
SELECT pg_catalog.setval('public.outbox_id_seq', 1, false);
ALTER TABLE ONLY public.alembic_version_chassis
    ADD CONSTRAINT alembic_version_chassis_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT inbox_pkey PRIMARY KEY (role, event_id);
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (order_id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
CREATE INDEX ix_inbox_handled_at ON public.inbox USING btree (handled_at);
