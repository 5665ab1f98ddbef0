"""The dashboard, and what it shows. It knows the other roles only by what they serve over HTTP."""

from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import FileResponse
from pydantic import PositiveInt
from sqlalchemy import select

from chassis.runtime.node import Node
from chassis.settings import FromEnvironment
from contracts.envelope import Label
from observer import graph, recorder
from observer.actions import actions
from observer.history import ObservedEvent
from observer.neighbours import Neighbours
from observer.outline import Outline
from observer.tables import traffic

STATIC = Path(__file__).with_name("static")
POLICY = {"Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'"}
ORDERS_LISTED = 40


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
        edges, seen = others.edges(), []
        for edge, count in await node.database.read(lambda db: db.execute(select(traffic)).all()):
            role, cause, event = edge.split("\t")
            declared = graph.declares(edges, role, cause, event)
            seen.append({"role": role, "on": cause, "event": event, "count": count, "declared": declared})
        names = {name for edge in edges for name in (edge.on, *edge.emits)} | {each["event"] for each in seen}
        events = {name: {"kind": saga.kind_of(name), "gloss": saga.gloss(name)} for name in names}
        return {
            "noun": saga.noun,
            "statuses": {status: kind.__name__ for status, kind in saga.statuses.items()},
            "edges": edges,
            "traffic": seen,
            "events": events,
            "monitor": await others.attempt("monitor", "GET", "/rates"),
        }

    @router.get("/api/orders")
    async def orders(search: Annotated[str, Query(max_length=200, pattern=r"^[^\x00]*$")] = "") -> list[dict[str, Any]]:
        start = saga.start_event.__name__
        found = await node.database.read(
            lambda db: recorder.histories(db, recorder.latest(db, start, search, ORDERS_LISTED))
        )
        return [_summary(saga, id_, story) for id_, story in found.items()]

    @router.get("/api/order")
    async def order(id: Label) -> dict[str, Any]:
        story = (await node.database.read(lambda db: recorder.histories(db, [id])))[id]
        if not story:
            raise HTTPException(404, "id: no event of this order has been seen yet")
        return _summary(saga, id, story) | {"events": [_shown(saga, observed) for observed in story]}

    @router.get("/api/instances")
    async def instances() -> dict[str, Any]:
        reports = await others.look()
        silent = sorted(others.known.keys() - {report.role for report in reports.values()})
        can_kill = bool(launcher) and await others.all_sandboxes(saga)
        return {"instances": list(reports.values()), "silent": silent, "can_kill": can_kill}

    @router.get("/api/dead-letters")
    async def dead_letters() -> list[Any]:
        parking = dict.fromkeys(report.role for report in (await others.look()).values() if report.dead_letters)
        return [letter for role in parking for letter in await others.attempt(role, "GET", "/dead-letters") or ()]

    router.include_router(actions(saga, others, launcher))
    return router


def _summary(saga: Outline, id_: str, story: list[ObservedEvent]) -> dict[str, Any]:
    lines = story[0].fields().get("lines")
    lines = [line for line in lines if isinstance(line, dict)] if isinstance(lines, list) else []
    contents = ", ".join(f"{line.get('quantity')} x {line.get('sku')}" for line in lines[:3]) + " …" * bool(lines[3:])
    status, reason = saga.status_of(story)
    return {"id": id_, "status": status, "reason": reason, "time": story[0].time, "contents": contents}


def _shown(saga: Outline, observed: ObservedEvent) -> dict[str, Any]:
    facts = {name: getattr(observed, name) for name in ("id", "type", "source", "time", "cause")}
    return facts | {
        "kind": saga.kind_of(observed.type),
        "gloss": saga.gloss(observed.type),
        "gist": saga.gist_of(observed),
    }
