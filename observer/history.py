"""An event as an onlooker keeps it: what happened, when, and because of what. Secrets are left out."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import from_json

from chassis.broker import Record
from chassis.failure import redact
from contracts.envelope import ChamadaSemResposta, Envelope, MensagemEstacionada
from contracts.events import COMPENSATIONS, REFUSALS

KINDS = {e.__name__: "refusal" for e in (*REFUSALS, MensagemEstacionada, ChamadaSemResposta)}
KINDS |= {e.__name__: "compensation" for e in COMPENSATIONS}


class Sighting(NamedTuple):
    subject: str
    id: str
    type: str
    source: str
    time: datetime
    cause: str | None
    hops: int
    data: bytes

    @classmethod
    def of(cls, record: Record, now: datetime) -> "Sighting | None":
        """None for a record that is no event. The services park those; an onlooker has no use for them."""
        try:
            e = Envelope.read(record.headers)
        except ValidationError:
            return None
        data = record.value or b""
        if b"token" in data:
            data = redact(data.decode(errors="replace")).encode()
        return cls(e.subject, e.id, e.type, e.source, e.time or now, e.cause, e.hops, data)

    @property
    def kind(self) -> str:
        return KINDS.get(self.type, "forward")

    def fields(self) -> dict[str, Any]:
        try:
            fields = from_json(self.data, allow_inf_nan=False)
        except ValueError:
            return {}
        return fields if isinstance(fields, dict) else {}

    def gist(self) -> str:
        """The event's data in a few words."""
        fields, words = self.fields(), []
        for name in ("total", "amount", "currency", "reason", "cause", "warehouse", "tracking", "role", "error"):
            if name in fields:
                words.append(str(fields[name]))
        if "number" in fields:
            words.insert(0, f"parcel {fields['number']}")
        if isinstance(skus := fields.get("skus"), list):
            words.append("missing " + ", ".join(map(str, skus[:3])) + (", …" if skus[3:] else ""))
        return " ".join(words)[:200]


def in_order(sightings: Iterable[Sighting]) -> list[Sighting]:
    """Each event once, by time."""
    ordered = sorted(sightings, key=lambda sighting: sighting.time)
    first = {sighting.id: sighting for sighting in reversed(ordered)}
    return [sighting for sighting in ordered if first[sighting.id] is sighting]


def causal_tree(sightings: list[Sighting]) -> Iterator[tuple[int, Sighting]]:
    """Each event with its depth, straight after its cause or a sibling's descendants."""
    known = {sighting.id for sighting in sightings}
    stack = [(0, sighting) for sighting in reversed(sightings) if sighting.cause not in known]
    while stack:
        depth, sighting = stack.pop()
        yield depth, sighting
        stack += [(depth + 1, effect) for effect in reversed(sightings) if effect.cause == sighting.id]
