"""Logistics over HTTP."""

from functools import partial

from fastapi import APIRouter
from pydantic import BaseModel
from sqlalchemy import Connection

from chassis import Body, RunningRole
from contracts.values import Count, Name
from logistics.tables import REGION_ROWS


class NewSlots(Body):
    available: Count


class SlotsView(BaseModel):
    available: int | None


def set_slots(db: Connection, region: str, available: int) -> None:
    regions = REGION_ROWS.lock(db, [region])
    regions[region].available = available
    regions.save(db)


def routes(node: RunningRole) -> APIRouter:
    router = APIRouter(tags=["logistics"])

    @router.put("/slots/{region:path}")
    async def put(region: Name, new: NewSlots) -> SlotsView:
        """Set the slots that can be booked. Those booked stay booked."""
        await node.database.run(partial(set_slots, region=region, available=new.available))
        return SlotsView(available=new.available)

    @router.get("/slots/{region:path}")
    async def get(region: Name) -> SlotsView:
        """`available` is null for a region that was never set, and so has no limit."""
        regions = await node.database.read(lambda db: REGION_ROWS.read(db, [region]))
        return SlotsView(available=regions[region].available if regions else None)

    return router
