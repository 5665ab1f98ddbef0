"""PostgreSQL, through asyncpg. Transactions run in a greenlet on the event loop."""

import zlib
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

import asyncpg
from sqlalchemy import Connection, exc, make_url, text
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.util import greenlet_spawn

from chassis.db.database import TRANSIENT_ERRORS, Database, Runner, T, Work, is_transient
from chassis.failure import Misconfigured, Unavailable, describe


class Postgres(Database):
    SESSION = {  # noqa: RUF012
        # A frozen process loses its locks after this long, and its replicas go on.
        "idle_in_transaction_session_timeout": "10s",
        # A plan cached while a table was tiny would go on scanning it once it is large.
        "enable_seqscan": "off",
        "jit": "off",
    }
    # Its only user is the relay, whose deletes need not wait for the disk: a lost one only repeats a publish.
    TAKE_LOCK = text("SELECT pg_advisory_xact_lock(:id), set_config('synchronous_commit', 'off', true)")

    COMMAND_SECONDS = 30
    NO_LIMITS = dict.fromkeys(("idle_in_transaction_session_timeout", "statement_timeout", "lock_timeout"), "0")

    def __init__(self, name: str, server_url: str, *, time_limits: bool = True) -> None:
        self.name, self._server_url, self._time_limits = name, server_url, time_limits
        try:
            self._url = make_url(server_url).set(drivername="postgresql")
        except (exc.ArgumentError, ValueError):
            raise Misconfigured("SAGA_POSTGRES_URL must look like postgresql://user:password@host:port") from None
        self.engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=lambda: self.connect(name),
            hide_parameters=True,
            pool_size=6,
            max_overflow=0,
        ).sync_engine
        self._reader = self.engine.execution_options(isolation_level="AUTOCOMMIT")

    async def connect(self, database: str | None) -> Any:
        """With no name, to the database that the URL names for looking after the others."""
        dsn = self._url.set(database=database or self._url.database or "postgres").render_as_string(hide_password=False)
        if not self._time_limits:
            return await asyncpg.connect(dsn, timeout=5, server_settings=self.NO_LIMITS)
        return await asyncpg.connect(dsn, timeout=5, command_timeout=self.COMMAND_SECONDS, server_settings=self.SESSION)

    async def exists(self) -> bool:
        with self._setting_up():
            try:
                await (await self.connect(self.name)).close()
            except asyncpg.InvalidCatalogNameError:
                return False
        return True

    async def create(self) -> None:
        if not await self.exists():
            with self._setting_up():
                server = await self.connect(None)
                with suppress(asyncpg.DuplicateDatabaseError, asyncpg.UniqueViolationError):  # A replica was first.
                    await server.execute(f'CREATE DATABASE "{self.name}"')
                await server.close()

    async def migrate(self, work: Work[None]) -> None:
        unhurried = Postgres(self.name, self._server_url, time_limits=False)
        try:
            await unhurried.run(work)
        finally:
            await unhurried.close()

    @contextmanager
    def _setting_up(self) -> Iterator[None]:
        try:
            yield
        except (*TRANSIENT_ERRORS, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
            kind = Unavailable if is_transient(error) else Misconfigured
            raise kind(f"database {self.name}: {describe(error)}") from error

    @asynccontextmanager
    async def advisory_lock(self, name: str) -> AsyncIterator[tuple[Runner, Runner]]:
        db = await self._guard(self.engine.connect)

        async def run(work: Work[T]) -> T:
            return await self._guard(lambda: work(db))

        try:
            await run(lambda db: db.execute(self.TAKE_LOCK, {"id": zlib.crc32(name.encode())}))
            yield run, run
            await run(Connection.commit)
        finally:
            await run(Connection.close)

    async def _offload(self, function: Callable[[], T]) -> T:
        return await greenlet_spawn(function)
