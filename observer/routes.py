"""The dashboard, and what it shows. It knows the other roles only by what they serve over HTTP."""

import asyncio
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import FileResponse
from pydantic import PositiveInt
from sqlalchemy import Connection, select

from chassis.role import Role
from chassis.runtime.node import Node
from chassis.settings import FromEnvironment
from contracts.envelope import Label
from observer import graph, recorder, roles
from observer.actions import actions
from observer.history import ObservedEvent
from observer.neighbours import Neighbours
from observer.outline import Outline
from observer.tables import traffic

STATIC = Path(__file__).with_name("static")
POLICY = {"Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'"}
PAGE, MINUTE = 40, timedelta(minutes=1)
Search = Annotated[str, Query(max_length=200, pattern=r"^[^\x00]*$")]


class DashboardSettings(FromEnvironment):
    launcher: str | None = None
    observer_keeps: PositiveInt = 200_000


def routes(saga: Outline, node: Node) -> APIRouter:
    router, others = APIRouter(tags=["dashboard"]), Neighbours(node.settings)
    launcher = DashboardSettings().launcher
    files = {path.name: path for path in STATIC.iterdir()}

    @router.get("/", include_in_schema=False)
    @router.get("/static/{name}", include_in_schema=False)
    async def page(name: str = "index.html") -> FileResponse:
        if name not in files:
            raise HTTPException(404, "no such file")
        return FileResponse(files[name], headers=POLICY)

    @router.get("/api/flow")
    async def flow() -> dict[str, Any]:
        """The edges that the code declares, and those seen in traffic, counted."""
        await others.look()
        reported = [edge for report in others.known.values() for edge in report.edges]  # They may run other code.
        edges, seen = reported + [edge for edge in saga.edges if edge.role not in others.known], []
        columns = [role.name for role in saga.everyone]
        edges.sort(key=lambda edge: columns.index(edge.role) if edge.role in columns else len(columns))
        for edge, count in await node.database.read(lambda db: db.execute(select(traffic)).all()):
            role, cause, event = edge.split("\t")
            declared = graph.declares(edges, role, cause, event)
            seen.append({"role": role, "on": cause, "event": event, "count": count, "declared": declared})
        names = {name for edge in edges for name in (edge.on, *edge.emits)} | {each["event"] for each in seen}
        events = {name: {"kind": saga.kind_of(name), "gloss": saga.gloss(name)} for name in names}
        return {
            "noun": saga.noun,
            "last_minute": await node.database.read(partial(recorder.counts_since, time=node.clock() - MINUTE)),
            "statuses": {status: kind.__name__ for status, kind in saga.statuses.items()},
            "edges": edges,
            "traffic": seen,
            "events": events,
            "monitor": await others.attempt("monitor", "GET", "/rates"),
        }

    @router.get("/api/orders")
    async def orders(search: Search = "", page: Annotated[int, Query(ge=1, le=10_000)] = 1) -> dict[str, Any]:
        def find(db: Connection) -> dict[str, list[ObservedEvent]]:
            ids = recorder.latest(db, saga.start_event.__name__, search, (page - 1) * PAGE, PAGE + 1)
            return recorder.histories(db, ids)

        found = [_summary(saga, id_, story) for id_, story in (await node.database.read(find)).items() if story]
        return {"orders": found[:PAGE], "first": (page - 1) * PAGE + 1, "more": len(found) > PAGE}

    @router.get("/api/order")
    async def order(id: Label) -> dict[str, Any]:
        story = (await node.database.read(lambda db: recorder.histories(db, [id])))[id]
        if not story:
            raise HTTPException(404, "id: no event of this order has been seen yet")
        left = await asyncio.gather(*(roles.left_to_do(role, story, others, node.broker) for role in saga.everyone))
        summary, answering = _summary(saga, id, story), {report.role for report in (await others.look()).values()}
        return summary | {
            "events": [_shown(saga, observed) for observed in story],
            "waiting_for": [work for found in left for work in found],
            "not_asked": [role.name for role in saga.everyone if role.name not in answering],
            "owed": saga.owed(story),
            "undecided": summary["status"] == next(iter(saga.statuses)),
            "past_pivot": summary["status"] not in ("unknown", next(iter(saga.statuses)), *saga.endings[1:]),
        }

    @router.get("/api/instances")
    async def instances() -> dict[str, Any]:
        standing = await roles.standing(saga, others, node.broker)
        strangers = {url: each.why for url, each in others.by_address.items() if each.silent and not each.report}
        strangers |= others.unresolved
        return {
            "noun": saga.noun,
            "roles": standing,
            "strangers": strangers,
            "can_kill": bool(launcher) and await others.all_sandboxes(saga),
        }

    @router.get("/api/dead-letters")
    async def parked() -> list[dict[str, Any]]:
        """For each role, its dead letters and its troubled calls. Each is None if the role does not say."""

        async def of(role: Role) -> dict[str, Any]:
            calls = others.attempt(role.name, "GET", "/calls") if role.provider else asyncio.sleep(0, [])
            found = await asyncio.gather(others.attempt(role.name, "GET", "/dead-letters"), calls)
            return {"role": role.name, "letters": found[0], "calls": found[1]}

        return list(await asyncio.gather(*map(of, saga.everyone)))

    router.include_router(actions(saga, others, launcher))
    return router


def _summary(saga: Outline, id_: str, story: list[ObservedEvent]) -> dict[str, Any]:
    lines = story[0].fields().get("lines")
    lines = [line for line in lines if isinstance(line, dict)] if isinstance(lines, list) else []
    contents = ", ".join(f"{line.get('quantity')} x {line.get('sku')}" for line in lines[:3]) + " …" * bool(lines[3:])
    status, reason = saga.status_of(story)
    about = {"time": story[0].time, "customer": str(story[0].fields().get("customer") or ""), "contents": contents}
    return {"id": id_, "status": status, "reason": reason, **about}


def _shown(saga: Outline, observed: ObservedEvent) -> dict[str, Any]:
    facts = {name: getattr(observed, name) for name in ("id", "type", "source", "time", "cause")}
    return facts | {
        "kind": saga.kind_of(observed.type),
        "gloss": saga.gloss(observed.type),
        "gist": saga.gist_of(observed),
    }
