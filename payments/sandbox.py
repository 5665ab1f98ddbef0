"""A stand-in for the payment provider, with a ledger in a database of its own.

The payment token chooses how it behaves. It does whatever a new key asks, even a second refund, so that
a caller's mistakes show in the ledger.
"""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sqlalchemy import Column, MetaData, Table, Text

from chassis import Amount, Instant, Sandbox, Schema, Store
from payments import provider as p

AT_ONCE = ("ok", "declined", "lost_reply", "late", "refund_fails", "refund_refused")
WITH_REFERENCE = ("two_step", "pix", "debit")
# These charge at once, and give a reference. Their trouble begins with the refund.
REFUND_TROUBLE = ("dispute_won", "dispute_lost", "part_disputed", "part_refunded", "refunded_by_hand", "refund_reopens")
BEHAVIOURS = AT_ONCE + WITH_REFERENCE + REFUND_TROUBLE
CAN_REOPEN = ("refund_reopens", "refunded_by_hand")
MOVES_MONEY = ("charge", "refund", "chargeback")  # The other kinds of entry only record a step.
REFUSAL = "the payer's account takes no refund"
LATE_BY = timedelta(seconds=10)


class Entry(NamedTuple):
    key: str
    order_id: str
    kind: str
    amount: Decimal
    currency: str
    behaviour: str
    # Only a late charge has a real time here. To `verify`, ledgers that differed in times would be different states.
    lands_at: datetime = datetime(2000, 1, 1, tzinfo=UTC)


metadata = MetaData()
ledger = Table(
    "ledger",
    metadata,
    Column("key", Text, primary_key=True),
    Column("order_id", Text, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("amount", Amount, nullable=False),
    Column("currency", Text, nullable=False),
    Column("behaviour", Text, nullable=False),
    Column("lands_at", Instant, nullable=False),
)
LEDGER = Store("payment_provider", (Schema(metadata, Path(__file__).with_name("sandbox_migrations")),))


class SandboxProvider(Sandbox[Entry]):
    name, store, entry = "provider", LEDGER, Entry
    actions = ("pay", "let_expire", "fail_refund", "reopen_refund")
    key_lifetime = timedelta(hours=24)

    async def charge(
        self, key: str, order: str, amount: Decimal, currency: str, token: str
    ) -> bool | p.Created | p.PaymentState:
        behaviour = token if token in BEHAVIOURS else "ok"
        if behaviour in WITH_REFERENCE:
            return await self._create(Entry(key, order, "created", amount, currency, behaviour))
        if behaviour in ("lost_reply", "late") and await self.ledger.about([order]):  # Only the first call misbehaves.
            behaviour = "ok"
        kind = "decline" if behaviour == "declined" else "charge"
        entry = Entry(key, order, kind, amount, currency, behaviour)
        if behaviour == "late":
            entry = entry._replace(lands_at=self.clock() + LATE_BY)
        standing = await self.ledger.enter(entry)
        if standing.lands_at > self.clock() or (standing is entry and behaviour == "lost_reply"):
            raise TimeoutError("the payment provider did not answer")
        return p.Charged(key) if behaviour in REFUND_TROUBLE else standing.kind == "charge"

    async def _create(self, payment: Entry) -> p.Created | p.PaymentState:
        if payment.behaviour == "debit":  # It needs no confirmation.
            await self.ledger.enter(payment)
            return await self.confirm(payment.order_id, payment.key)
        if payment.behaviour == "two_step" and payment.key in await self._entries(payment.order_id):
            payment = payment._replace(key=f"{payment.key}/again")  # As if the key had expired.
        return p.Created((await self.ledger.enter(payment)).key)

    async def confirm(self, order: str, reference: str) -> p.PaymentState:
        payment = await self._note(order, reference, "confirmed", "confirmed")
        if payment.behaviour == "two_step":
            await self._note(order, reference, "outcome", "charge")
        return await self._state(order, reference)

    async def void(self, order: str, reference: str) -> p.PaymentState:
        if (await self._entries(order))[reference].behaviour == "debit":  # It cannot be stopped, and soon goes through.
            state = await self._state(order, reference)
            await self.pay(order)
            return state
        await self._note(order, reference, "outcome", "void")
        return await self._state(order, reference)

    async def refund(
        self, key: str, order: str, amount: Decimal, currency: str, reference: str | None = None
    ) -> p.RefundState:
        entry, entries = Entry(key, order, "refund", amount, currency, "ok"), await self._entries(order)
        behaviours = [earlier.behaviour for earlier in entries.values()]
        for payment in entries.values():
            if payment.kind == "charge" and (refusal := await self._refuse_refund(key, payment)):
                return refusal
        if behaviours == ["refund_fails"]:
            await self.ledger.enter(entry._replace(key=f"{key}/failure", kind="failure"))
            raise ConnectionError("the payment provider failed")
        if not any(behaviour in WITH_REFERENCE + REFUND_TROUBLE for behaviour in behaviours):
            await self.ledger.enter(entry)
            return p.Refunded()
        await self.ledger.enter(entry._replace(kind="refund_begun"))
        return p.RefundPending()

    async def check_refund(self, key: str, order: str, reference: str) -> p.RefundState:
        """A pending refund is done by the time that it is checked. One that was reopened needs a second check."""
        entries = await self._entries(order)
        for begun in _refunds_begun(entries):
            if f"{begun}/failed" in entries:
                continue
            if f"{begun}/reopened" in entries and f"{begun}/checked" not in entries:
                await self._note(order, begun, "checked", "checked")
                return p.RefundPending()
            await self._note(order, begun, "done", "refund")
        if (owed := await self._owed(order)) <= 0:
            if any(entry.kind == "chargeback" for entry in entries.values()):
                return p.Disputed(owed=Decimal(0))
            is_final = any(entry.kind == "refund_failed" for entry in entries.values())  # Only the first can fail.
            return p.Refunded(can_fail_for=timedelta()) if is_final else p.Refunded()
        if refunds := _refunds_begun(entries):
            return p.RefundFailed("the payer's bank sent the refund back", owed, refunds[-1].endswith("/by_hand"))
        if any(entry.behaviour == "dispute_won" for entry in entries.values()):  # It is open until a refund begins.
            return p.Disputed(owed=owed)
        return p.RefundFailed(REFUSAL, owed)

    async def records(self, subjects: Collection[str]) -> list[p.Movement]:
        landed = [entry for entry in await self.ledger.about(subjects) if entry.lands_at <= self.clock()]
        failed = {entry.key.removesuffix("failed") + "done" for entry in landed if entry.kind == "refund_failed"}
        moved = [entry for entry in landed if entry.kind in MOVES_MONEY and entry.key not in failed]
        return [p.Movement(*e[:5], by_hand=e.key.removesuffix("/done").endswith("/by_hand")) for e in moved]

    # Refunds that are refused. What the payer or the shop's staff did comes just before the refusal, or just after.

    async def _refuse_refund(self, key: str, payment: Entry) -> p.RefundFailed | p.Disputed | None:
        order, by_hand = payment.order_id, payment._replace(key=f"{payment.key}/by_hand")
        half = (payment.amount / 2).quantize(payment.amount)
        match payment.behaviour:
            case "refund_refused":
                return p.RefundFailed(REFUSAL, await self._owed(order))
            case "dispute_won" if await self._is_first_attempt(key, payment):
                return p.Disputed(owed=payment.amount)
            case "dispute_lost":
                await self._note(order, payment.key, "chargeback", "chargeback")
                return p.Disputed(owed=payment.amount)
            case "part_disputed" if await self._is_first_attempt(key, payment):
                await self.ledger.enter(
                    payment._replace(key=f"{payment.key}/chargeback", kind="chargeback", amount=half)
                )
                return p.Disputed(owed=payment.amount)
            case "part_disputed":
                return p.RefundFailed(REFUSAL, await self._owed(order))
            case "part_refunded":
                await self.ledger.enter(by_hand._replace(kind="refund", amount=half))
                return p.RefundFailed(REFUSAL, await self._owed(order))
            case "refunded_by_hand" if await self._is_first_attempt(key, payment):
                await self.ledger.enter(by_hand._replace(kind="refund_begun"))
                await self._note(order, by_hand.key, "done", "refund")
                return p.RefundFailed(REFUSAL, payment.amount)
        return None

    async def _is_first_attempt(self, key: str, payment: Entry) -> bool:
        entries = await self._entries(payment.order_id)
        if any(entry.kind == "first_attempt" for entry in entries.values()):
            return f"{key}/first" in entries
        await self.ledger.enter(payment._replace(key=f"{key}/first", kind="first_attempt"))
        return True

    async def _owed(self, order: str) -> Decimal:
        signs = {"charge": 1, "refund": -1, "chargeback": -1}
        return sum((signs[each.kind] * each.amount for each in await self.records([order])), Decimal(0))

    # What happens at the provider without a call.

    async def pay(self, order: str) -> None:
        """The payer completes the pending payment."""
        await self._end_pending(order, "charge")

    async def let_expire(self, order: str) -> None:
        """The payer does not pay in time."""
        await self._end_pending(order, "decline")

    async def fail_refund(self, order: str) -> None:
        """The order's first pending refund fails, even if it has succeeded since."""
        for key in _refunds_begun(await self._entries(order))[:1]:
            await self._note(order, key, "failed", "refund_failed")

    async def reopen_refund(self, order: str) -> None:
        """With some tokens, the first refund goes from succeeded back to pending."""
        entries = await self._entries(order)
        for key in _refunds_begun(entries)[:1]:
            stands = f"{key}/done" in entries and f"{key}/failed" not in entries
            if stands and any(entry.behaviour in CAN_REOPEN for entry in entries.values()):
                await self._note(order, key, "reopened", "reopened")

    async def _end_pending(self, order: str, outcome: str) -> None:
        for key, entry in (await self._entries(order)).items():
            if entry.kind == "confirmed":
                await self._note(order, key.removesuffix("/confirmed"), "outcome", outcome)

    async def _state(self, order: str, reference: str) -> p.PaymentState:
        if not (outcome := (await self._entries(order)).get(f"{reference}/outcome")):
            return p.Pending(reference, f"POST /payments/{quote(order, safe='')}/pay")
        return p.Charged(reference) if outcome.kind == "charge" else p.Declined()

    async def _note(self, order: str, key: str, step: str, kind: str) -> Entry:
        """Record a step of the payment or refund with that key. The first record of a step stands."""
        return await self.ledger.enter((await self._entries(order))[key]._replace(key=f"{key}/{step}", kind=kind))

    async def _entries(self, order: str) -> dict[str, Entry]:
        return {entry.key: entry for entry in await self.ledger.about([order])}


def _refunds_begun(entries: dict[str, Entry]) -> list[str]:
    """The keys of the refunds that were pending at first, the earliest first."""
    return sorted(key for key, entry in entries.items() if entry.kind == "refund_begun")
