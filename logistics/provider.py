"""The call to the carrier. It comes after the pivot, so it has no "no": it is repeated until it works."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from chassis.handlers import Handlers
from chassis.inputs import Call
from contracts.events import VolumeSolicitado
from contracts.values import Item


class Carrier(Protocol):
    """Raise unless the parcel is taken. A key that was seen before must get its tracking code again."""

    async def send(self, key: str, order: str, contents: VolumeSolicitado) -> str: ...


class Handover(NamedTuple):
    """A parcel, in the carrier's own records. The audit compares these with the orders."""

    key: str
    order_id: str
    warehouse: str
    lines: tuple[Item, ...]


class Send(Call):
    parcel: str
    order: str
    contents: VolumeSolicitado


@dataclass(frozen=True)
class Sent:
    tracking: str


calls = Handlers()


@calls.on
async def send(call: Send, carrier: Carrier) -> Sent:
    return Sent(await carrier.send(call.parcel, call.order, call.contents))
