"""A connection that a client keeps for its next request."""

import asyncio
import socket

import httpx
from fastapi import FastAPI, Request

from chassis.ops.http.server import serving

app = FastAPI()


@app.get("/")
async def port_of_client(request: Request):
    return request.client.port


async def test_the_server_keeps_an_idle_connection_for_longer_than_httpx_does():
    """If both gave it up at the same moment, a request could be sent just as the server closes it."""
    listener = socket.create_server(("127.0.0.1", 0))
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    never_expires = httpx.Limits(keepalive_expiry=None)
    async with httpx.AsyncClient(limits=never_expires, trust_env=False) as http, serving(app, listener):
        port = (await http.get(url)).raise_for_status().json()
        await asyncio.sleep(httpx.Limits().keepalive_expiry + 1)
        assert (await http.get(url)).json() == port
