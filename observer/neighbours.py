"""The other roles, as they describe themselves at the addresses in the settings."""

import time
from typing import Any

import httpx
from fastapi import HTTPException

from chassis.ops.edges import Edge
from chassis.ops.health import Report
from chassis.settings import Settings
from observer import peers
from observer.outline import Outline

FRESH_SECONDS = 0.5


class Neighbours:
    def __init__(self, settings: Settings) -> None:
        self._peers, self._http = settings.peers, peers.client(settings)
        self._reports: dict[str, Report] = {}
        self._looked_at = 0.0
        self.known: dict[str, Report] = {}  # Each role's last report, kept while it is down.

    async def look(self) -> dict[str, Report]:
        if time.monotonic() - self._looked_at > FRESH_SECONDS:
            self._reports, _ = await peers.survey(self._http, self._peers)
            self._looked_at = time.monotonic()
            self.known |= {report.role: report for report in self._reports.values()}
        return self._reports

    async def all_sandboxes(self, saga: Outline) -> bool:
        """Whether every role with a provider has said that it calls a sandbox, and no instance says otherwise."""
        reports = [*(await self.look()).values(), *self.known.values()]
        callers = {role.name for role in saga.everyone if role.provider}
        return callers <= self.known.keys() and all(report.sandbox is not False for report in reports)

    def edges(self) -> list[Edge]:
        return [edge for report in self.known.values() for edge in report.edges]

    async def attempt(self, role: str, method: str, path: str, body: object = None) -> Any:
        """As `ask`, but None if it fails."""
        try:
            return await self.ask(role, method, path, body)
        except HTTPException:
            return None

    async def ask(self, role: str, method: str, path: str, body: object = None) -> Any:
        for address, report in (await self.look()).items():
            if report.role == role:
                return await self.request(method, address + path, body)
        raise HTTPException(503, f"{role} does not answer")

    async def request(self, method: str, url: str, body: object = None) -> Any:
        """A refusal is passed on as it came."""
        try:
            response = await self._http.request(method, url, json=body)
        except httpx.HTTPError as error:
            raise HTTPException(503, f"no answer: {type(error).__name__}") from None
        if response.is_error:
            raise HTTPException(response.status_code, response.json()["detail"])
        return response.json() if response.content else None
