CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.events (
    subject text NOT NULL,
    id text NOT NULL,
    type text NOT NULL,
    source text NOT NULL,
    "time" timestamp with time zone NOT NULL,
    cause text,
    hops integer NOT NULL,
    data text NOT NULL
);
CREATE TABLE public.traffic (
    edge text NOT NULL,
    count bigint NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.events VALUES ('declined', 'declined/PagamentoRecusado', 'PagamentoRecusado', 'payments', '2026-12-26 18:36:40.001616+00', 'declined/PedidoCriado', 2, '{"cause":"declined"}');
INSERT INTO public.events VALUES ('declined', 'declined/PedidoCancelado', 'PedidoCancelado', 'orders', '2026-12-26 18:36:40.001818+00', 'declined/PagamentoRecusado', 3, '{"reason":"payment_declined"}');
INSERT INTO public.events VALUES ('declined', 'declined/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-26 18:36:40.000303+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:56:40.000202Z"}');
INSERT INTO public.events VALUES ('parcel-queued', 'parcel-queued/EntregaAgendada', 'EntregaAgendada', 'logistics', '2026-12-26 18:36:40.010908+00', 'parcel-queued/EstoqueReservado', 4, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO public.events VALUES ('parcel-queued', 'parcel-queued/EstoqueReservado', 'EstoqueReservado', 'inventory', '2026-12-26 18:36:40.010605+00', 'parcel-queued/PagamentoAprovado', 3, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO public.events VALUES ('parcel-queued', 'parcel-queued/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-26 18:36:40.010403+00', 'parcel-queued/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
INSERT INTO public.events VALUES ('parcel-queued', 'parcel-queued/PedidoConfirmado', 'PedidoConfirmado', 'orders', '2026-12-26 18:36:40.011211+00', 'parcel-queued/EntregaAgendada', 5, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO public.events VALUES ('parcel-queued', 'parcel-queued/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-26 18:36:40.009797+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:56:40.009696Z"}');
INSERT INTO public.events VALUES ('parcel-queued', 'parcel-queued/VolumeSolicitado/1', 'VolumeSolicitado', 'decomposer', '2026-12-26 18:36:40.011514+00', 'parcel-queued/PedidoConfirmado', 6, '{"number":1,"warehouse":"main","region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
INSERT INTO public.events VALUES ('parcel-unrecorded', 'parcel-unrecorded/EntregaAgendada', 'EntregaAgendada', 'logistics', '2026-12-26 18:36:40.007878+00', 'parcel-unrecorded/EstoqueReservado', 4, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO public.events VALUES ('parcel-unrecorded', 'parcel-unrecorded/EstoqueReservado', 'EstoqueReservado', 'inventory', '2026-12-26 18:36:40.007575+00', 'parcel-unrecorded/PagamentoAprovado', 3, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO public.events VALUES ('parcel-unrecorded', 'parcel-unrecorded/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-26 18:36:40.007373+00', 'parcel-unrecorded/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
INSERT INTO public.events VALUES ('parcel-unrecorded', 'parcel-unrecorded/PedidoConfirmado', 'PedidoConfirmado', 'orders', '2026-12-26 18:36:40.008181+00', 'parcel-unrecorded/EntregaAgendada', 5, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO public.events VALUES ('parcel-unrecorded', 'parcel-unrecorded/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-26 18:36:40.006767+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:56:40.006666Z"}');
INSERT INTO public.events VALUES ('parcel-unrecorded', 'parcel-unrecorded/VolumeSolicitado/1', 'VolumeSolicitado', 'decomposer', '2026-12-26 18:36:40.008484+00', 'parcel-unrecorded/PedidoConfirmado', 6, '{"number":1,"warehouse":"main","region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
INSERT INTO public.events VALUES ('parked', 'parked/MensagemEstacionada/bb0994c215b6dd8d', 'MensagemEstacionada', 'inventory', '2026-12-26 18:36:40.017473+00', 'parked/PagamentoAprovado', 1, '{"letter":"bb0994c215b6dd8d","role":"inventory","error":"TooManyHops: over 1 hops from its first cause, so probably in a loop"}');
INSERT INTO public.events VALUES ('parked', 'parked/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-26 18:36:40.017372+00', 'parked/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
INSERT INTO public.events VALUES ('parked', 'parked/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-26 18:36:40.016766+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:56:40.016665Z"}');
INSERT INTO public.events VALUES ('refund-queued', 'refund-queued/EstoqueIndisponivel', 'EstoqueIndisponivel', 'inventory', '2026-12-26 18:36:40.015554+00', 'refund-queued/PagamentoAprovado', 3, '{"skus":["NONE"]}');
INSERT INTO public.events VALUES ('refund-queued', 'refund-queued/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-26 18:36:40.015453+00', 'refund-queued/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"NONE","quantity":2}]}');
INSERT INTO public.events VALUES ('refund-queued', 'refund-queued/PedidoCancelado', 'PedidoCancelado', 'orders', '2026-12-26 18:36:40.015756+00', 'refund-queued/EstoqueIndisponivel', 4, '{"reason":"out_of_stock"}');
INSERT INTO public.events VALUES ('refund-queued', 'refund-queued/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-26 18:36:40.014847+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:56:40.014746Z"}');
INSERT INTO public.events VALUES ('refund-unrecorded', 'refund-unrecorded/EstoqueIndisponivel', 'EstoqueIndisponivel', 'inventory', '2026-12-26 18:36:40.013332+00', 'refund-unrecorded/PagamentoAprovado', 3, '{"skus":["NONE"]}');
INSERT INTO public.events VALUES ('refund-unrecorded', 'refund-unrecorded/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-26 18:36:40.013231+00', 'refund-unrecorded/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"NONE","quantity":2}]}');
INSERT INTO public.events VALUES ('refund-unrecorded', 'refund-unrecorded/PedidoCancelado', 'PedidoCancelado', 'orders', '2026-12-26 18:36:40.013534+00', 'refund-unrecorded/EstoqueIndisponivel', 4, '{"reason":"out_of_stock"}');
INSERT INTO public.events VALUES ('refund-unrecorded', 'refund-unrecorded/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-26 18:36:40.012625+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:56:40.012524Z"}');
INSERT INTO public.events VALUES ('refunded', 'refunded/EstoqueIndisponivel', 'EstoqueIndisponivel', 'inventory', '2026-12-26 18:36:40.001919+00', 'refunded/PagamentoAprovado', 3, '{"skus":["NONE"]}');
INSERT INTO public.events VALUES ('refunded', 'refunded/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-26 18:36:40.001616+00', 'refunded/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"NONE","quantity":2}]}');
INSERT INTO public.events VALUES ('refunded', 'refunded/PagamentoEstornado', 'PagamentoEstornado', 'payments', '2026-12-26 18:36:40.003333+00', 'refunded/EstoqueIndisponivel', 4, '{"amount":"20.00","currency":"BRL"}');
INSERT INTO public.events VALUES ('refunded', 'refunded/PedidoCancelado', 'PedidoCancelado', 'orders', '2026-12-26 18:36:40.002323+00', 'refunded/EstoqueIndisponivel', 4, '{"reason":"out_of_stock"}');
INSERT INTO public.events VALUES ('refunded', 'refunded/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-26 18:36:40.000505+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:56:40.000404Z"}');
INSERT INTO public.events VALUES ('shipped', 'shipped/EntregaAgendada', 'EntregaAgendada', 'logistics', '2026-12-26 18:36:40.002626+00', 'shipped/EstoqueReservado', 4, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO public.events VALUES ('shipped', 'shipped/EntregaDespachada', 'EntregaDespachada', 'logistics', '2026-12-26 18:36:40.005555+00', 'shipped/VolumeDespachado/1', 8, '{"parcels":1}');
INSERT INTO public.events VALUES ('shipped', 'shipped/EstoqueReservado', 'EstoqueReservado', 'inventory', '2026-12-26 18:36:40.001919+00', 'shipped/PagamentoAprovado', 3, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO public.events VALUES ('shipped', 'shipped/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-26 18:36:40.001616+00', 'shipped/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
INSERT INTO public.events VALUES ('shipped', 'shipped/PedidoConfirmado', 'PedidoConfirmado', 'orders', '2026-12-26 18:36:40.003535+00', 'shipped/EntregaAgendada', 5, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}');
INSERT INTO public.events VALUES ('shipped', 'shipped/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-26 18:36:40.000101+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2122-01-19T23:56:40Z"}');
INSERT INTO public.events VALUES ('shipped', 'shipped/VolumeDespachado/1', 'VolumeDespachado', 'parcels', '2026-12-26 18:36:40.005252+00', 'shipped/VolumeSolicitado/1', 7, '{"number":1,"tracking":"4B87F3A88C69"}');
INSERT INTO public.events VALUES ('shipped', 'shipped/VolumeSolicitado/1', 'VolumeSolicitado', 'decomposer', '2026-12-26 18:36:40.004343+00', 'shipped/PedidoConfirmado', 6, '{"number":1,"warehouse":"main","region":"default","lines":[{"sku":"CAFE","quantity":2}]}');
INSERT INTO public.traffic VALUES ('decomposer	PedidoConfirmado	VolumeSolicitado', 3);
INSERT INTO public.traffic VALUES ('inventory	PagamentoAprovado	EstoqueIndisponivel', 3);
INSERT INTO public.traffic VALUES ('inventory	PagamentoAprovado	EstoqueReservado', 3);
INSERT INTO public.traffic VALUES ('inventory	PagamentoAprovado	MensagemEstacionada', 1);
INSERT INTO public.traffic VALUES ('logistics	EstoqueReservado	EntregaAgendada', 3);
INSERT INTO public.traffic VALUES ('logistics	VolumeDespachado	EntregaDespachada', 1);
INSERT INTO public.traffic VALUES ('orders		PedidoCriado', 8);
INSERT INTO public.traffic VALUES ('orders	EntregaAgendada	PedidoConfirmado', 3);
INSERT INTO public.traffic VALUES ('orders	EstoqueIndisponivel	PedidoCancelado', 3);
INSERT INTO public.traffic VALUES ('orders	PagamentoRecusado	PedidoCancelado', 1);
INSERT INTO public.traffic VALUES ('parcels	VolumeSolicitado	VolumeDespachado', 1);
INSERT INTO public.traffic VALUES ('payments	EstoqueIndisponivel	PagamentoEstornado', 1);
INSERT INTO public.traffic VALUES ('payments	PedidoCriado	PagamentoAprovado', 7);
INSERT INTO public.traffic VALUES ('payments	PedidoCriado	PagamentoRecusado', 1);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (subject, id);
ALTER TABLE ONLY public.traffic
    ADD CONSTRAINT traffic_pkey PRIMARY KEY (edge);
CREATE INDEX events_first ON public.events USING btree ("time") WHERE (type = 'PedidoCriado'::text);
