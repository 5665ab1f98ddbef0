"""The routes that every role serves about itself."""

import math
from typing import Annotated

from fastapi import APIRouter, HTTPException, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import StringConstraints

from chassis import dead_letters, metrics
from chassis.dead_letters import DeadLetter, NoSuchLetter
from chassis.health import Examiner, Report
from chassis.node import Node

LetterId = Annotated[str, StringConstraints(pattern="^[0-9a-f]{16}$")]
LETTERS_LISTED = 200


def operations(node: Node) -> APIRouter:
    router, examiner = APIRouter(tags=["operations"]), Examiner(node)

    @router.get("/info")
    async def info() -> Report:
        """This instance: its edges of the flow, its partitions, its group's lag, and what is wrong."""
        return await examiner.report()

    @router.get("/health")
    async def health() -> dict[str, str]:
        """503 while the consumer is deaf: it cannot reach the broker, or does not read what is there."""
        if trouble := (await examiner.report()).problems.get("consumer"):
            raise HTTPException(503, trouble)
        return {"status": "ok"}

    @router.get("/ready")
    async def ready() -> dict[str, str]:
        """503 unless the consumer hears and is in its group, and the database answers."""
        if problems := (await examiner.report()).problems:
            raise HTTPException(503, "; ".join(problems.values()))
        return {"status": "ok"}

    @router.get("/metrics", response_class=Response)
    async def prometheus() -> Response:
        report = await examiner.report()
        for gauge, value in (
            (metrics.LAG, report.lag),
            (metrics.OUTBOX_AGE, report.outbox_age),
            (metrics.DEAD_LETTERS, report.dead_letters),
        ):
            gauge.labels(node.role.name).set(math.nan if value is None else value)
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    if node.role.handlers:
        router.include_router(_letters(node))
    return router


def _letters(node: Node) -> APIRouter:
    router = APIRouter(prefix="/dead-letters")

    @router.get("")
    async def list_letters() -> list[DeadLetter]:
        """The oldest 200, with secrets blanked."""
        return await dead_letters.letters(node, limit=LETTERS_LISTED)

    @router.post("/{id}/redrive", status_code=204)
    async def redrive(id: LetterId) -> None:
        """409 if it fails again, and so stays parked."""
        try:
            if error := await dead_letters.redrive(node, id):
                raise HTTPException(409, f"it failed again: {error}")
        except NoSuchLetter:
            raise HTTPException(404, "no such dead letter") from None

    @router.delete("/{id}", status_code=204)
    async def discard(id: LetterId) -> None:
        try:
            await dead_letters.discard(node, id)
        except NoSuchLetter:
            raise HTTPException(404, "no such dead letter") from None

    return router
