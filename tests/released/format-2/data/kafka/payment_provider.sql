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
INSERT INTO public.ledger VALUES ('shipped/charge', 'shipped', 'charge', 20.00, 'BRL', 'ok', '2026-12-01 12:01:13.161586+00');
INSERT INTO public.ledger VALUES ('declined/charge', 'declined', 'decline', 20.00, 'BRL', 'declined', '2026-12-01 12:01:13.183316+00');
INSERT INTO public.ledger VALUES ('refunded/charge', 'refunded', 'charge', 20.00, 'BRL', 'ok', '2026-12-01 12:01:13.18747+00');
INSERT INTO public.ledger VALUES ('pix-shipped/charge', 'pix-shipped', 'created', 20.00, 'BRL', 'pix', '2026-12-01 12:01:13.191105+00');
INSERT INTO public.ledger VALUES ('pix-pending/charge', 'pix-pending', 'created', 20.00, 'BRL', 'pix', '2026-12-01 12:01:13.19449+00');
INSERT INTO public.ledger VALUES ('pix-paid-unrecorded/charge', 'pix-paid-unrecorded', 'created', 20.00, 'BRL', 'pix', '2026-12-01 12:01:13.199912+00');
INSERT INTO public.ledger VALUES ('pix-voiding/charge', 'pix-voiding', 'created', 20.00, 'BRL', 'pix', '2026-12-01 12:01:13.204218+00');
INSERT INTO public.ledger VALUES ('pix-paid-while-voiding/charge', 'pix-paid-while-voiding', 'created', 20.00, 'BRL', 'pix', '2026-12-01 12:01:13.208833+00');
INSERT INTO public.ledger VALUES ('create-unrecorded/charge', 'create-unrecorded', 'created', 20.00, 'BRL', 'pix', '2026-12-01 12:01:13.213255+00');
INSERT INTO public.ledger VALUES ('confirm-unrecorded/charge', 'confirm-unrecorded', 'created', 20.00, 'BRL', 'two_step', '2026-12-01 12:01:13.215541+00');
INSERT INTO public.ledger VALUES ('refund-pending/charge', 'refund-pending', 'created', 20.00, 'BRL', 'two_step', '2026-12-01 12:01:13.220637+00');
INSERT INTO public.ledger VALUES ('refund-parked/charge', 'refund-parked', 'charge', 20.00, 'BRL', 'refund_refused', '2026-12-01 12:01:13.225043+00');
INSERT INTO public.ledger VALUES ('refund-resolved/charge', 'refund-resolved', 'charge', 20.00, 'BRL', 'refund_refused', '2026-12-01 12:01:13.228594+00');
INSERT INTO public.ledger VALUES ('refund-queued/charge', 'refund-queued', 'charge', 20.00, 'BRL', 'ok', '2026-12-01 12:01:13.232218+00');
INSERT INTO public.ledger VALUES ('refund-unrecorded/charge', 'refund-unrecorded', 'charge', 20.00, 'BRL', 'ok', '2026-12-01 12:01:13.236037+00');
INSERT INTO public.ledger VALUES ('~647613c8067a5d6e5b1b92d045d85c03/charge', 'estorno nº 8/返金', 'charge', 20.00, 'BRL', 'ok', '2026-12-01 12:01:13.239771+00');
INSERT INTO public.ledger VALUES ('charge-unrecorded/charge', 'charge-unrecorded', 'charge', 20.00, 'BRL', 'ok', '2026-12-01 12:01:13.244882+00');
INSERT INTO public.ledger VALUES ('charge-unanswered/charge', 'charge-unanswered', 'charge', 20.00, 'BRL', 'lost_reply', '2026-12-01 12:01:13.247768+00');
INSERT INTO public.ledger VALUES ('~2c8596fc8ff67a8ec71e3dba2dd8145b/charge', 'cobrança nº 7/注文', 'charge', 20.00, 'BRL', 'ok', '2026-12-01 12:01:13.254003+00');
INSERT INTO public.ledger VALUES ('aborting/charge', 'aborting', 'charge', 20.00, 'BRL', 'ok', '2026-12-01 12:01:13.25765+00');
INSERT INTO public.ledger VALUES ('parcel-queued/charge', 'parcel-queued', 'charge', 20.00, 'BRL', 'ok', '2026-12-01 12:01:13.260962+00');
INSERT INTO public.ledger VALUES ('parcel-unrecorded/charge', 'parcel-unrecorded', 'charge', 20.00, 'BRL', 'ok', '2026-12-01 12:01:13.264995+00');
INSERT INTO public.ledger VALUES ('parcel-parked/charge', 'parcel-parked', 'charge', 20.00, 'BRL', 'ok', '2026-12-01 12:01:13.269583+00');
INSERT INTO public.ledger VALUES ('dead-letter/charge', 'dead-letter', 'charge', 20.00, 'BRL', 'ok', '2026-12-01 12:01:26.477357+00');
INSERT INTO public.ledger VALUES ('refunded/refund', 'refunded', 'refund', 20.00, 'BRL', 'ok', '2026-12-01 12:01:27.965021+00');
INSERT INTO public.ledger VALUES ('pix-shipped/charge/confirmed', 'pix-shipped', 'confirmed', 20.00, 'BRL', 'pix', '2026-12-01 12:01:13.191105+00');
INSERT INTO public.ledger VALUES ('pix-pending/charge/confirmed', 'pix-pending', 'confirmed', 20.00, 'BRL', 'pix', '2026-12-01 12:01:13.19449+00');
INSERT INTO public.ledger VALUES ('pix-paid-unrecorded/charge/confirmed', 'pix-paid-unrecorded', 'confirmed', 20.00, 'BRL', 'pix', '2026-12-01 12:01:13.199912+00');
INSERT INTO public.ledger VALUES ('pix-voiding/charge/confirmed', 'pix-voiding', 'confirmed', 20.00, 'BRL', 'pix', '2026-12-01 12:01:13.204218+00');
INSERT INTO public.ledger VALUES ('pix-paid-while-voiding/charge/confirmed', 'pix-paid-while-voiding', 'confirmed', 20.00, 'BRL', 'pix', '2026-12-01 12:01:13.208833+00');
INSERT INTO public.ledger VALUES ('confirm-unrecorded/charge/confirmed', 'confirm-unrecorded', 'confirmed', 20.00, 'BRL', 'two_step', '2026-12-01 12:01:13.215541+00');
INSERT INTO public.ledger VALUES ('confirm-unrecorded/charge/outcome', 'confirm-unrecorded', 'charge', 20.00, 'BRL', 'two_step', '2026-12-01 12:01:13.215541+00');
INSERT INTO public.ledger VALUES ('refund-pending/charge/confirmed', 'refund-pending', 'confirmed', 20.00, 'BRL', 'two_step', '2026-12-01 12:01:13.220637+00');
INSERT INTO public.ledger VALUES ('refund-pending/charge/outcome', 'refund-pending', 'charge', 20.00, 'BRL', 'two_step', '2026-12-01 12:01:13.220637+00');
INSERT INTO public.ledger VALUES ('refund-unrecorded/refund', 'refund-unrecorded', 'refund', 20.00, 'BRL', 'ok', '2026-12-01 12:01:28.032216+00');
INSERT INTO public.ledger VALUES ('~647613c8067a5d6e5b1b92d045d85c03/refund', 'estorno nº 8/返金', 'refund', 20.00, 'BRL', 'ok', '2026-12-01 12:01:28.037417+00');
INSERT INTO public.ledger VALUES ('pix-shipped/charge/outcome', 'pix-shipped', 'charge', 20.00, 'BRL', 'pix', '2026-12-01 12:01:13.191105+00');
INSERT INTO public.ledger VALUES ('pix-paid-unrecorded/charge/outcome', 'pix-paid-unrecorded', 'charge', 20.00, 'BRL', 'pix', '2026-12-01 12:01:13.199912+00');
INSERT INTO public.ledger VALUES ('refund-pending/refund', 'refund-pending', 'refund_begun', 20.00, 'BRL', 'ok', '2026-12-01 12:01:13.220637+00');
INSERT INTO public.ledger VALUES ('pix-paid-while-voiding/charge/outcome', 'pix-paid-while-voiding', 'charge', 20.00, 'BRL', 'pix', '2026-12-01 12:01:13.208833+00');
INSERT INTO public.ledger VALUES ('offset-uncommitted/charge', 'offset-uncommitted', 'charge', 20.00, 'BRL', 'ok', '2026-12-01 12:01:57.404101+00');
INSERT INTO public.ledger VALUES ('approval-unread/charge', 'approval-unread', 'charge', 20.00, 'BRL', 'ok', '2026-12-01 12:01:57.425093+00');
INSERT INTO public.ledger VALUES ('approval-in-outbox/charge', 'approval-in-outbox', 'charge', 20.00, 'BRL', 'ok', '2026-12-01 12:01:57.432735+00');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (key);
CREATE INDEX ix_ledger_order_id ON public.ledger USING btree (order_id);
