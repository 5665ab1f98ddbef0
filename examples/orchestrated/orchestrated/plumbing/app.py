"""The web application. It launches DBOS, and gives errors as RFC 9457 problem documents."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from http import HTTPStatus

from dbos import DBOS
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from orchestrated.plumbing.placing import start_stranded_orders
from orchestrated.plumbing.routes import router


@asynccontextmanager
async def lifespan(_: FastAPI) -> AsyncIterator[None]:
    DBOS.launch()  # It resumes the workflows that this executor had left unfinished.
    await start_stranded_orders()
    yield
    DBOS.destroy()


app = FastAPI(title="The orchestrated shop", lifespan=lifespan)
app.include_router(router)


@app.exception_handler(HTTPException)
async def refused(_: Request, error: HTTPException) -> JSONResponse:
    return _problem(error.status_code, error.detail)


@app.exception_handler(RequestValidationError)
async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
    errors = []
    for each in error.errors()[:20]:
        field = ".".join(str(part) for part in each["loc"] if part != "body") or "body"
        errors.append({"field": field, "message": each["msg"].removeprefix("Value error, ")})
    return _problem(422, "; ".join(f"{each['field']}: {each['message']}" for each in errors), errors)


@app.exception_handler(OperationalError)
async def outage(_: Request, error: OperationalError) -> JSONResponse:
    response = _problem(503, "the database is down")
    response.headers["Retry-After"] = "1"
    return response


def _problem(status: int, detail: str, errors: Sequence[dict[str, str]] = ()) -> JSONResponse:
    title = HTTPStatus(status).phrase
    body = {"type": "about:blank", "title": title, "status": status, "detail": detail, "errors": errors}
    return JSONResponse(body, status, media_type="application/problem+json")
