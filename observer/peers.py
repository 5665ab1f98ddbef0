"""Asking every instance about itself. A name with several addresses stands for several instances."""

import asyncio
import socket
from collections.abc import Iterable

import httpx
from pydantic import ValidationError

from chassis.ops.health import Report
from chassis.ops.http.guard import LOOPBACK, credentials
from chassis.settings import Settings


def client(settings: Settings, timeout_seconds: float = 5) -> httpx.AsyncClient:
    """For talking to the stack's own roles, so never through a proxy."""
    return httpx.AsyncClient(headers=credentials(settings.api_token), timeout=timeout_seconds, trust_env=False)


async def survey(http: httpx.AsyncClient, peers: Iterable[str]) -> dict[str, Report]:
    """The reports of those that answer, by address."""
    addresses = [address for found in await asyncio.gather(*map(_instances, peers)) for address in found]
    reports = await asyncio.gather(*(_ask(http, address) for address in addresses))
    return {address: report for address, report in zip(addresses, reports, strict=True) if report}


async def _instances(peer: str) -> list[str]:
    url = httpx.URL(peer)
    if url.host in LOOPBACK or url.scheme == "https":  # A certificate is for the name, not for its addresses.
        return [peer]
    try:
        found = await asyncio.get_running_loop().getaddrinfo(url.host, url.port, family=socket.AF_INET)
    except OSError:
        return []
    return sorted({str(url.copy_with(host=address[0])) for *_, address in found})


async def _ask(http: httpx.AsyncClient, address: str) -> Report | None:
    try:
        return Report.model_validate_json((await http.get(f"{address}/info", timeout=5)).content)
    except (httpx.HTTPError, ValidationError):
        return None
