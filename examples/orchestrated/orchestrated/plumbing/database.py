"""Transactions of plain SQL, on SQLite or PostgreSQL."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, RowMapping, text

_engine: Engine
_statement = cache(text)


class Transaction:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def run(self, sql: str, /, **values: object) -> int:
        """Returns how many rows it changed."""
        return self._connection.execute(_statement(sql), values).rowcount

    def value(self, sql: str, /, **values: object) -> Any:
        """The first column of the first row, or None."""
        return self._connection.scalar(_statement(sql), values)

    def rows(self, sql: str, /, **values: object) -> Sequence[RowMapping]:
        return self._connection.execute(_statement(sql), values).mappings().all()

    def rollback(self) -> None:
        self._connection.rollback()


@contextmanager
def transaction() -> Iterator[Transaction]:
    with _engine.begin() as connection:
        yield Transaction(connection)


def connect(engine: Engine) -> None:
    """Use this database, and create the tables that it lacks."""
    global _engine
    _engine = engine
    with transaction() as db:
        if engine.dialect.name == "postgresql":
            db.run("SELECT pg_advisory_xact_lock(1)")  # Several processes may start at once.
        for schema in sorted(Path(__file__).parent.parent.glob("*/schema.sql")):
            for statement in schema.read_text().strip().removesuffix(";").split(";"):
                db.run(statement)
