"""SQLite and PostgreSQL behind one interface.

A transaction is a plain function of a connection. It reads top to bottom with no `await`, yet never
blocks the event loop: SQLite runs it in a thread, and PostgreSQL in a greenlet over asyncpg.
"""

import asyncio
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import asyncpg
from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, event, exc, make_url, text
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.util import greenlet_spawn
from tenacity import AsyncRetrying, retry_if_exception_message, wait_fixed

from chassis.failure import Misconfigured, Unavailable, describe

T = TypeVar("T")
Work = Callable[[Connection], T]
Runner = Callable[[Work[Any]], Awaitable[Any]]

# Only these mean "wait and try again". Were any error taken for one, a bad value would block for ever.
TRANSIENT_ERRORS = (OSError, exc.TimeoutError, asyncpg.InternalClientError)
TRANSIENT_CODES = (
    "08",  # connection lost
    "25006",  # a standby, during a failover
    "25P03",  # left idle in a transaction
    "40",  # deadlock, serialization failure
    "53",  # out of disk, memory or connections
    "55000",  # the database takes no connections for now
    "55P03",  # lock not available
    "57",  # starting up, shutting down, statement cancelled
    "58",  # I/O error
    *(f"SQLITE_{name}" for name in ("BUSY", "LOCKED", "FULL", "IOERR", "CANTOPEN", "READONLY", "NOMEM")),
)


def is_transient(error: Exception) -> bool:
    lost = getattr(error, "connection_invalidated", False)
    while wrapped := getattr(error, "orig", None):  # SQLAlchemy wraps SQLite's errors once, and asyncpg's twice.
        error = wrapped
    # Lost while SQLAlchemy was setting it up, which it does not count as a loss.
    lost = lost or (isinstance(error, asyncpg.InterfaceError) and str(error) == "connection is closed")
    code = getattr(error, "sqlstate", None) or getattr(error, "sqlite_errorname", None) or ""
    return lost or isinstance(error, TRANSIENT_ERRORS) or code.startswith(TRANSIENT_CODES)


class Database:
    name: str
    engine: Engine

    async def run(self, work: Work[T]) -> T:
        """Do the work in one transaction, durable by the time this returns."""
        return await self._guard(lambda: self._transaction(work))

    async def read(self, work: Work[T]) -> T:
        """Do read-only work outside a transaction: each statement sees what is committed by then."""
        return await self._guard(lambda: self._query(work))

    @asynccontextmanager
    async def turn(self, name: str) -> AsyncIterator[tuple[Runner, Runner]]:
        """A `read` and a `run` for work that must not overlap with another process's turn of that name."""
        yield self.read, self.run  # Where a role is a single process, it is always its turn.

    async def exists(self) -> bool:
        raise NotImplementedError

    async def create(self) -> None:
        """Make the database if it is not there."""
        raise NotImplementedError

    async def migrate(self, work: Work[None]) -> None:
        """As `run`, but with no time limit: a migration may take minutes, or wait for another that does."""
        await self.run(work)

    async def close(self) -> None:
        await self._offload(self.engine.dispose)

    def _query(self, work: Work[T]) -> T:
        with self.engine.connect() as db:
            return work(db)

    async def _guard(self, function: Callable[[], T]) -> T:
        try:
            return await self._offload(function)
        except Exception as error:
            if is_transient(error):
                raise Unavailable(f"database {self.name}: {describe(error)}") from error
            raise

    def _transaction(self, work: Work[T]) -> T:
        with self.engine.begin() as db:
            return work(db)

    async def _offload(self, function: Callable[[], T]) -> T:
        raise NotImplementedError


class Sqlite(Database):
    def __init__(self, name: str, file: Path | None) -> None:
        """With no file, the database is in memory."""
        self.name, self._file = name, file
        self._thread = ThreadPoolExecutor(max_workers=1)
        self.engine = create_engine(
            URL.create("sqlite", database=str(file) if file else None),
            poolclass=StaticPool,
            hide_parameters=True,
            connect_args={"isolation_level": None, "timeout": 10, "check_same_thread": False},
        )
        settings = "PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON"
        event.listen(self.engine, "connect", lambda connection, _: connection.executescript(settings))

    async def exists(self) -> bool:
        return self._file is not None and self._file.is_file()

    async def create(self) -> None:
        if self._file:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        await _until_not_busy(lambda: self.read(lambda db: db.exec_driver_sql("PRAGMA journal_mode=WAL").close()))

    async def migrate(self, work: Work[None]) -> None:
        await _until_not_busy(lambda: self.run(work))

    async def close(self) -> None:
        await super().close()
        self._thread.shutdown()

    def _transaction(self, work: Work[T]) -> T:
        with self.engine.begin() as db:
            db.exec_driver_sql("BEGIN IMMEDIATE")  # A reader that turns writer fails instead of waiting.
            return work(db)

    async def _offload(self, function: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, function)


async def _until_not_busy(attempt: Callable[[], Awaitable[None]]) -> None:
    busy = retry_if_exception_message(match=".*database is locked")
    async for trying in AsyncRetrying(retry=busy, wait=wait_fixed(0.1)):
        with trying:
            await attempt()


class Postgres(Database):
    SESSION = {  # noqa: RUF012
        # A frozen process loses its locks after this long, and its replicas go on.
        "idle_in_transaction_session_timeout": "10s",
        # A plan cached while a table was tiny would go on scanning it once it is large.
        "enable_seqscan": "off",
        "jit": "off",
    }
    # What a turn writes need not wait for the disk: see `relay`, its only user.
    TAKE_TURN = text("SELECT pg_advisory_xact_lock(:id), set_config('synchronous_commit', 'off', true)")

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
        self._autocommit = self.engine.execution_options(isolation_level="AUTOCOMMIT")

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
    async def turn(self, name: str) -> AsyncIterator[tuple[Runner, Runner]]:
        db = await self._guard(self.engine.connect)

        async def run(work: Work[T]) -> T:
            return await self._guard(lambda: work(db))

        try:
            await run(lambda db: db.execute(self.TAKE_TURN, {"id": zlib.crc32(name.encode())}))
            yield run, run
            await run(Connection.commit)
        finally:
            await run(Connection.close)

    def _query(self, work: Work[T]) -> T:
        with self._autocommit.connect() as db:
            return work(db)

    async def _offload(self, function: Callable[[], T]) -> T:
        return await greenlet_spawn(function)
