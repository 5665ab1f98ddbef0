"""Stripe as the payment provider, through Stripe's own SDK. See docs/stripe.md.

An idempotency key is not enough: Stripe replays a 500 for it, and forgets it after a day. So every step that moves
money first reads what Stripe already has.
"""

import json
import logging
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from decimal import Decimal
from typing import Any, NamedTuple
from urllib.parse import quote

from pydantic import SecretStr

from chassis.backend import Backend
from chassis.failure import Misconfigured, Refused
from chassis.settings import FromEnvironment
from payments import provider as p

try:
    import stripe
except ModuleNotFoundError as error:
    raise ImportError("Stripe's SDK is missing; install the extra: pip install '.[stripe]'") from error

log = logging.getLogger(__name__)

# Stripe's minor units, which are not always ISO 4217's. ISK and UGX are sent with two decimals, and MGA with none.
NO_DECIMALS = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF"
DECIMALS = dict.fromkeys(NO_DECIMALS.split(), 0) | dict.fromkeys(("BHD", "JOD", "KWD", "OMR", "TND"), 3)
REJECTED = (stripe.InvalidRequestError, stripe.CardError)  # Stripe said no. After any other error, we ask again.
ENDED = ("succeeded", "failed", "canceled")


class StripeSettings(FromEnvironment):
    stripe_api_key: SecretStr = SecretStr("")
    stripe_webhook_secret: SecretStr = SecretStr("")  # Without it, every webhook is refused.
    stripe_api_base: str = stripe.DEFAULT_API_BASE
    stripe_return_url: str | None = None


async def connect(backend: Backend) -> "Stripe":
    settings = StripeSettings()
    if not settings.stripe_api_key:
        raise Misconfigured("SAGA_PAYMENT_PROVIDER is stripe, so set SAGA_STRIPE_API_KEY too")
    logging.getLogger("stripe").setLevel(logging.WARNING)  # Below that, the SDK logs payment tokens.
    stripe.enable_telemetry = False  # It would write an id to the home folder.
    return Stripe(settings, backend.settings.prefix)


@asynccontextmanager
async def _without_secrets() -> AsyncIterator[None]:
    try:
        yield
    except stripe.StripeError as error:
        raise ConnectionError(_summary(error)) from None


class Stripe:
    name = "stripe"
    key_lifetime = timedelta(hours=24)

    def __init__(self, settings: StripeSettings, prefix: str) -> None:
        client = stripe.StripeClient(
            settings.stripe_api_key.get_secret_value(),
            base_addresses={"api": settings.stripe_api_base.rstrip("/")},
            http_client=stripe.HTTPXClient(),
            max_network_retries=0,  # The chassis retries.
        )
        self._intents, self._refunds, self._settings = client.v1.payment_intents, client.v1.refunds, settings
        # Stacks can share an account, so keys and metadata carry the prefix. Stripe drops metadata that is empty.
        self._prefix, self._stack = prefix, f"{prefix}saga"
        self._listed_intents: dict[str, Listed] = {}
        self._listed_refunds: dict[str, Listed] = {}

    @_without_secrets()
    async def charge(self, key: str, order: str, amount: Decimal, currency: str, token: str) -> p.Created | p.Declined:
        """The intent is not confirmed here, so one whose id never reaches us takes no money."""
        if (units := amount.scaleb(_decimals(currency))) % 1:
            return _declined(order, f"Stripe cannot charge exactly {amount} {currency}")
        redirects = "always" if self._settings.stripe_return_url else "never"
        try:
            intent = await self._intents.create_async(
                {
                    "amount": int(units),
                    "currency": currency.lower(),
                    "payment_method": token,
                    "automatic_payment_methods": {"enabled": True, "allow_redirects": redirects},
                    "metadata": {"order_id": order, "saga_stack": self._stack},
                },
                {"idempotency_key": self._prefix + quote(key)},
            )
        except REJECTED as error:
            if error.http_status == 404 and not error.code:  # A wrong API base must not decline every order.
                raise
            return _declined(order, _summary(error))
        return p.Created(intent.id)

    @_without_secrets()
    async def confirm(self, order: str, reference: str) -> p.PaymentState:
        """An intent succeeds only once, so this needs no fixed key, and a stored 500 cannot block it."""
        intent = await self._intents.retrieve_async(reference)
        if intent.status == "requires_confirmation":
            url = self._settings.stripe_return_url
            try:
                intent = await self._intents.confirm_async(reference, {"return_url": url} if url else {})
            except REJECTED as error:
                log.info("not confirmed: %s", _summary(error), extra={"order": order})
                intent = await self._intents.retrieve_async(reference)  # Another worker may have confirmed it first.
        if intent.status in ("requires_confirmation", "requires_payment_method"):
            return await self.void(order, reference)  # The attempt failed, but until it is cancelled it can be paid.
        return _payment_state(intent)

    @_without_secrets()
    async def void(self, order: str, reference: str) -> p.PaymentState:
        try:
            return _payment_state(await self._intents.cancel_async(reference))
        except stripe.InvalidRequestError:  # It is paid, processing or cancelled already.
            return _payment_state(await self._intents.retrieve_async(reference))

    @_without_secrets()
    async def refund(
        self, key: str, order: str, amount: Decimal, currency: str, reference: str | None = None
    ) -> p.RefundState:
        if not reference:
            raise Refused("the payment has no PaymentIntent id, so Stripe cannot refund it")
        owed, refunds = int(amount.scaleb(_decimals(currency))), await self._refunds_of(reference)
        if not _covered(refunds, owed) and key not in (_field(each, "metadata", "saga_key") for each in refunds):
            try:
                made = await self._refunds.create_async(  # With no amount, Stripe refunds what is left.
                    {"payment_intent": reference, "metadata": {"saga_key": key}},
                    {"idempotency_key": self._prefix + quote(key)},
                )
            except REJECTED as error:  # Somebody may have refunded it by hand just now.
                reason = f"{error.user_message} ({error.code or error.http_status})"
                return _covered(await self._refunds_of(reference), owed) or p.RefundFailed(reason)
            refunds = [made, *refunds]
        return _covered(refunds, owed) or _failure(refunds)

    @_without_secrets()
    async def check_refund(self, key: str, order: str, reference: str) -> p.RefundState:
        intent, refunds = await self._intents.retrieve_async(reference), await self._refunds_of(reference)
        return _covered(refunds, intent.amount) or _failure(refunds)

    async def _refunds_of(self, reference: str) -> list[stripe.Refund]:
        page = await self._refunds.list_async({"payment_intent": reference, "limit": 100})
        return [refund async for refund in page.auto_paging_iter()]

    def read_webhook(self, body: bytes, headers: Mapping[str, str]) -> str | None:
        secret = self._settings.stripe_webhook_secret.get_secret_value()
        try:
            stripe.WebhookSignature.verify_header(body, headers.get("stripe-signature"), secret, tolerance=300)
        except (stripe.SignatureVerificationError, ValueError, TypeError):  # Or the input is not plain text.
            # The SDK's own message can quote a part of the secret.
            raise p.ForgedWebhook("it is missing, too old, or not made with SAGA_STRIPE_WEBHOOK_SECRET") from None
        with suppress(ValueError, LookupError, TypeError):
            match json.loads(body)["data"]["object"]:
                case {"object": "payment_intent", "id": str(reference)}:
                    return reference
                case {"object": "charge" | "refund" | "dispute", "payment_intent": str(reference)}:
                    return reference
        return None

    # For the audit. It reads lists, because Stripe's Search API can lag by minutes.

    @_without_secrets()
    async def subjects(self) -> set[str]:
        """Starts a new reading, since even a refund that had succeeded may have failed."""
        self._listed_intents, self._listed_refunds = {}, {}
        await self._catch_up(self._intents, self._listed_intents, owners=())
        return {each.owner for each in self._listed_intents.values() if each.owner and each.status == "succeeded"}

    @_without_secrets()
    async def records(self, subjects: Collection[str]) -> list[p.Movement]:
        orders = set(subjects)
        await self._catch_up(self._intents, self._listed_intents, orders)
        paid = {id_: i for id_, i in self._listed_intents.items() if i.owner in orders and i.status == "succeeded"}
        await self._catch_up(self._refunds, self._listed_refunds, paid)
        refunded = dict.fromkeys(paid, 0)  # A payment's partial refunds count as one. Stripe lets none exceed it.
        for refund in self._listed_refunds.values():
            if refund.owner in paid and refund.status == "succeeded":
                refunded[refund.owner] += refund.units
        return [
            p.Movement(id_, intent.owner, kind, Decimal(units).scaleb(-_decimals(intent.currency)), intent.currency)
            for id_, intent in paid.items()
            for kind, units in (("charge", intent.units), ("refund", refunded[id_]))
            if units
        ]

    async def _catch_up(self, service: Any, listed: dict[str, "Listed"], owners: Collection[str]) -> None:
        """Lists come newest first. Read back only as far as something is new, or was still open for these owners."""
        still_open = {id_ for id_, each in listed.items() if each.owner in owners and each.status not in ENDED}
        async for each in (await service.list_async({"limit": 100})).auto_paging_iter():
            if each.id in listed and not still_open:
                break
            still_open.discard(each.id)
            ours = _field(each, "metadata", "saga_stack") == self._stack
            owner = _field(each, "metadata", "order_id") if ours else _field(each, "payment_intent")
            listed[each.id] = Listed(owner, _field(each, "status"), each.amount, _field(each, "currency").upper())


class Listed(NamedTuple):
    owner: str  # An intent's order, or a refund's intent. Empty for an intent that is not this stack's.
    status: str
    units: int
    currency: str


def _payment_state(intent: stripe.PaymentIntent) -> p.PaymentState:
    if intent.status == "succeeded":
        return p.Charged(intent.id)
    if intent.status == "canceled":
        return p.Declined()
    pix_code = _field(intent, "next_action", "pix_display_qr_code", "data")
    return p.Pending(intent.id, pix_code or _field(intent, "next_action", "redirect_to_url", "url") or None)


def _covered(refunds: Sequence[stripe.Refund], owed: int) -> p.Refunded | p.RefundPending | None:
    """Every refund counts, whoever made it. None if they do not add up to what is owed."""
    if sum(each.amount for each in refunds if _field(each, "status") == "succeeded") >= owed:
        return p.Refunded()
    alive = sum(each.amount for each in refunds if _field(each, "status") not in ("failed", "canceled"))
    return p.RefundPending() if alive >= owed else None


def _failure(refunds: Sequence[stripe.Refund]) -> p.RefundFailed:
    for refund in refunds:  # The newest first.
        if (status := _field(refund, "status")) in ("failed", "canceled"):
            return p.RefundFailed(f"refund {refund.id}: {_field(refund, 'failure_reason') or status}")
    return p.RefundFailed("Stripe's refunds do not add up to the payment")


def _declined(order: str, reason: str) -> p.Declined:
    log.warning("declined: %s", reason, extra={"order": order})
    return p.Declined()


def _summary(error: stripe.StripeError) -> str:
    """Stripe's own message can quote the key or the payment token. The request's id finds it in Stripe's logs."""
    if not error.http_status:
        return f"no answer from Stripe ({type(error.__cause__ or error).__name__})"
    facts = (_field(error.error, "type"), _field(error.error, "code"), _field(error.error, "param"), error.request_id)
    return " ".join([f"Stripe answered {error.http_status}", *filter(None, facts)])


def _decimals(currency: str) -> int:
    return DECIMALS.get(currency, 2)


def _field(value: object, *path: str) -> str:
    """Optional text in one of Stripe's objects, or "" if it is absent."""
    for name in path:
        value = getattr(value, name, None)
    return value if isinstance(value, str) else ""
