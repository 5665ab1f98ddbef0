"""Each shop as the differential test sees it: what to kill, when it is at rest, and where its ledgers are."""

import asyncio
import json
import sqlite3
from contextlib import closing, suppress
from functools import partial
from itertools import cycle

import asyncpg
import httpx

from tests.stack import wait_for
from workbench.stack.stack_file import StackFile


def read_sqlite(file, query):
    with closing(sqlite3.connect(f"file:{file}?mode=ro", uri=True, timeout=60)) as db:
        return db.execute(query).fetchall()


def run_on_postgres(url, query):
    async def run():
        db = await asyncpg.connect(url)
        try:
            return await db.fetch(query)
        finally:
            await db.close()

    return asyncio.run(run())


class Choreographed:
    name = "choreographed"

    def __init__(self, stack, roles):
        self._stack, self._roles = stack, cycle(roles)
        owners = {"orders": "orders", "stats": "orders", "payments": "payments", "stock": "inventory"}
        self.urls = {path: stack.urls[role] for path, role in (owners | {"slots": "logistics"}).items()}

    def kill(self):
        role = next(self._roles)
        (self._victim,) = [each for each in StackFile.read(self._stack.data).processes if each.role == role]
        self._victim.process().kill()

    def recover(self):
        """`saga up` starts it again."""
        wait_for(lambda: self._victim not in StackFile.read(self._stack.data).processes)
        for url in StackFile.read(self._stack.data).settings["peers"].split(","):
            wait_for(partial(self._answers, url), 180)

    def _answers(self, url):
        with suppress(httpx.TransportError):
            return self._stack.http.get(f"{url}/ready").is_success

    def come_to_rest(self):
        audit = self._stack.json("audit", "--wait", 600)
        assert (audit["verdict"], audit["findings"], audit["dead_letters"]) == ("ok", [], 0)

    def money(self):
        query = "SELECT order_id, kind, amount, currency FROM ledger"
        return read_sqlite(self._stack.data / "payment_provider.db", query)

    def parcels(self):
        rows = read_sqlite(self._stack.data / "carrier.db", "SELECT order_id, warehouse, lines FROM ledger")
        return [(order, warehouse, json.loads(lines)) for order, warehouse, lines in rows]


class OrchestratedOnSqlite:
    name = "orchestrated"

    def __init__(self, shop):
        self._shop = shop
        self.kill, self.recover = shop.kill, shop.start
        self.urls = dict.fromkeys(("orders", "stats", "payments", "stock", "slots"), shop.url)

    def come_to_rest(self):
        wait_for(lambda: not self._workflows() & {"PENDING", "ENQUEUED"}, 600)
        assert self._workflows() == {"SUCCESS"}, self._shop.log.read_text()

    def money(self):
        return self._read("SELECT order_id, kind, amount, currency FROM provider_ledger")

    def parcels(self):
        rows = self._read("SELECT order_id, warehouse, lines FROM carrier_ledger")
        return [(order, warehouse, json.loads(lines)) for order, warehouse, lines in rows]

    def _workflows(self):
        rows = read_sqlite(self._shop.data / "dbos.db", "SELECT DISTINCT status FROM workflow_status")
        return {status for (status,) in rows}

    def _read(self, query):
        return read_sqlite(self._shop.data / "shop.db", query)


class OrchestratedOnPostgres(OrchestratedOnSqlite):
    name = "orchestrated on PostgreSQL"

    def __init__(self, shop, url):
        super().__init__(shop)
        self._url = url

    def _workflows(self):
        return {status for (status,) in self._read("SELECT DISTINCT status FROM dbos.workflow_status")}

    def _read(self, query):
        return run_on_postgres(self._url, query)
