"""Payments, wired together."""

from chassis.role import Provider, Role
from payments.handlers import Webhook, payments
from payments.provider import calls
from payments.routes import routes
from payments.sandbox import SandboxProvider
from payments.tables import PAYMENT_ROWS, STORE

ADAPTERS = {"stripe": "payments.stripe_adapter:connect"}
PROVIDER = Provider(SandboxProvider, calls, "SAGA_PAYMENT_PROVIDER", ADAPTERS, webhook=Webhook)
PAYMENTS = Role("payments", STORE, payments, PAYMENT_ROWS, provider=PROVIDER, routes=routes)
