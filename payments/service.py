"""Payments, wired together."""

from chassis.role import Provider, Role
from payments.handlers import payments
from payments.provider import calls
from payments.sandbox import SandboxProvider
from payments.tables import PAYMENT_ROWS, STORE

PROVIDER = Provider(SandboxProvider, calls, setting="SAGA_PAYMENT_PROVIDER")
PAYMENTS = Role("payments", STORE, payments, PAYMENT_ROWS, provider=PROVIDER)
