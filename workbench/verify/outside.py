"""The providers as `verify` sees them: a ledger, and whichever outcome is being explored."""

from collections.abc import Coroutine
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from contracts.events import VolumeSolicitado
from logistics.provider import Handover
from payments import sandbox as provider
from workbench.replay.stage import START

Ledger = frozenset[provider.Entry | Handover]


class Outcome(NamedTuple):
    told: str
    arrives: bool
    approves: bool
    replies: bool


# A request that is lost now and arrives in a later move is a late charge.
OUTCOMES = (
    Outcome("answered", arrives=True, approves=True, replies=True),
    Outcome("declined", arrives=True, approves=False, replies=True),
    Outcome("carried out, but the reply is lost", arrives=True, approves=True, replies=False),
    Outcome("declined, but the reply is lost", arrives=True, approves=False, replies=False),
    Outcome("timed out on its way", arrives=False, approves=True, replies=False),
)


@dataclass
class Outside:
    """A payment provider and a carrier in one, for a single call."""

    ledger: Ledger
    outcome: Outcome

    async def charge(self, key: str, order: str, amount: Decimal, currency: str, token: str) -> bool:
        kind = "charge" if self.outcome.approves else "decline"
        return bool(self._enter(provider.Entry(key, order, kind, amount, currency, "ok", START)).kind == "charge")

    async def refund(self, key: str, order: str, amount: Decimal, currency: str) -> None:
        self._enter(provider.Entry(key, order, "refund", amount, currency, "ok", START))

    async def send(self, key: str, order: str, contents: VolumeSolicitado) -> str:
        self._enter(Handover(key, order, contents.warehouse, contents.lines))
        return key

    def _enter(self, entry: provider.Entry | Handover) -> Any:
        standing = next((earlier for earlier in self.ledger if earlier.key == entry.key), entry)
        if self.outcome.arrives:
            self.ledger |= {standing}
        if not self.outcome.replies:
            raise TimeoutError
        return standing


def answer_of(call: Coroutine[Any, Any, object]) -> object | None:
    """Nothing here ever waits, so a call runs to its end at once. None if its outcome is unknown."""
    try:
        call.send(None)
    except StopIteration as finished:
        return finished.value  # type: ignore[no-any-return]
    except TimeoutError:
        return None
    raise RuntimeError("a provider call waited for something other than its provider")
