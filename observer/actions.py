"""What a visitor can do from the dashboard. Each goes through a service's or the launcher's own routes."""

import secrets
from typing import Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException

from chassis.ops.http.operations import LetterId
from contracts.values import Name
from observer.neighbours import Neighbours

Kind = Literal["shipped", "declined", "out_of_stock", "no_slot", "slow_charge"]

# The visitor's orders have products and a region of their own, and leave the shop's alone.
PRODUCTS = {"DEMO-CAFE": ("24.90", "north"), "DEMO-MATE": ("12.50", "south")}
FULL_REGION = "demo-full"
TOKENS = {"declined": "declined", "slow_charge": "late"}


def actions(others: Neighbours, launcher: str | None) -> APIRouter:
    router = APIRouter(prefix="/api")

    async def require_sandboxes() -> None:
        if not await others.all_sandboxes():
            raise HTTPException(404, "demonstrations exist only on a stack whose providers are all sandboxes")

    demonstration: dict[str, Any] = {"dependencies": [Depends(require_sandboxes)], "include_in_schema": False}

    @router.get("/demonstrations")
    async def demonstrations() -> bool:
        return await others.all_sandboxes()

    @router.post("/place", **demonstration)
    async def place(kind: Kind) -> Any:
        lines = [{"sku": sku, "quantity": 1, "unit_price": price} for sku, (price, _) in PRODUCTS.items()]
        order: dict[str, Any] = {"id": f"demo-{secrets.token_hex(4)}", "payment_token": TOKENS.get(kind, "ok")}
        if kind == "out_of_stock":
            lines.append({"sku": "DEMO-MOEDOR", "quantity": 1, "unit_price": "189.00"})
        if kind == "no_slot":
            order["region"] = FULL_REGION
            await others.attempt("logistics", "PUT", f"/slots/{FULL_REGION}", {"available": 0})
        for sku, (_, warehouse) in PRODUCTS.items():  # With Inventory down, the order is placed all the same.
            await others.attempt("inventory", "PUT", f"/stock/{sku}", {"available": 10_000, "warehouse": warehouse})
        return await others.ask("orders", "POST", "/orders", order | {"lines": lines})

    @router.post("/cancel")
    async def cancel(id: Name) -> Any:
        in_path = quote(id, safe="").replace(".", "%2E")
        return await others.ask("orders", "POST", f"/orders/{in_path}/cancel")

    async def about_a_letter(role: str, method: str, path: str) -> None:
        await others.look()
        if role not in others.known:
            raise HTTPException(404, "role: none of that name has answered")
        await others.ask(role, method, f"/dead-letters/{path}")

    @router.post("/redrive", status_code=204)
    async def redrive(role: str, id: LetterId) -> None:
        await about_a_letter(role, "POST", f"{id}/redrive")

    @router.post("/discard", status_code=204)
    async def discard(role: str, id: LetterId) -> None:
        await about_a_letter(role, "DELETE", id)

    @router.post("/kill", status_code=204, **demonstration)
    async def kill(pid: int) -> None:
        if not launcher:
            raise HTTPException(409, "only a stack under `saga up` has a launcher to ask")
        await others.request("POST", f"{launcher}/processes/{pid}/kill")

    return router
