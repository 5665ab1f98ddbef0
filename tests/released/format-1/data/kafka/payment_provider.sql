CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.ledger (
    key text NOT NULL,
    order_id text NOT NULL,
    kind text NOT NULL,
    amount numeric NOT NULL,
    currency text NOT NULL,
    behaviour text NOT NULL,
    lands_at timestamp with time zone NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.ledger VALUES ('declined/charge', 'declined', 'decline', 20.00, 'BRL', 'declined', '2026-12-26 18:36:40.00101+00');
INSERT INTO public.ledger VALUES ('refunded/charge', 'refunded', 'charge', 20.00, 'BRL', 'ok', '2026-12-26 18:36:40.001212+00');
INSERT INTO public.ledger VALUES ('shipped/charge', 'shipped', 'charge', 20.00, 'BRL', 'ok', '2026-12-26 18:36:40.001414+00');
INSERT INTO public.ledger VALUES ('refunded/refund', 'refunded', 'refund', 20.00, 'BRL', 'ok', '2026-12-26 18:36:40.003232+00');
INSERT INTO public.ledger VALUES ('parcel-unrecorded/charge', 'parcel-unrecorded', 'charge', 20.00, 'BRL', 'ok', '2026-12-26 18:36:40.007171+00');
INSERT INTO public.ledger VALUES ('parcel-queued/charge', 'parcel-queued', 'charge', 20.00, 'BRL', 'ok', '2026-12-26 18:36:40.010201+00');
INSERT INTO public.ledger VALUES ('refund-unrecorded/charge', 'refund-unrecorded', 'charge', 20.00, 'BRL', 'ok', '2026-12-26 18:36:40.013029+00');
INSERT INTO public.ledger VALUES ('refund-unrecorded/refund', 'refund-unrecorded', 'refund', 20.00, 'BRL', 'ok', '2026-12-26 18:36:40.014645+00');
INSERT INTO public.ledger VALUES ('refund-queued/charge', 'refund-queued', 'charge', 20.00, 'BRL', 'ok', '2026-12-26 18:36:40.015251+00');
INSERT INTO public.ledger VALUES ('parked/charge', 'parked', 'charge', 20.00, 'BRL', 'ok', '2026-12-26 18:36:40.01717+00');
INSERT INTO public.ledger VALUES ('aborting/charge', 'aborting', 'charge', 20.00, 'BRL', 'ok', '2026-12-26 18:36:40.018786+00');
INSERT INTO public.ledger VALUES ('charge-unrecorded/charge', 'charge-unrecorded', 'charge', 20.00, 'BRL', 'ok', '2026-12-26 18:36:40.018988+00');
INSERT INTO public.ledger VALUES ('cobrança nº 7/注文/charge', 'cobrança nº 7/注文', 'charge', 20.00, 'BRL', 'ok', '2026-12-26 18:36:40.01919+00');
INSERT INTO public.ledger VALUES ('approval-unread/charge', 'approval-unread', 'charge', 20.00, 'BRL', 'ok', '2026-12-26 18:36:40.020806+00');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (key);
CREATE INDEX ix_ledger_order_id ON public.ledger USING btree (order_id);
