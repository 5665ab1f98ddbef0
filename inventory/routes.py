"""Inventory over HTTP."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import Connection

from chassis import Body, RunningRole
from contracts.values import Count, Name, Warehouse
from inventory.tables import SHELF_ROWS, Shelf

MAX_RESTOCK = 5000


class NewStock(Body):
    available: Count
    warehouse: Warehouse | None = None


class Restock(Body):
    at_least: Annotated[dict[Name, Count], Field(max_length=MAX_RESTOCK, fail_fast=True)]


class StockView(BaseModel):
    model_config = ConfigDict(from_attributes=True)
    available: int
    reserved: int
    sold: int
    warehouse: str


def set_stock(db: Connection, sku: str, new: NewStock) -> Shelf:
    shelves = SHELF_ROWS.lock(db, [sku])
    shelves[sku].set_available(new.available)
    shelves[sku].warehouse = new.warehouse or shelves[sku].warehouse
    shelves.save(db)
    return shelves[sku]


def top_up(db: Connection, at_least: Mapping[str, int]) -> None:
    shelves = SHELF_ROWS.lock(db, at_least)
    for sku, shelf in shelves.items():
        shelf.set_available(max(shelf.available, at_least[sku]))
    shelves.save(db)


def routes(node: RunningRole) -> APIRouter:
    router = APIRouter(tags=["inventory"])

    @router.put("/stock/{sku:path}")
    async def put(sku: Name, new: NewStock) -> StockView:
        """Set the units that can be ordered. Those reserved or sold stay as they are."""
        return StockView.model_validate(await node.database.run(partial(set_stock, sku=sku, new=new)))

    @router.get("/stock/{sku:path}")
    async def get(sku: Name) -> StockView:
        if not (shelves := await node.database.read(lambda db: SHELF_ROWS.read(db, [sku]))):
            raise HTTPException(404, "sku: never stocked")
        return StockView.model_validate(shelves[sku])

    @router.post("/restock", status_code=204)
    async def restock(request: Restock) -> None:
        """Raise each SKU's available units to at least the number given."""
        await node.database.run(partial(top_up, at_least=request.at_least))

    return router
