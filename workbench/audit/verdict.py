"""`saga audit`: ok, unsettled or violated."""

import asyncio
import time
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, Field, field_serializer

from chassis.backend import Backend
from chassis.failure import Unavailable
from chassis.role import Role
from inventory import tables as inventory
from logistics import tables as logistics
from workbench.audit import books, invariants
from workbench.audit.rest import survey
from workbench.terminal import Exit, say

MAX_FINDINGS = 1000


class Audit(BaseModel):
    verdict: Literal["ok", "unsettled", "violated"] = "unsettled"
    dead_letters: int = 0
    findings: list[str] = []
    not_checked: list[str] = []
    orders: dict[str, int] = {"open": 0, "shipped": 0, "cancelled": 0}
    charges: int = 0
    refunds: int = 0
    net_charged: dict[str, Decimal] = {}
    money_known: bool = Field(True, exclude=True)

    @field_serializer("charges", "refunds", "net_charged")
    def _null_if_unknown(self, figure: object) -> object:
        return figure if self.money_known else None

    @property
    def exit(self) -> Exit:
        return {"ok": Exit.FINE, "unsettled": Exit.UNSETTLED, "violated": Exit.FAILED}[self.verdict]

    def count(self, account: books.Account) -> None:
        if (status := account.order.status) != "new":
            self.orders[status if status in self.orders else "open"] += 1
        self.charges += len(account.charges)
        self.refunds += len(account.refunds)
        for sign, entries in ((1, account.charges), (-1, account.refunds)):
            for entry in entries:
                self.net_charged[entry.currency] = self.net_charged.get(entry.currency, 0) + sign * entry.amount

    def show(self) -> None:
        scope = " in what was checked" * bool(self.verdict == "ok" and self.not_checked)
        say(
            f"Audit: {self.verdict}{scope}",
            {"ok": "bold green", "unsettled": "bold yellow"}.get(self.verdict, "bold red"),
        )
        say(f"  orders: {', '.join(f'{count} {status}' for status, count in self.orders.items())}")
        net = ", ".join(f"{amount} {currency}" for currency, amount in self.net_charged.items()) or "0"
        if self.money_known:
            say(f"  provider's ledger: {self.charges} charges, {self.refunds} refunds, net {net}")
        for what in self.not_checked:
            say(f"  not checked: {what}", "yellow")
        for finding in self.findings:
            say(f"  - {finding}")


async def audit(backend: Backend, roles: Sequence[Role], wait_seconds: float = 0) -> Audit:
    """Waits for rest for up to that long."""
    steps, give_up = [role for role in roles if role.handlers], time.monotonic() + wait_seconds
    while True:
        last_try = time.monotonic() >= give_up
        try:
            if last_try or not (await survey(backend, steps)).left:
                result = await _examine(backend, steps)
                if last_try or result.verdict != "unsettled":
                    return result
        except Unavailable as error:
            if last_try:
                return Audit(findings=[f"cannot read {error}"])
        await asyncio.sleep(0.1)


async def _examine(backend: Backend, roles: Sequence[Role]) -> Audit:
    """The databases cannot be read at one instant, so the reading only counts if all was still around it."""
    before = await survey(backend, roles)
    result, holdings, broken, broken_at_rest = Audit(), invariants.Holdings(), list[str](), list[str]()
    providers = {role.name: await role.provider.open(backend) for role in roles if role.provider}
    outside = {name: provider for name, provider in providers.items() if hasattr(provider, "records")}
    result.not_checked = [
        f"what the provider of {name} did: it has no `records`" for name in providers if name not in outside
    ]
    result.money_known = "payments" in outside
    async for account in books.all_accounts(backend, outside):
        result.count(account)
        holdings.add(account)
        broken += invariants.always(account)
        if not before.left:
            broken_at_rest += invariants.at_rest(account)
    shelves = await books.everything(backend, inventory.STORE, inventory.SHELF_ROWS)
    regions = await books.everything(backend, logistics.STORE, logistics.REGION_ROWS)
    after = await survey(backend, roles)
    left = after.left or before.left or ([] if before == after else ["orders moved while the books were read"])
    if not left:
        broken += [*broken_at_rest, *holdings.compare(shelves, regions)]
    result.verdict = "violated" if broken else "unsettled" if left else "ok"
    result.findings, result.dead_letters = (broken + left)[:MAX_FINDINGS], after.dead_letters
    return result
