"""How each role stands, and what it has yet to do. What cannot be found out is None, never zero."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from chassis.brokers.interface import Broker, lag
from chassis.failure import Unavailable
from chassis.ops.pending import PendingWork, follows
from chassis.role import Role
from observer.history import ObservedEvent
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


async def left_to_do(
    role: Role, story: Sequence[ObservedEvent], others: Neighbours, broker: Broker
) -> list[PendingWork]:
    inputs = [event for event in story if event.type in role.events]
    if not inputs and not any(event.source == role.name for event in story):
        return []
    asked = {"subject": story[0].subject, "events": [event.id for event in inputs]}
    if answer := await others.attempt(role.name, "POST", "/pending", asked):
        work, why = [PendingWork(**each) for each in answer["work"]], "is unread"
        unread = [event for event in inputs if event.id not in answer["handled"]]
        if not unread or await _lag(broker, role) == 0:  # Then they were parked or discarded, or their ids are pruned.
            return work
    else:  # Only the events can tell: those that came after the last that it emitted.
        last = max((event.time for event in story if event.source == role.name), default=story[0].time)
        work, why = [], f"has had no result yet, and {role.name} does not answer"
        unread = [event for event in inputs if event.time >= last and follows(role, event.type)]
    return work + [
        PendingWork(role=role.name, owes=follows(role, e.type), where="topic", detail=f"{e.type} {why}", since=e.time)
        for e in unread
    ]
