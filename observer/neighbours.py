"""The other roles, as they describe themselves. Each is asked apart, so a frozen one delays no other."""

import asyncio
import time
from dataclasses import dataclass
from typing import Any

import httpx
from fastapi import HTTPException

from chassis.ops.health import Report
from chassis.settings import Settings
from observer import peers
from observer.outline import Outline

ASK_EVERY_SECONDS = 0.5
PATIENCE_SECONDS = 5  # An instance is silent once it has left a question unanswered for this long.
FORGET_AFTER_SECONDS = 600


@dataclass
class Neighbour:
    report: Report | None = None  # Its last.
    answered_at: float = float("-inf")
    asked_at: float = float("-inf")
    unanswered_since: float | None = None
    why: str = "does not answer"
    asking: asyncio.Task[None] | None = None

    @property
    def age(self) -> float:
        return time.monotonic() - self.answered_at

    @property
    def silent(self) -> bool:
        return self.unanswered_since is not None and time.monotonic() - self.unanswered_since > PATIENCE_SECONDS

    @property
    def current(self) -> Report | None:
        return self.report if self.age < PATIENCE_SECONDS + 2 and not self.silent else None


class Neighbours:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._http = settings, peers.client(settings, PATIENCE_SECONDS - 2)
        self.by_address: dict[str, Neighbour] = {}
        self.unresolved: dict[str, str] = {}
        self.known: dict[str, Report] = {}  # Each role's last report, kept while it is down.

    async def look(self) -> dict[str, Report]:
        """The current reports, by address. It waits only for those of which nothing recent is known."""
        addresses, self.unresolved = await peers.resolve(peers.known(self._settings))
        kept = {address: each for address, each in self.by_address.items() if each.age < FORGET_AFTER_SECONDS}
        self.by_address = kept | {address: self.by_address.get(address) or Neighbour() for address in addresses}
        now, awaited = time.monotonic(), []
        for address, each in self.by_address.items():
            if now - each.asked_at > ASK_EVERY_SECONDS and (not each.asking or each.asking.done()):
                each.asked_at, each.unanswered_since = now, each.unanswered_since or now
                each.asking = asyncio.create_task(self._ask(address, each))
            awaited += (
                [each.asking] if each.asking and not each.current and now - (each.unanswered_since or 0) < 2 else []
            )
        if awaited:
            await asyncio.wait(awaited, timeout=2)
        return {address: report for address, each in self.by_address.items() if (report := each.current)}

    async def _ask(self, address: str, each: Neighbour) -> None:
        if isinstance(answer := await peers.ask(self._http, address, self._settings), str):
            each.why = answer
            if answer == peers.STRANGER:  # Ours is gone for certain, so there is nothing to be patient for.
                each.unanswered_since = float("-inf")
        else:
            each.report, each.answered_at, each.unanswered_since = answer, time.monotonic(), None
            self.known[answer.role] = answer

    async def all_sandboxes(self, saga: Outline) -> bool:
        """Whether every role with a provider has said that it calls a sandbox, and no instance says otherwise."""
        reports = [*(await self.look()).values(), *self.known.values()]
        callers = {role.name for role in saga.everyone if role.provider}
        return callers <= self.known.keys() and all(report.sandbox is not False for report in reports)

    async def attempt(self, role: str, method: str, path: str, body: object = None) -> Any:
        """As `ask`, but None if it fails, and soon."""
        try:
            return await asyncio.wait_for(self.ask(role, method, path, body), 2)
        except (HTTPException, TimeoutError):
            return None

    async def ask(self, role: str, method: str, path: str, body: object = None) -> Any:
        """Of the role's instance that answered last."""
        addresses = [address for address, report in (await self.look()).items() if report.role == role]
        if not addresses:
            raise HTTPException(503, f"{role} does not answer")
        return await self.request(method, min(addresses, key=lambda each: self.by_address[each].age) + path, body)

    async def request(self, method: str, url: str, body: object = None) -> Any:
        """A refusal is passed on as it came."""
        try:
            response = await self._http.request(method, url, json=body)
        except httpx.HTTPError as error:
            raise HTTPException(
                503, f"no answer ({type(error).__name__}), so it may or may not have happened"
            ) from None
        if response.is_error:
            raise HTTPException(response.status_code, response.json()["detail"])
        return response.json() if response.content else None
