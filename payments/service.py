"""Payments, wired together. To move real money, give `Provider` your own `PaymentProvider`."""

from chassis.role import Provider, Role
from payments.handlers import payments
from payments.provider import calls
from payments.sandbox import SandboxProvider
from payments.tables import PAYMENT_ROWS, STORE

PAYMENTS = Role("payments", STORE, payments, PAYMENT_ROWS, provider=Provider(SandboxProvider.connect, calls))
