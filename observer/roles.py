"""How each role stands. What cannot be found out is None, never zero."""

import asyncio
from contextlib import suppress
from typing import Any

from chassis.brokers.interface import Broker, lag
from chassis.failure import Unavailable
from chassis.role import Role
from observer.neighbours import Neighbours
from observer.outline import Outline


async def standing(saga: Outline, others: Neighbours, broker: Broker) -> list[dict[str, Any]]:
    """A row for every role of the saga, whether it answers or not."""
    await others.look()
    declared = {role.name: role for role in saga.everyone}

    async def one(name: str) -> dict[str, Any]:
        seen = [(each, each.report) for each in others.by_address.values() if each.report and each.report.role == name]
        live = [report for each, report in sorted(seen, key=lambda pair: pair[0].age) if each.current]
        counts = others.known[name].partition_counts if name in others.known else {}
        owned = {(topic, n) for report in live for topic, numbers in report.partitions.items() for n in numbers}
        return {
            "role": name,
            "has_handlers": name in declared,
            "answers": bool(live),
            "lag": live[0].lag if live else await _lag(broker, declared.get(name)),
            "unowned": {
                t: free for t, count in counts.items() if (free := [n for n in range(count) if (t, n) not in owned])
            },
            "instances": [
                report.model_dump(include={"pid", "partitions", "problems", "warnings", "dead_letters", "parked_calls"})
                | {"silent_for": None if each.current else round(each.age), "why": each.why}
                for each, report in seen
            ],
        }

    return list(await asyncio.gather(*map(one, dict.fromkeys([*declared, "observer", "monitor", *others.known]))))


async def _lag(broker: Broker, role: Role | None) -> int | None:
    """The broker knows it even while the role is down."""
    with suppress(Unavailable, TimeoutError):
        return lag(await asyncio.wait_for(broker.progress(role.name, role.topics), 1)) if role else None
    return None
