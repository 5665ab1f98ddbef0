"""Whether the system is at rest, and if not, what is left."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, func, select

from chassis import dead_letters
from chassis.backend import Backend
from chassis.brokers.interface import Progress, lag
from chassis.role import Role
from chassis.tables import outbox
from orders.tables import IS_OPEN, STORE, orders


@dataclass
class Survey:
    left: list[str]
    dead_letters: int
    progress: dict[str, Progress]


async def survey(backend: Backend, roles: Sequence[Role]) -> Survey:
    """Work moves from dead letter to call to outbox to topic, and this looks in that order.

    So two surveys in a row that find nothing left and no topic longer prove that nothing moved between them.
    """
    found = Survey([], 0, {})
    for role in roles:
        assert role.store
        parked, calls, unsent = await (await backend.database(role.store)).read(partial(_holdings, role=role))
        found.dead_letters += parked
        for count, what in ((parked, "dead letters"), (calls, "open provider calls"), (unsent, "unsent events")):
            if count:
                found.left.append(f"{role.name} has {count} {what}")
    for role in roles:
        found.progress[role.name] = await backend.broker.progress(role.name, role.topics)
        if unread := lag(found.progress[role.name]):
            found.left.append(f"{role.name} has {unread} unread messages")
    if not found.left:
        found.left += await _timers(backend)
    return found


def _holdings(db: Connection, role: Role) -> tuple[int, int, int]:
    parked, calls = dead_letters.count(db, role.name), 0
    if role.provider and role.rows:
        calls = db.execute(select(func.count()).where(role.rows.table.c.due_at.is_not(None))).scalar_one()
    return parked, calls, db.execute(select(func.count()).where(outbox.c.role == role.name)).scalar_one()


async def _timers(backend: Backend) -> list[str]:
    """What nothing but time will finish."""
    undecided = select(orders.c.id).where(IS_OPEN, orders.c.decided_at.is_(None)).limit(5)
    waiting = await (await backend.database(STORE)).read(lambda db: db.scalars(undecided).all())
    return [f"order {id_} waits for its deadline" for id_ in waiting]
