"""A shorter way through FastAPI for `POST /orders`, the one route whose cost limits the rate of orders.

FastAPI works out anew for each request where the endpoint's arguments come from, which costs more than validating
the order. A valid request skips that. Any other takes the usual way, so every error is FastAPI's own.
"""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import TypeAdapter
from starlette.requests import ClientDisconnect

from contracts.envelope import Label
from orders.request import NewOrder

KEY: TypeAdapter[str | None] = TypeAdapter(Label | None)


class DirectRoute(APIRoute):
    """For an endpoint that takes an order and its idempotency key, and returns a `Response`."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        usual_way = super().get_route_handler()

        async def handle(request: Request) -> Response:
            if request.headers.get("content-type") != "application/json":
                return await usual_way(request)
            try:
                order = NewOrder.model_validate(await request.json())
                key = KEY.validate_python(request.headers.get("idempotency-key"))
            except (ValueError, RecursionError, ClientDisconnect):
                return await usual_way(request)
            response: Response = await self.endpoint(order, key)
            return response

        return handle
