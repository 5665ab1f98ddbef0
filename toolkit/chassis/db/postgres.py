"""PostgreSQL, through asyncpg. Transactions run in a greenlet on the event loop."""

import asyncio
import re
import ssl
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from types import SimpleNamespace
from typing import Any

import asyncpg
from sqlalchemy import URL, Connection, Engine, event, exc, make_url, text
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.util import greenlet_spawn

from chassis.db.database import TRANSIENT_ERRORS, SqlDatabase, is_transient
from chassis.failure import Misconfigured, Unavailable, describe
from chassis.ports import T, Work

HOSTS = re.compile(r"(.*?://(?:[^:/]*(?::[^@]*)?@)?)([^/?]*)(.*)")  # The middle group: host:port,host:port.
# PgBouncer gives every refusal the code 08P01, so only its words tell which ones pass.
BOUNCER_WILL_RECOVER = re.compile("timeout|no more conn|cannot connect|try again|crashed|shut|starting|not allow conn")


class TimedConnection(asyncpg.Connection):  # type: ignore[misc]
    """Time limits where `command_timeout` is too long or does not apply."""

    async def close(self, *, timeout: float | None = None) -> None:
        with suppress(TimeoutError):  # The socket is closed all the same.
            await super().close(timeout=0.5)

    async def prepare(self, *arguments: Any, **options: Any) -> Any:
        async with asyncio.timeout(Postgres.COMMAND_SECONDS):  # It also frees old statements, with no limit.
            return await super().prepare(*arguments, **options)


class Postgres(SqlDatabase):
    dialect = "postgresql"
    SESSION = {  # noqa: RUF012
        # A frozen process loses its locks after this long, and its replicas go on.
        "idle_in_transaction_session_timeout": "10s",
        "jit": "off",
        "application_name": "order-saga",
    }
    # That limit misses a session whose client fell silent within a statement. Whoever waits for its locks times out
    # and connects anew, and each new connection ends such sessions of ours.
    END_STALLED = (
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
        "WHERE (datname, usename, application_name) = (current_database(), current_user, 'order-saga') "
        "AND state = 'active' AND wait_event IN ('ClientRead', 'ClientWrite') "
        "AND now() - state_change > current_setting('idle_in_transaction_session_timeout')::interval"
    )

    # An administrator's tables would be closed to the service. One who has tables here already must still alter them.
    BECOME_OWNER = text(
        "SELECT set_config('role', pg_get_userbyid(datdba), false) FROM pg_database "
        "WHERE datname = current_database() AND pg_has_role(datdba, 'MEMBER') "
        "AND NOT EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema AND tableowner = current_user)"
    )

    READ_ONLY = "SELECT current_setting('transaction_read_only')::bool"

    PLAN_SECONDS = 5  # A plan that was cached while a table was tiny would go on scanning it once it is large.
    RECYCLE_SECONDS = 180  # A firewall may drop an idle connection without a word, some after four minutes.
    CONNECT_SECONDS = 5
    COMMAND_SECONDS = 15  # Long enough to outwait a frozen replica's locks.
    NO_LIMITS = dict.fromkeys(("idle_in_transaction_session_timeout", "statement_timeout", "lock_timeout"), "0")

    def __init__(self, name: str, server_url: str, *, time_limits: bool = True) -> None:
        self.name, self._server_url, self._time_limits = name, server_url, time_limits
        try:
            _, before, hosts, after, _ = HOSTS.split(server_url)
            self._urls = [make_url(before + host + after).set(drivername="postgresql") for host in hosts.split(",")]
        except (exc.ArgumentError, ValueError):
            raise Misconfigured("SAGA_POSTGRES_URL must look like postgresql://user:password@host:port") from None
        self._connect_seconds = _connect_timeout(self._urls[0]) or self.CONNECT_SECONDS
        if self._urls[0].query.get("channel_binding", "prefer") not in ("prefer", "disable"):
            raise Misconfigured(
                "SAGA_POSTGRES_URL: asyncpg cannot do channel_binding. Remove it, and use sslmode=verify-full"
            )
        self.engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=lambda: self.connect(name),
            hide_parameters=True,
            pool_size=6,
            max_overflow=0,
            pool_use_lifo=True,  # A light load then stays on one connection, whose plans are ready.
            pool_recycle=self.RECYCLE_SECONDS,
        ).sync_engine
        event.listen(self.engine, "handle_error", _drop_the_pool_if_it_leads_nowhere)
        self._reader = self.engine.execution_options(isolation_level="AUTOCOMMIT")

    async def connect(self, database: str | None) -> Any:
        """To the host that takes writes. With no name, to the database that the URL names for looking after the others.

        asyncpg can take several hosts, but under one time limit, which a silent host would use up each time.
        """
        errors = []
        for url in self._urls:
            try:
                connection = await self._connect(url.set(database=database or url.database or "postgres"))
            except (*TRANSIENT_ERRORS, asyncpg.PostgresError) as error:
                errors.append(error)
            else:
                self._urls = [url, *(other for other in self._urls if other is not url)]
                return connection
        raise min(errors, key=_will_pass)

    async def _connect(self, url: URL) -> Any:
        limits = {"command_timeout": self.COMMAND_SECONDS, "connection_class": TimedConnection}
        async with asyncio.timeout(self._connect_seconds):
            # asyncpg would send these to the server as settings, like any parameter that it does not know.
            dsn = url.difference_update_query(["connect_timeout", "channel_binding"]).render_as_string(
                hide_password=False
            )
            connection = await asyncpg.connect(dsn, **(limits if self._time_limits else {}))
            try:  # Not as startup parameters, which PgBouncer refuses.
                settings = self.SESSION if self._time_limits else self.NO_LIMITS
                await connection.execute(";".join(f"SET {name} = '{value}'" for name, value in settings.items()))
                # asyncpg's own check trusts the greeting, which PgBouncer repeats from before a promotion.
                if "target_session_attrs" not in url.query and await connection.fetchval(self.READ_ONLY):
                    raise asyncpg.TargetServerAttributeNotMatched(f"{url.host} is read-only")
                if self._time_limits:
                    with suppress(asyncpg.InsufficientPrivilegeError):
                        await connection.execute(self.END_STALLED)
            except BaseException:
                connection.terminate()
                raise
        return connection

    async def exists(self) -> bool:
        with self._setting_up():
            try:
                await (await self.connect(self.name)).close()
            except (asyncpg.InvalidCatalogNameError, asyncpg.ProtocolViolationError) as error:
                if error.sqlstate == "08P01" and f'database "{self.name}" does not exist' not in str(error):
                    raise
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
        def as_owner(db: Connection) -> None:
            db.execute(self.BECOME_OWNER)
            work(db)

        unhurried = Postgres(self.name, self._server_url, time_limits=False)
        try:
            await unhurried.run(as_owner)
        finally:
            await unhurried.close()

    @contextmanager
    def _setting_up(self) -> Iterator[None]:
        try:
            yield
        except (*TRANSIENT_ERRORS, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
            kind = Unavailable if _will_pass(error) else Misconfigured
            raise kind(f"database {self.name}: {describe(error)}") from error

    @asynccontextmanager
    async def begin(self, *, flush: bool = True) -> AsyncIterator[Any]:
        db = await self._guard(lambda: self._checkout(self.engine))
        try:
            yield SimpleNamespace(run_sync=lambda work: self._guard(lambda: work(db)))
            await self._guard(lambda: self._set_flush(db, flush))  # Last, so that it does not hold up the work.
            await self._guard(db.commit)
        finally:
            await self._guard(db.close)

    def _checkout(self, engine: Engine) -> Connection:
        db, now = engine.connect(), time.monotonic()
        if now - db.info.setdefault("planned_at", now) > self.PLAN_SECONDS:
            db.info["planned_at"] = now
            with ExitStack() as on_error:
                on_error.enter_context(db)
                db.exec_driver_sql("DISCARD PLANS")
                db.commit()
                on_error.pop_all()
        return db

    def _set_flush(self, db: Connection, flush: bool) -> None:
        if not flush:
            db.exec_driver_sql("SET LOCAL synchronous_commit = off")

    async def _offload(self, function: Callable[[], T]) -> T:
        return await greenlet_spawn(function)


def _connect_timeout(url: URL) -> int:
    if not (seconds := str(url.query.get("connect_timeout", 0))).isdecimal():
        raise Misconfigured("SAGA_POSTGRES_URL: connect_timeout must be a whole number of seconds")
    return int(seconds)


def _will_pass(error: Exception) -> bool:
    """For the start. Later, every 08P01 counts as an outage: a wrong guess would then park a good message."""
    if isinstance(error, asyncpg.ProtocolViolationError):
        return bool(BOUNCER_WILL_RECOVER.search(str(error)))
    if isinstance(error, ssl.SSLCertVerificationError) or "rejected SSL upgrade" in str(error):
        return False
    return is_transient(error)


def _drop_the_pool_if_it_leads_nowhere(context: ExceptionContext) -> None:
    """When one connection is silent or leads to a demoted server, the others are likely to be the same."""
    error = context.original_exception
    if isinstance(error, TimeoutError) or getattr(error, "sqlstate", None) == "25006":
        context.is_disconnect = context.invalidate_pool_on_disconnect = True
