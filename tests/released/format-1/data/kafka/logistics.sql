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
CREATE TABLE public.deliveries (
    order_id text NOT NULL,
    status text NOT NULL,
    region text NOT NULL,
    counted boolean NOT NULL,
    parcels integer NOT NULL,
    collected text NOT NULL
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
CREATE TABLE public.parcels (
    id text NOT NULL,
    status text NOT NULL,
    number integer NOT NULL,
    tracking text,
    calls text NOT NULL,
    next_call text,
    due_at timestamp with time zone,
    attempts integer NOT NULL
);
CREATE TABLE public.slots (
    name text NOT NULL,
    available bigint NOT NULL,
    booked bigint NOT NULL
);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.alembic_version_chassis VALUES ('0001');
INSERT INTO public.deliveries VALUES ('declined', 'void', '', false, 0, '[]');
INSERT INTO public.deliveries VALUES ('refunded', 'void', '', false, 0, '[]');
INSERT INTO public.deliveries VALUES ('shipped', 'dispatched', 'default', false, 1, '[1]');
INSERT INTO public.deliveries VALUES ('parcel-unrecorded', 'booked', 'default', false, 1, '[]');
INSERT INTO public.deliveries VALUES ('parcel-queued', 'booked', 'default', false, 1, '[]');
INSERT INTO public.deliveries VALUES ('refund-unrecorded', 'void', '', false, 0, '[]');
INSERT INTO public.deliveries VALUES ('refund-queued', 'void', '', false, 0, '[]');
INSERT INTO public.deliveries VALUES ('aborting', 'void', '', false, 0, '[]');
INSERT INTO public.inbox VALUES ('logistics', 'declined/PedidoCancelado', '2026-12-26 18:36:40.002525+00');
INSERT INTO public.inbox VALUES ('logistics', 'shipped/EstoqueReservado', '2026-12-26 18:36:40.002626+00');
INSERT INTO public.inbox VALUES ('logistics', 'refunded/PedidoCancelado', '2026-12-26 18:36:40.003737+00');
INSERT INTO public.inbox VALUES ('decomposer', 'shipped/PedidoConfirmado', '2026-12-26 18:36:40.004343+00');
INSERT INTO public.inbox VALUES ('parcels', 'shipped/VolumeSolicitado/1', '2026-12-26 18:36:40.004949+00');
INSERT INTO public.inbox VALUES ('logistics', 'shipped/VolumeDespachado/1', '2026-12-26 18:36:40.005555+00');
INSERT INTO public.inbox VALUES ('logistics', 'parcel-unrecorded/EstoqueReservado', '2026-12-26 18:36:40.007878+00');
INSERT INTO public.inbox VALUES ('decomposer', 'parcel-unrecorded/PedidoConfirmado', '2026-12-26 18:36:40.008484+00');
INSERT INTO public.inbox VALUES ('parcels', 'parcel-unrecorded/VolumeSolicitado/1', '2026-12-26 18:36:40.008989+00');
INSERT INTO public.inbox VALUES ('logistics', 'parcel-queued/EstoqueReservado', '2026-12-26 18:36:40.010908+00');
INSERT INTO public.inbox VALUES ('decomposer', 'parcel-queued/PedidoConfirmado', '2026-12-26 18:36:40.011514+00');
INSERT INTO public.inbox VALUES ('parcels', 'parcel-queued/VolumeSolicitado/1', '2026-12-26 18:36:40.012019+00');
INSERT INTO public.inbox VALUES ('logistics', 'refund-unrecorded/PedidoCancelado', '2026-12-26 18:36:40.013938+00');
INSERT INTO public.inbox VALUES ('logistics', 'refund-queued/PedidoCancelado', '2026-12-26 18:36:40.01616+00');
INSERT INTO public.inbox VALUES ('logistics', 'aborting/PedidoCancelado', '2026-12-26 18:36:40.019796+00');
INSERT INTO public.parcels VALUES ('shipped#1', 'sent', 1, '4B87F3A88C69', '[]', NULL, NULL, 0);
INSERT INTO public.parcels VALUES ('parcel-unrecorded#1', 'requested', 1, NULL, '[["Send","{\"parcel\":\"parcel-unrecorded#1\",\"order\":\"parcel-unrecorded\",\"contents\":{\"number\":1,\"warehouse\":\"main\",\"region\":\"default\",\"lines\":[{\"sku\":\"CAFE\",\"quantity\":2}]}}",["parcel-unrecorded","parcel-unrecorded/VolumeSolicitado/1",6,null]]]', 'Send', '2026-12-26 18:36:52.009595+00', 1);
INSERT INTO public.parcels VALUES ('parcel-queued#1', 'requested', 1, NULL, '[["Send","{\"parcel\":\"parcel-queued#1\",\"order\":\"parcel-queued\",\"contents\":{\"number\":1,\"warehouse\":\"main\",\"region\":\"default\",\"lines\":[{\"sku\":\"CAFE\",\"quantity\":2}]}}",["parcel-queued","parcel-queued/VolumeSolicitado/1",6,null]]]', 'Send', '2026-12-26 18:36:40.012019+00', 0);
SELECT pg_catalog.setval('public.outbox_id_seq', 8, true);
ALTER TABLE ONLY public.alembic_version_chassis
    ADD CONSTRAINT alembic_version_chassis_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (order_id);
ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT inbox_pkey PRIMARY KEY (role, event_id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.parcels
    ADD CONSTRAINT parcels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.slots
    ADD CONSTRAINT slots_pkey PRIMARY KEY (name);
CREATE INDEX ix_inbox_handled_at ON public.inbox USING btree (handled_at);
CREATE INDEX parcels_due ON public.parcels USING btree (next_call, due_at) WHERE (due_at IS NOT NULL);
