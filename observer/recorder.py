"""Recording every event, and reading the record back."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial

from sqlalchemy import Connection, literal, select

from chassis.db import bulk
from chassis.ops import metrics
from chassis.runtime.node import Node
from observer.history import ObservedEvent, in_order
from observer.outline import Outline
from observer.tables import TRAFFIC_ROWS, events

BATCH = 2000


async def record(saga: Outline, node: Node) -> bool:
    """One step. The events table is its own inbox, so what is delivered twice is counted once."""
    records = await node.consumer.poll(BATCH, 1)
    if records:
        now = node.clock()
        metrics.BATCH_SIZE.labels(node.role.name).observe(len(records))
        await node.database.run(partial(_store, seen=[s for r in records if (s := saga.observe(r, now))]))
        await node.consumer.commit()
    return len(records) == BATCH


def _store(db: Connection, seen: Sequence[ObservedEvent]) -> None:
    first = {observed.id: observed for observed in reversed(seen)}
    fresh = bulk.insert_new(db, events, [first[id_] for id_ in sorted(first)])
    counts = Counter(f"{first[id_].source}\t{first[id_].cause_type}\t{first[id_].type}" for id_ in fresh)
    edges = TRAFFIC_ROWS.lock(db, counts)
    for edge, count in counts.items():
        edges[edge].count += count
    bulk.write(db, edges.changes())


def prune(db: Connection, start: str, keep: int) -> bool:
    """Forget a batch of the oldest sagas, beyond the newest `keep`. Returns whether there are more."""
    first = select(events.c.subject).where(events.c.type == literal(start, literal_execute=True))
    old = db.scalars(first.order_by(events.c.time.desc()).offset(keep).limit(BATCH)).all()
    bulk.delete_by(db, events.c.subject, old)
    return len(old) == BATCH


def histories(db: Connection, subjects: Collection[str]) -> dict[str, list[ObservedEvent]]:
    found: dict[str, list[ObservedEvent]] = {subject: [] for subject in subjects}
    for row in sorted(bulk.select_by(db, events.c.subject, subjects), key=lambda row: row.hops):
        found[row.subject].append(ObservedEvent(*row))
    return {subject: in_order(seen) for subject, seen in found.items()}


def latest(db: Connection, start: str, search: str, limit: int) -> Sequence[str]:
    """The newest orders whose id or contents have that text, after the one whose id it is."""
    has = events.c.subject.icontains(search, autoescape=True) | events.c.data.icontains(search, autoescape=True)
    is_first = events.c.type == literal(start, literal_execute=True)  # A partial index needs the value in the text.
    newest = select(events.c.subject).where(is_first, has).order_by(events.c.time.desc()).limit(limit)
    exact = select(events.c.subject).where(events.c.subject == search).limit(1)
    return list(dict.fromkeys([*db.scalars(exact), *db.scalars(newest)]))
