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
    data text NOT NULL,
    search text
);
CREATE TABLE public.traffic (
    edge text NOT NULL,
    count bigint NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0002');
INSERT INTO public.events VALUES ('aborting', 'aborting/PedidoCancelado', 'PedidoCancelado', 'orders', '2026-12-01 12:01:28.03953+00', NULL, 1, '{"reason":"customer"}', NULL);
INSERT INTO public.events VALUES ('aborting', 'aborting/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.825804+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.825696Z"}', 'aborting
cafe');
INSERT INTO public.events VALUES ('approval-in-outbox', 'approval-in-outbox/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.839295+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.839144Z"}', 'approval-in-outbox
cafe');
INSERT INTO public.events VALUES ('approval-unread', 'approval-unread/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.837278+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.837118Z"}', 'approval-unread
cafe');
INSERT INTO public.events VALUES ('charge-claimed', 'charge-claimed/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.817922+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.817781Z"}', 'charge-claimed
cafe');
INSERT INTO public.events VALUES ('charge-queued', 'charge-queued/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.815577+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.815456Z"}', 'charge-queued
cafe');
INSERT INTO public.events VALUES ('charge-unanswered', 'charge-unanswered/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.821961+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.821826Z"}', 'charge-unanswered
cafe');
INSERT INTO public.events VALUES ('charge-unrecorded', 'charge-unrecorded/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.820086+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.819943Z"}', 'charge-unrecorded
cafe');
INSERT INTO public.events VALUES ('cobrança nº 7/注文', 'cobrança nº 7/注文/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.824128+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.824007Z"}', 'cobrança no 7/注文
cafe');
INSERT INTO public.events VALUES ('confirm-unrecorded', 'confirm-unrecorded/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.798246+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.798097Z"}', 'confirm-unrecorded
cafe');
INSERT INTO public.events VALUES ('create-unrecorded', 'create-unrecorded/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.795898+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.795738Z"}', 'create-unrecorded
cafe');
INSERT INTO public.events VALUES ('dead-letter', 'dead-letter/MensagemEstacionada/0cbddbe0b0e73267', 'MensagemEstacionada', 'inventory', '2026-12-01 12:01:27.212289+00', 'dead-letter/PagamentoAprovado', 1, '{"letter":"0cbddbe0b0e73267","role":"inventory","error":"TooManyHops: over 1 hops from its first cause, so probably in a loop"}', NULL);
INSERT INTO public.events VALUES ('dead-letter', 'dead-letter/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-01 12:01:26.479837+00', 'dead-letter/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('dead-letter', 'dead-letter/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.833356+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.833220Z"}', 'dead-letter
cafe');
INSERT INTO public.events VALUES ('declined', 'declined/PagamentoRecusado', 'PagamentoRecusado', 'payments', '2026-12-01 12:01:13.184198+00', 'declined/PedidoCriado', 2, '{"cause":"declined"}', NULL);
INSERT INTO public.events VALUES ('declined', 'declined/PedidoCancelado', 'PedidoCancelado', 'orders', '2026-12-01 12:01:13.330033+00', 'declined/PagamentoRecusado', 3, '{"reason":"payment_declined"}', NULL);
INSERT INTO public.events VALUES ('declined', 'declined/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.776536+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.776293Z"}', 'declined
cafe');
INSERT INTO public.events VALUES ('estorno nº 8/返金', 'estorno nº 8/返金/EstoqueIndisponivel', 'EstoqueIndisponivel', 'inventory', '2026-12-01 12:01:14.052572+00', 'estorno nº 8/返金/PagamentoAprovado', 3, '{"skus":["NONE"]}', NULL);
INSERT INTO public.events VALUES ('estorno nº 8/返金', 'estorno nº 8/返金/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-01 12:01:13.240442+00', 'estorno nº 8/返金/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"NONE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('estorno nº 8/返金', 'estorno nº 8/返金/PedidoCancelado', 'PedidoCancelado', 'orders', '2026-12-01 12:01:14.632707+00', 'estorno nº 8/返金/EstoqueIndisponivel', 4, '{"reason":"out_of_stock"}', NULL);
INSERT INTO public.events VALUES ('estorno nº 8/返金', 'estorno nº 8/返金/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.812455+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.812295Z"}', 'estorno no 8/返金
none');
INSERT INTO public.events VALUES ('offset-uncommitted', 'offset-uncommitted/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.835186+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.835058Z"}', 'offset-uncommitted
cafe');
INSERT INTO public.events VALUES ('parcel-parked', 'parcel-parked/ChamadaEstacionada/Send/20261201T120128.053576', 'ChamadaEstacionada', 'parcels', '2026-12-01 12:01:28.053576+00', 'parcel-parked/VolumeSolicitado/1', 7, '{"call":"Send","role":"parcels","error":"Refused: the carrier does not know the address","parked_at":"2026-12-01T12:01:28.053576Z"}', NULL);
INSERT INTO public.events VALUES ('parcel-parked', 'parcel-parked/EntregaAgendada', 'EntregaAgendada', 'logistics', '2026-12-01 12:01:16.559441+00', 'parcel-parked/EstoqueReservado', 4, '{"region":"carrier_refuses","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}', NULL);
INSERT INTO public.events VALUES ('parcel-parked', 'parcel-parked/EstoqueReservado', 'EstoqueReservado', 'inventory', '2026-12-01 12:01:14.052572+00', 'parcel-parked/PagamentoAprovado', 3, '{"region":"carrier_refuses","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}', NULL);
INSERT INTO public.events VALUES ('parcel-parked', 'parcel-parked/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-01 12:01:13.270602+00', 'parcel-parked/PedidoCriado', 2, '{"region":"carrier_refuses","lines":[{"sku":"CAFE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('parcel-parked', 'parcel-parked/PedidoConfirmado', 'PedidoConfirmado', 'orders', '2026-12-01 12:01:18.472601+00', 'parcel-parked/EntregaAgendada', 5, '{"region":"carrier_refuses","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}', NULL);
INSERT INTO public.events VALUES ('parcel-parked', 'parcel-parked/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.831544+00', NULL, 1, '{"customer":null,"region":"carrier_refuses","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.831384Z"}', 'parcel-parked
cafe');
INSERT INTO public.events VALUES ('parcel-parked', 'parcel-parked/VolumeSolicitado/1', 'VolumeSolicitado', 'decomposer', '2026-12-01 12:01:22.37374+00', 'parcel-parked/PedidoConfirmado', 6, '{"number":1,"warehouse":"main","region":"carrier_refuses","lines":[{"sku":"CAFE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('parcel-queued', 'parcel-queued/EntregaAgendada', 'EntregaAgendada', 'logistics', '2026-12-01 12:01:16.559441+00', 'parcel-queued/EstoqueReservado', 4, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}', NULL);
INSERT INTO public.events VALUES ('parcel-queued', 'parcel-queued/EstoqueReservado', 'EstoqueReservado', 'inventory', '2026-12-01 12:01:14.052572+00', 'parcel-queued/PagamentoAprovado', 3, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}', NULL);
INSERT INTO public.events VALUES ('parcel-queued', 'parcel-queued/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-01 12:01:13.261785+00', 'parcel-queued/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('parcel-queued', 'parcel-queued/PedidoConfirmado', 'PedidoConfirmado', 'orders', '2026-12-01 12:01:18.472601+00', 'parcel-queued/EntregaAgendada', 5, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}', NULL);
INSERT INTO public.events VALUES ('parcel-queued', 'parcel-queued/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.827707+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.827550Z"}', 'parcel-queued
cafe');
INSERT INTO public.events VALUES ('parcel-queued', 'parcel-queued/VolumeSolicitado/1', 'VolumeSolicitado', 'decomposer', '2026-12-01 12:01:22.37374+00', 'parcel-queued/PedidoConfirmado', 6, '{"number":1,"warehouse":"main","region":"default","lines":[{"sku":"CAFE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('parcel-unrecorded', 'parcel-unrecorded/EntregaAgendada', 'EntregaAgendada', 'logistics', '2026-12-01 12:01:16.559441+00', 'parcel-unrecorded/EstoqueReservado', 4, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}', NULL);
INSERT INTO public.events VALUES ('parcel-unrecorded', 'parcel-unrecorded/EstoqueReservado', 'EstoqueReservado', 'inventory', '2026-12-01 12:01:14.052572+00', 'parcel-unrecorded/PagamentoAprovado', 3, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}', NULL);
INSERT INTO public.events VALUES ('parcel-unrecorded', 'parcel-unrecorded/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-01 12:01:13.266216+00', 'parcel-unrecorded/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('parcel-unrecorded', 'parcel-unrecorded/PedidoConfirmado', 'PedidoConfirmado', 'orders', '2026-12-01 12:01:18.472601+00', 'parcel-unrecorded/EntregaAgendada', 5, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}', NULL);
INSERT INTO public.events VALUES ('parcel-unrecorded', 'parcel-unrecorded/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.829625+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.829486Z"}', 'parcel-unrecorded
cafe');
INSERT INTO public.events VALUES ('parcel-unrecorded', 'parcel-unrecorded/VolumeSolicitado/1', 'VolumeSolicitado', 'decomposer', '2026-12-01 12:01:22.37374+00', 'parcel-unrecorded/PedidoConfirmado', 6, '{"number":1,"warehouse":"main","region":"default","lines":[{"sku":"CAFE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('pix-paid-unrecorded', 'pix-paid-unrecorded/PagamentoPendente', 'PagamentoPendente', 'payments', '2026-12-01 12:01:27.984479+00', 'pix-paid-unrecorded/PedidoCriado', 2, '{"reference":"pix-paid-unrecorded/charge"}', NULL);
INSERT INTO public.events VALUES ('pix-paid-unrecorded', 'pix-paid-unrecorded/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.788483+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.788347Z"}', 'pix-paid-unrecorded
cafe');
INSERT INTO public.events VALUES ('pix-paid-while-voiding', 'pix-paid-while-voiding/PagamentoPendente', 'PagamentoPendente', 'payments', '2026-12-01 12:01:27.998084+00', 'pix-paid-while-voiding/PedidoCriado', 2, '{"reference":"pix-paid-while-voiding/charge"}', NULL);
INSERT INTO public.events VALUES ('pix-paid-while-voiding', 'pix-paid-while-voiding/PedidoCancelado', 'PedidoCancelado', 'orders', '2026-12-01 12:01:37.46399+00', NULL, 1, '{"reason":"customer"}', NULL);
INSERT INTO public.events VALUES ('pix-paid-while-voiding', 'pix-paid-while-voiding/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.793682+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.793504Z"}', 'pix-paid-while-voiding
cafe');
INSERT INTO public.events VALUES ('pix-pending', 'pix-pending/PagamentoPendente', 'PagamentoPendente', 'payments', '2026-12-01 12:01:27.9793+00', 'pix-pending/PedidoCriado', 2, '{"reference":"pix-pending/charge"}', NULL);
INSERT INTO public.events VALUES ('pix-pending', 'pix-pending/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.786006+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.785831Z"}', 'pix-pending
cafe');
INSERT INTO public.events VALUES ('pix-shipped', 'pix-shipped/EntregaAgendada', 'EntregaAgendada', 'logistics', '2026-12-01 12:01:43.715282+00', 'pix-shipped/EstoqueReservado', 3, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}', NULL);
INSERT INTO public.events VALUES ('pix-shipped', 'pix-shipped/EntregaDespachada', 'EntregaDespachada', 'logistics', '2026-12-01 12:01:52.271251+00', 'pix-shipped/VolumeDespachado/1', 7, '{"parcels":1}', NULL);
INSERT INTO public.events VALUES ('pix-shipped', 'pix-shipped/EstoqueReservado', 'EstoqueReservado', 'inventory', '2026-12-01 12:01:42.26701+00', 'pix-shipped/PagamentoAprovado', 2, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}', NULL);
INSERT INTO public.events VALUES ('pix-shipped', 'pix-shipped/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-01 12:01:41.600609+00', NULL, 1, '{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('pix-shipped', 'pix-shipped/PagamentoPendente', 'PagamentoPendente', 'payments', '2026-12-01 12:01:27.973435+00', 'pix-shipped/PedidoCriado', 2, '{"reference":"pix-shipped/charge"}', NULL);
INSERT INTO public.events VALUES ('pix-shipped', 'pix-shipped/PedidoConfirmado', 'PedidoConfirmado', 'orders', '2026-12-01 12:01:45.166093+00', 'pix-shipped/EntregaAgendada', 4, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}', NULL);
INSERT INTO public.events VALUES ('pix-shipped', 'pix-shipped/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.78329+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.783121Z"}', 'pix-shipped
cafe');
INSERT INTO public.events VALUES ('pix-shipped', 'pix-shipped/VolumeDespachado/1', 'VolumeDespachado', 'parcels', '2026-12-01 12:01:51.725719+00', 'pix-shipped/VolumeSolicitado/1', 6, '{"number":1,"tracking":"4128C26E02A6"}', NULL);
INSERT INTO public.events VALUES ('pix-shipped', 'pix-shipped/VolumeSolicitado/1', 'VolumeSolicitado', 'decomposer', '2026-12-01 12:01:46.834037+00', 'pix-shipped/PedidoConfirmado', 5, '{"number":1,"warehouse":"main","region":"default","lines":[{"sku":"CAFE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('pix-voiding', 'pix-voiding/PagamentoPendente', 'PagamentoPendente', 'payments', '2026-12-01 12:01:27.99048+00', 'pix-voiding/PedidoCriado', 2, '{"reference":"pix-voiding/charge"}', NULL);
INSERT INTO public.events VALUES ('pix-voiding', 'pix-voiding/PedidoCancelado', 'PedidoCancelado', 'orders', '2026-12-01 12:01:37.461595+00', NULL, 1, '{"reason":"customer"}', NULL);
INSERT INTO public.events VALUES ('pix-voiding', 'pix-voiding/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.791536+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.791403Z"}', 'pix-voiding
cafe');
INSERT INTO public.events VALUES ('refund-parked', 'refund-parked/ChamadaEstacionada/Refund/20261201T120128.020835', 'ChamadaEstacionada', 'payments', '2026-12-01 12:01:28.020835+00', 'refund-parked/EstoqueIndisponivel', 4, '{"call":"Refund","role":"payments","error":"the charge is disputed","parked_at":"2026-12-01T12:01:28.020835Z"}', NULL);
INSERT INTO public.events VALUES ('refund-parked', 'refund-parked/EstoqueIndisponivel', 'EstoqueIndisponivel', 'inventory', '2026-12-01 12:01:14.052572+00', 'refund-parked/PagamentoAprovado', 3, '{"skus":["NONE"]}', NULL);
INSERT INTO public.events VALUES ('refund-parked', 'refund-parked/EstornoRecusado/1', 'EstornoRecusado', 'payments', '2026-12-01 12:01:28.020835+00', 'refund-parked/EstoqueIndisponivel', 4, '{"amount":"20.00","currency":"BRL","attempt":1,"error":"the charge is disputed"}', NULL);
INSERT INTO public.events VALUES ('refund-parked', 'refund-parked/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-01 12:01:13.225818+00', 'refund-parked/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"NONE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('refund-parked', 'refund-parked/PedidoCancelado', 'PedidoCancelado', 'orders', '2026-12-01 12:01:14.632707+00', 'refund-parked/EstoqueIndisponivel', 4, '{"reason":"out_of_stock"}', NULL);
INSERT INTO public.events VALUES ('refund-parked', 'refund-parked/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.80331+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.803167Z"}', 'refund-parked
none');
INSERT INTO public.events VALUES ('refund-pending', 'refund-pending/EstoqueIndisponivel', 'EstoqueIndisponivel', 'inventory', '2026-12-01 12:01:29.376104+00', 'refund-pending/PagamentoAprovado', 3, '{"skus":["NONE"]}', NULL);
INSERT INTO public.events VALUES ('refund-pending', 'refund-pending/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-01 12:01:28.015239+00', 'refund-pending/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"NONE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('refund-pending', 'refund-pending/PedidoCancelado', 'PedidoCancelado', 'orders', '2026-12-01 12:01:32.098496+00', 'refund-pending/EstoqueIndisponivel', 4, '{"reason":"out_of_stock"}', NULL);
INSERT INTO public.events VALUES ('refund-pending', 'refund-pending/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.801008+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.800812Z"}', 'refund-pending
none');
INSERT INTO public.events VALUES ('refund-queued', 'refund-queued/EstoqueIndisponivel', 'EstoqueIndisponivel', 'inventory', '2026-12-01 12:01:14.052572+00', 'refund-queued/PagamentoAprovado', 3, '{"skus":["NONE"]}', NULL);
INSERT INTO public.events VALUES ('refund-queued', 'refund-queued/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-01 12:01:13.233125+00', 'refund-queued/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"NONE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('refund-queued', 'refund-queued/PedidoCancelado', 'PedidoCancelado', 'orders', '2026-12-01 12:01:14.632707+00', 'refund-queued/EstoqueIndisponivel', 4, '{"reason":"out_of_stock"}', NULL);
INSERT INTO public.events VALUES ('refund-queued', 'refund-queued/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.807572+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.807420Z"}', 'refund-queued
none');
INSERT INTO public.events VALUES ('refund-resolved', 'refund-resolved/ChamadaEstacionada/Refund/20261201T120128.026040', 'ChamadaEstacionada', 'payments', '2026-12-01 12:01:28.02604+00', 'refund-resolved/EstoqueIndisponivel', 4, '{"call":"Refund","role":"payments","error":"the charge is disputed","parked_at":"2026-12-01T12:01:28.026040Z"}', NULL);
INSERT INTO public.events VALUES ('refund-resolved', 'refund-resolved/EstoqueIndisponivel', 'EstoqueIndisponivel', 'inventory', '2026-12-01 12:01:14.052572+00', 'refund-resolved/PagamentoAprovado', 3, '{"skus":["NONE"]}', NULL);
INSERT INTO public.events VALUES ('refund-resolved', 'refund-resolved/EstornoRecusado/1', 'EstornoRecusado', 'payments', '2026-12-01 12:01:28.02604+00', 'refund-resolved/EstoqueIndisponivel', 4, '{"amount":"20.00","currency":"BRL","attempt":1,"error":"the charge is disputed"}', NULL);
INSERT INTO public.events VALUES ('refund-resolved', 'refund-resolved/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-01 12:01:13.229316+00', 'refund-resolved/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"NONE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('refund-resolved', 'refund-resolved/PagamentoEstornado/2', 'PagamentoEstornado', 'payments', '2026-12-01 12:01:37.476918+00', 'refund-resolved/EstoqueIndisponivel', 4, '{"amount":"20.00","currency":"BRL","attempt":2}', NULL);
INSERT INTO public.events VALUES ('refund-resolved', 'refund-resolved/PedidoCancelado', 'PedidoCancelado', 'orders', '2026-12-01 12:01:14.632707+00', 'refund-resolved/EstoqueIndisponivel', 4, '{"reason":"out_of_stock"}', NULL);
INSERT INTO public.events VALUES ('refund-resolved', 'refund-resolved/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.805518+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.805382Z"}', 'refund-resolved
none');
INSERT INTO public.events VALUES ('refund-unrecorded', 'refund-unrecorded/EstoqueIndisponivel', 'EstoqueIndisponivel', 'inventory', '2026-12-01 12:01:14.052572+00', 'refund-unrecorded/PagamentoAprovado', 3, '{"skus":["NONE"]}', NULL);
INSERT INTO public.events VALUES ('refund-unrecorded', 'refund-unrecorded/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-01 12:01:13.236705+00', 'refund-unrecorded/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"NONE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('refund-unrecorded', 'refund-unrecorded/PedidoCancelado', 'PedidoCancelado', 'orders', '2026-12-01 12:01:14.632707+00', 'refund-unrecorded/EstoqueIndisponivel', 4, '{"reason":"out_of_stock"}', NULL);
INSERT INTO public.events VALUES ('refund-unrecorded', 'refund-unrecorded/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.810035+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.809883Z"}', 'refund-unrecorded
none');
INSERT INTO public.events VALUES ('refunded', 'refunded/EstoqueIndisponivel', 'EstoqueIndisponivel', 'inventory', '2026-12-01 12:01:14.052572+00', 'refunded/PagamentoAprovado', 3, '{"skus":["NONE"]}', NULL);
INSERT INTO public.events VALUES ('refunded', 'refunded/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-01 12:01:13.18826+00', 'refunded/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"NONE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('refunded', 'refunded/PagamentoEstornado', 'PagamentoEstornado', 'payments', '2026-12-01 12:01:27.967223+00', 'refunded/EstoqueIndisponivel', 4, '{"amount":"20.00","currency":"BRL","attempt":1}', NULL);
INSERT INTO public.events VALUES ('refunded', 'refunded/PedidoCancelado', 'PedidoCancelado', 'orders', '2026-12-01 12:01:14.632707+00', 'refunded/EstoqueIndisponivel', 4, '{"reason":"out_of_stock"}', NULL);
INSERT INTO public.events VALUES ('refunded', 'refunded/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.780026+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"NONE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.779809Z"}', 'refunded
none');
INSERT INTO public.events VALUES ('shipped', 'shipped/EntregaAgendada', 'EntregaAgendada', 'logistics', '2026-12-01 12:01:16.559441+00', 'shipped/EstoqueReservado', 4, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}', NULL);
INSERT INTO public.events VALUES ('shipped', 'shipped/EntregaDespachada', 'EntregaDespachada', 'logistics', '2026-12-01 12:01:29.998539+00', 'shipped/VolumeDespachado/1', 8, '{"parcels":1}', NULL);
INSERT INTO public.events VALUES ('shipped', 'shipped/EstoqueReservado', 'EstoqueReservado', 'inventory', '2026-12-01 12:01:14.052572+00', 'shipped/PagamentoAprovado', 3, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}', NULL);
INSERT INTO public.events VALUES ('shipped', 'shipped/PagamentoAprovado', 'PagamentoAprovado', 'payments', '2026-12-01 12:01:13.172438+00', 'shipped/PedidoCriado', 2, '{"region":"default","lines":[{"sku":"CAFE","quantity":2}]}', NULL);
INSERT INTO public.events VALUES ('shipped', 'shipped/PedidoConfirmado', 'PedidoConfirmado', 'orders', '2026-12-01 12:01:18.472601+00', 'shipped/EntregaAgendada', 5, '{"region":"default","lines":[{"sku":"CAFE","quantity":2,"warehouse":"main"}]}', NULL);
INSERT INTO public.events VALUES ('shipped', 'shipped/PedidoCriado', 'PedidoCriado', 'orders', '2026-12-01 12:01:08.755418+00', NULL, 1, '{"customer":null,"region":"default","currency":"BRL","total":"20.00","payment_token":null,"lines":[{"sku":"CAFE","quantity":2,"unit_price":"10.00"}],"deadline":"2058-08-09T13:47:48.755010Z"}', 'shipped
cafe');
INSERT INTO public.events VALUES ('shipped', 'shipped/VolumeDespachado/1', 'VolumeDespachado', 'parcels', '2026-12-01 12:01:27.957073+00', 'shipped/VolumeSolicitado/1', 7, '{"number":1,"tracking":"4B87F3A88C69"}', NULL);
INSERT INTO public.events VALUES ('shipped', 'shipped/VolumeSolicitado/1', 'VolumeSolicitado', 'decomposer', '2026-12-01 12:01:22.37374+00', 'shipped/PedidoConfirmado', 6, '{"number":1,"warehouse":"main","region":"default","lines":[{"sku":"CAFE","quantity":2}]}', NULL);
INSERT INTO public.traffic VALUES ('decomposer	PedidoConfirmado	VolumeSolicitado', 5);
INSERT INTO public.traffic VALUES ('inventory	PagamentoAprovado	EstoqueIndisponivel', 7);
INSERT INTO public.traffic VALUES ('inventory	PagamentoAprovado	EstoqueReservado', 5);
INSERT INTO public.traffic VALUES ('inventory	PagamentoAprovado	MensagemEstacionada', 1);
INSERT INTO public.traffic VALUES ('logistics	EstoqueReservado	EntregaAgendada', 5);
INSERT INTO public.traffic VALUES ('logistics	VolumeDespachado	EntregaDespachada', 2);
INSERT INTO public.traffic VALUES ('orders		PedidoCancelado', 3);
INSERT INTO public.traffic VALUES ('orders		PedidoCriado', 29);
INSERT INTO public.traffic VALUES ('orders	EntregaAgendada	PedidoConfirmado', 5);
INSERT INTO public.traffic VALUES ('orders	EstoqueIndisponivel	PedidoCancelado', 7);
INSERT INTO public.traffic VALUES ('orders	PagamentoRecusado	PedidoCancelado', 1);
INSERT INTO public.traffic VALUES ('parcels	VolumeSolicitado	ChamadaEstacionada', 1);
INSERT INTO public.traffic VALUES ('parcels	VolumeSolicitado	VolumeDespachado', 2);
INSERT INTO public.traffic VALUES ('payments		PagamentoAprovado', 1);
INSERT INTO public.traffic VALUES ('payments	EstoqueIndisponivel	ChamadaEstacionada', 2);
INSERT INTO public.traffic VALUES ('payments	EstoqueIndisponivel	EstornoRecusado', 2);
INSERT INTO public.traffic VALUES ('payments	EstoqueIndisponivel	PagamentoEstornado', 2);
INSERT INTO public.traffic VALUES ('payments	PedidoCriado	PagamentoAprovado', 12);
INSERT INTO public.traffic VALUES ('payments	PedidoCriado	PagamentoPendente', 5);
INSERT INTO public.traffic VALUES ('payments	PedidoCriado	PagamentoRecusado', 1);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (subject, id);
ALTER TABLE ONLY public.traffic
    ADD CONSTRAINT traffic_pkey PRIMARY KEY (edge);
CREATE INDEX events_first ON public.events USING btree ("time") WHERE (type = 'PedidoCriado'::text);
CREATE INDEX events_time ON public.events USING btree ("time");
